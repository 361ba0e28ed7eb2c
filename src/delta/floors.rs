//! Taking the delta of floors and layers.

use crate::base::Name;
use crate::grid::{Cells, Grid, Shape};
use crate::state::{Fate, Floor, FloorDelta, Floors, Layer, LayerDelta, Tilesets};

fn differing<T: PartialEq + Clone>(base: &T, live: &T) -> Option<T> {
    (base != live).then(|| live.clone())
}

impl LayerDelta {
    /// One that names a layer and changes nothing in it.
    pub fn blank(z: i32, fate: Fate, name: Option<Name>, shape: Shape) -> Self {
        let (renamed, resized, cells, encoded, notes) = Default::default();
        Self { z, fate, name, shape, renamed, resized, cells, encoded, notes }
    }

    pub fn naming(layer: &Layer, fate: Fate) -> Self {
        Self::blank(layer.z, fate, layer.name.clone(), layer.grid.shape())
    }

    pub fn is_blank(&self) -> bool {
        self.fate == Fate::Changed
            && self.renamed.is_none()
            && self.resized.is_none()
            && self.cells.is_empty()
            && !self.changes_pins()
    }

    pub fn changes_pins(&self) -> bool {
        self.notes.as_ref().is_some_and(|notes| !notes.pins.is_empty())
    }

    /// One that names the same layer, and changes only these cells.
    #[must_use]
    pub fn with_cells(&self, cells: Cells) -> Self {
        Self {
            cells,
            resized: self.resized,
            ..Self::blank(self.z, Fate::Changed, self.name.clone(), self.shape)
        }
    }

    /// Takes out the cells that `other` has too, with their notes.
    pub fn extract_shared(&mut self, other: &Cells) -> Self {
        let with_notes = self.notes.is_some().then(|| self.cells.clone());
        let cells = self.cells.extract_shared(other);
        let mut shared = self.with_cells(cells);
        if let Some((notes, all)) = self.notes.as_mut().zip(with_notes).filter(|_| !shared.cells.is_empty()) {
            shared.notes = Some(Box::new(notes.narrowed(&all, &shared.cells)));
            **notes = notes.narrowed(&all, &self.cells);
        }
        shared
    }

    pub fn final_name(&self) -> &Option<Name> {
        self.renamed.as_ref().unwrap_or(&self.name)
    }

    /// The shape in which the cells lie.
    pub fn final_shape(&self) -> Shape {
        self.resized.unwrap_or(self.shape)
    }

    pub fn of_new(layer: &Layer) -> Self {
        let blank = Grid::new(layer.grid.shape());
        let mut cells = blank.changes_to(&layer.grid);
        Self {
            notes: blank.notes_changes_to(&layer.grid, &mut cells),
            cells,
            ..Self::naming(layer, Fate::New)
        }
    }

    fn of_changed(base: &Layer, live: &Layer) -> Option<Self> {
        let resized = differing(&base.grid.shape(), &live.grid.shape());
        let mut cells = match resized {
            None => base.grid.changes_to(&live.grid),
            Some(shape) => base.grid.resized(shape).changes_to(&live.grid),
        };
        let renamed = differing(&base.name, &live.name);
        let notes = base.grid.notes_changes_to(&live.grid, &mut cells);
        let has_pins = notes.as_ref().is_some_and(|notes| !notes.pins.is_empty());
        let changed = resized.is_some() || renamed.is_some() || !cells.is_empty() || has_pins;
        changed.then(|| Self { renamed, resized, cells, notes, ..Self::naming(base, Fate::Changed) })
    }

    fn list(base: &Floor, live: &Floor) -> Vec<Self> {
        // Mostly one layer has changed, and small allocations are the quickest.
        let mut layers = Vec::with_capacity(1);
        let mut shipped = base.layers.iter().peekable();
        for layer in &live.layers {
            let is_gone = |old: &&Layer| {
                old.z < layer.z || old.z == layer.z && !old.grid.shape().resizes_to(layer.grid.shape())
            };
            while let Some(gone) = shipped.next_if(is_gone) {
                layers.push(Self::naming(gone, Fate::Removed));
            }
            match shipped.next_if(|old| old.z == layer.z) {
                Some(old) => layers.extend(Self::of_changed(old, layer)),
                None => layers.push(Self::of_new(layer)),
            }
        }
        layers.extend(shipped.map(|gone| Self::naming(gone, Fate::Removed)));
        layers
    }
}

impl FloorDelta {
    /// One that names a floor and changes nothing in it.
    pub fn blank(id: &Name, fate: Fate, fingerprint: u32) -> Self {
        let (moved, background, active, tilesets, layers) = Default::default();
        Self { id: id.clone(), fate, fingerprint, moved, background, active, tilesets, layers }
    }

    pub fn is_blank(&self) -> bool {
        self.has_only_flags() && !self.moved && self.active.is_none()
    }

    /// Whether the floor's contents are as shipped, whatever its position and its active flag.
    pub fn has_only_flags(&self) -> bool {
        self.fate == Fate::Changed
            && self.background.is_none()
            && self.tilesets.is_none()
            && self.layers.is_empty()
    }

    pub fn cell_count(&self) -> u64 {
        self.layers.iter().map(|layer| layer.cells.count()).sum()
    }

    pub fn between(base: Option<&Floor>, live: &Floor) -> Self {
        let Some(base) = base else {
            return Self { fate: Fate::New, ..Self::changes(&Floor::new(&live.id), live, 0) };
        };
        Self::changes(base, live, base.fingerprint())
    }

    fn changes(base: &Floor, live: &Floor, fingerprint: u32) -> Self {
        let same_table = Tilesets::ptr_eq(&base.tilesets, &live.tilesets);
        Self {
            background: differing(&base.background, &live.background),
            active: differing(&base.active, &live.active),
            tilesets: if same_table { None } else { differing(&base.tilesets, &live.tilesets) },
            layers: LayerDelta::list(base, live),
            ..Self::blank(&live.id, Fate::Changed, fingerprint)
        }
    }

    /// First the floors that keep their position, in the baseline's order; then, in their own order, all from
    /// the first that is new or out of order. That depends on the two orders alone, not on how they came about.
    pub fn list(base: &Floors, live: &Floors) -> Vec<Self> {
        let mut in_order: Vec<(u64, Self)> = Vec::new();
        let mut first_stranger = None;
        base.by_rank().diff(live.by_rank(), |rank, old, new| {
            if let Some(old) = old {
                match new.filter(|new| new.id == old.id) {
                    Some(new) if first_stranger.is_none() => {
                        return in_order.push((rank, Self::between(Some(old), new)));
                    }
                    Some(_) => return,
                    None if live.rank_of(&old.id).is_none() => {
                        in_order.push((rank, Self::blank(&old.id, Fate::Removed, old.fingerprint())));
                    }
                    None => {}
                }
            }
            if new.is_some() {
                first_stranger.get_or_insert(rank);
            }
        });

        let mut appended = Vec::new();
        if let Some(first) = first_stranger {
            let mut last_in_order = live.by_rank().key_before(first);
            for (_, floor) in live.by_rank().iter_from(first) {
                let rank = base.rank_of(&floor.id);
                let delta = Self::between(base.get(&floor.id).map(|old| &**old), floor);
                match rank {
                    Some(shipped_rank) if appended.is_empty() && rank > last_in_order => {
                        last_in_order = rank;
                        in_order.push((shipped_rank, delta));
                    }
                    _ => appended.push(Self { moved: rank.is_some(), ..delta }),
                }
            }
            in_order.sort_by_key(|(rank, _)| *rank);
        }
        in_order
            .into_iter()
            .map(|(_, delta)| delta)
            .filter(|delta| !delta.is_blank())
            .chain(appended)
            .collect()
    }
}
