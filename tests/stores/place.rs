//! Where a test keeps its store, and how it makes that go wrong.

use crate::game::Store;
use parking_lot::{Mutex, MutexGuard};
use std::sync::{Arc, Barrier};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    /// One operation fails, and does nothing.
    Failure,
    /// One operation takes effect, and fails all the same.
    LateFailure,
    /// No write succeeds from then on.
    FullDisk,
    /// Nothing succeeds from then on, and what was not synced may be lost.
    PowerCut,
}

/// Counts a place's operations down to a fault.
#[derive(Clone, Default)]
pub struct Fuse(Arc<Mutex<Countdown>>);

#[derive(Default)]
struct Countdown {
    fault: Option<Fault>,
    left: usize,
    has_struck: bool,
    pause: Option<(usize, Arc<Barrier>)>,
}

impl Fuse {
    /// Gives the fault that the next operation meets.
    pub fn next(&self, is_write: bool) -> Option<Fault> {
        let mut countdown = self.0.lock();
        match countdown.pause.take() {
            Some((0, pause)) => MutexGuard::unlocked(&mut countdown, || _ = (pause.wait(), pause.wait())),
            later => countdown.pause = later.map(|(left, pause)| (left - 1, pause)),
        }
        let fault = countdown.fault.filter(|fault| is_write || *fault != Fault::FullDisk)?;
        if countdown.left > 0 {
            countdown.left -= 1;
            return None;
        }
        let is_over = countdown.has_struck && matches!(fault, Fault::Failure | Fault::LateFailure);
        countdown.has_struck = true;
        (!is_over).then_some(fault)
    }

    /// After so many operations, the next waits twice at the barrier: to say that it is there, and for leave to go on.
    pub fn pause(&self, after: usize) -> Arc<Barrier> {
        self.0.lock().pause.insert((after, Arc::new(Barrier::new(2)))).1.clone()
    }

    #[cfg(feature = "postgres")]
    pub fn is_burning(&self) -> bool {
        self.0.lock().fault.is_some()
    }

    /// Runs `work` with a fault after so many operations, and tells whether it got that far.
    pub fn burn<R>(&self, fault: Fault, after: usize, work: impl FnOnce() -> R) -> (R, bool) {
        *self.0.lock() = Countdown { fault: Some(fault), left: after, ..Countdown::default() };
        let result = work();
        (result, std::mem::take(&mut *self.0.lock()).has_struck)
    }
}

/// An operation is a callback for a game's own engine, a system call for SQLite, and a request for PostgreSQL.
pub trait Place: Sized {
    /// One that holds no store yet.
    fn new() -> Self;

    /// For [`Store::open`], in any process.
    fn location(&self) -> String;

    fn fuse(&self) -> &Fuse;

    /// Loses what was not synced. The store is closed.
    fn reboot(&self, seed: u64);

    /// The ids of the pages, read past the library. The store is closed.
    fn pages(&self) -> Vec<Vec<u8>>;

    /// Changes one page's bytes. The store is closed.
    fn damage(&self, id: &[u8]);

    fn with_fault<R>(&self, fault: Fault, after: usize, work: impl FnOnce() -> R) -> (R, bool) {
        self.fuse().burn(fault, after, work)
    }

    fn open(&self) -> Store {
        Store::open(&self.location())
    }
}
