//! A store is closed when the last state that needs it is freed. That can be under a world's lock, where neither I/O nor
//! the game's code may run. So what is to be closed waits here until its thread holds no lock. If another thread could take
//! it, the call that freed it might return while the file is still open.

use std::any::Any;
use std::cell::RefCell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

thread_local! {
    static WAITING: RefCell<Vec<Waiting>> = const { RefCell::new(Vec::new()) };
}

/// Of all threads. It is quicker to read than a thread's own list.
static WAITING_COUNT: AtomicUsize = AtomicUsize::new(0);

struct Waiting {
    _thing: Box<dyn Any>,
}

impl Drop for Waiting {
    fn drop(&mut self) {
        WAITING_COUNT.fetch_sub(1, Relaxed);
    }
}

/// A thread that is ending may have lost its list, and then closes the thing at once.
pub fn close_later(thing: Box<dyn Any>) {
    WAITING_COUNT.fetch_add(1, Relaxed);
    let thing = Waiting { _thing: thing };
    WAITING.try_with(|waiting| waiting.borrow_mut().push(thing)).ok();
}

/// The caller must hold no lock.
#[inline]
pub fn close_waiting() {
    #[cold]
    fn close() {
        drop(WAITING.try_with(RefCell::take));
    }
    if WAITING_COUNT.load(Relaxed) > 0 {
        close();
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
