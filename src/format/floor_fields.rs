//! What the floors segment and the segment of whole floors store alike.

use super::bytes::{Input, Put};
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::grid::Shape;
use crate::state::{Tileset, Tilesets};

/// About what a new floor takes in memory, with its entries in the world's indexes.
pub const FLOOR_BYTES: usize = 512;

pub fn check_floor_count(mut list: Input, budget: &Budget) -> Result {
    let count = list.count()? as u64;
    let limit = budget.limits.floors;
    ensure!(count <= limit, TooLarge, "the save has {count} floors; the limit is {limit}");
    Ok(())
}

pub fn put_tilesets(out: &mut Vec<u8>, tilesets: &[Tileset]) {
    out.put_count(tilesets.len());
    for tileset in tilesets {
        out.put_text(&tileset.name);
        for number in [tileset.first, tileset.count, tileset.columns] {
            out.put_varint(number);
        }
    }
}

pub fn put_shape(out: &mut Vec<u8>, shape: Shape) {
    match shape {
        Shape::Dense { width, height } => {
            out.put_varint(width);
            out.put_varint(height);
        }
        Shape::Sparse { empty } => out.put_varint(empty),
    }
}

pub fn take_tilesets(input: &mut Input, budget: &mut Budget) -> Result<Tilesets> {
    let tilesets = input.list(budget, |input, _| {
        Ok(Tileset {
            name: input.name()?,
            first: input.varint()?,
            count: input.varint()?,
            columns: input.varint()?,
        })
    });
    tilesets.map(Tilesets::from)
}

pub fn take_shape(input: &mut Input, sparse: bool, budget: &Budget) -> Result<Shape> {
    if sparse {
        return Ok(Shape::Sparse { empty: input.varint()? });
    }
    let width = input.varint()?;
    let height = input.varint()?;
    let limit = budget.limits.layer_cells;
    ensure!(
        u64::from(width) * u64::from(height) <= limit,
        TooLarge,
        "a layer of {width}x{height} is over the limit of {limit} cells"
    );
    Shape::dense(width, height)
}
