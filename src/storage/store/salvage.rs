//! Finding the damage in an index, and reading all that is left of it before the rest is given up.

use super::pages::Pages;
use super::sources::{ClusterIndex, RegionIndex};
use crate::base::error::{Error, Kind, Result};
use crate::base::limits::Budget;
use crate::entity::{ClusterPage, ClusterPages};
use crate::format::pages::{PageRef, Value, region_at};
use crate::grid::{Grid, Region, RegionPages};

pub struct Salvage<T> {
    /// Empty if nothing is damaged, since a sound index may hold more than fits in memory.
    pub sound: Vec<T>,
    pub damage: Vec<Error>,
}

/// Runs `read` on each entry of an index, and gives the damage. Any other error may pass, so it ends the search.
fn read_all(
    pages: &Pages,
    root: Option<PageRef>,
    mut read: impl FnMut(u64, Value) -> Result,
) -> Result<Vec<Error>> {
    let mut damage = Vec::new();
    let mut note = |error: Error| match error.kind() {
        Kind::Damaged => {
            damage.push(error);
            Ok(())
        }
        _ => Err(error),
    };
    pages.store.forget_nodes();
    for (key, value) in pages.entries_but(root, |error| note(error.within("an index")))? {
        read(key, value).or_else(&mut note)?;
    }
    Ok(damage)
}

fn read_regions(index: &RegionIndex, mut keep: impl FnMut((Region, Grid))) -> Result<Vec<Error>> {
    read_all(&index.pin.pages, index.root, |key, page| {
        let region = region_at(key)?;
        index.read_page(region, page).map(|grid| keep((region, grid)))
    })
}

fn read_clusters(index: &ClusterIndex, mut keep: impl FnMut(ClusterPage)) -> Result<Vec<Error>> {
    let mut damage = read_all(&index.pin.pages, index.clusters, |key, page| {
        let read = index.read_page(key, page, &mut Budget::new(index.limits));
        read.map(|(page, _)| keep(page)).map_err(|error| error.within("a cluster"))
    })?;
    damage.extend(read_all(&index.pin.pages, index.chunks, |_, key| key.number().map(drop))?);
    Ok(damage)
}

pub(super) fn check_regions(index: &RegionIndex) -> Result<Vec<Error>> {
    read_regions(index, drop)
}

pub(super) fn check_clusters(index: &ClusterIndex) -> Result<Vec<Error>> {
    read_clusters(index, drop)
}

pub fn salvage_regions(source: &dyn RegionPages<Grid>) -> Result<Salvage<(Region, Grid)>> {
    let (index, mut sound) = (RegionIndex::of(source), Vec::new());
    let is_sound = check_regions(index)?.is_empty();
    let damage = if is_sound { Vec::new() } else { read_regions(index, |region| sound.push(region))? };
    Ok(Salvage { sound, damage })
}

pub fn salvage_clusters(source: &dyn ClusterPages) -> Result<Salvage<ClusterPage>> {
    let (index, mut sound) = (ClusterIndex::of(source), Vec::new());
    let is_sound = check_clusters(index)?.is_empty();
    let damage = if is_sound { Vec::new() } else { read_clusters(index, |page| sound.push(page))? };
    Ok(Salvage { sound, damage })
}
