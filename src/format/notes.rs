//! The pins and the grounds of generated layers that keep edits.

use super::Level;
use super::bytes::{Input, Put};
use super::cells::{self, LayerCells};
use crate::base::error::{Result, ensure};
use crate::base::limits::Budget;
use crate::grid::NotesDelta;
use crate::state::{Fate, LayerDelta};

/// About what a square's pins and ground take in a delta and in a grid.
const NOTE_BYTES: usize = 256;

fn has_notes(layer: &LayerDelta) -> bool {
    layer.fate != Fate::Removed && layer.shape.has_notes()
}

/// Writes nothing if no layer has notes.
pub fn put_notes<'a>(
    out: &mut Vec<u8>,
    layers: impl Iterator<Item = &'a LayerDelta>,
    level: Level,
) -> Result {
    let none = NotesDelta::default();
    let with_notes = |layer: &'a LayerDelta| (&layer.cells, layer.notes.as_deref().unwrap_or(&none));
    let layers = Vec::from_iter(layers.filter(|layer| has_notes(layer)).map(with_notes));
    if layers.is_empty() {
        return Ok(());
    }
    let pins = layers.iter().map(|(_, notes)| LayerCells {
        shape: NotesDelta::SHAPE,
        is_new: false,
        cells: &notes.pins,
    });
    let mut stream = Vec::new();
    cells::encode(&mut stream, &Vec::from_iter(pins), level, false)?;
    out.put_blob(&stream);
    for (cells, notes) in layers {
        for square in NotesDelta::squares(cells, &notes.pins) {
            out.put(&notes.grounds.get(&square).unwrap_or(&0).to_le_bytes());
        }
    }
    Ok(())
}

/// The layers must have their cells.
pub fn take_notes<'a>(
    input: &mut Input,
    layers: impl Iterator<Item = &'a mut LayerDelta>,
    budget: &mut Budget,
) -> Result {
    let layers = Vec::from_iter(layers.filter(|layer| has_notes(layer)));
    if layers.is_empty() {
        return Ok(());
    }
    let mut stream = Input(input.blob()?);
    let all_pins = cells::decode(&mut stream, &vec![(NotesDelta::SHAPE, false); layers.len()], budget)?;
    stream.finish()?;
    for (layer, cells::Decoded { cells: pins, .. }) in layers.into_iter().zip(all_pins) {
        let are_flags = |changed: &crate::grid::SquareDelta| match changed.tiles.only_tile() {
            Some(tile) => tile <= 1,
            None => changed.mask.iter().all(|cell| changed.tiles[cell] <= 1),
        };
        ensure!(pins.0.iter().all(are_flags), Damaged, "a pin is neither 0 nor 1");
        let squares = NotesDelta::squares(&layer.cells, &pins);
        budget.spend(squares.len() as u64, NOTE_BYTES)?;
        let grounds = squares.into_iter().map(|square| Ok((square, u16::from_le_bytes(input.array()?))));
        layer.notes = Some(Box::new(NotesDelta { grounds: grounds.collect::<Result<_>>()?, pins }));
    }
    Ok(())
}
