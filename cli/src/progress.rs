//! Progress on long work. It shows on standard error if that is a terminal, and vanishes when the work is done.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use indicatif::{HumanBytes, ProgressBar, ProgressFinish, ProgressStyle};
use tilevault::Store;

/// Work that is quicker than this shows nothing.
const TICK: Duration = Duration::from_millis(200);

pub fn bar(steps: usize, message: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}").expect("the template is valid");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(message)
        .with_finish(ProgressFinish::AndClear)
}

/// Shows the bytes that `work` reads from a store and writes to it.
pub fn with_traffic<R>(doing: &str, store: &Store, work: impl FnOnce() -> R) -> R {
    let before = store.traffic();
    let status = || {
        let now = store.traffic();
        let counts = [(now.read - before.read, "read"), (now.written - before.written, "written")];
        let counts = counts.iter().filter(|(bytes, _)| *bytes > 0);
        counts
            .fold(doing.to_owned(), |status, (bytes, how)| format!("{status}, {} {how}", HumanBytes(*bytes)))
    };
    with_status(status, work)
}

/// Asks `status` for a line from another thread while `work` runs.
pub fn with_status<R>(status: impl Fn() -> String + Send, work: impl FnOnce() -> R) -> R {
    thread::scope(|scope| {
        let (_working, done) = mpsc::channel::<()>();
        scope.spawn(move || {
            let mut spinner = None;
            while done.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                let new = || ProgressBar::new_spinner().with_finish(ProgressFinish::AndClear);
                let spinner = spinner.get_or_insert_with(new);
                spinner.set_message(status());
                spinner.tick();
            }
        });
        work()
    })
}
