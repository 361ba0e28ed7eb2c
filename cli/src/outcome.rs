//! How a command ended.

use std::process::ExitCode;

/// The exit status. clap gives 2 for a wrong command line.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Outcome {
    Fine = 0,
    /// Damage, a difference, or an edit that was set aside or is in conflict.
    Found = 1,
    Failed = 3,
}

impl Outcome {
    pub(crate) fn found_if(found: bool) -> Self {
        if found { Self::Found } else { Self::Fine }
    }
}

impl From<Outcome> for ExitCode {
    fn from(outcome: Outcome) -> Self {
        (outcome as u8).into()
    }
}
