//! A table in which each value has a place and a lock of its own.
//!
//! A key names its place, so finding a value takes no lock. Places are reused and never freed, so a stale key still
//! finds one. What lies there must remember its key, and tell the caller so.

use super::lock::Turns;
use crate::base::Slab;
use crate::base::error::Result;
use crate::base::limits::with_capacity;
use parking_lot::Mutex;
use std::sync::OnceLock;

/// Each later row is as long as all those before it.
const FIRST_ROW: usize = 128;
/// Enough for an index of 24 bits.
const ROWS: usize = 18;

/// Aligned so that two locks share no cache line.
#[derive(Default)]
#[repr(align(128))]
struct Place<T>(Turns<T>);

pub struct Places<T, const INDEX_BITS: u32, const GENERATION_BITS: u32> {
    /// A key is a ticket: a place's index, and how many values have had that place.
    tickets: Mutex<Slab<(), INDEX_BITS, GENERATION_BITS>>,
    rows: [OnceLock<Vec<Place<T>>>; ROWS],
}

/// The row that holds an index, and the index at which that row starts.
fn row_of(index: usize) -> (usize, usize) {
    match (index / FIRST_ROW).checked_ilog2() {
        None => (0, 0),
        Some(doublings) => (doublings as usize + 1, FIRST_ROW << doublings),
    }
}

impl<T: Default, const INDEX_BITS: u32, const GENERATION_BITS: u32> Places<T, INDEX_BITS, GENERATION_BITS> {
    pub const fn new() -> Self {
        assert!(1 << INDEX_BITS <= FIRST_ROW << (ROWS - 1));
        Self { tickets: Mutex::new(Slab::new()), rows: [const { OnceLock::new() }; ROWS] }
    }

    #[inline(always)]
    pub fn index_of(key: u64) -> usize {
        Slab::<(), INDEX_BITS, GENERATION_BITS>::index_of(key)
    }

    /// Gives a free place, with a key that was never given before. It is not 0.
    pub fn claim(&self) -> Result<(u64, &Turns<T>)> {
        let mut tickets = self.tickets.lock();
        let key = tickets.insert(())?;
        let (row, start) = row_of(Self::index_of(key));
        if self.rows[row].get().is_none() {
            let length = start.max(FIRST_ROW);
            let mut places = with_capacity(length).inspect_err(|_| _ = tickets.remove(key))?;
            places.resize_with(length, Place::default);
            self.rows[row].get_or_init(|| places);
        }
        Ok((key, self.find(key).expect("its row has been made")))
    }

    /// Lets another value have the place, which the caller has emptied.
    pub fn release(&self, key: u64) {
        self.tickets.lock().remove(key);
    }

    /// The place that a key names, whatever is there now.
    #[inline(always)]
    pub fn find(&self, key: u64) -> Option<&Turns<T>> {
        let index = Self::index_of(key);
        match self.rows[0].get()?.get(index) {
            Some(place) => Some(&place.0),
            None => self.find_in_later_row(index),
        }
    }

    #[cold]
    #[inline(never)]
    fn find_in_later_row(&self, index: usize) -> Option<&Turns<T>> {
        let (row, start) = row_of(index);
        Some(&self.rows[row].get()?[index - start].0)
    }
}
