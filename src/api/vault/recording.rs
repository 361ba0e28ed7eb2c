//! Turning a row of snapshots into a replay's bytes.

use super::select::SaveOptions;
use crate::base::error::Result;
use crate::base::limits::{Budget, reserve};
use crate::delta::patch::{Patch, PatchScope, hash_without_cursors};
use crate::format::bytes::Input;
use crate::format::patch::{put_body, put_with_checks, take_body};
use crate::format::replay::{Chain, Record};
use crate::state::{Snapshot, State};
use std::collections::VecDeque;

/// A key frame follows once the patches since the last one have this many times its bytes. So key frames are about a
/// seventh of a replay, and the longest seek costs several times what a load does.
const PATCH_BYTES_PER_KEY_BYTE: usize = 6;
/// Keeps the key frames of a small state apart.
const MIN_PATCH_BYTES: usize = 1024;

pub(super) fn digest_of_step(state: &State) -> u32 {
    hash_without_cursors(state) as u32
}

/// A step without its key frame.
pub struct Step {
    digest: u32,
    data: Vec<u8>,
    patch: Vec<u8>,
}

impl Step {
    /// The first step has no state before it.
    pub fn between(
        before: Option<&Snapshot>,
        after: &Snapshot,
        data: &[u8],
        options: &SaveOptions,
    ) -> Result<Self> {
        let mut step = Self { digest: digest_of_step(&after.state), data: Vec::new(), patch: Vec::new() };
        reserve(&mut step.data, data.len())?;
        step.data.extend_from_slice(data);
        if let Some(before) = before {
            let patch = Patch::between(before.state.clone(), after.state.clone(), PatchScope::ALL)?;
            put_body(&mut step.patch, &patch, options.level)?;
        }
        Ok(step)
    }

    /// For a step that this process made. After a failure, the state must be thrown away.
    fn advance(&self, state: &mut State) -> Result {
        let patch = take_body(Input(&self.patch), &mut Budget::unlimited())?;
        patch.bring(state)?;
        patch.apply(state)
    }
}

/// How far a replay has been written.
#[derive(Clone, Copy)]
pub struct Track {
    first_step: u64,
    /// There is none before the header.
    chain: Option<Chain>,
    /// The bytes of patches that may come before the next key frame.
    bytes_to_key_frame: usize,
}

impl Track {
    pub fn starting_at(first_step: u64) -> Self {
        Self { first_step, chain: None, bytes_to_key_frame: 0 }
    }

    /// Appends a step that leads to `after`, and gives the track after it.
    pub fn put(
        self,
        out: &mut Vec<u8>,
        step: &Step,
        after: &Snapshot,
        options: &SaveOptions,
    ) -> Result<Self> {
        let (chain, patch) = match self.chain {
            Some(chain) => (chain, &step.patch[..]),
            None => (Chain::put_header(out, self.first_step, after.seal_key.as_ref())?, &[][..]),
        };
        let (mut key_frame, mut bytes_to_key_frame) =
            (Vec::new(), self.bytes_to_key_frame.saturating_sub(patch.len()));
        if bytes_to_key_frame == 0 {
            let baseline = after.baseline.as_deref().filter(|_| !options.standalone);
            let catch_up = Patch::catching_up(after.state.clone(), baseline, PatchScope::ALL)?;
            put_with_checks(&mut key_frame, &catch_up, options.level)?;
            bytes_to_key_frame =
                key_frame.len().saturating_mul(PATCH_BYTES_PER_KEY_BYTE).max(MIN_PATCH_BYTES);
        }
        let record = Record { digest: step.digest, data: &step.data, patch, key_frame: &key_frame };
        Ok(Self { chain: Some(chain.put_record(out, record)?), bytes_to_key_frame, ..self })
    }
}

/// The last steps of a game: the state after the oldest, and the patches from there on.
pub struct LastSteps {
    limit: usize,
    oldest: Snapshot,
    number_of_oldest: u64,
    steps: VecDeque<Step>,
}

impl LastSteps {
    pub fn new(limit: usize) -> Self {
        Self { limit, oldest: Snapshot::default(), number_of_oldest: 0, steps: VecDeque::new() }
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn add(&mut self, step: Step, after: &Snapshot) -> Result {
        if self.steps.len() == self.limit {
            let mut state = self.oldest.state.clone();
            self.steps.get(1).unwrap_or(&step).advance(&mut state)?;
            self.steps.pop_front();
            self.oldest.state = state;
            self.number_of_oldest += 1;
        } else if self.is_empty() {
            self.oldest.state = after.state.clone();
        }
        self.oldest.baseline = after.baseline.clone();
        self.oldest.seal_key = after.seal_key;
        self.steps.push_back(step);
        Ok(())
    }

    pub fn to_replay(&self, options: &SaveOptions) -> Result<Vec<u8>> {
        let (mut out, mut track) = (Vec::new(), Track::starting_at(self.number_of_oldest));
        let mut at = self.oldest.clone();
        for (index, step) in self.steps.iter().enumerate() {
            if index > 0 {
                step.advance(&mut at.state)?;
            }
            track = track.put(&mut out, step, &at, options)?;
        }
        Ok(out)
    }
}
