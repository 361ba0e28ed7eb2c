//! The codecs for the changed cells of a list of layers. `docs/format-cells.md` specifies them.

mod coder;
mod guesses;
mod layer;
mod model;
mod near;
mod packed;
mod palette;
mod positions;
mod quick;
#[cfg(test)]
mod tests;

pub use layer::{Decoded, LayerCells};

use super::Level;
use super::bytes::{Input, Put};
use crate::base::error::{Result, error};
use crate::base::limits::Budget;
use crate::grid::Shape;
use crate::state::LayerDelta;

const QUICK: u8 = 0;
const MODEL: u8 = 1;
const PACKED: u8 = 2;

/// `is_smallest` lets HIGH take seconds over whole layers.
pub fn encode(out: &mut Vec<u8>, layers: &[LayerCells], level: Level, is_smallest: bool) -> Result {
    if level != Level::High {
        out.put_u8(QUICK);
        return quick::encode(out, layers);
    }
    if !is_worth_packing(layers) {
        out.put_u8(MODEL);
        return model::encode(out, layers);
    }
    let (new, edited): (Vec<_>, Vec<_>) = layers.iter().partition(|layer| layer.is_new);
    out.put_u8(PACKED);
    packed::encode(out, &new, is_smallest)?;
    model::encode(out, &edited)
}

/// Packing is many times as fast as the model, but on a few cells it takes more bytes.
fn is_worth_packing(layers: &[LayerCells]) -> bool {
    let new = || layers.iter().filter(|layer| layer.is_new);
    let enough = if new().count() == layers.len() { 1 << 12 } else { 1 << 16 };
    new().map(|layer| layer.cells.count()).sum::<u64>() >= enough && new().all(packed::can_hold)
}

/// Checks the cells of these layers and leaves them encoded, if their codec allows that. Otherwise it reads nothing,
/// and gives false.
pub fn check<'a>(
    input: &mut Input,
    layers: impl Iterator<Item = &'a mut LayerDelta>,
    budget: &mut Budget,
) -> Result<bool> {
    let Some(rest) = input.0.strip_prefix(&[QUICK]) else { return Ok(false) };
    *input = Input(rest);
    quick::check(input, layers, budget).map(|()| true)
}

/// Gives one entry for each `(shape, is_new)`. Squares are in row order, not empty, and inside their layer.
pub fn decode(input: &mut Input, layers: &[(Shape, bool)], budget: &mut Budget) -> Result<Vec<Decoded>> {
    match input.u8()? {
        QUICK => quick::decode(input, layers, budget),
        MODEL => model::decode(input, layers, budget),
        PACKED => {
            let (new, edited): (Vec<_>, Vec<_>) = layers.iter().partition(|(_, is_new)| *is_new);
            let mut new = packed::decode(input, &new, budget)?.into_iter();
            let mut edited = model::decode(input, &edited, budget)?.into_iter();
            Ok(layers
                .iter()
                .filter_map(|(_, is_new)| if *is_new { new.next() } else { edited.next() })
                .collect())
        }
        codec => Err(error!(Damaged, "the cells have the unknown codec {codec}")),
    }
}
