//! From a save in a store to the state that it means, reading only the pages that must be read.

use super::migrate::fits_types;
use super::resolve::{Resolved, resolve};
use super::setup::Setup;
use crate::base::error::{Result, error};
use crate::base::limits::{Budget, Limits};
use crate::entity::Want;
use crate::format::pages::LayerEntry;
use crate::format::{decode, decode_for_load};
use crate::grid::{Grid, Region};
use crate::state::{Fate, Floor, FloorDelta, LayerDelta};
use crate::storage::store::OpenSave;
use crate::update::{Destination, Note, NoteCode, OnChange, Route};
use std::collections::BTreeMap;

/// It first places the head alone. If that shows that pages are affected too, it starts over with those in the head.
pub fn resolve_stored(stored: &OpenSave, to: Destination, setup: &Setup, limits: Limits) -> Result<Resolved> {
    let (stamp, layers) = (stored.description().stamp, &stored.directory.layers);
    let release = to.baseline.map(|baseline| baseline.stamp.release);
    let mut joins_layer = vec![stamp.is_some() != release.is_some(); layers.len()];
    let mut joins_clusters = stamp.is_some() != release.is_some() || stored.directory.clusters.is_none();
    loop {
        let budget = &mut Budget::new(limits);
        let joins_any = joins_layer.contains(&true) || joins_clusters && stored.directory.clusters.is_some();
        let mut save =
            if joins_any { decode(&stored.head, budget)?.0 } else { decode_for_load(&stored.head, budget)? };
        save.head.details = stored.description().details.clone();
        if stamp != to.baseline.map(|baseline| baseline.stamp) {
            stored.list_paged_floors(&mut save);
        }
        for layer in (0..layers.len()).filter(|layer| joins_layer[*layer]) {
            stored.join_layer(layer, &mut save, budget)?;
        }
        let evicted = if joins_clusters { stored.join_clusters(&mut save, budget)? } else { Vec::new() };
        let as_saved = AsSaved::list(layers, &save.delta.floors);
        let mut resolved = resolve(save, to)?;

        // A merge may give entities other ids and clusters, and any page may have a link to one.
        let mut is_settled = joins_clusters || !resolved.was_merged;
        joins_clusters |= resolved.was_merged;
        for (layer, is_joined) in joins_layer.iter_mut().enumerate().filter(|(_, is_joined)| !**is_joined) {
            match unpaged_regions(&layers[layer], &as_saved[layer], &resolved, to) {
                Some(unpaged) if !resolved.was_merged || !stored.has_any(layer, &unpaged)? => {
                    let LayerEntry { floor, z, .. } = &layers[layer];
                    let grid = resolved.state.floors.grid_mut(floor, *z).expect("it has unpaged regions");
                    stored.attach_layer(layer, grid, &unpaged, release);
                    resolved.report.count_more_changed_cells(floor, layers[layer].totals.things);
                }
                None if !resolved.was_merged => {
                    return Err(error!(Damaged, "the save's directory has a layer that its head lacks"));
                }
                _ => (*is_joined, is_settled) = (true, false),
            }
        }
        if is_settled {
            let Resolved { state, report, .. } = &mut resolved;
            evicted.iter().for_each(|name| state.paging.evicted.insert(name, ()));
            if !joins_clusters {
                stored.attach_clusters(state, release, report, budget)?;
            }
            let has_removed_type =
                state.entities.schemas().any(|schema| setup.removed_types.contains_key(&schema.key));
            if has_removed_type || !fits_types(state, &setup.types) {
                state.bring_entities(Want::ALL)?;
            }
            return Ok(resolved);
        }
    }
}

/// What a save's head says of a layer that has pages.
struct AsSaved {
    floor: Fate,
    /// Without its cells. Rules know the layer by the name that it was shipped with.
    layer: LayerDelta,
}

impl AsSaved {
    fn list(entries: &[LayerEntry], floors: &[FloorDelta]) -> Vec<Self> {
        let floors = floors.iter().filter(|floor| floor.fate != Fate::Removed);
        let by_id: BTreeMap<_, _> = floors.map(|floor| (&floor.id, floor)).collect();
        entries.iter().map(|entry| Self::of(entry, by_id.get(&entry.floor).copied())).collect()
    }

    fn of(entry: &LayerEntry, floor: Option<&FloorDelta>) -> Self {
        let mut layers = floor.into_iter().flat_map(|floor| &floor.layers);
        let layer = layers.find(|layer| layer.z == entry.z && layer.fate != Fate::Removed);
        let (fate, name) = layer.map_or((Fate::Changed, &entry.name), |layer| (layer.fate, &layer.name));
        let layer = LayerDelta::blank(entry.z, fate, name.clone(), entry.shape);
        Self { floor: floor.map_or(Fate::Changed, |floor| floor.fate), layer }
    }

    /// Whether a merge is sure to have left the layer's cells where and as they were.
    fn is_left_alone(&self, floor: &Floor, resolved: &Resolved, to: Destination) -> bool {
        let Resolved { state, report, .. } = resolved;
        let route = Route::through(report.followed.iter().map(|update| &**update).collect());
        let (way, z) = (route.layer(&floor.id, &self.layer), self.layer.z);
        let shipped = to.baseline.and_then(|baseline| baseline.state.floors.get(&floor.id));
        let keeps_its_place = match (self.floor, self.layer.fate) {
            (Fate::New, _) => shipped.is_none(),
            (_, Fate::New) => shipped.is_some_and(|shipped| shipped.layer(z).is_none()),
            _ => shipped
                .is_some_and(|shipped| way.find_in(shipped).is_some_and(|at| shipped.layers[at].z == z)),
        };
        let has_moved =
            |note: &Note| note.code == NoteCode::LayerMoved && note.floor.as_ref() == Some(&floor.id);
        keeps_its_place
            && route.floor(&floor.id).as_ref() == Some(&floor.id)
            && !(way.shifts() || way.renumbers() || report.notes.iter().any(has_moved))
            && state.kept.guessed_releases.is_empty()
            && to.on_change != OnChange::ResetFloors
    }
}

/// The regions of a layer that must have no page. `None` if the load has done something to the layer that its pages
/// need too.
fn unpaged_regions(
    entry: &LayerEntry,
    as_saved: &AsSaved,
    resolved: &Resolved,
    to: Destination,
) -> Option<Vec<Region>> {
    let floor = resolved.state.floors.get(&entry.floor)?;
    let layer =
        floor.layer(entry.z).filter(|layer| layer.grid.shape() == entry.shape && layer.name == entry.name)?;
    if resolved.was_merged && !as_saved.is_left_alone(floor, resolved, to) {
        return None;
    }
    let shipped =
        to.baseline.and_then(|baseline| Some(&baseline.state.floors.get(&entry.floor)?.layer(entry.z)?.grid));
    Some(layer.grid.unpaged_regions(
        shipped.filter(|grid| grid.shape() == entry.shape).unwrap_or(&Grid::new(entry.shape)),
    ))
}
