//! Waiting for a bounded time.

use std::io;
use std::time::{Duration, Instant};

pub const PAUSE: Duration = Duration::from_millis(2);

/// The time that one or more waits may take together.
pub struct Patience {
    limit: Duration,
    /// Set at the first wait. Bare WebAssembly has no clock, and never waits.
    start: Option<Instant>,
}

impl Patience {
    pub fn new(limit: Duration) -> Self {
        Self { limit, start: None }
    }

    pub fn remaining(&mut self) -> Duration {
        self.limit.saturating_sub(self.start.get_or_insert_with(Instant::now).elapsed())
    }

    /// Repeats `operation` for as long as its error may pass, and gives the last outcome.
    pub fn retry<R>(
        &mut self,
        mut operation: impl FnMut() -> io::Result<R>,
        may_pass: impl Fn(&io::Error) -> bool,
    ) -> io::Result<R> {
        loop {
            match operation() {
                Err(cause) if may_pass(&cause) && !self.remaining().is_zero() => std::thread::sleep(PAUSE),
                outcome => return outcome,
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::ErrorKind::{self, NotFound, ResourceBusy};

    /// The outcome of an operation that fails with each of `errors` and then succeeds.
    fn outcome(limit: Duration, errors: &[ErrorKind]) -> Result<(), ErrorKind> {
        let mut errors = errors.iter();
        let operation = || errors.next().map_or(Ok(()), |kind| Err((*kind).into()));
        Patience::new(limit)
            .retry(operation, |cause| cause.kind() == ResourceBusy)
            .map_err(|cause| cause.kind())
    }

    #[test]
    fn only_an_error_that_may_pass_is_retried_and_only_while_time_remains() {
        assert_eq!(outcome(Duration::MAX, &[ResourceBusy, ResourceBusy]), Ok(()));
        assert_eq!(outcome(Duration::MAX, &[ResourceBusy, NotFound]), Err(NotFound));
        assert_eq!(outcome(Duration::ZERO, &[ResourceBusy]), Err(ResourceBusy));
    }
}
