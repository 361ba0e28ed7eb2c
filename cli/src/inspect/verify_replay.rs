//! `tilevault verify` of a replay.

use tilevault::internals::base::limits::{Budget, Limits};
use tilevault::internals::format::bytes::Input;
use tilevault::internals::format::patch::take_body;
use tilevault::internals::format::replay::Steps;
use tilevault::internals::state::Baseline;
use tilevault::internals::vault::Playback;
use tilevault::{ErrorKind, Replay, Result, SealKey, World};

use crate::output;
use crate::replays::{NEEDS_BASELINE, cut};
use crate::source::Source;

/// Plays every step, or only decodes them if that takes a baseline and there is none. It gives the first damaged step,
/// and where the replay is cut short.
pub fn damage(
    source: &Source,
    bytes: Vec<u8>,
    key: Option<SealKey>,
    baseline: Option<&Baseline>,
) -> Result<Vec<String>> {
    let world = World::new()?;
    world.set_seal_key(key)?;
    let info = Replay::load(&world, &bytes)?.info();
    let steps = Steps::read(bytes, key.as_ref(), &mut Budget::default())?;
    let plays = baseline.is_some() || !info.needs_baseline;
    if !plays {
        output::warn(format_args!("{source}: its steps are only decoded, since {NEEDS_BASELINE}"));
    }
    let (mut playback, mut damaged_step) = (Playback::default(), None);
    for (index, step) in (info.first_step..=info.last_step).enumerate() {
        match if plays { play(&mut playback, &steps, index, baseline) } else { decode(&steps, index) } {
            Err(error) if error.kind() == ErrorKind::Damaged => {
                damaged_step = Some(format!("step {step}: {error}"));
                break;
            }
            checked => checked?,
        }
    }
    Ok(damaged_step.into_iter().chain(cut(&info)).collect())
}

fn play(playback: &mut Playback, steps: &Steps, index: usize, baseline: Option<&Baseline>) -> Result {
    playback.state_at(steps, index, baseline, Limits::default())?;
    // Playing on takes a step's patch, and only a seek from afar takes its key frame.
    if index > 0 && !steps.get(index).key_frame.is_empty() {
        Playback::default().state_at(steps, index, baseline, Limits::default())?;
    }
    Ok(())
}

fn decode(steps: &Steps, index: usize) -> Result {
    let record = steps.get(index);
    if index > 0 {
        take_body(Input(record.patch), &mut Budget::default())?;
    }
    if !record.key_frame.is_empty() {
        Playback::key_frame(steps, index, Limits::default())?;
    }
    Ok(())
}
