//! Entity ids: a generation, a chunk and an index in it, or else the hash of a stable key.

pub const SLOTS: usize = 256;
/// How many chunk numbers there are for entities without a key.
pub const CHUNKS: u64 = 1 << 24;
/// In memory, the shelves are numbered after the chunks.
pub const FIRST_SHELF: u64 = CHUNKS;
/// A slot that has been freed this often is never used again.
pub const MAX_REUSES: u32 = (1 << 31) - 1;

const KEYED: u64 = 1 << 63;

/// An entity with a key is alone in a chunk whose number is its id. So its id is the same in every
/// release, and links to it need no repair, not even those inside the game's own sections.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub struct Id(pub u64);

pub type IdMap = std::collections::BTreeMap<Id, Id>;

impl Id {
    /// The occupant of a slot that has been freed `reuses` times.
    pub fn at(chunk: u64, index: usize, reuses: u32) -> Self {
        Self(if chunk >= KEYED { chunk } else { (u64::from(reuses) + 1) << 32 | chunk << 8 | index as u64 })
    }

    pub fn of_key(key: &str) -> Self {
        Self::of_key_bytes(key.as_bytes())
    }

    pub fn of_key_bytes(key: &[u8]) -> Self {
        Self(KEYED | twox_hash::XxHash3_64::oneshot(key))
    }

    /// `other` must have no key.
    #[inline(always)]
    pub fn shares_chunk_with(self, other: Self) -> bool {
        (self.0 ^ other.0) & (KEYED | (CHUNKS - 1) << 8) == 0
    }

    pub fn is_keyed(self) -> bool {
        self.0 >= KEYED
    }

    pub fn chunk(self) -> u64 {
        if self.is_keyed() { self.0 } else { u64::from(self.0 as u32 >> 8) }
    }

    /// Which of its chunk's slots the entity has.
    pub fn index(self) -> usize {
        if self.is_keyed() { 0 } else { self.0 as usize % SLOTS }
    }

    pub fn reuses(self) -> u32 {
        if self.is_keyed() { 0 } else { ((self.0 >> 32) as u32).wrapping_sub(1) }
    }
}

impl std::fmt::Display for Id {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(out, "entity {:#x}", self.0)
    }
}
