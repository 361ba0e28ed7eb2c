//! A square as it lies in memory: all of its tiles, or one tile and the few cells that differ from it.

use super::{SIDE, SQUARE_CELLS, Square, kernels};
use crate::base::{Mask, Shared};
use triomphe::Arc;

/// With more cells than this, a whole square takes at most 64 bytes for each.
pub const MAX_LISTED: usize = 20;

/// A clone shares the tiles.
#[derive(Clone, Debug)]
pub enum StoredSquare {
    Whole(Arc<Square>),
    /// Lists up to two cells, and needs no allocation. An entry that is not needed repeats the first.
    Pair {
        cells: [u8; 2],
        rest: u32,
        tiles: [u32; 2],
    },
    Few(Arc<List>),
}

/// Some cells with their tiles. All others hold `rest`.
#[derive(Clone, Debug)]
pub struct List {
    rest: u32,
    count: u8,
    cells: [u8; MAX_LISTED],
    tiles: [u32; MAX_LISTED],
}

/// A [`List`] or a pair, borrowed.
#[derive(Clone, Copy)]
struct Listed<'a> {
    rest: &'a u32,
    cells: &'a [u8],
    tiles: &'a [u32],
}

impl Listed<'_> {
    fn mask(self) -> Mask {
        self.cells.iter().fold(Mask::NONE, |mask, cell| mask | Mask::one((*cell).into()))
    }

    fn write_into(self, square: &mut Square) {
        for (cell, tile) in self.cells.iter().zip(self.tiles) {
            square[usize::from(*cell)] = *tile;
        }
    }
}

impl StoredSquare {
    #[inline]
    pub const fn solid(tile: u32) -> Self {
        Self::Pair { cells: [0; 2], rest: tile, tiles: [tile; 2] }
    }

    /// Gives `tile_of` the cells in rising order. All others hold `rest`.
    #[inline]
    pub fn of_cells(rest: u32, cells: Mask, mut tile_of: impl FnMut(usize) -> u32) -> Self {
        if cells.count() > MAX_LISTED {
            let mut square = Arc::new([rest; SQUARE_CELLS]);
            let tiles = Arc::make_mut(&mut square);
            cells.iter().for_each(|cell| tiles[cell] = tile_of(cell));
            return Self::Whole(square);
        }
        let mut list = List { rest, count: 0, cells: [0; _], tiles: [rest; _] };
        for (cell, tile) in cells.iter().map(|cell| (cell, tile_of(cell))).filter(|(_, tile)| *tile != rest) {
            list.cells[usize::from(list.count)] = cell as u8;
            list.tiles[usize::from(list.count)] = tile;
            list.count += 1;
        }
        match usize::from(list.count).saturating_sub(1) {
            last @ ..2 => Self::Pair {
                cells: [list.cells[0], list.cells[last]],
                rest,
                tiles: [list.tiles[0], list.tiles[last]],
            },
            _ => Self::Few(Arc::new(list)),
        }
    }

    /// The least that holds these cells of `tiles`. What the others hold means nothing.
    pub fn of_masked(tiles: &Square, cells: Mask) -> Self {
        if cells.count() <= MAX_LISTED { Self::of_cells(0, cells, |cell| tiles[cell]) } else { tiles.into() }
    }

    #[inline(always)]
    fn listed(&self) -> Result<Listed<'_>, &Square> {
        match self {
            Self::Whole(square) => Err(square),
            Self::Pair { cells, rest, tiles } => Ok(Listed { rest, cells, tiles }),
            Self::Few(list) => {
                let count = usize::from(list.count);
                Ok(Listed { rest: &list.rest, cells: &list.cells[..count], tiles: &list.tiles[..count] })
            }
        }
    }

    /// The one tile that all cells hold, if they do.
    #[inline]
    pub fn only_tile(&self) -> Option<u32> {
        match self {
            Self::Whole(square) => is_solid(square, square[0]).then_some(square[0]),
            Self::Pair { rest, tiles, .. } => (*tiles == [*rest; 2]).then_some(*rest),
            Self::Few(_) => None,
        }
    }

    /// All tiles, which are laid out in `room` unless they are stored so.
    #[inline(always)]
    pub fn expand<'a>(&'a self, room: &'a mut Option<Square>) -> &'a Square {
        #[inline(never)]
        fn lay_out<'a>(listed: Listed, room: &'a mut Option<Square>) -> &'a Square {
            let square = room.insert([*listed.rest; SQUARE_CELLS]);
            listed.write_into(square);
            square
        }
        self.listed().map_or_else(|square| square, |listed| lay_out(listed, room))
    }

    #[inline(always)]
    pub fn row(&self, y: usize) -> [u32; SIDE] {
        match self.listed() {
            Err(square) => square.as_chunks().0[y],
            Ok(Listed { rest, cells, tiles }) => {
                let mut row = [*rest; SIDE];
                for (cell, tile) in
                    cells.iter().zip(tiles).filter(|(cell, _)| usize::from(**cell) / SIDE == y)
                {
                    row[usize::from(*cell) % SIDE] = *tile;
                }
                row
            }
        }
    }

    /// All tiles, to be changed.
    #[inline]
    pub fn to_mut(&mut self) -> &mut Square {
        if let Ok(listed) = self.listed() {
            let mut square = Arc::new([*listed.rest; SQUARE_CELLS]);
            listed.write_into(Arc::make_mut(&mut square));
            *self = Self::Whole(square);
        }
        let Self::Whole(square) = self else { unreachable!("it was made whole above") };
        Arc::make_mut(square)
    }

    /// The cells in which two squares differ.
    #[inline]
    pub fn compare(&self, other: &Self) -> Mask {
        match (self.listed(), other.listed()) {
            (Err(ours), Err(theirs)) => kernels::compare(ours, theirs),
            (Ok(ours), Ok(theirs)) => {
                let listed = ours.mask() | theirs.mask();
                let others = if ours.rest == theirs.rest { Mask::NONE } else { !listed };
                listed.filter(|cell| self[cell] != other[cell]) | others
            }
            _ => kernels::compare(self.expand(&mut None), other.expand(&mut None)),
        }
    }

    /// These cells of this square, and the others of `under`. It reuses this square's memory if it can.
    #[must_use]
    pub fn laid_over(mut self, cells: Mask, under: &Self) -> Self {
        if cells == Mask::ALL {
            return self;
        }
        match (&mut self, under.listed()) {
            (Self::Whole(tiles), _) => {
                let room = &mut None;
                let under = under.expand(room);
                if tiles.is_unique() || !kernels::compare(tiles, under).is_within(cells) {
                    kernels::blend(Arc::make_mut(tiles), cells, under);
                }
                self
            }
            (_, Ok(listed)) => Self::of_cells(*listed.rest, cells | listed.mask(), |cell| {
                if cells.has(cell) { self[cell] } else { under[cell] }
            }),
            (_, Err(under)) => {
                let mut tiles = Arc::new(*under);
                kernels::blend(Arc::make_mut(&mut tiles), !cells, self.expand(&mut None));
                Self::Whole(tiles)
            }
        }
    }

    #[inline]
    pub fn prefetch(&self) {
        if let Self::Whole(square) = self {
            kernels::prefetch(&**square);
        }
    }
}

impl From<&Square> for StoredSquare {
    #[inline]
    fn from(tiles: &Square) -> Self {
        if is_solid(tiles, tiles[0]) { Self::solid(tiles[0]) } else { Self::Whole(Arc::new(*tiles)) }
    }
}

impl std::ops::Index<usize> for StoredSquare {
    type Output = u32;

    #[inline(always)]
    fn index(&self, cell: usize) -> &u32 {
        #[inline(never)]
        fn search(square: &StoredSquare, cell: usize) -> &u32 {
            match square.listed() {
                Ok(Listed { rest, cells, tiles }) => {
                    cells.iter().position(|listed| usize::from(*listed) == cell).map_or(rest, |at| &tiles[at])
                }
                Err(square) => &square[cell],
            }
        }
        if let Self::Whole(square) = self { &square[cell] } else { search(self, cell) }
    }
}

impl Shared for StoredSquare {
    #[inline]
    fn is(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Whole(ours), Self::Whole(theirs)) => ours.is(theirs),
            (Self::Few(ours), Self::Few(theirs)) => ours.is(theirs),
            (Self::Pair { cells, rest, tiles }, Self::Pair { cells: at, rest: other, tiles: theirs }) => {
                (cells, rest, tiles) == (at, other, theirs)
            }
            _ => false,
        }
    }
}

#[inline]
pub(super) fn is_solid(square: &Square, tile: u32) -> bool {
    // Whole rows at a time vectorise, and most squares fail in the first.
    square.as_chunks::<SIDE>().0.iter().all(|row| row.iter().fold(0, |bits, its| bits | (its ^ tile)) == 0)
}
