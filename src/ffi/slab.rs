//! What handles are made of: a kind in the top four bits, a slot, and the slot's generation.

use crate::base::error::{Error, Result, error};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandleKind {
    World = 1,
    Floor,
    Layer,
    Type,
    Snapshot,
    Changes,
    Cursor,
    Report,
    Catalog,
    Names,
    Writer,
    Reader,
    Update,
}

const KIND_SHIFT: u32 = 60;

const KIND_NAMES: [&str; 13] = [
    "world", "floor", "layer", "type", "snapshot", "changes", "cursor", "report", "catalog", "names",
    "writer", "reader", "update",
];

impl HandleKind {
    pub fn tag(self, rest: u64) -> u64 {
        (self as u64) << KIND_SHIFT | rest
    }

    /// The handle without its kind, which must be this one.
    #[inline(always)]
    pub fn untag(self, handle: u64) -> Result<u64> {
        if handle >> KIND_SHIFT == self as u64 {
            Ok(handle & !(15 << KIND_SHIFT))
        } else {
            Err(self.mistaken(handle))
        }
    }

    fn name(self) -> &'static str {
        KIND_NAMES[self as usize - 1]
    }

    #[cold]
    fn mistaken(self, handle: u64) -> Error {
        match KIND_NAMES.get(((handle >> KIND_SHIFT) as usize).wrapping_sub(1)) {
            Some(given) => error!(WrongHandle, "a tv_{given} was given where a tv_{} is needed", self.name()),
            None => error!(WrongHandle, "{handle:#x} is no handle; a tv_{} is needed", self.name()),
        }
    }

    #[cold]
    pub fn stale(self) -> Error {
        error!(StaleHandle, "the tv_{} is stale: what it named has been destroyed", self.name())
    }
}

/// Values by keys of `SLOT_BITS + GENERATION_BITS` bits. No key is given twice: a slot that has run
/// through its generations is retired.
pub struct Slab<T, const SLOT_BITS: u32, const GENERATION_BITS: u32> {
    entries: Vec<(u64, Option<T>)>,
    free: Vec<usize>,
}

impl<T, const SLOT_BITS: u32, const GENERATION_BITS: u32> Slab<T, SLOT_BITS, GENERATION_BITS> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), free: Vec::new() }
    }

    #[inline(always)]
    pub fn slot_of(key: u64) -> usize {
        (key >> GENERATION_BITS) as usize & ((1 << SLOT_BITS) - 1)
    }

    pub fn insert(&mut self, value: T) -> Result<u64> {
        let slot = match self.free.pop() {
            Some(slot) => slot,
            None if self.entries.len() >> SLOT_BITS == 0 => {
                self.entries.push(((self.entries.len() as u64) << GENERATION_BITS, None));
                self.entries.len() - 1
            }
            None => return Err(error!(TooLarge, "{} handles are in use; destroy some", self.entries.len())),
        };
        let (key, place) = &mut self.entries[slot];
        (*key, *place) = (*key + 1, Some(value));
        Ok(*key)
    }

    #[inline(always)]
    pub fn get(&mut self, key: u64) -> Option<&mut T> {
        self.entries.get_mut(Self::slot_of(key)).filter(|(current, _)| *current == key)?.1.as_mut()
    }

    pub fn remove(&mut self, key: u64) -> Option<T> {
        self.get(key)?;
        let slot = Self::slot_of(key);
        if (key + 1) >> GENERATION_BITS == slot as u64 {
            self.free.push(slot);
        }
        self.entries[slot].1.take()
    }

    pub fn clear(&mut self) {
        (0..self.entries.len()).for_each(|slot| drop(self.remove(self.entries[slot].0)));
    }
}
