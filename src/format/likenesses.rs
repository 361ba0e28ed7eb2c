//! The segment that says which objects a save was made on, and what those that it names were like.

use super::bytes::{Input, Put};
use crate::base::Release;
use crate::base::digest::Digest;
use crate::base::error::Result;
use crate::base::limits::Budget;
use crate::entity::Id;
use crate::state::{Batch, IdInRelease, KnownObject, Likeness, Likenesses, Stamp};
use crate::update::Extras;
use std::sync::Arc;

/// About what one known object takes in a world, beside its names.
const KNOWN_OBJECT_BYTES: usize = 128;

/// The other segments give a release by its maps alone. These are the digests of objects that go with those.
#[derive(Default)]
pub struct SavedObjects {
    /// Version 1.0 repeats the segment on any baseline, so the stamp's rest tells whether it is stale.
    rest: u32,
    of_stamp: u32,
    batches_digest: u32,
    of_batches: Vec<u32>,
    pub of_receipts: Vec<u32>,
    pub of_aliases: Vec<u32>,
    pub likenesses: Likenesses,
}

pub fn is_needed(stamp: Option<Stamp>, extras: &Extras) -> bool {
    stamp.map(|stamp| stamp.release).into_iter().chain(extras.releases()).any(|release| release.objects != 0)
}

fn digest_of_batches(batches: &[Arc<Batch>]) -> u32 {
    let add = |digest: Digest, batch: &Arc<Batch>| {
        digest.number(batch.kind as u8).number(batch.release.maps).number(batch.tried)
    };
    batches.iter().fold(Digest::default(), add).0 as u32
}

fn put_u32(out: &mut Vec<u8>, number: u32) {
    out.put(&number.to_le_bytes());
}

fn take_u32(input: &mut Input) -> Result<u32> {
    input.array().map(u32::from_le_bytes)
}

fn take_u16(input: &mut Input) -> Result<u16> {
    input.array().map(u16::from_le_bytes)
}

pub fn put_objects(out: &mut Vec<u8>, stamp: Option<Stamp>, extras: &Extras) {
    put_u32(out, stamp.map_or(0, |stamp| stamp.rest));
    put_u32(out, stamp.map_or(0, |stamp| stamp.release.objects));
    let receipts = extras.holdings.chunk_by(|a, b| a.receipt == b.receipt);
    let lists: [Vec<Release>; 3] = [
        extras.batches.iter().map(|batch| batch.release).collect(),
        receipts.map(|holdings| holdings[0].receipt.release).collect(),
        extras.aliases.iter().flat_map(|(saved, origin)| [saved.release, origin.release]).collect(),
    ];
    for releases in lists {
        out.put_count(releases.len());
        releases.iter().for_each(|release| put_u32(out, release.objects));
    }
    if !extras.batches.is_empty() {
        put_u32(out, digest_of_batches(&extras.batches));
    }

    let mut known: Vec<_> = extras.likenesses.iter().map(|(saved, object)| (saved.release, object)).collect();
    known.sort_by_key(|(release, object)| (*release, object.key.len(), &object.key));
    let by_release = || known.chunk_by(|a, b| a.0 == b.0);
    out.put_count(by_release().count());
    for group in by_release() {
        let release = group[0].0;
        out.put(&release.maps.to_le_bytes());
        put_u32(out, release.objects);
        put_known(out, &group.iter().map(|(_, object)| *object).collect::<Vec<_>>());
    }
}

/// Field by field, as kin share most of them and then compress to little.
fn put_known(out: &mut Vec<u8>, objects: &[&KnownObject]) {
    out.put_count(objects.len());
    let mut key_before = "";
    for object in objects {
        out.put_name_after(std::mem::replace(&mut key_before, &object.key), &object.key);
        out.put_name_after(&object.key, &object.cluster);
    }
    for Likeness { class, name, kin_count, kin_positions, earlier_twins, .. } in
        objects.iter().map(|object| object.likeness)
    {
        out.put([class, name].map(u16::to_le_bytes).as_flattened());
        out.put_varint(kin_count);
        if kin_count > 1 {
            put_u32(out, kin_positions);
            out.put_varint(earlier_twins);
        }
    }
    objects.iter().for_each(|object| out.put(&object.likeness.looks.to_le_bytes()));
    objects.iter().for_each(|object| put_u32(out, object.likeness.position));
}

pub fn take_objects(input: &mut Input, budget: &mut Budget) -> Result<SavedObjects> {
    let mut saved =
        SavedObjects { rest: take_u32(input)?, of_stamp: take_u32(input)?, ..SavedObjects::default() };
    for list in [&mut saved.of_batches, &mut saved.of_receipts, &mut saved.of_aliases] {
        *list = input.list(budget, |input, _| take_u32(input))?;
    }
    if !saved.of_batches.is_empty() {
        saved.batches_digest = take_u32(input)?;
    }
    for _ in 0..input.count()? {
        let release = Release { maps: input.u64()?, objects: take_u32(input)? };
        for object in take_known(input, budget)? {
            saved.likenesses.insert(IdInRelease { release, id: Id::of_key(&object.key) }, object);
        }
    }
    Ok(saved)
}

fn take_known(input: &mut Input, budget: &mut Budget) -> Result<Vec<KnownObject>> {
    let mut key_before = Vec::new();
    let mut objects = input.list(budget, |input, budget| {
        budget.spend_bytes(KNOWN_OBJECT_BYTES)?;
        let key = input.name_after(&mut key_before, budget)?;
        let cluster = input.name_after(&mut key_before.clone(), budget)?;
        Ok(KnownObject { key, cluster, likeness: Likeness::default() })
    })?;
    for KnownObject { likeness, .. } in &mut objects {
        likeness.class = take_u16(input)?;
        likeness.name = take_u16(input)?;
        likeness.kin_count = input.varint()?;
        if likeness.kin_count > 1 {
            likeness.kin_positions = take_u32(input)?;
            likeness.earlier_twins = input.varint()?;
        }
    }
    for object in &mut objects {
        object.likeness.looks = take_u16(input)?;
    }
    for object in &mut objects {
        object.likeness.position = take_u32(input)?;
    }
    Ok(objects)
}

impl SavedObjects {
    /// Gives the stamp and the batches their digests of objects, unless they have changed since those were written.
    pub fn complete(&self, stamp: &mut Option<Stamp>, batches: &mut [Arc<Batch>]) {
        if let Some(stamp) = stamp.as_mut().filter(|stamp| stamp.rest == self.rest) {
            stamp.release.objects = self.of_stamp;
        }
        if self.batches_digest == digest_of_batches(batches) {
            for (batch, objects) in batches.iter_mut().zip(&self.of_batches) {
                Arc::make_mut(batch).release.objects = *objects;
            }
        }
    }
}
