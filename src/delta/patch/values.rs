//! The components that only have another value, which are most of a tick. A patch has just their changed bytes.

use super::Splice;
use crate::base::error::{Result, error};
use crate::base::limits::{probe, reserve};
use crate::base::{Mask, Name, Shared};
use crate::entity::{Column, Entities, EntityChunk, FIRST_SHELF, Id, Spot, reserved_type};
use std::collections::BTreeMap;

/// The widest value for whose bytes there is a mask.
pub const MAX_MASKED_BYTES: usize = u64::BITS as usize;

/// The changes to some values, in the order of their entities.
#[derive(Clone, Debug)]
pub enum ByteEdits {
    /// For a type of one width: which bytes of each value have changed, and all those bytes.
    Masked {
        width: usize,
        masks: Vec<u64>,
        bytes: Vec<u8>,
    },
    Spliced(Vec<Vec<Splice>>),
}

/// The changed values of one type.
#[derive(Clone, Debug)]
pub struct ValueEdits {
    pub key: Name,
    /// The entities without a key come first, each as 256 times its chunk's number plus its index. They rise.
    pub numbered: Vec<u32>,
    /// A patch that was read may know some by their id alone.
    pub keyed: Vec<(Id, Option<Name>)>,
    pub edits: ByteEdits,
}

/// One value as it was and as it is.
struct Pair<'a> {
    /// Those without a key sort first.
    key: Option<&'a str>,
    slot: u32,
    old: &'a [u8],
    new: &'a [u8],
}

/// By a type's key, and its width if its values get masks.
type Pairs<'a> = BTreeMap<(&'a Name, Option<usize>), Vec<Pair<'a>>>;

/// Whether two chunks differ in nothing but the values of the game's components.
fn differ_in_values(old: &EntityChunk, new: &EntityChunk) -> bool {
    let masks = |chunk: &EntityChunk| [chunk.occupied, chunk.unloaded, chunk.disabled, chunk.keyed_slots()];
    let is_like = |(old, new): (&triomphe::Arc<Column>, &triomphe::Arc<Column>)| {
        old.is(new)
            || (&old.schema, old.present, old.disabled) == (&new.schema, new.present, new.disabled)
                && reserved_type(&old.schema.key).is_none()
    };
    (&old.cluster, old.foreign, &old.reuses, masks(old))
        == (&new.cluster, new.foreign, &new.reuses, masks(new))
        && old.same_keys(new) == old.keyed_slots()
        && old.columns.len() == new.columns.len()
        && old.columns.iter().zip(&new.columns).all(is_like)
}

fn add_pairs<'a>(pairs: &mut Pairs<'a>, number: u64, old: &'a EntityChunk, new: &'a EntityChunk) -> Result {
    let same_slots = if number >= FIRST_SHELF { old.same_keys(new) } else { Mask::ALL };
    for column in &new.columns {
        let Some(before) = old.column(&column.schema).filter(|before| !before.is(column)) else { continue };
        let changed = same_slots & before.present & column.present & !before.equal_values(column);
        let changed = changed.filter(|index| old.reuses(index) == new.reuses(index));
        if changed.is_empty() || reserved_type(&column.schema.key).is_some() {
            continue;
        }
        let width = column.schema.width().filter(|width| *width <= MAX_MASKED_BYTES);
        let of_type = pairs.entry((&column.schema.key, width)).or_default();
        reserve(of_type, changed.count())?;
        of_type.extend(changed.iter().map(|index| Pair {
            key: new.key_at(index),
            slot: (number << 8) as u32 | index as u32,
            old: before.get(index).unwrap_or_default(),
            new: column.get(index).unwrap_or_default(),
        }));
    }
    Ok(())
}

impl ValueEdits {
    /// By key and width. It also gives whether the entities differ in any other way.
    pub(super) fn list(from: &Entities, to: &Entities) -> Result<(Vec<Self>, bool)> {
        let (mut pairs, mut have_other_changes, mut outcome) = (Pairs::new(), false, Ok(()));
        from.diff(to, |number, old, new| {
            have_other_changes |= !old.zip(new).is_some_and(|(old, new)| differ_in_values(old, new));
            if let Some((old, new)) = old.zip(new).filter(|_| outcome.is_ok()) {
                outcome = add_pairs(&mut pairs, number, old, new);
            }
        });
        outcome?;
        let all = pairs.into_iter().map(|((key, width), pairs)| Self::of_pairs(key, width, pairs));
        Ok((all.collect::<Result<_>>()?, have_other_changes))
    }

    fn of_pairs(key: &Name, width: Option<usize>, mut pairs: Vec<Pair>) -> Result<Self> {
        probe(pairs.iter().map(|pair| (2 * size_of::<Pair>() + pair.new.len()) as u64).sum())?;
        pairs.sort_by_key(|pair| pair.key);
        let edits = match width {
            Some(width) => {
                let mut bytes = Vec::new();
                let masks = pairs.iter().map(|pair| changed_bytes(pair, &mut bytes)).collect();
                ByteEdits::Masked { width, masks, bytes }
            }
            None => ByteEdits::Spliced(
                pairs.iter().map(|pair| Splice::list(pair.old, pair.new)).collect::<Result<_>>()?,
            ),
        };
        Ok(Self {
            key: key.clone(),
            numbered: pairs.iter().filter(|pair| pair.key.is_none()).map(|pair| pair.slot).collect(),
            keyed: pairs
                .iter()
                .filter_map(|pair| pair.key)
                .map(|key| (Id::of_key(key), Some(key.into())))
                .collect(),
            edits,
        })
    }

    /// For each entity an id that names its slot, though perhaps not its generation.
    pub(super) fn slots(&self) -> impl Iterator<Item = Id> {
        let numbered = self.numbered.iter().map(|slot| Id::at((slot >> 8).into(), *slot as u8 as usize, 0));
        numbered.chain(self.keyed.iter().map(|(id, _)| *id))
    }

    pub(super) fn apply(&self, entities: &mut Entities) -> Result {
        let ids = Vec::from_iter(self.slots());
        probe(entities.memory_to_edit(ids.len(), |at| ids[at], Some(&self.key)))?;
        let (mut value, mut bytes_used) = (Vec::new(), 0);
        for (at, id) in ids.into_iter().enumerate() {
            let misfit = || error!(Damaged, "a change to type {:?} does not fit {id}", self.key);
            let (spot, column) = column_of(entities, id, &self.key).ok_or_else(misfit)?;
            let old = column.get(spot.index).unwrap_or_default();
            match &self.edits {
                ByteEdits::Masked { width, masks, bytes } if *width == old.len() => {
                    old.clone_into(&mut value);
                    for (_, byte) in
                        value.iter_mut().enumerate().filter(|(place, _)| masks[at] >> place & 1 != 0)
                    {
                        *byte = bytes[bytes_used];
                        bytes_used += 1;
                    }
                }
                ByteEdits::Masked { .. } => return Err(misfit()),
                ByteEdits::Spliced(splices) => value = Splice::apply(&splices[at], old)?,
            }
            let (place, schema) = (spot.place(), column.schema.clone());
            schema.check_length(value.len()).map_err(|_| misfit())?;
            entities.set_at(place, &schema, &value, None);
        }
        Ok(())
    }
}

/// Adds a value's changed bytes to `bytes`, and gives their mask.
fn changed_bytes(pair: &Pair, bytes: &mut Vec<u8>) -> u64 {
    let mut mask = 0;
    for (place, (_, new)) in pair.old.iter().zip(pair.new).enumerate().filter(|(_, (old, new))| old != new) {
        mask |= 1 << place;
        bytes.push(*new);
    }
    mask
}

fn column_of<'a>(entities: &'a Entities, id: Id, key: &str) -> Option<(Spot<'a>, &'a Column)> {
    let spot = entities.spot(id)?;
    Some((spot, spot.chunk.columns_of(key).find(|column| column.present.has(spot.index))?))
}
