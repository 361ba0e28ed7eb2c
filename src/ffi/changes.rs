//! Changes to redraw

use super::prelude::*;
use super::texts::Texts;
use crate::api::{Change, Rect};

/// What differs between the floors of two states: what a renderer has to redraw. It covers neither variables
/// nor entities; for those see tv_tracking_list.
pub type tv_changes = u64;

/// The kind of a tv_change: a floor came. Its layers and their cells follow.
pub const TV_CHANGE_FLOOR_ADDED: u32 = 1;
/// A floor went, with its layers.
pub const TV_CHANGE_FLOOR_REMOVED: u32 = 2;
/// A floor's background differs.
pub const TV_CHANGE_BACKGROUND: u32 = 3;
/// A floor's active flag differs.
pub const TV_CHANGE_ACTIVE: u32 = 4;
/// A floor's tileset table differs.
pub const TV_CHANGE_TILESETS: u32 = 5;
/// A layer came. The rectangle is its size, and its filled cells follow.
pub const TV_CHANGE_LAYER_ADDED: u32 = 6;
/// A layer went. The rectangle is the size that it had.
pub const TV_CHANGE_LAYER_REMOVED: u32 = 7;
/// A layer's size differs. The rectangle is the new size.
pub const TV_CHANGE_LAYER_RESIZED: u32 = 8;
/// A layer's name differs.
pub const TV_CHANGE_LAYER_RENAMED: u32 = 9;
/// Cells differ inside the rectangle, which is tight around them. No two of a layer overlap. A region that has left
/// memory for a store is not read: it is listed whole if it may differ, and not at all in a layer that is new.
pub const TV_CHANGE_CELLS: u32 = 10;

/// One entry of a change list. Fields that its kind has no use for are 0.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_change {
    pub struct_size: usize,
    /// The floor's id; valid until the list is destroyed.
    pub floor: *const c_char,
    /// One of TV_CHANGE_*.
    pub kind: u32,
    pub z: i32,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Growing for tv_change {
    const FIRST_SIZE: usize = args::size_through!(height);
}

/// Lists what differs from one snapshot to another, floor by floor. It takes time for what they do not share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_create(
    from: tv_snapshot,
    to: tv_snapshot,
    out: *mut tv_changes,
) -> tv_status {
    guard(|| {
        let (from, to) = (snapshot::open(from)?, snapshot::open(to)?);
        Out::new(out, "out")?.set(lend(from.changes_to(&to))?)
    })
}

/// Lists what differs from a snapshot to the live world: after edits, a load or an undo. It runs no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_create_since(
    from: tv_snapshot,
    world: tv_world,
    out: *mut tv_changes,
) -> tv_status {
    guard(|| {
        let from = snapshot::open(from)?;
        Out::new(out, "out")?.set(lend(handles::world(world)?.changes_since(&from)?)?)
    })
}

/// Gives the number of entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_count(changes: tv_changes, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Changes>(changes)?.list.len()))
}

/// Gives one entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_get(changes: tv_changes, index: usize, out: *mut tv_change) -> tv_status {
    guard(|| {
        let changes = objects::get::<Changes>(changes)?;
        let Change { kind, floor, z, rect } = args::item(&changes.list, index)?;
        let Rect { x, y, width, height } = *rect;
        let floor = changes.floors.pointer(floor);
        args::write_struct(
            out,
            tv_change { struct_size: 0, floor, kind: *kind as u32, z: *z, x, y, width, height },
        )
    })
}

/// Frees the list and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_changes_destroy(changes: tv_changes) -> tv_status {
    guard(|| objects::destroy::<Changes>(changes))
}

struct Changes {
    list: Vec<Change>,
    floors: Texts,
}

impl Lent for Changes {
    const KIND: HandleKind = HandleKind::Changes;
}

fn lend(list: Vec<Change>) -> Result<tv_changes> {
    let floors = Texts::of(list.iter().map(|change| &*change.floor));
    objects::create(Changes { list, floors })
}
