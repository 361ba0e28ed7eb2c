//! A generated layer as the game sees it: the cells that the grid holds, over the terrain that is supplied.
//!
//! A held cell that is *kept* stands without the terrain. With [`Keep::Squares`] all are, and otherwise the pinned ones.

use super::notes::CHANGED_SQUARE_BYTES;
use super::square::{cell_index, cell_position};
use super::{Cells, Grid, Keep, NO_TILE, Rect, Shape, SquareDelta, StoredSquare, Terrain};
use crate::base::Mask;
use crate::base::error::{Error, Result, error};
use crate::base::limits::probe;

#[cold]
pub fn not_supplied(x: i32, y: i32) -> Error {
    error!(Unloaded, "({x}, {y}) has no terrain; supply the generator's tiles for it first")
}

impl Grid {
    #[inline(always)]
    fn keeps_squares(&self) -> bool {
        self.shape == Shape::Generated(Keep::Squares)
    }

    fn kept(&self, x: i32, y: i32) -> Mask {
        let may_be_kept = if self.keeps_squares() { Mask::ALL } else { self.pinned(x, y) };
        let square = self.square(x, y).filter(|_| !may_be_kept.is_empty());
        square.map_or(Mask::NONE, |square| self.filled_cells(square) & may_be_kept)
    }

    /// The first cell of a rectangle that is neither supplied nor kept.
    pub fn first_missing(&self, terrain: &Terrain, rect: Rect) -> Option<(i32, i32)> {
        let rect = rect.intersect(self.shape.area());
        rect.squares().find_map(|(x, y)| {
            let unsupplied = Some(!terrain.supplied(x, y)).filter(|cells| !cells.is_empty())?;
            let cell = (rect.cells_in_square(x, y) & unsupplied & !self.kept(x, y)).iter().next()?;
            Some(cell_position(x, y, cell))
        })
    }

    fn check_supplied(&self, terrain: &Terrain, rect: Rect) -> Result {
        self.first_missing(terrain, rect).map_or(Ok(()), |(x, y)| Err(not_supplied(x, y)))
    }

    /// A sparse grid that shows a rectangle as the game sees it.
    pub(super) fn laid_on(&self, terrain: &Terrain, rect: Rect) -> Result<Self> {
        self.check_supplied(terrain, rect)?;
        probe(self.most_squares_in(rect) * CHANGED_SQUARE_BYTES)?;
        let held = |(x, y, tiles): (i32, i32, &StoredSquare)| SquareDelta {
            x,
            y,
            mask: self.filled_cells(tiles),
            tiles: tiles.clone(),
        };
        let mut seen = terrain.0.clone();
        seen.apply(Cells(self.squares_in(rect.intersect(self.shape.area())).into_iter().map(held).collect()));
        Ok(seen)
    }

    /// `None` if the cell is neither supplied nor kept, or may be in a store.
    // This and the next stay out of line, where they do not slow down the calls on other layers.
    #[inline(never)]
    pub fn get_over(&self, terrain: &Terrain, x: i32, y: i32) -> Option<u32> {
        if self.may_lack(x, y) {
            return None;
        }
        let held = self.get_in_plane(x, y);
        if held != NO_TILE && self.keeps_squares() {
            return Some(held);
        }
        match terrain.0.get_in_plane(x, y) {
            NO_TILE => (held != NO_TILE && self.pinned(x >> 4, y >> 4).has(cell_index(x, y))).then_some(held),
            under => Some(if held == NO_TILE { under } else { held }),
        }
    }

    /// Gives the old tile.
    #[inline(never)]
    pub(super) fn set_over(&mut self, terrain: &Terrain, x: i32, y: i32, tile: u32) -> Option<u32> {
        if self.may_lack(x, y) {
            return None;
        }
        if self.keeps_squares() {
            // Most edits are to a square that is kept already.
            let can_replace = tile != NO_TILE && self.all_squares().are_full();
            let old = if can_replace { self.replace_filled(x, y, tile) } else { None };
            return old.or_else(|| self.edit_cell(terrain, x, y, tile));
        }
        let under = terrain.0.get_in_plane(x, y);
        if under == NO_TILE || tile == NO_TILE || tile == under {
            return self.edit_cell(terrain, x, y, tile);
        }
        match self.set(x, y, tile)? {
            NO_TILE => {
                self.add_to_ground(terrain, x, y, under);
                Some(under)
            }
            old => Some(old),
        }
    }

    #[inline(never)]
    fn edit_cell(&mut self, terrain: &Terrain, x: i32, y: i32, tile: u32) -> Option<u32> {
        let old = self.get_over(terrain, x, y).filter(|_| tile != NO_TILE)?;
        let mask = Mask::one(cell_index(x, y));
        let to_keep = if self.keeps_squares() { Mask::ALL } else { mask };
        // The quick way above is closed to a layer with one partial square, and to pinned cells without terrain.
        let is_set =
            to_keep.is_within(self.kept(x >> 4, y >> 4)) && self.replace_filled(x, y, tile).is_some();
        if old != tile && !is_set {
            let tiles = StoredSquare::solid(tile);
            self.edit_square(terrain, SquareDelta { x: x >> 4, y: y >> 4, mask, tiles });
        }
        Some(old)
    }

    /// The cells must be supplied or kept, and must now show other tiles.
    fn edit_square(&mut self, terrain: &Terrain, edit: SquareDelta) {
        let SquareDelta { x, y, mask, tiles } = edit;
        let (held, under) = (self.square_or_blank(x, y), terrain.0.square_or_blank(x, y));
        if self.keeps_squares() {
            let whole = held.clone().laid_over(self.filled_cells(&held), &under);
            return self.put_square(x, y, tiles.laid_over(mask, &whole));
        }
        let loose = self.loose(x, y);
        let as_supplied = (mask & loose).filter(|cell| tiles[cell] == under[cell]);
        let mut edited = tiles.laid_over(mask, &held);
        if !as_supplied.is_empty() {
            edited = self.blank().laid_over(as_supplied, &edited);
        }
        self.put_square(x, y, edited);
        self.move_ground(terrain, x, y, loose);
    }

    /// Lets `change` work on a rectangle as the game sees it.
    pub(super) fn change_over(
        &mut self,
        terrain: &Terrain,
        rect: Rect,
        change: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        let before = self.laid_on(terrain, rect)?;
        let mut after = before.clone();
        change(&mut after)?;
        let edits = before.changes_to(&after).0;
        probe(edits.len() as u64 * CHANGED_SQUARE_BYTES)?;
        edits.into_iter().for_each(|edit| self.edit_square(terrain, edit));
        Ok(())
    }

    /// Keeps a rectangle as the game now sees it.
    pub fn pin(&mut self, terrain: &Terrain, rect: Rect) -> Result {
        let rect = rect.intersect(self.shape.area());
        let seen = self.laid_on(terrain, rect)?;
        probe(seen.most_squares_in(rect) * CHANGED_SQUARE_BYTES)?;
        for (x, y, tiles) in seen.squares_in(rect) {
            let cells = rect.cells_in_square(x, y);
            if !cells.is_within(self.kept(x, y)) {
                let square = tiles.clone().laid_over(cells, &self.square_or_blank(x, y));
                self.replace_square(terrain, (x, y), square, self.pinned(x, y) | cells);
            }
        }
        Ok(())
    }

    /// Like [`Self::revert`]. It needs no terrain but to keep the grounds known.
    pub fn revert_over(&mut self, terrain: &Terrain, rect: Rect, shipped: &Self) -> Result {
        let rect = rect.intersect(self.shape.area());
        probe((self.most_squares_in(rect) + shipped.most_squares_in(rect)) * CHANGED_SQUARE_BYTES)?;
        let squares = self.squares_in(rect).into_iter().chain(shipped.squares_in(rect));
        // An edit that removed a cell can have a mark where neither grid has a square.
        let marked = if self.has_marks() { self.squares_to_revert(rect, self) } else { Vec::new() };
        for (x, y) in Vec::from_iter(squares.map(|(x, y, _)| (x, y)).chain(marked)) {
            let cells = rect.cells_in_square(x, y);
            let square = shipped.square_or_blank(x, y).laid_over(cells, &self.square_or_blank(x, y));
            self.replace_square(
                terrain,
                (x, y),
                square,
                self.pinned(x, y).overlay(shipped.pinned(x, y), cells),
            );
            self.unmark(x, y, cells);
            self.revert_ground(x, y, cells, shipped);
        }
        Ok(())
    }

    /// Lets a cell show the terrain again, and gives the tile that it showed.
    pub(super) fn remove_over(&mut self, terrain: &Terrain, x: i32, y: i32) -> Option<u32> {
        let old = self.get_over(terrain, x, y)?;
        self.revert_over(terrain, Rect::new(x, y, 1, 1), &Self::new(self.shape)).ok()?;
        Some(old)
    }

    fn replace_square(&mut self, terrain: &Terrain, (x, y): (i32, i32), square: StoredSquare, pinned: Mask) {
        let loose = self.loose(x, y);
        self.put_square(x, y, square);
        if self.shape.has_notes() {
            self.notes_mut().set_pinned(x, y, pinned);
            self.move_ground(terrain, x, y, loose);
        }
    }
}
