//! What differs between the cells of two layers, and between their pins.

use serde::Serialize;
use tilevault::internals::base::Name;
use tilevault::internals::delta::{Fate, LayerDelta};
use tilevault::internals::grid::{Cells, SIDE, SquareDelta};

use super::{Report, paired};
use crate::inspect::describe::floors::shown_tile;
use crate::inspect::describe::word;
use crate::output::counted;

/// How many cells of a layer are listed for people, unless they ask for all.
const LISTED_CELLS: usize = 10;

#[derive(Serialize)]
pub struct LayerCells {
    floor: String,
    z: i32,
    name: Option<String>,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
struct Cell {
    x: i32,
    y: i32,
    before: Option<Content>,
    after: Option<Content>,
}

/// What one side has in a cell.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Content {
    /// Whatever the game's generator supplies.
    Terrain,
    Pinned,
    Unpinned,
    #[serde(untagged)]
    Tile(u32),
}

impl Report {
    pub(super) fn compare_cells(&mut self, floor: &str, layers: [Option<&LayerDelta>; 2]) {
        let Some(layer) = layers[1].or(layers[0]) else { return };
        let listed = |cells: Vec<Cell>| {
            let name = layer.name.as_ref().map(Name::to_string);
            (!cells.is_empty()).then(|| LayerCells { floor: floor.to_owned(), z: layer.z, name, cells })
        };
        // A new layer stores no empty cells, where a changed one stores none that are as shipped.
        let new = |side: usize| layers[side].filter(|layer| layer.fate == Fate::New);

        let tile = |side: usize, stored: Option<u32>| {
            let tile = stored.or_else(|| Some(new(side)?.shape.empty_tile()))?;
            Some(shown_tile(layers[side]?, tile).map_or(Content::Terrain, Content::Tile))
        };
        self.layers.extend(listed(differing(layers.map(|layer| Some(&layer?.cells)), tile)));

        let pin = |side: usize, stored: Option<u32>| match stored.or(new(side).map(|_| 0))? {
            0 => Some(Content::Unpinned),
            _ => Some(Content::Pinned),
        };
        self.pins.extend(listed(differing(layers.map(|layer| Some(&layer?.notes.as_ref()?.pins)), pin)));
    }
}

/// `content` is given a side, and the number that the side stores for a cell.
fn differing(
    sides: [Option<&Cells>; 2],
    content: impl Fn(usize, Option<u32>) -> Option<Content>,
) -> Vec<Cell> {
    let squares = sides.map(|cells| {
        cells.into_iter().flat_map(|cells| &cells.0).map(|square| ((square.y, square.x), square))
    });
    let mut cells = Vec::new();
    for ((row, column), squares) in paired(squares) {
        let stored = |square: Option<&SquareDelta>| square.map(|square| square.mask).unwrap_or_default();
        for cell in (stored(squares[0]) | stored(squares[1])).iter() {
            let [before, after] = [0, 1].map(|side| {
                let square = squares[side].filter(|square| square.mask.has(cell));
                content(side, square.map(|square| square.tiles[cell]))
            });
            if before != after {
                let along = |square: i32, within: usize| square * SIDE as i32 + within as i32;
                cells.push(Cell { x: along(column, cell % SIDE), y: along(row, cell / SIDE), before, after });
            }
        }
    }
    cells.sort_by_key(|cell| (cell.y, cell.x));
    cells
}

impl LayerCells {
    /// `absent` is the word for a cell of which a side does not speak.
    pub fn lines(&self, noun: &str, absent: &str, all: bool) -> Vec<String> {
        let Self { floor, z, name, cells } = self;
        let name = name.as_ref().map_or(String::new(), |name| format!(" ({name})"));
        let mut lines = vec![format!("floor {floor}, z {z}{name}: {}", counted(cells.len(), noun))];
        let listed = if all { cells.len() } else { cells.len().min(LISTED_CELLS) };
        for Cell { x, y, before, after } in &cells[..listed] {
            let [before, after] = [before, after].map(|content| match content {
                None => absent.to_owned(),
                Some(Content::Tile(tile)) => tile.to_string(),
                Some(other) => word(other),
            });
            lines.push(format!("  {x},{y}: {before} -> {after}"));
        }
        lines.extend((listed < cells.len()).then(|| format!("  and {} more", cells.len() - listed)));
        lines
    }
}
