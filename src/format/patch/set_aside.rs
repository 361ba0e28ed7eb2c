//! What a state has set aside, as a patch holds it: a save of nothing else, and what that save cannot say.

use crate::base::Release;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, reserve};
use crate::format::bytes::{Input, Put};
use crate::format::{Save, decode, encode};
use crate::state::{Kept, KeptBatch};
use crate::update::Extras;
use std::sync::Arc;

/// Far above any sequence number of a game's, and far below where counting on would overflow.
const MAX_SEQUENCE: u64 = 1 << 62;

pub fn put_set_aside(out: &mut Vec<u8>, kept: &Kept) -> Result {
    let extras = Extras {
        batches: kept.batches.iter().map(|kept| kept.batch.clone()).collect(),
        aliases: (*kept.aliases).clone(),
        likenesses: (*kept.likenesses).clone(),
        unknown: kept.unknown.clone(),
        ..Extras::default()
    };
    let save = encode(&Save { extras, ..Save::default() })?.to_vec()?;
    reserve(out, save.len())?;
    out.put_blob(&save);
    kept.batches.iter().for_each(|kept| out.put_varint(kept.sequence));
    out.put_varint(kept.next_sequence);
    out.put_count(kept.guessed_releases.len());
    for release in &kept.guessed_releases {
        out.put(&release.maps.to_le_bytes());
        out.put(&release.objects.to_le_bytes());
    }
    Ok(())
}

pub fn take_set_aside(input: &mut Input, budget: &mut Budget) -> Result<Box<Kept>> {
    let Extras { batches, aliases, likenesses, unknown, .. } = decode(input.blob()?, budget)?.0.extras;
    let with_sequence = |batch| Ok(KeptBatch { sequence: input.varint()?, batch });
    let batches = batches.into_iter().map(with_sequence).collect::<Result<Vec<_>>>()?;
    let next_sequence = input.varint()?;
    let is_sound = next_sequence <= MAX_SEQUENCE && batches.iter().all(|kept| kept.sequence <= next_sequence);
    ensure!(is_sound, Damaged, "what is set aside is out of order");
    Ok(Box::new(Kept {
        batches: batches.into_iter().collect(),
        aliases: Arc::new(aliases),
        likenesses: Arc::new(likenesses),
        unknown,
        next_sequence,
        guessed_releases: input
            .list(budget, |input, _| Ok(Release { maps: input.u64()?, objects: input.u32()? }))?,
        ..Kept::default()
    }))
}
