//! Finding the state at a step of a replay.

use super::recording::digest_of_step;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, Limits};
use crate::delta::patch::{Patch, Start};
use crate::format::bytes::Input;
use crate::format::patch::{take_body, take_with_checks};
use crate::format::replay::Steps;
use crate::state::{Baseline, State};

/// The states that make the next seek short, each with its step's index, which rises.
///
/// The last is where the replay stands. Those before it were passed on a way back, at twice the distance each, so going
/// back step by step costs a few patches a step.
#[derive(Default)]
pub struct Playback(Vec<(usize, State)>);

fn checked(patch: Patch, is_key_frame: bool) -> Result<Patch> {
    let fits = patch.scope.is_all() && (patch.start != Start::World) == is_key_frame;
    ensure!(fits, Damaged, "it has a patch that belongs in no replay");
    Ok(patch)
}

impl Playback {
    pub fn key_frame(steps: &Steps, index: usize, limits: Limits) -> Result<Patch> {
        checked(take_with_checks(Input(steps.get(index).key_frame), &mut Budget::new(limits))?, true)
    }

    pub fn state_at(
        &mut self,
        steps: &Steps,
        target: usize,
        baseline: Option<&Baseline>,
        limits: Limits,
    ) -> Result<State> {
        let key = steps.key_frames[steps.key_frames.partition_point(|key| *key <= target) - 1];
        let goes_back = self.0.last().is_some_and(|(at, _)| *at == target + 1);
        // The step into a key frame has its patch too.
        self.0.retain(|(at, _)| (key.min(target.saturating_sub(1))..=target).contains(at));
        let (start, mut state) = match self.0.pop() {
            Some(known) => known,
            None => (key, Self::key_frame(steps, key, limits)?.applied_to(&State::default(), baseline)?),
        };
        if !goes_back {
            self.0.clear();
        }
        // The limit holds for a whole run of patches, or many small ones could pass it together.
        let mut budget = Budget::new(limits);
        for index in start + 1..=target {
            if goes_back && (index == start + 1 || (target - index + 1).is_power_of_two()) {
                self.0.push((index - 1, state.clone()));
            }
            checked(take_body(Input(steps.get(index).patch), &mut budget)?, false)?.apply(&mut state)?;
        }
        let is_right = digest_of_step(&state) == steps.get(target).digest;
        ensure!(is_right, Damaged, "its patches do not lead to the state that was recorded");
        self.0.push((target, state.clone()));
        Ok(state)
    }
}
