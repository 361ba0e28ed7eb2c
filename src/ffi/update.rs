//! Updates, and what they set aside

use super::prelude::*;
use crate::api::{Action, Rule, Update};

/// The rules that lead from one release of the maps to the next. They name floors and layers as the old
/// release does. A NULL floor or layer means all, and the most particular rule holds.
pub type tv_update = u64;

/// Creates an update with no rules, for saves from one release; see tv_world_get_release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_create(
    from_release: u64,
    to_release: u64,
    out: *mut tv_update,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::create(Mutex::new(Update::new(from_release, to_release)))?))
}

/// Creates an update from a record that `tilevault update` or tv_update_save wrote.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_load(bytes: *const u8, length: usize, out: *mut tv_update) -> tv_status {
    guard(|| {
        Out::new(out, "out")?
            .set(objects::create(Mutex::new(Update::load(args::slice(bytes, length, "bytes")?)?))?)
    })
}

/// Like tv_update_load, from a file.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_load_file(path: *const c_char, out: *mut tv_update) -> tv_status {
    guard(|| {
        Out::new(out, "out")?.set(objects::create(Mutex::new(Update::load_file(args::text(path, "path")?)?))?)
    })
}

/// Writes an update as a record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_save(
    update: tv_update,
    buffer: *mut u8,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| Buffer::counted(buffer, capacity, length)?.fill(&with(update, |update| update.save())?))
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
    guard(|| add(update, floor, std::ptr::null(), Action::RenameFloor(args::text(new_id, "new_id")?.into())))
}

/// A layer has a new name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_rename_layer(
    update: tv_update,
    floor: *const c_char,
    layer: *const c_char,
    new_name: *const c_char,
) -> tv_status {
    guard(|| add(update, floor, layer, Action::RenameLayer(args::text(new_name, "new_name")?.into())))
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

/// An entity has a new key. Both are whole keys, whatever became of the floor. Its edits and the links to it go
/// along. With a NULL new_key it is gone, and its edits are set aside even if another entity has its key now.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_update_rename_key(
    update: tv_update,
    key: *const c_char,
    new_key: *const c_char,
) -> tv_status {
    guard(|| {
        let (key, new_key) = (args::text(key, "key")?, args::optional_text(new_key, "new_key")?);
        with(update, |update| update.rename_key(key, new_key))
    })
}

/// Ties the update to the objects of its two releases, and declares that each object without a rule keeps its key.
/// With that, an update can lead between two releases that have the same number.
#[unsafe(no_mangle)]
pub extern "C" fn tv_update_record_objects(
    update: tv_update,
    old_release: tv_snapshot,
    new_release: tv_snapshot,
) -> tv_status {
    guard(|| {
        let (old, new) = (snapshot::open(old_release)?, snapshot::open(new_release)?);
        with(update, |update| update.record_objects(&old, &new))
    })
}

/// Sets the bits that renumbering leaves alone. The default is Tiled's, 0xF0000000.
#[unsafe(no_mangle)]
pub extern "C" fn tv_update_set_flip_mask(update: tv_update, mask: u32) -> tv_status {
    guard(|| {
        objects::get::<Mutex<Update>>(update)?.lock().set_flip_mask(mask);
        Ok(())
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
        let (old, new) = (snapshot::open(old_release)?, snapshot::open(new_release)?);
        with(update, |update| update.record_releases(&old, &new))
    })
}

/// Gives a world a copy of an update. A load follows the updates from the save's release to the baseline's.
/// At most one may lead from each release, as told by its number and any recorded objects.
/// Add them all before the first load.
#[unsafe(no_mangle)]
pub extern "C" fn tv_world_add_update(world: tv_world, update: tv_update) -> tv_status {
    guard(|| with(update, |update| handles::world(world)?.add_update(update)))
}

/// Reports the edits that loads have set aside, and the chunks of newer versions, which saves carry along.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_list_aside(world: tv_world, out: *mut tv_report) -> tv_status {
    guard(|| Out::new(out, "out")?.set(super::report::lend(handles::world(world)?.list_aside()?)?))
}

/// Discards for good what is set aside: all of it if floor is NULL, or else the edits to that floor, by its
/// saved id, and to the entities of the cluster of that name. Edits that are in place stay as they are.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_world_discard_aside(world: tv_world, floor: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.discard_aside(args::optional_text(floor, "floor")?))
}

impl Lent for Mutex<Update> {
    const KIND: HandleKind = HandleKind::Update;
}

fn with<R>(update: tv_update, work: impl FnOnce(&mut Update) -> Result<R>) -> Result<R> {
    work(&mut objects::get::<Mutex<Update>>(update)?.lock())
}

unsafe fn add(update: tv_update, floor: *const c_char, layer: *const c_char, action: Action) -> Result {
    let floor = args::optional_text(floor, "floor")?.map(Into::into);
    let layer = args::optional_text(layer, "layer")?.map(Into::into);
    with(update, |update| update.add_rule(Rule { floor, layer, action }))
}
