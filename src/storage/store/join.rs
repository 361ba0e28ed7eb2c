//! Putting a save's pages back into its head, which makes it the ordinary save of the same state.

use super::OpenSave;
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::entity::cluster_key;
use crate::format::pages::{LayerEntry, region_at};
use crate::format::{Save, decode, encode_decoded};
use crate::state::{ChunkDelta, Fate, FloorDelta, Layer, LayerDelta};
use std::collections::{BTreeMap, BTreeSet};

impl OpenSave {
    /// Lets a load on other maps see that the player has edited these floors.
    pub fn list_paged_floors(&self, save: &mut Save) {
        self.directory.layers.iter().rev().for_each(|entry| _ = floor_of(entry, save));
    }

    pub fn join_layer(&self, layer: usize, save: &mut Save, budget: &mut Budget) -> Result {
        let (entry, index) = (&self.directory.layers[layer], self.regions(layer, None));
        let delta = delta_of(entry, save)?;
        let mut join = || {
            for (key, page) in index.pin.pages.entries(index.root)? {
                let more = LayerDelta::of_new(&Layer {
                    z: 0,
                    name: None,
                    grid: index.read_page(region_at(key)?, page)?,
                });
                budget.spend(more.cells.0.len() as u64 + 1, 2 * size_of::<crate::grid::Square>())?;
                delta.cells.0.extend(more.cells.0);
                if let Some(more) = more.notes {
                    let notes = delta.notes.get_or_insert_default();
                    notes.pins.0.extend(more.pins.0);
                    notes.grounds.extend(more.grounds);
                }
            }
            for cells in
                [&mut delta.cells].into_iter().chain(delta.notes.as_mut().map(|notes| &mut notes.pins))
            {
                cells.0.sort_by_key(|square| (square.y, square.x));
                ensure!(
                    cells.0.is_sorted_by(|a, b| (a.y, a.x) < (b.y, b.x)),
                    Damaged,
                    "a square is in the head and in a page"
                );
            }
            Ok(())
        };
        join().map_err(|error| error.within(format_args!("floor {:?}, z {}", entry.floor, entry.z)))
    }

    /// The save's entities must be unshelved. It gives the clusters that were evicted.
    pub fn join_clusters(&self, save: &mut Save, budget: &mut Budget) -> Result<Vec<Name>> {
        let Some((entry, index)) = self.directory.clusters.as_ref().zip(self.clusters(None)) else {
            return Ok(Vec::new());
        };
        let mut chunks =
            BTreeMap::from_iter(save.delta.entities.drain(..).map(|chunk| (chunk.number, chunk)));
        let (mut evicted, mut inhabited) = (Vec::new(), BTreeSet::from_iter(save.extras.inhabited.drain(..)));
        for (key, page) in index.pin.pages.entries(index.clusters)? {
            let (page, floors) =
                index.read_page(key, page, budget).map_err(|error| error.within("a cluster"))?;
            inhabited.extend(floors);
            chunks.extend(
                page.chunks.into_iter().map(|(number, chunk)| (number, ChunkDelta::of_new(number, chunk))),
            );
            evicted.extend(
                Some(page.name).filter(|name| entry.in_use.binary_search(&cluster_key(name)).is_err()),
            );
        }
        save.delta.entities = chunks.into_values().collect();
        save.extras.inhabited = inhabited.into_iter().collect();
        Ok(evicted)
    }

    /// Reads every page. The result is sealed if the pages are.
    pub fn export(&self, budget: &mut Budget) -> Result<Vec<u8>> {
        let (mut save, _) = decode(&self.head, budget)?;
        save.head.details = self.description().details.clone();
        self.list_paged_floors(&mut save);
        (0..self.directory.layers.len()).try_for_each(|layer| self.join_layer(layer, &mut save, budget))?;
        self.join_clusters(&mut save, budget)?;
        encode_decoded(save, self.pin.pages.key.as_ref())
    }
}

/// A floor or a layer of the baseline's is not in the head's delta if all its edits have pages.
fn floor_of<'a>(entry: &LayerEntry, save: &'a mut Save) -> &'a mut FloorDelta {
    let floors = &mut save.delta.floors;
    let index = floors.iter().position(|floor| floor.id == entry.floor).unwrap_or_else(|| {
        floors.insert(0, FloorDelta::blank(&entry.floor, Fate::Changed, entry.fingerprint));
        0
    });
    &mut floors[index]
}

fn delta_of<'a>(entry: &LayerEntry, save: &'a mut Save) -> Result<&'a mut LayerDelta> {
    let layers = &mut floor_of(entry, save).layers;
    let index = layers
        .iter()
        .position(|layer| layer.z == entry.z && layer.fate != Fate::Removed)
        .unwrap_or_else(|| {
            let index = layers.partition_point(|layer| layer.z < entry.z);
            layers.insert(index, LayerDelta::blank(entry.z, Fate::Changed, entry.name.clone(), entry.shape));
            index
        });
    ensure!(
        layers[index].shape == entry.shape,
        Damaged,
        "the head and the directory disagree about floor {:?}",
        entry.floor
    );
    Ok(&mut layers[index])
}
