//! What the floors segment and the segment of whole floors store alike.

use super::bytes::{Input, Put};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::Budget;
use crate::grid::{Keep, Shape};
use crate::state::{Tileset, Tilesets};

/// The version of the two segments in which layers can be generated. Version 1.0 refuses it.
/// There is no version 2, since a golden file has it as one that is too new.
pub const WITH_GENERATED: u32 = 3;

/// The lowest version of a segment that can hold layers of these shapes.
pub fn version_for(mut shapes: impl Iterator<Item = Shape>) -> u32 {
    if shapes.any(Shape::is_generated) { WITH_GENERATED } else { 1 }
}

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
        Shape::Generated(keep) => out.put_u8(keep as u8),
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

/// Which fields a shape has. The numbers are the format's.
#[derive(Clone, Copy)]
pub enum ShapeKind {
    Dense = 0,
    Sparse = 1,
    Generated = 2,
}

impl ShapeKind {
    pub fn of(shape: Shape) -> Self {
        match shape {
            Shape::Dense { .. } => Self::Dense,
            Shape::Sparse { .. } => Self::Sparse,
            Shape::Generated(_) => Self::Generated,
        }
    }

    pub fn from_number(number: u8, segment_version: u32) -> Result<Self> {
        match number {
            0 => Ok(Self::Dense),
            1 => Ok(Self::Sparse),
            2 if segment_version >= WITH_GENERATED => Ok(Self::Generated),
            _ => Err(error!(Damaged, "a layer is of the unknown kind {number}")),
        }
    }
}

pub fn take_shape(input: &mut Input, kind: ShapeKind, budget: &Budget) -> Result<Shape> {
    match kind {
        ShapeKind::Dense => take_dense_shape(input, budget),
        ShapeKind::Sparse => Ok(Shape::Sparse { empty: input.varint()? }),
        ShapeKind::Generated => {
            Ok(Shape::Generated(if input.boolean()? { Keep::Squares } else { Keep::Edits }))
        }
    }
}

fn take_dense_shape(input: &mut Input, budget: &Budget) -> Result<Shape> {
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
