//! What a save records for later releases of the maps. Nobody reads it, but `import` must write it back.

use serde_json::{Value as Json, json};
use tilevault::internals::base::Release;
use tilevault::internals::format::Save;
use tilevault::internals::state::{Holding, IdInRelease, KnownObject, Likeness};
use tilevault::internals::update::unloaded_digest;

use super::chunks::slots;
use super::entities::{chunk_name, id_name};
use crate::output::release_name;

fn release(release: Release) -> Json {
    json!([release_name(release.maps), release.objects])
}

fn id_in_release(of: &IdInRelease) -> Json {
    json!([release(of.release), id_name(of.id)])
}

fn receipt(holdings: &[Holding]) -> Json {
    let receipt = holdings[0].receipt;
    let holding =
        |holding: &Holding| json!([chunk_name(holding.number), holding.key.as_deref(), slots(holding.slots)]);
    json!({
        "after_batches": receipt.sequence,
        "release": release(receipt.release),
        "digest": receipt.digest.map(release_name),
        "single_entities": receipt.is_of_single_entities,
        "holdings": holdings.iter().map(holding).collect::<Json>(),
    })
}

fn likeness((id, KnownObject { key, cluster, likeness }): (&IdInRelease, &KnownObject)) -> Json {
    let Likeness { class, name, looks, position, kin_count, kin_positions, earlier_twins } = *likeness;
    let digests = json!([class, name, looks, position, kin_count, kin_positions, earlier_twins]);
    json!([id_in_release(id), **key, **cluster, digests])
}

pub fn records(save: &Save) -> Json {
    let (head, extras) = (&save.head, &save.extras);
    let aliases =
        extras.aliases.iter().map(|(saved, origin)| json!([id_in_release(saved), id_in_release(origin)]));
    json!({
        "objects": head.stamp.map(|stamp| stamp.release.objects),
        "rest": head.stamp.map(|stamp| stamp.rest),
        "has_rules": head.has_rules,
        "inhabited": extras.inhabited.iter().map(|id| &**id).collect::<Json>(),
        "unloaded": release_name(unloaded_digest(&save.delta)),
        "receipts": extras.holdings.chunk_by(|a, b| a.receipt == b.receipt).map(receipt).collect::<Json>(),
        "parts_with_copies": extras.parts_with_copies.iter().copied().map(release_name).collect::<Json>(),
        "aliases": aliases.collect::<Json>(),
        "likenesses": extras.likenesses.iter().map(likeness).collect::<Json>(),
    })
}
