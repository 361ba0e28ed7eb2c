//! A world's lock, made of two libraries' mutexes.
//!
//! The spin lock alone guards the value. Calls wait for it one at a time, asleep in the `parking_lot` mutex. A call
//! on one cell skips that queue while it is empty, and so pays for one atomic exchange instead of two.

use parking_lot::{Mutex, MutexGuard};
use spin::mutex::{SpinMutex, SpinMutexGuard};
use std::time::Duration;

/// A brief turn ends within this many tries, unless its thread was suspended and may need this core.
const SPINS: u32 = 100;
const NAP: Duration = Duration::from_micros(20);

#[derive(Default)]
pub struct Turns<T> {
    queue: Mutex<()>,
    value: SpinMutex<T>,
}

pub struct Turn<'a, T> {
    /// It is released first, so the next in the queue finds it free.
    pub value: SpinMutexGuard<'a, T>,
    _first_in_queue: MutexGuard<'a, ()>,
}

impl<T> Turns<T> {
    #[inline(never)]
    pub fn wait(&self) -> Turn<'_, T> {
        let first_in_queue = self.queue.lock();
        let mut tries = 0u32;
        loop {
            if let Some(value) = self.value.try_lock() {
                return Turn { value, _first_in_queue: first_in_queue };
            }
            tries = tries.saturating_add(1);
            if tries < SPINS { std::hint::spin_loop() } else { std::thread::sleep(NAP) }
        }
    }

    /// For work of nanoseconds, since whoever comes next spins meanwhile.
    #[inline(always)]
    pub fn briefly(&self) -> SpinMutexGuard<'_, T> {
        let free = if self.queue.is_locked() { None } else { self.value.try_lock() };
        free.unwrap_or_else(|| self.wait().value)
    }
}

#[test]
fn brief_and_queued_turns_exclude_each_other() {
    let turns = Turns::<u64>::default();
    let add_one = |count: &mut u64| *count = std::hint::black_box(*count) + 1;
    std::thread::scope(|scope| {
        scope.spawn(|| (0..200_000).for_each(|_| add_one(&mut turns.briefly())));
        scope.spawn(|| (0..200_000).for_each(|_| add_one(&mut turns.briefly())));
        scope.spawn(|| (0..200_000).for_each(|_| add_one(&mut turns.wait().value)));
    });
    assert_eq!(*turns.wait().value, 600_000);
}
