//! Running the game's hooks.

use super::contents::Access;
use super::setup::{HookCall, Moment};
use crate::base::error::Result;

pub(super) fn has_hook(world: &impl Access, moment: Moment) -> bool {
    world.with(|vault| Ok(vault.setup.hooks_from(0, moment).next().is_some())).unwrap_or(false)
}

/// Runs the hooks of a moment before the work, until one refuses.
pub(super) fn ask(world: &impl Access, call: &HookCall) -> Result {
    run(world, call, |answer| answer)
}

/// Runs the hooks of a moment after the work, when there is nothing left to refuse.
pub(super) fn tell(world: &impl Access, call: &HookCall) {
    // Only a destroyed world fails here, and it has no hooks left to tell.
    drop(run(world, call, |_| Ok(())));
}

/// Each hook is looked up just before it runs, so that one which was removed meanwhile does not.
fn run(world: &impl Access, call: &HookCall, judge: impl Fn(Result) -> Result) -> Result {
    let mut next = 0;
    let mut end = None;
    loop {
        let found = world.with(|vault| {
            // Hooks that are added now wait for the next moment, or one that adds itself would never end.
            let end = *end.get_or_insert(vault.setup.next_serial());
            let found = vault.setup.hooks_from(next, call.moment).next();
            Ok(found.filter(|(serial, _)| *serial < end).map(|(serial, hook)| (serial, hook.call.clone())))
        })?;
        let Some((serial, hook)) = found else { return Ok(()) };
        next = serial + 1;
        judge(hook(call))?;
    }
}
