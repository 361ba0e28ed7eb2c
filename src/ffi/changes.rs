use super::args::Growing;
use super::prelude::*;
use crate::delta::{Redraw, redraws};
use crate::state::{Floors, Snapshot};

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
/// Cells differ inside the rectangle, which is tight around them. No two of a layer overlap.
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

struct Changes(Vec<(std::sync::Arc<CString>, Redraw)>);

impl Object for Changes {
    const KIND: HandleKind = HandleKind::Changes;
}

fn create(from: tv_snapshot, to: &Floors) -> Result<tv_changes> {
    let mut list: Vec<(std::sync::Arc<CString>, Redraw)> = Vec::new();
    for redraw in redraws(&objects::get::<Snapshot>(from)?.state.floors, to) {
        let shared = list.last().filter(|(_, last)| last.floor == redraw.floor).map(|(id, _)| id.clone());
        list.push((shared.unwrap_or_else(|| args::c_string(&redraw.floor).into()), redraw));
    }
    objects::create(Changes(list))
}

/// Lists what differs from one snapshot to another, floor by floor. It takes time for what they do not share.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_create(
    from: tv_snapshot,
    to: tv_snapshot,
    out: *mut tv_changes,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(create(from, &objects::get::<Snapshot>(to)?.state.floors)?))
}

/// Lists what differs from a snapshot to the live world: after edits, a load or an undo. It runs no callback.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_create_since(
    from: tv_snapshot,
    world: tv_world,
    out: *mut tv_changes,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?
            .set(create(from, &WorldHandle(world).with(|vault| Ok(vault.live.state.floors.clone()))?)?)
    })
}

/// Gives the number of entries.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_count(changes: tv_changes, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Changes>(changes)?.0.len()))
}

/// Gives one entry.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_changes_get(changes: tv_changes, index: usize, out: *mut tv_change) -> tv_status {
    guard(|| {
        let changes = objects::get::<Changes>(changes)?;
        let (floor, Redraw { kind, z, rect, .. }) = args::item(&changes.0, index)?;
        let (x, y, width, height) =
            (rect.left as i32, rect.top as i32, rect.width() as u32, rect.height() as u32);
        args::write_struct(
            out,
            tv_change {
                struct_size: 0,
                floor: floor.as_ptr(),
                kind: *kind as u32,
                z: *z,
                x,
                y,
                width,
                height,
            },
        )
    })
}

/// Frees the list and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_changes_destroy(changes: tv_changes) -> tv_status {
    guard(|| objects::destroy::<Changes>(changes))
}
