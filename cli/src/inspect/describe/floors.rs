//! Floors and layers as JSON.

use serde::Serialize;
use serde_json::{Value as Json, json};
use tilevault::internals::delta::{Fate, FloorDelta, LayerDelta};
use tilevault::internals::grid::{Grid, NO_TILE, Shape};
use tilevault::internals::state::Tileset;

use super::{stream, word};

/// All but the layers. What the save leaves as shipped is absent.
pub fn floor(floor: &FloorDelta) -> Json {
    let tileset = |Tileset { name, first, count, columns }: &Tileset| json!({ "name": **name, "first_id": first, "count": count, "columns": columns });
    let mut found = json!({ "id": *floor.id, "change": word(floor.fate) });
    let is_new = floor.fate == Fate::New;
    if let Some(background) = floor.background.or(is_new.then_some(0)) {
        found["background"] = background.into();
    }
    if let Some(active) = floor.active.or(is_new.then_some(false)) {
        found["active"] = active.into();
    }
    if is_new || floor.tilesets.is_some() {
        found["tilesets"] = floor.tilesets.iter().flat_map(|table| table.iter()).map(tileset).collect();
    }
    if floor.moved {
        found["moved"] = true.into();
    }
    found
}

/// All but the cells.
pub fn layer(layer: &LayerDelta) -> Json {
    let mut found = json!({ "z": layer.z, "name": layer.name.as_deref(), "change": word(layer.fate) });
    match layer.final_shape() {
        Shape::Dense { width, height } => (found["width"], found["height"]) = (width.into(), height.into()),
        Shape::Sparse { empty } => found["empty_tile"] = empty.into(),
        Shape::Generated(keep) => found["generated"] = word(keep).into(),
    }
    if let (Some(_), Shape::Dense { width, height }) = (layer.resized, layer.shape) {
        found["resized_from"] = json!([width, height]);
    }
    if let Some(name) = &layer.renamed {
        found["renamed_to"] = name.as_deref().into();
    }
    found
}

#[derive(Serialize)]
struct WithLayers<Layers> {
    #[serde(flatten)]
    floor: Json,
    layers: Layers,
}

#[derive(Serialize)]
struct WithCells<Rows, Cells, Pins> {
    #[serde(flatten)]
    layer: Json,
    /// A new dense layer, whole.
    #[serde(skip_serializing_if = "Option::is_none")]
    tiles: Option<Rows>,
    /// Otherwise `[x, y, tile]` for each stored cell.
    #[serde(skip_serializing_if = "Option::is_none")]
    cells: Option<Cells>,
    /// For a generated layer that keeps edits, `[x, y, is_pinned]` for each changed pin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pins: Option<Pins>,
    /// For such a layer too, `[column, row, checksum]` for each square whose terrain is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    grounds: Option<Vec<(i32, i32, u16)>>,
}

/// `None` for a cell of a generated layer that shows the terrain.
pub fn shown_tile(layer: &LayerDelta, tile: u32) -> Option<u32> {
    Some(tile).filter(|tile| !layer.shape.is_generated() || *tile != NO_TILE)
}

pub fn with_cells(delta: &FloorDelta) -> impl Serialize {
    let layers = delta.layers.iter().map(|delta| {
        let tiles = match (delta.fate, delta.shape) {
            (Fate::New, Shape::Dense { width, height }) => {
                let mut grid = Grid::new(delta.shape);
                grid.apply(delta.cells.clone());
                let row = move |y| (0..width as i32).filter_map(|x| grid.get(x, y)).collect::<Vec<_>>();
                Some(stream((0..height as i32).map(row)))
            }
            _ => None,
        };
        let cells = delta.cells.iter().map(|(x, y, tile)| (x, y, shown_tile(delta, tile)));
        let notes = delta.notes.as_ref();
        let pins = notes.map(|notes| stream(notes.pins.iter().map(|(x, y, pin)| (x, y, pin != 0))));
        let grounds = notes.map(|notes| {
            let known = notes.grounds.iter().filter(|(_, ground)| **ground != 0);
            known.map(|((row, column), ground)| (*column, *row, *ground)).collect()
        });
        WithCells { layer: layer(delta), cells: tiles.is_none().then(|| stream(cells)), tiles, pins, grounds }
    });
    let mut floor = floor(delta);
    if delta.fate != Fate::New {
        floor["fingerprint"] = delta.fingerprint.into();
    }
    WithLayers { floor, layers: stream(layers) }
}
