//! Level NONE's floors: every tile as it is, and apart from them, which cells are the player's.

use super::Level;
use super::bytes::{Input, Put};
use super::cells::Decoded;
use super::container::{Outgoing, SegmentType};
use super::floor_fields::{
    FLOOR_BYTES, ShapeKind, check_floor_count, put_shape, put_tilesets, take_shape, take_tilesets,
    version_for,
};
use super::notes::{put_notes, take_notes};
use crate::base::Mask;
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, reserve};
use crate::delta::{Fate, LayerDelta};
use crate::grid::{Cells, Grid, Rect, SIDE, SQUARE_CELLS, Shape, Square, SquareDelta, StoredSquare};
use crate::state::{Floor, Floors, Layer};

pub fn encode(floors: &Floors) -> Result<Outgoing<'static>> {
    let mut out = Vec::new();
    let dense_bytes = floors.iter().flat_map(|floor| &floor.layers).map(|layer| match layer.grid.shape() {
        Shape::Dense { width, height } => 64 + 4 * u64::from(width) * u64::from(height),
        _ => 64,
    });
    reserve(&mut out, usize::try_from(dense_bytes.sum::<u64>()).unwrap_or(usize::MAX))?;
    out.put_count(floors.iter().count());
    for floor in floors.iter() {
        out.put_text(&floor.id);
        out.put_u8(floor.active.into());
        out.put_varint(floor.background);
        put_tilesets(&mut out, &floor.tilesets);
        out.put_count(floor.layers.len());
        for layer in &floor.layers {
            out.put_signed(layer.z);
            out.put_optional_name(&layer.name);
            out.put_u8(ShapeKind::of(layer.grid.shape()) as u8);
            put_shape(&mut out, layer.grid.shape());
            put_tiles(&mut out, layer)?;
        }
    }
    let version = version_for(floors.iter().flat_map(|floor| &floor.layers).map(|layer| layer.grid.shape()));
    Ok(Outgoing::new(SegmentType::Whole, out).in_version(version))
}

/// A dense layer's rows of squares.
fn bands(width: u32, height: u32) -> impl Iterator<Item = (Rect, usize)> {
    (0..height).step_by(SIDE).filter(move |_| width > 0).map(move |top| {
        let rows = (height - top).min(SIDE as u32);
        (Rect::new(0, top as i32, width, rows), width as usize * rows as usize)
    })
}

fn put_tiles(out: &mut Vec<u8>, layer: &Layer) -> Result {
    let grid = &layer.grid;
    let Shape::Dense { width, height } = grid.shape() else {
        let delta = LayerDelta::of_new(layer);
        let cells = &delta.cells;
        reserve(out, cells.count() as usize * 4 + cells.0.len() * 48)?;
        put_masks(out, cells);
        for (_, _, tile) in cells.iter() {
            out.put(&tile.to_le_bytes());
        }
        return put_notes(out, [&delta].into_iter(), Level::None);
    };
    let mut band: Vec<u32> = Vec::new();
    for (rect, cells) in bands(width, height) {
        band.resize(cells, 0);
        grid.read(rect, &mut band, width as usize)?;
        reserve(out, cells * 4)?;
        out.put(bytemuck::cast_slice(&band));
    }
    Ok(())
}

pub fn decode(input: &mut Input, version: u32, budget: &mut Budget) -> Result<Floors> {
    check_floor_count(*input, budget)?;
    let mut floors = Floors::default();
    let as_damage = |error| error!(Damaged, "{error}");
    for _ in 0..input.count()? {
        budget.spend_bytes(FLOOR_BYTES)?;
        let mut floor = Floor::new(&input.name()?);
        floor.active = input.boolean()?;
        floor.background = input.varint()?;
        floor.tilesets = take_tilesets(input, budget)?;
        for _ in 0..input.count()? {
            budget.spend_bytes(size_of::<Layer>())?;
            let z = input.signed()?;
            let name = input.optional_name()?;
            let kind = ShapeKind::from_number(input.u8()?, version)?;
            let shape = take_shape(input, kind, budget)?;
            floor.add_layer(Layer { z, name, grid: take_tiles(input, shape, budget)? }).map_err(as_damage)?;
        }
        floors.push(floor).map_err(as_damage)?;
    }
    Ok(floors)
}

fn take_tiles(input: &mut Input, shape: Shape, budget: &mut Budget) -> Result<Grid> {
    let mut grid = Grid::new(shape);
    let Shape::Dense { width, height } = shape else {
        let mut changed_squares = Vec::new();
        for MaskedSquare { x, y, mask } in take_masked_squares(input, shape, budget)? {
            let mut tiles = [0; SQUARE_CELLS];
            for cell in mask.iter() {
                tiles[cell] = u32::from_le_bytes(input.array()?);
            }
            changed_squares.push(SquareDelta { x, y, mask, tiles: StoredSquare::of_masked(&tiles, mask) });
        }
        let mut delta =
            LayerDelta { cells: Cells(changed_squares), ..LayerDelta::blank(0, Fate::New, None, shape) };
        take_notes(input, [&mut delta].into_iter(), budget)?;
        grid.apply(delta.cells);
        delta.notes.iter().for_each(|notes| grid.apply_notes(notes));
        return Ok(grid);
    };
    let mut band: Vec<u32> = Vec::new();
    for (rect, cells) in bands(width, height) {
        let bytes = input.take(cells * 4)?;
        budget.spend(width.div_ceil(SIDE as u32).into(), size_of::<Square>())?;
        band.resize(cells, 0);
        bytemuck::cast_slice_mut(&mut band).copy_from_slice(bytes);
        grid.write(rect, &band, width as usize)?;
    }
    Ok(grid)
}

pub fn put_masks(out: &mut Vec<u8>, cells: &Cells) {
    out.put_count(cells.0.len());
    for changed in &cells.0 {
        out.put_signed(changed.x);
        out.put_signed(changed.y);
        out.put_mask(changed.mask);
    }
}

/// Some cells of the square at column `x` and row `y`, without their tiles.
struct MaskedSquare {
    x: i32,
    y: i32,
    mask: Mask,
}

fn take_masked_squares(input: &mut Input, shape: Shape, budget: &mut Budget) -> Result<Vec<MaskedSquare>> {
    let mut last = None;
    input.list(budget, |input, budget| {
        // A lone square of a sparse layer can bring a node of the tree with it.
        budget.spend(1 + u64::from(shape.is_sparse()), size_of::<Square>())?;
        let x = input.signed()?;
        let y = input.signed()?;
        let mask = input.mask()?;
        let inside = !mask.is_empty() && (mask & !shape.cells_in_square(x, y)).is_empty();
        ensure!(inside && last.replace((y, x)) < Some((y, x)), Damaged, "square ({x}, {y}) is out of place");
        Ok(MaskedSquare { x, y, mask })
    })
}

/// A layer's changed cells, with their tiles from the whole floors.
pub fn take_masks(
    input: &mut Input,
    whole: &Floors,
    floor: &str,
    layer: &LayerDelta,
    budget: &mut Budget,
) -> Result<Decoded> {
    let start = input.0.len();
    let shape = layer.final_shape();
    let stored =
        whole.get(floor).and_then(|floor| floor.layer(layer.z)).filter(|stored| stored.grid.shape() == shape);
    let grid = &stored
        .ok_or_else(|| error!(Damaged, "floor {floor:?}, z {} is not among the whole floors", layer.z))?
        .grid;
    let changed_squares = take_masked_squares(input, shape, budget)?
        .into_iter()
        .map(|MaskedSquare { x, y, mask }| SquareDelta { x, y, mask, tiles: grid.square_or_blank(x, y) });
    let cells = Cells(changed_squares.collect());
    let tiles = if shape.is_sparse() { grid.count() } else { shape.area().width() * shape.area().height() };
    Ok(Decoded { cells, bytes: start - input.0.len() + 4 * tiles as usize })
}
