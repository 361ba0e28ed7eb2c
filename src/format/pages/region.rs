//! The page with what a generated layer holds in one region.

use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::format::Level;
use crate::format::bytes::{Input, Put};
use crate::format::cells::{self, LayerCells};
use crate::format::notes::{put_notes, take_notes};
use crate::grid::{Grid, Region, Shape};
use crate::state::{Fate, Layer, LayerDelta};

/// Columns and rows of regions run from minus this to one below it.
const HALF: i32 = 1 << (Region::BITS - 1);

/// Takes turns between the bits of the column and the row, so that the regions near each other share nodes of an index.
pub fn region_key(region: Region) -> u64 {
    let [x, y] = [region.x, region.y].map(|at| (at + HALF) as u64);
    (0..Region::BITS).fold(0, |key, bit| key | (x >> bit & 1) << (2 * bit) | (y >> bit & 1) << (2 * bit + 1))
}

pub fn region_at(key: u64) -> Result<Region> {
    ensure!(key >> (2 * Region::BITS) == 0, Damaged, "an index has a region outside the plane");
    let [x, y] =
        [0, 1].map(|axis| (0..Region::BITS).fold(0, |at, bit| at | (key >> (2 * bit + axis) & 1) << bit));
    Ok(Region { x: x as i32 - HALF, y: y as i32 - HALF })
}

/// `grid` holds nothing outside the region.
pub fn encode_region(grid: Grid, level: Level) -> Result<Vec<u8>> {
    let (mut out, mut stream, delta) =
        (Vec::new(), Vec::new(), LayerDelta::of_new(&Layer { z: 0, name: None, grid }));
    cells::encode(
        &mut stream,
        &[LayerCells { shape: delta.shape, is_new: false, cells: &delta.cells }],
        level,
        false,
    )?;
    out.put_blob(&stream);
    put_notes(&mut out, [&delta].into_iter(), level)?;
    Ok(out)
}

pub fn decode_region(payload: &[u8], region: Region, shape: Shape, budget: &mut Budget) -> Result<Grid> {
    let (mut input, mut delta) = (Input(payload), LayerDelta::blank(0, Fate::New, None, shape));
    let mut stream = Input(input.blob()?);
    delta.cells = cells::decode(&mut stream, &[(shape, false)], budget)?.remove(0).cells;
    stream.finish()?;
    take_notes(&mut input, [&mut delta].into_iter(), budget)?;
    input.finish()?;
    let mut squares = delta.cells.0.iter().chain(delta.notes.iter().flat_map(|notes| &notes.pins.0));
    ensure!(
        squares.all(|square| Region::of_square(square.x, square.y) == region),
        Damaged,
        "its cells lie in another region"
    );
    let mut grid = Grid::new(shape);
    grid.apply(delta.cells);
    delta.notes.iter().for_each(|notes| grid.apply_notes(notes));
    Ok(grid)
}
