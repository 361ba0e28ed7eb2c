//! A table whose keys go stale when their value is removed.

use super::error::{Result, error};

/// Values by keys of `INDEX_BITS + GENERATION_BITS` bits. No key is given twice: an index that has run
/// through its generations is retired.
pub struct Slab<T, const INDEX_BITS: u32, const GENERATION_BITS: u32> {
    entries: Vec<(u64, Option<T>)>,
    free: Vec<usize>,
}

impl<T, const INDEX_BITS: u32, const GENERATION_BITS: u32> Slab<T, INDEX_BITS, GENERATION_BITS> {
    pub const fn new() -> Self {
        Self { entries: Vec::new(), free: Vec::new() }
    }

    #[inline(always)]
    pub fn index_of(key: u64) -> usize {
        (key >> GENERATION_BITS) as usize & ((1 << INDEX_BITS) - 1)
    }

    pub fn insert(&mut self, value: T) -> Result<u64> {
        let index = match self.free.pop() {
            Some(index) => index,
            None if self.entries.len() >> INDEX_BITS == 0 => {
                self.entries.push(((self.entries.len() as u64) << GENERATION_BITS, None));
                self.entries.len() - 1
            }
            None => return Err(error!(TooLarge, "{} handles are in use; destroy some", self.entries.len())),
        };
        let (key, room) = &mut self.entries[index];
        (*key, *room) = (*key + 1, Some(value));
        Ok(*key)
    }

    #[inline(always)]
    pub fn get(&mut self, key: u64) -> Option<&mut T> {
        self.entries.get_mut(Self::index_of(key)).filter(|(current, _)| *current == key)?.1.as_mut()
    }

    pub fn remove(&mut self, key: u64) -> Option<T> {
        self.get(key)?;
        let index = Self::index_of(key);
        if (key + 1) >> GENERATION_BITS == index as u64 {
            self.free.push(index);
        }
        self.entries[index].1.take()
    }
}

impl<T, const INDEX_BITS: u32, const GENERATION_BITS: u32> Default for Slab<T, INDEX_BITS, GENERATION_BITS> {
    fn default() -> Self {
        Self::new()
    }
}
