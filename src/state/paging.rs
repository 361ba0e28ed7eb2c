//! A state that a store holds part of: bringing its pieces into memory, and letting them go.

use super::{Adoption, Floors, LiveState, SavedLayer, State};
use crate::base::Name;
use crate::base::error::{Kind, Result};
use crate::entity::{Arrivals, Asked, Entities, EntityChunk, Errand, Want};
use crate::grid::{Rect, Region};

/// These read from a store, so the caller must hold no lock.
impl State {
    pub fn bring_entities(&mut self, want: Want) -> Result {
        self.paging.bring(&mut self.entities, want)
    }

    /// Reads all of a floor's regions, after which it needs no store.
    pub fn bring_floor(&mut self, id: &str) -> Result {
        let is_paged = self.floors.get(id).is_some_and(|floor| floor.is_paged());
        let floor = if is_paged { self.floors.get_mut(id) } else { None };
        for layer in floor.into_iter().flat_map(|floor| &mut floor.layers) {
            layer
                .grid
                .bring(Rect::PLANE)
                .map_err(|error| error.within(format_args!("floor {id:?}, z {}", layer.z)))?;
            layer.grid.detach(Vec::new());
        }
        Ok(())
    }

    /// The ids of the floors that a store holds regions of. `shipped` has none of those.
    pub fn paged_floors(&self, shipped: &Floors) -> Vec<Name> {
        let floors = self.floors.unshared_with(shipped).into_iter();
        floors.filter(|floor| floor.is_paged()).map(|floor| floor.id.clone()).collect()
    }

    /// Reads all that is away, after which the state needs no store.
    pub fn bring_all(&mut self, shipped: &Floors) -> Result {
        self.paged_floors(shipped).iter().try_for_each(|id| self.bring_floor(id))?;
        self.bring_entities(Want::ALL)?;
        self.paging.detach(&mut self.entities);
        Ok(())
    }
}

impl LiveState {
    /// Takes in what the call's last errand brought, and says what is still to be read. It may be called at any time.
    #[inline]
    pub fn errand_for(&mut self, want: Want, arrived: &mut Option<Arrivals>) -> Option<Errand> {
        if self.state.paging.is_idle() { None } else { self.find_errand(want, arrived) }
    }

    #[inline(never)]
    fn find_errand(&mut self, want: Want, arrived: &mut Option<Arrivals>) -> Option<Errand> {
        if let Some(arrived) = arrived.as_mut().filter(|arrived| arrived.has_pages()) {
            self.store_entities();
            self.state.paging.receive(&mut self.state.entities, arrived);
        }
        if self.supplied.needs_checking {
            if let Some(errand) = self.errand_for_supplied(arrived) {
                return Some(errand);
            }
            self.supplied.needs_checking = false;
        }
        for name in want.clusters {
            self.state.paging.evicted.remove(name);
        }
        self.state.paging.errand(&self.state.entities, want, arrived.as_ref())
    }

    /// What is supplied over a damaged page is evicted, so that only the calls which need it fail.
    fn errand_for_supplied(&mut self, arrived: &mut Option<Arrivals>) -> Option<Errand> {
        let (supplied, mut is_evicted) = (self.supplied_entities(), true);
        for damaged in arrived.iter_mut().flat_map(Arrivals::take_damaged) {
            let cluster = match damaged {
                Asked::Cluster(name) => Some(name),
                Asked::Entity(id) => supplied.spot(id).map(|spot| spot.chunk.cluster.clone()),
            };
            is_evicted &= cluster.is_none_or(|cluster| self.evict_cluster(&cluster).is_ok());
        }
        self.store_entities();
        let supplied = self.supplied_entities();
        let (ids, names) = (supplied.picked(None, EntityChunk::loaded), supplied.cluster_names());
        let clusters = Vec::from_iter(names.iter().map(|name| &**name));
        let want = Want { ids: &ids, clusters: &clusters, all: false };
        let errand = self.state.paging.errand(&self.state.entities, want, arrived.as_ref())?;
        Some(if is_evicted { errand.past_damage() } else { errand })
    }

    /// Call this before the state is replaced.
    pub fn note_new_state(&mut self, new: &State) {
        let has_entities = self.supplied.entities.is_some();
        self.supplied.needs_checking |=
            has_entities && new.paging.away().pages != 0 && !new.paging.is(&self.state.paging);
        let has_terrain = !self.supplied.terrains.is_empty();
        self.supplied.may_hide_edits |= has_terrain && !new.paged_floors(&self.state.floors).is_empty();
    }

    /// It reads from a store, so it is for a copy that no lock guards. Terrain over a damaged page is evicted.
    pub fn bring_supplied_regions(&mut self) -> Result {
        for (floor, z, regions) in self.lacking_under_terrain() {
            let grid = self.state.floors.grid_mut(&floor, z).expect("it lacks regions");
            for rect in regions.into_iter().map(Region::rect) {
                match grid.bring(rect) {
                    Err(error) if error.kind() == Kind::Damaged => {
                        self.supplied.terrains.change(&floor, z, |terrain| terrain.evict(rect))?
                    }
                    brought => {
                        brought.map_err(|error| error.within(format_args!("floor {floor:?}, z {z}")))?
                    }
                }
            }
        }
        self.supplied.may_hide_edits = false;
        Ok(())
    }

    /// Takes over what [`Self::bring_supplied_regions`] has read into a copy, so that the next copy has it.
    pub fn receive_supplied_regions(&mut self, copy: &Floors) {
        for (floor, z, regions) in self.lacking_under_terrain() {
            if let Some(layer) = copy.get(&floor).and_then(|floor| floor.layer(z)) {
                let grid = self.state.floors.grid_mut(&floor, z).expect("it lacks regions");
                grid.receive_from(&layer.grid, regions);
            }
        }
        self.supplied.may_hide_edits = !self.lacking_under_terrain().is_empty();
    }

    fn lacking_under_terrain(&self) -> Vec<(Name, i32, Vec<Region>)> {
        let lacking = |(floor, z, terrain): (&Name, i32, _)| {
            let regions = self.state.floors.get(floor)?.layer(z)?.grid.lacking_under(terrain);
            (!regions.is_empty()).then(|| (floor.clone(), z, regions))
        };
        let terrains = self.supplied.may_hide_edits.then(|| self.supplied.terrains.iter());
        terrains.into_iter().flatten().filter_map(lacking).collect()
    }

    fn supplied_entities(&self) -> Entities {
        self.supplied.entities.as_ref().map(|generated| generated.supplied().clone()).unwrap_or_default()
    }

    /// Frees a cluster's entities now if a store has them, and otherwise once it has. This and the methods below need
    /// the floors whole, and the stored entities in the state.
    pub fn let_cluster_go(&mut self, name: &Name) {
        let State { entities, paging, .. } = &mut self.state;
        if paging.source().is_some() || !entities.stored_in(Some(name)).is_empty() {
            paging.evicted.insert(name, ());
        }
        self.adopt_last_save();
        let supplied = self.supplied_entities();
        self.state.paging.let_go(&mut self.state.entities, &supplied, name);
    }

    /// Frees what a layer holds in the regions of a rectangle that have no terrain, if a store has that.
    pub fn let_regions_go(&mut self, floor: &str, z: i32, rect: Rect) {
        let is_paged = self.state.floors.get(floor).is_some_and(|floor| floor.is_paged());
        if is_paged && let Some(grid) = self.state.floors.grid_mut(floor, z) {
            grid.let_go(self.supplied.terrains.of_layer(floor, z), rect);
        }
    }

    /// Goes over to the last save of one of the world's snapshots, and frees what is evicted and in that save.
    #[inline]
    pub fn adopt_last_save(&mut self) {
        let last = self.supplied.last_save.lock().take();
        let release = self.baseline.as_ref().map(|baseline| baseline.stamp.release);
        if let Some(adoption) = last.filter(|adoption| adoption.release == release) {
            self.adopt(adoption);
        }
    }

    #[inline(never)]
    fn adopt(&mut self, adoption: Adoption) {
        for SavedLayer { floor, z, split, source } in &adoption.layers {
            self.state.floors.grid_mut(floor, *z).into_iter().for_each(|grid| grid.adopt(split, source));
            self.let_regions_go(floor, *z, Rect::PLANE);
        }
        if let Some((split, source)) = &adoption.clusters {
            let supplied = self.supplied_entities();
            let State { entities, paging, .. } = &mut self.state;
            paging.adopt(entities, split, source);
            paging.evicted.names().iter().for_each(|name| paging.let_go(entities, &supplied, name));
        }
    }
}
