//! Writes the regions and the clusters that have changed, and leaves the rest of a state for the save's head.

use super::pages::Pin;
use super::sources::{ClusterIndex, RegionIndex};
use super::writer::Writer;
use crate::base::Release;
use crate::base::error::Result;
use crate::base::limits::Limits;
use crate::entity::{self, ClusterPages, Id, Paging, Want, cluster_key};
use crate::format::Level;
use crate::format::pages::{
    ClustersEntry, Directory, LayerEntry, PageRef, Value, encode_cluster, encode_region, region_key,
};
use crate::grid::{Grid, RegionPages};
use crate::state::{Adoption, Baseline, Floor, IdInRelease, Layer, SavedLayer, State};
use std::collections::btree_map::{BTreeMap, Entry};
use std::sync::Arc;

#[derive(Default)]
pub struct PagedOut {
    pub directory: Directory,
    /// In the directory's order.
    pub indexes: Vec<PageRef>,
    pub adoption: Adoption,
}

impl Writer<'_> {
    /// Takes out of `state` what has pages.
    pub fn page_out(&mut self, state: &mut State, baseline: Option<&Baseline>) -> Result<PagedOut> {
        let (nothing, mut out) = (State::default(), PagedOut::default());
        let shipped = baseline.map_or(&nothing, |baseline| &baseline.state);
        out.adoption.release = baseline.map(|baseline| baseline.stamp.release);
        bring_strangers(state, shipped, out.adoption.release)?;
        let floors = state.floors.clone();
        for floor in floors.unshared_with(&shipped.floors) {
            for layer in floor.layers.iter().filter(|layer| layer.grid.shape().is_generated()) {
                let head = self.page_out_layer(
                    floor,
                    layer,
                    shipped.floors.get(&floor.id).map(|floor| &**floor),
                    &mut out,
                );
                let head =
                    head.map_err(|error| error.within(format_args!("floor {:?}, z {}", floor.id, layer.z)))?;
                *state.floors.grid_mut(&floor.id, layer.z).expect("it is a copy of these floors") = head;
            }
        }
        self.page_out_clusters(state, shipped, baseline, &mut out)?;
        Ok(out)
    }

    /// Gives the layer without what has pages.
    fn page_out_layer(
        &mut self,
        floor: &Floor,
        layer: &Layer,
        shipped: Option<&Floor>,
        out: &mut PagedOut,
    ) -> Result<Grid> {
        let (shape, old_source) = (layer.grid.shape(), layer.grid.paging().map(|paging| &paging.source));
        let shipped_grid = shipped.and_then(|floor| floor.layer(layer.z)).map(|layer| &layer.grid);
        let split =
            layer.grid.split(shipped_grid.filter(|grid| grid.shape() == shape).unwrap_or(&Grid::new(shape)));
        let mut changes = Vec::new();
        for (region, grid) in split.changed() {
            // The model's bytes cannot be compressed any further.
            let zstd_level = (self.level == Level::Low).then_some(1);
            let page = (grid.totals().pages > 0)
                .then(|| self.page_at(&[], &encode_region(grid, self.level)?, zstd_level));
            changes.push((region_key(region), page.transpose()?.map(Value::Page)));
        }
        changes.sort_by_key(|(key, _)| *key);
        let old = old_source.map(|source| RegionIndex::of(&**source));
        let root = self.change_index(old.and_then(|old| Some((&old.pin, old.root?))), &changes)?;
        if let Some(root) = root {
            let (fingerprint, name) = (shipped.map_or(0, Floor::fingerprint), layer.name.clone());
            out.directory.layers.push(LayerEntry {
                floor: floor.id.clone(),
                fingerprint,
                z: layer.z,
                name,
                shape,
                totals: split.totals,
            });
            out.indexes.push(root);
        }
        let head = split.head.clone();
        let source: Arc<dyn RegionPages<Grid>> = match old_source {
            Some(source) if changes.is_empty() && RegionIndex::of(&**source).pin.holds_in(self.pages) => {
                source.clone()
            }
            None if root.is_none() => return Ok(head),
            _ => Arc::new(RegionIndex {
                pin: Pin::new(self.pages, root.map(|root| root.id)),
                root,
                shape,
                release: out.adoption.release,
            }),
        };
        out.adoption.layers.push(SavedLayer { floor: floor.id.clone(), z: layer.z, split, source });
        Ok(head)
    }

    fn page_out_clusters(
        &mut self,
        state: &mut State,
        shipped: &State,
        baseline: Option<&Baseline>,
        out: &mut PagedOut,
    ) -> Result {
        // A save's head tells a later release what such ids mean, so what uses them stays there.
        let aliases = &state.kept.aliases;
        let is_tied = baseline
            .filter(|baseline| baseline.stamp.release.objects != 0 || !aliases.is_empty())
            .map(|baseline| {
                |id: Id| {
                    aliases.contains_key(&IdInRelease { release: baseline.stamp.release, id })
                        || baseline.objects().get(id).is_some()
                }
            });
        let is_tied = is_tied.as_ref().map(|is_tied| is_tied as &dyn Fn(Id) -> bool);
        let split = entity::Split::of(&state.entities, &state.paging, &shipped.entities, is_tied)?;
        let mut changes = Vec::new();
        for page in &split.changed {
            let blob = (!page.chunks.is_empty()).then(|| self.blob(&encode_cluster(page, shipped)?));
            changes.push((cluster_key(&page.name), blob.transpose()?.map(Value::Page)));
        }
        changes.sort_by_key(|(key, _)| *key);
        let relocated =
            Vec::from_iter(split.relocated.iter().map(|(number, key)| (*number, key.map(Value::Number))));
        let old_source = state.paging.source().cloned();
        let old = old_source.as_ref().map(|source| ClusterIndex::of(&**source));
        let clusters = self.change_index(old.and_then(|old| Some((&old.pin, old.clusters?))), &changes)?;
        let chunks = self.change_index(old.and_then(|old| Some((&old.pin, old.chunks?))), &relocated)?;
        let schemas = Vec::from_iter(state.entities.schemas().cloned());
        if let Some(roots) = clusters.zip(chunks) {
            out.directory.clusters = Some(ClustersEntry {
                totals: split.totals,
                chunks: split.paged_chunks(),
                schemas: schemas.clone(),
                in_use: split.in_use(),
            });
            out.indexes.extend(<[PageRef; 2]>::from(roots));
        }
        (state.entities, state.paging) = (split.head.clone(), Paging::default());
        let pinned = clusters.into_iter().chain(chunks).map(|root| root.id);
        let source: Arc<dyn ClusterPages> = match &old_source {
            Some(source) if changes.is_empty() && ClusterIndex::of(&**source).pin.holds_in(self.pages) => {
                source.clone()
            }
            None if clusters.is_none() => return Ok(()),
            _ => Arc::new(ClusterIndex {
                pin: Pin::new(self.pages, pinned),
                clusters,
                chunks,
                schemas: schemas.into_iter().collect(),
                limits: Limits::default(),
                release: out.adoption.release,
            }),
        };
        out.adoption.clusters = Some((split, source));
        Ok(())
    }

    fn change_index(
        &mut self,
        old: Option<(&Pin, PageRef)>,
        changes: &[super::index::Change],
    ) -> Result<Option<PageRef>> {
        let Some((pin, root)) = old else { return self.index(self.pages, None, changes) };
        if pin.pages.seals_like(self.pages) {
            self.take_over(pin, &root.id)?;
            return self.index(&pin.pages, Some(root), changes);
        }
        let mut all = BTreeMap::from_iter(changes.iter().copied());
        for (key, value) in pin.pages.entries(Some(root))? {
            if let Entry::Vacant(unchanged) = all.entry(key) {
                unchanged.insert(Some(match value {
                    Value::Page(page) => Value::Page(self.reseal(&pin.pages, &page)?),
                    number => number,
                }));
            }
        }
        self.index(self.pages, None, &Vec::from_iter(all))
    }
}

/// Pages that were written beside another baseline may hold what this one has, so they are read and written anew.
fn bring_strangers(state: &mut State, shipped: &State, release: Option<Release>) -> Result {
    for id in state.paged_floors(&shipped.floors) {
        let mut sources = state.floors.find(&id)?.layers.iter().filter_map(|layer| layer.grid.paging());
        if sources.any(|paging| RegionIndex::of(&*paging.source).release != release) {
            state.bring_floor(&id)?;
        }
    }
    if state.paging.source().is_some_and(|source| ClusterIndex::of(&**source).release != release) {
        state.bring_entities(Want::ALL)?;
        state.paging.detach(&mut state.entities);
    }
    Ok(())
}
