//! The calls on tiles that a game makes, for any kind of layer. Only a generated one comes with terrain.

use super::terrain::{check_tile, check_tiles};
use super::{Grid, Rect, Terrain, Tile};
use crate::base::error::Result;

impl Grid {
    /// `None` if the cell is outside the layer, needs supplying, or has to be read from a store.
    #[inline(always)]
    pub fn get_shown(&self, terrain: Option<&Terrain>, x: i32, y: i32) -> Option<u32> {
        match terrain {
            None => self.get(x, y),
            Some(terrain) => self.get_over(terrain, x, y),
        }
    }

    /// Gives the old tile, or `None` as above or if the layer cannot hold the tile.
    #[inline(always)]
    pub fn set_shown(&mut self, terrain: Option<&Terrain>, x: i32, y: i32, tile: u32) -> Option<u32> {
        match terrain {
            None => self.set(x, y, tile),
            Some(terrain) => self.set_over(terrain, x, y, tile),
        }
    }

    pub fn remove_shown(&mut self, terrain: Option<&Terrain>, x: i32, y: i32) -> Option<u32> {
        match terrain {
            None => self.set(x, y, self.shape.empty_tile()),
            Some(terrain) => self.remove_over(terrain, x, y),
        }
    }

    pub fn read_shown<T: Tile>(
        &self,
        terrain: Option<&Terrain>,
        rect: Rect,
        tiles: &mut [T],
        stride: usize,
    ) -> Result {
        match terrain {
            None => self.read(rect, tiles, stride),
            Some(terrain) => self.laid_on(terrain, rect)?.read_with_outside(0, rect, tiles, stride),
        }
    }

    pub fn write_shown<T: Tile>(
        &mut self,
        terrain: Option<&Terrain>,
        rect: Rect,
        tiles: &[T],
        stride: usize,
    ) -> Result {
        let Some(terrain) = terrain else { return self.write(rect, tiles, stride) };
        check_tiles(rect, tiles, stride)?;
        self.change_over(terrain, rect, |seen| seen.write(rect, tiles, stride))
    }

    pub fn fill_shown(&mut self, terrain: Option<&Terrain>, rect: Rect, tile: u32) -> Result {
        let Some(terrain) = terrain else { return self.fill(rect, tile) };
        check_tile(tile)?;
        self.change_over(terrain, rect, |seen| seen.fill(rect, tile))
    }
}
