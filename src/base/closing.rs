//! A store is closed when the last state that needs it is freed. That can be under a world's lock, where neither I/O nor
//! the game's code may run. So what is to be closed waits here for a thread that holds no lock.

use parking_lot::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static WAITING: Mutex<Vec<Box<dyn Send>>> = Mutex::new(Vec::new());
static IS_ANY_WAITING: AtomicBool = AtomicBool::new(false);

pub fn close_later(thing: Box<dyn Send>) {
    let mut waiting = WAITING.lock();
    waiting.push(thing);
    IS_ANY_WAITING.store(true, Relaxed);
}

/// The caller must hold no lock.
#[inline]
pub fn close_waiting() {
    #[cold]
    fn take() -> Vec<Box<dyn Send>> {
        let mut waiting = WAITING.lock();
        IS_ANY_WAITING.store(false, Relaxed);
        std::mem::take(&mut waiting)
    }
    if IS_ANY_WAITING.load(Relaxed) {
        drop(take());
    }
}

/// As the last field of what the game owns, it closes what that has kept open.
#[derive(Clone, Debug, Default)]
pub struct Closer;

impl Drop for Closer {
    fn drop(&mut self) {
        close_waiting();
    }
}
