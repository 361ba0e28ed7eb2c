//! Floors.

use super::arguments::{check_name, name};
use super::members::Members;
use super::seats::{Need, in_seat, stale};
use super::world::World;
use crate::base::error::{Result, ensure};
use crate::state::{self, LiveState, Tileset};

/// One map of a world.
///
/// It is a small key, which is free to copy. It stays good across loads, restores and undos while its floor exists.
/// After that its methods fail with [`StaleHandle`](crate::ErrorKind::StaleHandle).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Floor(pub(crate) u64);

impl World {
    /// Adds an inactive floor with no layers and the background 0. A duplicate id is refused.
    pub fn create_floor(&self, id: &str) -> Result<Floor> {
        let id = name("id", id)?;
        self.key.resident(Need::Everything, |resident| {
            resident.vault.live.state.floors.push(state::Floor::new(&id))?;
            resident.members.revoke(&id, None);
            resident.members.key_of(&id, None).map(Floor)
        })
    }

    /// The floor of this id.
    pub fn floor(&self, id: &str) -> Result<Floor> {
        self.find_floor(id, false)
    }

    /// Like [`Self::floor`], but an inactive floor is not found.
    pub fn active_floor(&self, id: &str) -> Result<Floor> {
        self.find_floor(id, true)
    }

    fn find_floor(&self, id: &str, must_be_active: bool) -> Result<Floor> {
        self.key.resident(Need::Reading, |resident| {
            let floor = resident.vault.live.state.floors.find(id)?;
            ensure!(floor.active || !must_be_active, NotFound, "floor {id:?} is not active");
            resident.members.key_of(&floor.id, None).map(Floor)
        })
    }

    /// All floors, in the order of their creation.
    pub fn floors(&self) -> Result<Vec<Floor>> {
        self.list_floors(None)
    }

    /// Like [`Self::floors`], for only the active floors or only the inactive ones.
    pub fn floors_by_activity(&self, active: bool) -> Result<Vec<Floor>> {
        self.list_floors(Some(active))
    }

    pub(crate) fn list_floors(&self, active: Option<bool>) -> Result<Vec<Floor>> {
        self.key.resident(Need::Reading, |resident| {
            let floors = resident.vault.live.state.floors.iter();
            let wanted = floors.filter(|floor| active.is_none_or(|active| floor.active == active));
            wanted.map(|floor| resident.members.key_of(&floor.id, None).map(Floor)).collect()
        })
    }
}

impl Floor {
    /// Gives `work` the world, this floor's rank, and the keys.
    pub(super) fn with<R>(
        self,
        need: Need,
        work: impl FnOnce(&mut LiveState, u64, &mut Members) -> Result<R>,
    ) -> Result<R> {
        in_seat(self.0, "floor", need, |resident| {
            let live = &mut resident.vault.live;
            let rank =
                resident.members.rank_of_floor(self.0, &live.state.floors).ok_or_else(|| stale("floor"))?;
            work(live, rank, &mut resident.members)
        })
    }

    /// `look` must not read tiles, since the grids may be at hand.
    pub(super) fn look<R>(self, look: impl FnOnce(&state::Floor, &mut Members) -> Result<R>) -> Result<R> {
        self.with(Need::Reading, |live, rank, members| {
            look(live.state.floors.by_rank().get(rank).expect("just found"), members)
        })
    }

    pub(super) fn change<R>(
        self,
        change: impl FnOnce(&mut state::Floor, &mut Members) -> Result<R>,
    ) -> Result<R> {
        self.with(Need::Everything, |live, rank, members| {
            change(live.state.floors.at_mut(rank).expect("just found"), members)
        })
    }

    /// Removes the floor and its layers from the world.
    pub fn destroy(self) -> Result {
        self.with(Need::Everything, |live, rank, members| {
            let id = live.state.floors.by_rank().get(rank).expect("just found").id.clone();
            live.state.floors.remove(&id);
            live.supplied.terrains.remove(&id, None);
            members.revoke(&id, None);
            Ok(())
        })
    }

    /// The id that it was created with.
    pub fn id(self) -> Result<String> {
        self.look(|floor, _| Ok(floor.id.to_string()))
    }

    /// Whether the player can reach the floor.
    pub fn is_active(self) -> Result<bool> {
        self.look(|floor, _| Ok(floor.active))
    }

    /// Says whether the player can reach the floor. The flag is saved.
    pub fn set_active(self, active: bool) -> Result {
        self.change(|floor, _| {
            floor.set_active(active);
            Ok(())
        })
    }

    /// The tile that the game draws under all layers.
    pub fn background(self) -> Result<u32> {
        self.look(|floor, _| Ok(floor.background))
    }

    /// Sets the tile that the game draws under all layers.
    pub fn set_background(self, tile: u32) -> Result {
        self.change(|floor, _| {
            floor.set_background(tile);
            Ok(())
        })
    }

    /// The floor's tileset table.
    pub fn tilesets(self) -> Result<Vec<Tileset>> {
        self.look(|floor, _| Ok(floor.tilesets.to_vec()))
    }

    /// Appends to the floor's tileset table, as `tilevault pack` does for each of a map's tilesets.
    pub fn add_tileset(self, tileset: Tileset) -> Result {
        check_name("name", &tileset.name)?;
        self.change(|floor, _| {
            floor.tilesets = floor.tilesets.iter().cloned().chain([tileset]).collect();
            Ok(())
        })
    }
}

impl Tileset {
    /// The `count` tiles from `first` on, which lie `columns` side by side in their picture.
    pub fn new(name: &str, first: u32, count: u32, columns: u32) -> Self {
        Self { name: name.into(), first, count, columns }
    }
}
