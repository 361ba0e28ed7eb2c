//! A world's lock. Calls wait in a `parking_lot` mutex; a call on one cell passes it by while nobody is there.
//!
//! Such a call then pays for one atomic exchange and not two, which is a third of its time.

use parking_lot::{Mutex, MutexGuard};
use std::cell::UnsafeCell;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::Duration;

pub struct Turns<T> {
    queue: Mutex<()>,
    /// Whoever set this has `value`.
    taken: AtomicBool,
    value: UnsafeCell<T>,
}

// SAFETY: `value` is reached only through a `Turn`, and there is one of those at a time.
unsafe impl<T: Send> Sync for Turns<T> {}

pub struct Turn<'a, T> {
    turns: &'a Turns<T>,
    _first_in_queue: Option<MutexGuard<'a, ()>>,
}

impl<T> Turns<T> {
    pub fn new(value: T) -> Self {
        Self { queue: Mutex::new(()), taken: AtomicBool::new(false), value: UnsafeCell::new(value) }
    }

    #[inline(never)]
    pub fn wait(&self) -> Turn<'_, T> {
        let (first_in_queue, mut tries) = (self.queue.lock(), 0u64);
        // Only a brief turn can be in the way. If it lasts, its thread was suspended and may need this core.
        while self.taken.swap(true, Acquire) {
            tries += 1;
            if tries < 100 { std::hint::spin_loop() } else { std::thread::sleep(Duration::from_micros(20)) }
        }
        Turn { turns: self, _first_in_queue: Some(first_in_queue) }
    }

    /// For work of nanoseconds, since the next in the queue spins meanwhile. `None` if anyone has or awaits a turn.
    #[inline(always)]
    pub fn try_briefly(&self) -> Option<Turn<'_, T>> {
        let is_ours = !self.queue.is_locked() && !self.taken.swap(true, Acquire);
        is_ours.then(|| Turn { turns: self, _first_in_queue: None })
    }
}

impl<T> std::ops::Deref for Turn<'_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        // SAFETY: this turn set `taken`.
        unsafe { &*self.turns.value.get() }
    }
}

impl<T> std::ops::DerefMut for Turn<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: this turn set `taken`.
        unsafe { &mut *self.turns.value.get() }
    }
}

impl<T> Drop for Turn<'_, T> {
    #[inline(always)]
    fn drop(&mut self) {
        self.turns.taken.store(false, Release);
    }
}

#[test]
fn brief_and_queued_turns_exclude_each_other() {
    let turns = Turns::new(0u64);
    let count = |briefly: bool| {
        for _ in 0..200_000 {
            let mut turn = briefly.then(|| turns.try_briefly()).flatten().unwrap_or_else(|| turns.wait());
            *turn = std::hint::black_box(*turn) + 1;
        }
    };
    std::thread::scope(|scope| [true, true, false].map(|briefly| drop(scope.spawn(move || count(briefly)))));
    assert_eq!(*turns.wait(), 600_000);
}
