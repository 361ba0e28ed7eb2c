//! Numbers a project's tiles as Tiled would: each tileset takes the ids after the one before.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde_json::Value;
use tilevault::TilesetInfo;

use super::describe::{self, Paths};
use super::document::{Tile, TilesetDefinition};
use crate::import::limits::{MAX_TILESETS_PER_FLOOR, check_count};
use crate::import::model::{FLIP_BITS, FLIP_X, FLIP_Y, Tileset};

/// By uid, which is the order of creation, so that a new tileset moves no other.
pub struct Tilesets(BTreeMap<i64, Numbered>);

pub struct Numbered {
    tileset: Tileset,
    padding: i64,
    step: i64,
    info: Arc<TilesetInfo>,
}

impl Tilesets {
    pub fn new(mut definitions: Vec<TilesetDefinition>, paths: &Paths) -> Result<Self> {
        check_count("tilesets", definitions.len(), MAX_TILESETS_PER_FLOOR)?;
        definitions.sort_by_key(|definition| definition.uid);
        let mut numbered = BTreeMap::new();
        let mut first_id = 1_u32;
        for definition in definitions {
            let (name, padding) = (definition.identifier.clone(), definition.padding);
            let step = definition.tile_grid_size.saturating_add(definition.spacing).max(1);
            let fit = |pixels: u32| pixels.saturating_sub(padding.saturating_mul(2)).div_ceil(step);
            let columns = definition.columns.unwrap_or(fit(definition.px_wid));
            let count = columns.saturating_mul(definition.rows.unwrap_or(fit(definition.px_hei)));
            ensure!(count <= !FLIP_BITS - first_id, "tileset {name:?}: there are more tiles than tile ids");
            let tileset = Tileset { name, first_id, count, columns };
            let info = Arc::new(describe::tileset(&definition, columns, paths));
            numbered.insert(
                definition.uid,
                Numbered { tileset, info, padding: padding.into(), step: step.into() },
            );
            first_id += count;
        }
        Ok(Self(numbered))
    }

    pub fn table(&self) -> Vec<Tileset> {
        self.0.values().map(|numbered| numbered.tileset.clone()).collect()
    }

    pub fn infos(&self) -> Vec<(u32, Arc<TilesetInfo>)> {
        self.0.values().map(|numbered| (numbered.tileset.first_id, numbered.info.clone())).collect()
    }

    pub fn get(&self, uid: Option<i64>) -> Result<&Numbered> {
        uid.and_then(|uid| self.0.get(&uid)).context("it has tiles, but its tileset is not in the project")
    }

    /// The top left tile of an entity's picture, or 0.
    pub fn picture(&self, rectangle: &Value) -> u32 {
        let side =
            |name: &str, index: usize| rectangle[name].as_i64().or(rectangle["srcRect"][index].as_i64());
        let tile = || {
            let numbered = self.0.get(&rectangle["tilesetUid"].as_i64()?)?;
            numbered.id(numbered.index_at([side("x", 0)?, side("y", 1)?])?)
        };
        tile().unwrap_or(0)
    }
}

impl Numbered {
    fn index_at(&self, pixel: [i64; 2]) -> Option<u32> {
        let [column, row] = pixel.map(|at| u32::try_from(at.saturating_sub(self.padding) / self.step).ok());
        row?.checked_mul(self.tileset.columns)?.checked_add(column?)
    }

    fn id(&self, index: u32) -> Option<u32> {
        (index < self.tileset.count).then(|| self.tileset.first_id + index)
    }

    /// `None` for a null tile, and for one beyond the tileset's image, which LDtk keeps when the image shrinks.
    pub fn value(&self, tile: &Tile) -> Option<u32> {
        let flip = |bit: u8, flag: u32| if tile.f & bit == 0 { 0 } else { flag };
        Some(self.id(tile.t.unwrap_or_else(|| self.index_at(tile.src))?)? | flip(1, FLIP_X) | flip(2, FLIP_Y))
    }
}
