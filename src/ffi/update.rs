use super::args::Buffer;
use super::prelude::*;
use crate::base::limits::Budget;
use crate::format::{decode_update, encode_update};
use crate::state::Snapshot;
use crate::update::{Action, Rule, Update};
use parking_lot::Mutex;

/// The rules that lead from one release of the maps to the next. They name floors and layers as the old
/// release does. A NULL floor or layer means all, and the most particular rule holds.
pub type tv_update = u64;

impl Object for Mutex<Update> {
    const KIND: HandleKind = HandleKind::Update;
}

fn with<R>(update: tv_update, work: impl FnOnce(&mut Update) -> Result<R>) -> Result<R> {
    work(&mut objects::get::<Mutex<Update>>(update)?.lock())
}

unsafe fn add(update: tv_update, floor: *const c_char, layer: *const c_char, action: Action) -> Result {
    let rule = Rule {
        floor: args::optional_name(floor, "floor")?,
        layer: args::optional_name(layer, "layer")?,
        action,
    };
    with(update, |update| rule.checked().map(|rule| update.rules.push(rule)))
}

unsafe fn give(out: *mut tv_update, make: impl FnOnce() -> Result<Update>) -> Result {
    Out::new(out, "out")?.set(objects::create(Mutex::new(make()?))?)
}

/// Creates an update with no rules, for saves from one release; see tv_world_get_release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_create(
    from_release: u64,
    to_release: u64,
    out: *mut tv_update,
) -> tv_status {
    guard(|| give(out, || Ok(Update::new(from_release, to_release))))
}

/// Creates an update from a record that `tilevault update` or tv_update_save wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_load(bytes: *const u8, length: usize, out: *mut tv_update) -> tv_status {
    guard(|| give(out, || decode_update(args::slice(bytes, length, "bytes")?, &mut Budget::default())))
}

/// Like tv_update_load, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_load_file(path: *const c_char, out: *mut tv_update) -> tv_status {
    guard(|| give(out, || super::save::from_file(path, |bytes| decode_update(bytes, &mut Budget::default()))))
}

/// Writes an update as a record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_save(
    update: tv_update,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::counted(buffer, capacity, length)?.fill(&with(update, |update| encode_update(update))?))
}

/// Frees an update. Worlds keep their copies.
#[unsafe(no_mangle)]
pub extern "C" fn tv_update_destroy(update: tv_update) -> tv_status {
    guard(|| objects::destroy::<Mutex<Update>>(update))
}

/// A floor has a new id. The cluster of that name, and the keys that start with "<id>#", go along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_rename_floor(
    update: tv_update,
    floor: *const c_char,
    new_id: *const c_char,
) -> tv_status {
    guard(|| add(update, floor, std::ptr::null(), Action::RenameFloor(args::name(new_id, "new_id")?)))
}

/// A layer has a new name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_rename_layer(
    update: tv_update,
    floor: *const c_char,
    layer: *const c_char,
    new_name: *const c_char,
) -> tv_status {
    guard(|| add(update, floor, layer, Action::RenameLayer(args::name(new_name, "new_name")?)))
}

/// A layer with no name has a new z. Those with names need no rule.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_move_layer(
    update: tv_update,
    floor: *const c_char,
    z: i32,
    new_z: i32,
) -> tv_status {
    guard(|| add(update, floor, std::ptr::null(), Action::MoveLayer { from: z, to: new_z }))
}

/// A map was resized, and its old cell (0, 0) is now at (x, y). Edits that fall outside it are set aside.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_shift(
    update: tv_update,
    floor: *const c_char,
    layer: *const c_char,
    x: i32,
    y: i32,
) -> tv_status {
    guard(|| add(update, floor, layer, Action::Shift { x, y, size: None }))
}

/// The count tiles from first on are now those from new_first on; flip bits stay. With new_first 0 they are
/// gone, and cells that hold them are set aside. One update renumbers a tile at most once.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_renumber(
    update: tv_update,
    floor: *const c_char,
    layer: *const c_char,
    first: u32,
    count: u32,
    new_first: u32,
) -> tv_status {
    guard(|| add(update, floor, layer, Action::Renumber { first, count, to: new_first }))
}

/// Sets the bits that renumbering leaves alone. The default is Tiled's, 0xF0000000.
#[unsafe(no_mangle)]
pub extern "C" fn tv_update_set_flip_mask(update: tv_update, mask: u32) -> tv_status {
    guard(|| {
        with(update, |update| {
            update.flip_mask = mask;
            Ok(())
        })
    })
}

/// Stores the old release's tiles as a delta from the new one's, so that loads can report conflicts. Call it
/// after the last rule. The snapshots must be of the update's two releases.
#[unsafe(no_mangle)]
pub extern "C" fn tv_update_record_releases(
    update: tv_update,
    old_release: tv_snapshot,
    new_release: tv_snapshot,
) -> tv_status {
    guard(|| {
        let (old, new) = (objects::get::<Snapshot>(old_release)?, objects::get::<Snapshot>(new_release)?);
        with(update, |update| {
            let releases = (old.state.floors.release(), new.state.floors.release());
            ensure!(
                releases == (update.from, update.to),
                InvalidArgument,
                "the snapshots are of the releases {releases:x?}, not the update's"
            );
            update.record_old_release(&old.state.floors, &new.state.floors);
            Ok(())
        })
    })
}

/// Gives a world a copy of an update. A load follows the updates from the save's release to the baseline's.
/// At most one may lead from each release. Add them all before the first load.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_add_update(world: tv_world, update: tv_update) -> tv_status {
    guard(|| {
        let update = with(update, |update| Ok(update.clone()))?;
        WorldHandle(world).with(|vault| vault.setup_mut().add_update(update))
    })
}
