//! The floors segment: a directory of what changed, the fingerprints, and the cells.

use super::block::{put_block, take_block};
use super::bytes::{Input, Put, flag};
use super::cells::{self, LayerCells};
use super::container::{Outgoing, SegmentType};
use super::floor_fields::{
    FLOOR_BYTES, ShapeKind, WITH_GENERATED, check_floor_count, put_shape, put_tilesets, take_shape,
    take_tilesets, version_for,
};
use super::notes::{put_notes, take_notes};
use super::{Level, whole};
use crate::base::error::{Result, ensure, error};
use crate::base::limits::{Budget, MAX_LAYERS_PER_FLOOR};
use crate::delta::{Fate, FloorDelta, LayerDelta};
use crate::grid::Shape;
use crate::state::Floors;

/// The flags of a floor, a layer or an entity chunk hold its fate in these bits.
pub const FATE: u8 = 0b11;

const MOVED: u8 = 4;
const BACKGROUND: u8 = 8;
const TILESETS: u8 = 16;
const SETS_ACTIVE: u8 = 32;
const ACTIVE: u8 = 64;
const FLOOR_FLAGS: u8 = FATE | MOVED | BACKGROUND | TILESETS | SETS_ACTIVE | ACTIVE;

const SPARSE: u8 = 4;
const NAMED: u8 = 8;
const RENAMED: u8 = 16;
const RESIZED: u8 = 32;
const GENERATED: u8 = 64;
const LAYER_FLAGS: u8 = FATE | SPARSE | NAMED | RENAMED | RESIZED | GENERATED;

/// The format keeps only the low bytes of a fingerprint.
const FINGERPRINT_BYTES: usize = 3;

pub fn fate_of(flags: u8) -> Result<Fate> {
    let fate = [Fate::Changed, Fate::New, Fate::Removed].get(usize::from(flags & FATE)).copied();
    fate.ok_or_else(|| error!(Damaged, "the flags {flags:#x} mean nothing"))
}

/// How a segment stores the tiles of its cells.
#[derive(Clone, Copy, PartialEq)]
pub enum Storing {
    Usual,
    /// For what is made once and shipped, so that time does not matter.
    Smallest,
    /// The tiles are left to the whole floors that stand before this segment.
    MasksOnly,
}

pub fn encode(floors: &[FloorDelta], level: Level, storing: Storing) -> Result<Outgoing<'static>> {
    let mut directory = Vec::with_capacity(floors.len() * 24);
    directory.put_count(floors.len());
    let mut id_before = "";
    for floor in floors {
        directory.put_name_after(std::mem::replace(&mut id_before, &floor.id), &floor.id);
        put_floor(&mut directory, floor);
    }

    let mut out = Vec::with_capacity(directory.len() + floors.len() * 64);
    put_block(&mut out, &directory, level)?;
    for floor in floors.iter().filter(|floor| floor.fate != Fate::New) {
        out.put(&floor.fingerprint.to_le_bytes()[..FINGERPRINT_BYTES]);
    }
    let layers = floors.iter().flat_map(|floor| &floor.layers).filter(|layer| layer.fate != Fate::Removed);
    let version = version_for(floors.iter().flat_map(|floor| &floor.layers).map(|layer| layer.shape));
    if version == WITH_GENERATED {
        // The notes go first, since a cell stream must run to the end of its bytes.
        let mut notes = Vec::new();
        put_notes(&mut notes, layers.clone(), level)?;
        out.put_blob(&notes);
    }
    if storing == Storing::MasksOnly {
        for layer in layers {
            whole::put_masks(&mut out, &layer.cells);
        }
    } else {
        let view = |layer| LayerCells {
            shape: LayerDelta::final_shape(layer),
            is_new: may_be_packed(layer),
            cells: &layer.cells,
        };
        cells::encode(&mut out, &layers.map(view).collect::<Vec<_>>(), level, storing == Storing::Smallest)?;
    }
    Ok(Outgoing::new(SegmentType::Floors, out).in_version(version))
}

/// A generated layer holds edits, even where no baseline has it.
fn may_be_packed(layer: &LayerDelta) -> bool {
    layer.fate == Fate::New && !layer.shape.is_generated()
}

fn put_floor(out: &mut Vec<u8>, floor: &FloorDelta) {
    out.put_u8(
        floor.fate as u8
            | flag(MOVED, floor.moved)
            | flag(BACKGROUND, floor.background.is_some())
            | flag(TILESETS, floor.tilesets.is_some())
            | flag(SETS_ACTIVE, floor.active.is_some())
            | flag(ACTIVE, floor.active == Some(true)),
    );
    if let Some(tile) = floor.background {
        out.put_varint(tile);
    }
    if let Some(tilesets) = &floor.tilesets {
        put_tilesets(out, tilesets);
    }
    out.put_count(floor.layers.len());
    for layer in &floor.layers {
        out.put_u8(
            layer.fate as u8
                | flag(SPARSE, matches!(layer.shape, Shape::Sparse { .. }))
                | flag(GENERATED, layer.shape.is_generated())
                | flag(NAMED, layer.name.is_some())
                | flag(RENAMED, layer.renamed.is_some())
                | flag(RESIZED, layer.resized.is_some()),
        );
        out.put_signed(layer.z);
        put_shape(out, layer.shape);
        if let Some(name) = &layer.name {
            out.put_text(name);
        }
        if let Some(name) = &layer.renamed {
            out.put_optional_name(name);
        }
        if let Some(shape) = layer.resized {
            put_shape(out, shape);
        }
    }
}

/// Where a segment's tiles are, and how far they are decoded.
#[derive(Clone, Copy)]
pub enum Tiles<'a> {
    Decoded,
    /// For a load, which decodes a layer's cells when they are first needed.
    LeftEncoded,
    /// The segment has only masks, and these floors have the tiles.
    InWhole(&'a Floors),
}

/// Also gives about how many bytes each floor's cells took, unless they are left encoded.
pub fn decode(
    input: &mut Input,
    version: u32,
    tiles: Tiles,
    budget: &mut Budget,
) -> Result<(Vec<FloorDelta>, Vec<usize>)> {
    let block = take_block(input, budget)?;
    let mut directory = Input(&block);
    check_floor_count(directory, budget)?;
    let mut id = Vec::new();
    let mut floors = directory.list(budget, |directory, budget| {
        let id = directory.name_after(&mut id, budget)?;
        take_floor(directory, &id, version, budget)
            .map_err(|error| error.within(format_args!("floor {id:?}")))
    })?;
    directory.finish()?;
    for floor in floors.iter_mut().filter(|floor| floor.fate != Fate::New) {
        let mut bytes = [0; size_of::<u32>()];
        bytes[..FINGERPRINT_BYTES].copy_from_slice(&input.array::<FINGERPRINT_BYTES>()?);
        floor.fingerprint = u32::from_le_bytes(bytes);
    }

    let notes = (version == WITH_GENERATED).then(|| input.blob()).transpose()?;
    let sizes = take_cells(input, &mut floors, tiles, budget)?;
    if let Some(mut notes) = notes.map(Input) {
        take_notes(&mut notes, floors.iter_mut().flat_map(|floor| &mut floor.layers), budget)?;
        notes.finish()?;
    }
    Ok((floors, sizes))
}

fn take_cells(
    input: &mut Input,
    floors: &mut [FloorDelta],
    tiles: Tiles,
    budget: &mut Budget,
) -> Result<Vec<usize>> {
    let has_cells = |layer: &LayerDelta| layer.fate != Fate::Removed;
    if let Tiles::LeftEncoded = tiles {
        let layers = floors.iter_mut().flat_map(|floor| &mut floor.layers).filter(|layer| has_cells(layer));
        if cells::check(input, layers, budget)? {
            return Ok(Vec::new());
        }
    }
    let whole = if let Tiles::InWhole(whole) = tiles { Some(whole) } else { None };
    let mut decoded = Vec::new().into_iter();
    if whole.is_none() {
        let layers = floors.iter().flat_map(|floor| &floor.layers).filter(|layer| has_cells(layer));
        let shapes: Vec<_> = layers.map(|layer| (layer.final_shape(), may_be_packed(layer))).collect();
        decoded = cells::decode(input, &shapes, budget)?.into_iter();
    }
    let mut sizes = vec![0; floors.len()];
    for (floor, size) in floors.iter_mut().zip(&mut sizes) {
        for layer in floor.layers.iter_mut().filter(|layer| has_cells(layer)) {
            let decoded = match whole {
                Some(whole) => whole::take_masks(input, whole, &floor.id, layer, budget)?,
                None => decoded.next().expect("the codec gives an entry a layer"),
            };
            layer.cells = decoded.cells;
            *size += decoded.bytes;
        }
    }
    Ok(sizes)
}

fn take_floor(
    input: &mut Input,
    id: &crate::base::Name,
    version: u32,
    budget: &mut Budget,
) -> Result<FloorDelta> {
    let flags = input.flags(FLOOR_FLAGS)?;
    let mut floor = FloorDelta::blank(id, fate_of(flags)?, 0);
    if floor.fate == Fate::New {
        budget.spend_bytes(FLOOR_BYTES)?;
    }
    floor.moved = flags & MOVED != 0;
    floor.active = (flags & SETS_ACTIVE != 0).then_some(flags & ACTIVE != 0);
    floor.background = (flags & BACKGROUND != 0).then(|| input.varint()).transpose()?;
    floor.tilesets = (flags & TILESETS != 0).then(|| take_tilesets(input, budget)).transpose()?;
    let count = Input::count(&mut input.clone())?;
    ensure!(count <= 2 * MAX_LAYERS_PER_FLOOR, TooLarge, "{count} layers are over the limit");
    floor.layers = input.list(budget, |input, budget| take_layer(input, version, budget))?;
    let order = |layer: &LayerDelta| (layer.z, layer.fate == Fate::New);
    ensure!(floor.layers.is_sorted_by(|a, b| order(a) < order(b)), Damaged, "the layers are out of order");
    Ok(floor)
}

fn take_layer(input: &mut Input, version: u32, budget: &mut Budget) -> Result<LayerDelta> {
    let flags = input.flags(LAYER_FLAGS)?;
    let z = input.signed()?;
    let kind = u8::from(flags & SPARSE != 0) + 2 * u8::from(flags & GENERATED != 0);
    let shape = take_shape(input, ShapeKind::from_number(kind, version)?, budget)?;
    let name = (flags & NAMED != 0).then(|| input.name()).transpose()?;
    let mut layer = LayerDelta::blank(z, fate_of(flags)?, name, shape);
    layer.renamed = (flags & RENAMED != 0).then(|| input.optional_name()).transpose()?;
    layer.resized =
        (flags & RESIZED != 0).then(|| take_shape(input, ShapeKind::Dense, budget)).transpose()?;
    let can_change = layer.fate == Fate::Changed || flags & (RENAMED | RESIZED) == 0;
    ensure!(
        can_change && shape.resizes_to(layer.final_shape()),
        Damaged,
        "the flags of z {z} contradict each other"
    );
    Ok(layer)
}
