//! The editor's description of a floor, and its properties.

use super::arguments::check_name;
use super::floor::Floor;
use super::seats::{Need, in_seat, stale};
use super::snapshot::Snapshot;
use super::variables::{FromValue, check_value, read_property};
use crate::base::Name;
use crate::base::error::{Result, ensure, error};
use crate::state::{FLIP_BITS, LiveState, MapInfo, Properties, TilesetInfo};
use std::sync::Arc;

/// Whose properties to read in a [`MapInfo`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Subject {
    /// The map itself.
    Map,
    /// One of [`MapInfo::layers`], by its index. That is not its z, since only tile layers have one.
    Layer(usize),
    /// One of [`MapInfo::tilesets`], by its index.
    Tileset(usize),
    /// A tile, by its value in a cell or an object. Its flips do not matter.
    Tile(u32),
}

impl Floor {
    fn with_live<R>(self, need: Need, work: impl FnOnce(&mut LiveState, Name) -> Result<R>) -> Result<R> {
        in_seat(self.0, "floor", need, |resident| {
            let floors = &resident.vault.live.state.floors;
            let rank = resident.members.rank_of_floor(self.0, floors).ok_or_else(|| stale("floor"))?;
            let id = floors.by_rank().get(rank).expect("just found").id.clone();
            work(&mut resident.vault.live, id)
        })
    }

    /// What the baseline says of the floor with this id. A floor that no editor made is not found.
    pub fn map_info(self) -> Result<Arc<MapInfo>> {
        self.with_live(Need::Reading, |live, id| {
            let found = live.map_infos().get(&id).cloned();
            found.ok_or_else(|| error!(NotFound, "floor {id:?} has no description from a map editor"))
        })
    }

    /// Describes the floor, as `tilevault pack` does. The description is to become part of a baseline, so the world
    /// must not have one yet. Only [`SaveOptions::with_map_info`](crate::SaveOptions::with_map_info) saves it.
    pub fn set_map_info(self, info: MapInfo) -> Result {
        info.check()?;
        self.with_live(Need::Everything, |live, id| {
            ensure!(live.baseline.is_none(), BaselineSet, "describe floor {id:?} before the baseline is set");
            Arc::make_mut(&mut live.state.map_infos).insert(id, Arc::new(info));
            Ok(())
        })
    }
}

impl Snapshot {
    /// What [`Floor::map_info`] gave for the floor of this id.
    pub fn map_info(&self, id: &str) -> Option<&MapInfo> {
        self.0.state.map_infos.get(id).map(|info| &**info)
    }
}

impl MapInfo {
    /// One property. An integer can be read as a float too, as editors do not always tell the two apart.
    pub fn property<T: FromValue>(&self, subject: Subject, name: &str) -> Result<T> {
        let value = self.properties_of(subject)?.get(name);
        let value = value.ok_or_else(|| error!(NotFound, "{} has no property {name:?}", subject.name()))?;
        read_property(value)
            .map_err(|error| error.within(format_args!("property {name:?} of {}", subject.name())))
    }

    /// All of a subject's properties. The empty tile has none, and neither has one that no tileset mentions.
    pub fn properties_of(&self, subject: Subject) -> Result<&Properties> {
        static NONE: Properties = Properties::new();
        let found = match subject {
            Subject::Map => Some(&self.properties),
            Subject::Layer(index) => self.layers.get(index),
            Subject::Tileset(index) => self.tilesets.get(index).map(|(_, tileset)| &tileset.properties),
            Subject::Tile(tile) => Some(
                self.locate(tile)
                    .and_then(|(_, tileset, number)| tileset.tiles.get(&number))
                    .unwrap_or(&NONE),
            ),
        };
        found.ok_or_else(|| error!(OutOfBounds, "the map has no {}", subject.name()))
    }

    /// A tile's tileset, after its index, and the tile's number there.
    pub(super) fn locate(&self, tile: u32) -> Option<(usize, &TilesetInfo, u32)> {
        let id = Some(tile & !FLIP_BITS).filter(|id| *id != 0)?;
        let index = self.tilesets.partition_point(|(first, _)| *first <= id).checked_sub(1)?;
        let (first, tileset) = &self.tilesets[index];
        Some((index, tileset, id.checked_sub(*first)?))
    }

    fn check(&self) -> Result {
        let in_order = self.tilesets.is_sorted_by_key(|(first, _)| *first);
        ensure!(in_order, InvalidArgument, "the tilesets are not in the order of their first tiles");
        let of_tilesets =
            self.tilesets.iter().flat_map(|(_, tileset)| tileset.tiles.values().chain([&tileset.properties]));
        let mut all = of_tilesets.chain(&self.layers).chain([&self.properties]).flatten();
        all.try_for_each(|(name, value)| {
            check_name("a property's name", name).and_then(|()| check_value(value))
        })
    }
}

impl Subject {
    fn name(self) -> String {
        match self {
            Self::Map => "the map".into(),
            Self::Layer(index) => format!("layer {index}"),
            Self::Tileset(index) => format!("tileset {index}"),
            Self::Tile(tile) => format!("tile {}", tile & !FLIP_BITS),
        }
    }
}
