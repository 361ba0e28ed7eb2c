//! Walking over the filled cells of a grid.

use super::{Grid, SIDE, StoredSquare};

/// The filled cells of a grid as it was, by rising `y` and then `x`.
pub struct FilledCells {
    grid: Grid,
    next_key: u64,
    /// One row of squares.
    band: Vec<BandSquare>,
    /// The position in the band of the next square to look at, and the row of cells in it.
    next: usize,
    row: usize,
    /// The rows of the band that have filled cells and have not been begun.
    rows_left: u32,
    run: Run,
}

struct BandSquare {
    left: i32,
    top: i32,
    filled: [u16; SIDE],
    tiles: StoredSquare,
}

/// One row of one square.
#[derive(Default)]
struct Run {
    left: i32,
    y: i32,
    columns_left: u32,
    tiles: [u32; SIDE],
}

fn take_lowest(bits: &mut u32) -> usize {
    let lowest = bits.trailing_zeros() as usize;
    *bits &= *bits - 1;
    lowest
}

impl FilledCells {
    pub fn new(grid: &Grid) -> Self {
        Self {
            grid: grid.without_paging(),
            next_key: 0,
            band: Vec::new(),
            next: 0,
            row: 0,
            rows_left: 0,
            run: Run::default(),
        }
    }

    fn load_band(&mut self) {
        self.band.clear();
        for (key, square) in self.grid.by_key().iter_from(self.next_key) {
            let (x, y) = self.grid.shape.position(key);
            let (left, top) = (x * SIDE as i32, y * SIDE as i32);
            if self.band.first().is_some_and(|first| first.top != top) {
                break;
            }
            self.next_key = key + 1;
            let filled = self.grid.filled_cells(square).rows();
            for (row, columns) in filled.iter().enumerate() {
                self.rows_left |= u32::from(*columns != 0) << row;
            }
            self.band.push(BandSquare { left, top, filled, tiles: square.clone() });
        }
    }

    /// Finds the next run that has a filled cell.
    #[inline(never)]
    fn load_run(&mut self) -> Option<()> {
        loop {
            while let Some(square) = self.band.get(self.next) {
                self.next += 1;
                if square.filled[self.row] != 0 {
                    self.run.load(square, self.row);
                    return Some(());
                }
            }
            if self.rows_left == 0 {
                self.load_band();
            }
            if self.band.is_empty() {
                return None;
            }
            (self.next, self.row) = (0, take_lowest(&mut self.rows_left));
        }
    }
}

impl Run {
    fn load(&mut self, square: &BandSquare, row: usize) {
        (self.left, self.y, self.columns_left) =
            (square.left, square.top + row as i32, square.filled[row].into());
        if let StoredSquare::Whole(tiles) = &square.tiles {
            return self.tiles.copy_from_slice(&tiles[row * SIDE..][..SIDE]);
        }
        if let Some(tile) = square.tiles.only_tile() {
            return self.tiles.fill(tile);
        }
        let mut columns = self.columns_left;
        while columns != 0 {
            let column = take_lowest(&mut columns);
            self.tiles[column] = square.tiles[row * SIDE + column];
        }
    }
}

impl Iterator for FilledCells {
    type Item = (i32, i32, u32);

    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        if self.run.columns_left == 0 {
            self.load_run()?;
        }
        let column = take_lowest(&mut self.run.columns_left) % SIDE;
        Some((self.run.left + column as i32, self.run.y, self.run.tiles[column]))
    }
}
