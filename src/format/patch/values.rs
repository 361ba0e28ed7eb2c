//! The changed bytes of components and of sections.

use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, reserve, with_capacity};
use crate::delta::patch::{ByteEdits, MAX_MASKED_BYTES, SectionEdit, Splice, ValueEdits};
use crate::entity::{Id, reserved_type};
use crate::format::bytes::{Input, Put, SMALL_ALLOCATION_BYTES, check_name};
use crate::format::values::{put_entries, take_entries};

/// The most that a varint takes, or the start of an entry.
const NUMBER_BYTES: usize = 10;

fn most_bytes(splices: &[Splice]) -> usize {
    splices.iter().map(|splice| 3 * NUMBER_BYTES + splice.insert.len()).sum::<usize>() + NUMBER_BYTES
}

fn put_splices(out: &mut Vec<u8>, splices: &[Splice]) {
    out.put_count(splices.len());
    for Splice { keep, remove, insert } in splices {
        out.put_count(*keep);
        out.put_count(*remove);
        out.put_blob(insert);
    }
}

fn take_splices(input: &mut Input, budget: &mut Budget) -> Result<Vec<Splice>> {
    input.list(budget, |input, _| {
        Ok(Splice { keep: input.varint()?, remove: input.varint()?, insert: input.blob()?.into() })
    })
}

pub fn put_section_edits(out: &mut Vec<u8>, sections: &[(Name, Option<SectionEdit>)]) -> Result {
    reserve(out, sections.iter().flat_map(|(_, edit)| edit).map(|edit| most_bytes(&edit.splices)).sum())?;
    put_entries(out, sections, |out, edit| {
        out.put_u8(1);
        out.put_varint(edit.version);
        out.put_optional_name(&edit.group);
        put_splices(out, &edit.splices);
    });
    Ok(())
}

pub fn take_section_edits(
    input: &mut Input,
    budget: &mut Budget,
) -> Result<Vec<(Name, Option<SectionEdit>)>> {
    take_entries(input, budget, |tag, input, budget| {
        ensure!(tag == 1, Damaged, "a section has the unknown mark {tag}");
        Ok(SectionEdit {
            version: input.varint()?,
            group: input.optional_name()?,
            splices: take_splices(input, budget)?,
        })
    })
}

/// 0 stands for values that are spliced.
fn width_of(edits: &ByteEdits) -> usize {
    if let ByteEdits::Masked { width, .. } = edits { *width } else { 0 }
}

pub fn put_value_edits(out: &mut Vec<u8>, types: &[ValueEdits]) -> Result {
    out.put_count(types.len());
    for ValueEdits { key, numbered, keyed, edits } in types {
        let of_keys: usize = keyed.iter().flat_map(|(_, key)| key).map(|key| key.len()).sum();
        reserve(out, key.len() + of_keys + (4 + numbered.len() + keyed.len()) * NUMBER_BYTES)?;
        out.put_text(key);
        out.put_count(width_of(edits));
        out.put_count(numbered.len());
        let mut next = 0;
        for slot in numbered.iter().copied().map(u64::from) {
            out.put_varint(slot - std::mem::replace(&mut next, slot + 1));
        }
        put_keyed(out, keyed);
        match edits {
            ByteEdits::Masked { width, masks, bytes } => {
                reserve(out, masks.len() * width.div_ceil(8) + bytes.len())?;
                masks.iter().for_each(|mask| out.put(&mask.to_le_bytes()[..width.div_ceil(8)]));
                out.put(bytes);
            }
            ByteEdits::Spliced(values) => {
                reserve(out, values.iter().map(|splices| most_bytes(splices)).sum())?;
                values.iter().for_each(|splices| put_splices(out, splices));
            }
        }
    }
    Ok(())
}

/// Each is its key, as what it adds to the last key that was written, or its id where that is shorter.
fn put_keyed(out: &mut Vec<u8>, keyed: &[(Id, Option<Name>)]) {
    let shared = |ours: &[u8], theirs: &[u8]| ours.iter().zip(theirs).take_while(|(a, b)| a == b).count();
    let key_at = |at: usize| Some(keyed.get(at)?.1.as_deref()?.as_bytes());
    out.put_count(keyed.len());
    let mut before = &[][..];
    for (at, (id, _)) in keyed.iter().enumerate() {
        // A long key pays if the next one can build on it.
        let is_short = |key: &[u8], before: &[u8]| key.len() - shared(key, before) < size_of::<Id>();
        let pays =
            |key: &&[u8]| is_short(key, before) || key_at(at + 1).is_some_and(|next| is_short(next, key));
        match key_at(at).filter(pays) {
            Some(key) => {
                let shared = shared(key, std::mem::replace(&mut before, key));
                out.put_count(shared + 1);
                out.put_blob(&key[shared..]);
            }
            None => {
                out.put_u8(0);
                out.put(&id.0.to_le_bytes());
            }
        }
    }
}

fn take_keyed(input: &mut Input, budget: &mut Budget) -> Result<Vec<(Id, Option<Name>)>> {
    let mut key = Vec::new();
    let keyed = input.list(budget, |input, _| {
        let Some(shared) = input.varint::<usize>()?.checked_sub(1) else {
            return Ok((Id(input.u64()?), None));
        };
        ensure!(shared <= key.len(), Damaged, "a key shares more than the one before it has");
        key.truncate(shared);
        key.extend_from_slice(input.blob()?);
        Ok((Id::of_key(check_name(&key)?), None))
    })?;
    let mut ids = Vec::from_iter(keyed.iter().map(|(id, _)| *id));
    ids.sort_unstable();
    let is_sound = ids.is_sorted_by(|a, b| a < b) && ids.iter().all(|id| id.is_keyed());
    ensure!(is_sound, Damaged, "an entity with a key is listed twice, or its id is of none");
    Ok(keyed)
}

pub fn take_value_edits(input: &mut Input, budget: &mut Budget) -> Result<Vec<ValueEdits>> {
    let types = input.list(budget, |input, budget| {
        let (key, width): (_, usize) = (input.name()?, input.varint()?);
        ensure!(
            width <= MAX_MASKED_BYTES && reserved_type(&key).is_none(),
            Damaged,
            "type {key:?} has no such values"
        );
        let mut next = 0u64;
        let numbered = input.list(budget, |input, _| {
            next += u64::from(input.varint::<u32>()?) + 1;
            u32::try_from(next - 1).map_err(|_| error!(Damaged, "an entity chunk's number is out of range"))
        })?;
        let keyed = take_keyed(input, budget)?;
        let edits = take_byte_edits(input, width, numbered.len() + keyed.len(), budget)?;
        Ok(ValueEdits { key, numbered, keyed, edits })
    })?;
    let is_sorted = types.is_sorted_by(|a, b| (&a.key, width_of(&a.edits)) < (&b.key, width_of(&b.edits)));
    ensure!(is_sorted, Damaged, "the types are out of order");
    Ok(types)
}

fn take_byte_edits(input: &mut Input, width: usize, count: usize, budget: &mut Budget) -> Result<ByteEdits> {
    budget.spend(count as u64, SMALL_ALLOCATION_BYTES)?;
    if width == 0 {
        return (0..count)
            .map(|_| take_splices(input, budget))
            .collect::<Result<_>>()
            .map(ByteEdits::Spliced);
    }
    let (mut masks, mut changed) = (with_capacity(count)?, 0);
    for _ in 0..count {
        let mask =
            input.take(width.div_ceil(8))?.iter().rfold(0u64, |mask, byte| mask << 8 | u64::from(*byte));
        ensure!(mask >> (width - 1) <= 1, Damaged, "a change reaches past the end of its value");
        changed += mask.count_ones() as usize;
        masks.push(mask);
    }
    Ok(ByteEdits::Masked { width, masks, bytes: input.take(changed)?.into() })
}
