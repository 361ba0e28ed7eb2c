//! Timing and counting memory.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The seconds that `work` takes.
pub fn time<R>(work: impl FnOnce() -> R) -> f64 {
    let start = Instant::now();
    std::hint::black_box(work());
    start.elapsed().as_secs_f64()
}

/// The best time of each runner, which times itself. They take turns of a few runs, so that each finds
/// warm caches and all meet the same load on the machine.
pub fn race<const N: usize>(mut runners: [&mut dyn FnMut() -> f64; N]) -> [f64; N] {
    let (mut best, start, mut turns) = ([f64::MAX; N], Instant::now(), 0);
    while turns < 3 || start.elapsed() < Duration::from_millis(400) {
        for (runner, best) in runners.iter_mut().zip(&mut best) {
            *best = (0..3).map(|_| runner()).fold(*best, f64::min);
        }
        turns += 1;
    }
    best
}

pub fn geometric_mean(numbers: &[f64]) -> f64 {
    (numbers.iter().map(|number| number.ln()).sum::<f64>() / numbers.len() as f64).exp()
}

/// The bytes that the library and the benchmark have allocated and not freed.
pub fn allocated() -> usize {
    ALLOCATED.load(Relaxed)
}

/// The most that `work` has had allocated at one time, beyond what was before.
#[cfg(all(feature = "seal", feature = "sqlite"))]
pub fn peak_of(work: impl FnOnce()) -> usize {
    let before = allocated();
    PEAK.store(before, Relaxed);
    work();
    PEAK.load(Relaxed) - before
}

static PEAK: AtomicUsize = AtomicUsize::new(0);
static ALLOCATED: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// Only one thread allocates, so this needs no atomic addition, which would show in the timings.
fn count(taken: usize, freed: usize) {
    let now = allocated().wrapping_add(taken).wrapping_sub(freed);
    ALLOCATED.store(now, Relaxed);
    PEAK.store(PEAK.load(Relaxed).max(now), Relaxed);
}

// SAFETY: every call goes to the system's allocator as it came.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size(), 0);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(0, layout.size());
        unsafe { System.dealloc(block, layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size, layout.size());
        unsafe { System.realloc(block, layout, size) }
    }
}
