//! Reports

use super::details::LentDetails;
use super::prelude::*;
use super::texts::Texts;
use crate::api::{Entity, Report};

/// What a load has to tell: notes, conflicts and changed ids.
pub type tv_report = u64;

/// The code of a tv_note: the save was made on another baseline.
pub const TV_NOTE_BASELINE_CHANGED: u32 = 1;
/// The update changed this saved floor. count is the player's changed cells on it.
pub const TV_NOTE_FLOOR_CHANGED: u32 = 2;
/// TV_ON_UPDATE_RESET_FLOORS dropped this floor's count changed cells.
pub const TV_NOTE_FLOOR_RESET: u32 = 3;
/// Edits have no place in this baseline: count cells of a floor or layer, or count entities, of which name is
/// the key or the cluster. Later saves carry them, and they return when they fit again.
pub const TV_NOTE_SET_ASIDE: u32 = 4;
/// count edits that were set aside are back.
pub const TV_NOTE_RETURNED: u32 = 5;
/// The rules of count updates were applied.
pub const TV_NOTE_RULES_APPLIED: u32 = 6;
/// The player and the update both changed count cells of this layer; see tv_report_get_conflict.
pub const TV_NOTE_CONFLICT: u32 = 7;
/// A layer that the player added is now at this z, because the update took its own.
pub const TV_NOTE_LAYER_MOVED: u32 = 8;
/// The save lacks the registered section name.
pub const TV_NOTE_SECTION_MISSING: u32 = 9;
/// Nobody registered the section name. Its count bytes stay until tv_section_remove.
pub const TV_NOTE_SECTION_UNKNOWN: u32 = 10;
/// Nobody registered the type name. Its count values stay until tv_type_discard. The count leaves out
/// the clusters that stay in a store.
pub const TV_NOTE_TYPE_UNKNOWN: u32 = 11;
/// count bytes of the save are from a newer tilevault. They stay until tv_world_discard_aside.
pub const TV_NOTE_NEWER_DATA: u32 = 12;
/// The save or the part lacks count entities of the cluster name, which were unloaded.
pub const TV_NOTE_UNLOADED: u32 = 13;
/// count of the part's entities have been destroyed since it was saved, and were not loaded.
pub const TV_NOTE_STALE_ENTITIES: u32 = 14;
/// count spawned entities of the cluster name have new ids, because the update uses their old ones.
pub const TV_NOTE_IDS_CHANGED: u32 = 15;
/// The slot name was damaged or unreadable, and its backup was loaded.
pub const TV_NOTE_BACKUP_USED: u32 = 16;
/// The game uses update records, and none leads from the save's release all the way to the baseline: a record
/// is missing, or the save is from a later release. The player's tiles may be in the wrong numbers or places.
pub const TV_NOTE_NO_RECORD: u32 = 17;
/// The update removed this floor, and the player had left count entities on it. They are still in the world, in
/// the cluster name.
pub const TV_NOTE_FLOOR_GONE: u32 = 18;
/// The part is not the one that count entities of the cluster name were unloaded into. It has been loaded, but is
/// from an earlier or a later moment than the world, as after a crash between the two writes.
pub const TV_NOTE_PART_DIFFERS: u32 = 19;
/// count objects have other keys than in the save, and were found by their likeness. Their edits went along.
pub const TV_NOTE_OBJECTS_FOUND: u32 = 20;
/// The save has edits where an update record is unsure: on this floor, and the layer or key name. Or the save is
/// of version 1.0, and only their keys placed the edits to count objects.
pub const TV_NOTE_UNSURE: u32 = 21;
/// A type no longer has a field, which count values have lost. name is the type's key, a dot and the field's name.
pub const TV_NOTE_FIELD_DROPPED: u32 = 22;
/// A page of a store is damaged, so a region or a cluster cannot be read. The message names it where it can.
pub const TV_NOTE_PAGE_DAMAGED: u32 = 23;

/// One note of a report. Its strings are valid until the report is destroyed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_note {
    pub struct_size: usize,
    /// The note as a sentence, for a log.
    pub message: *const c_char,
    /// The floor that it is about, or NULL.
    pub floor: *const c_char,
    /// The name of the layer, section, type, cluster, key or slot that it is about, or NULL.
    pub name: *const c_char,
    pub count: u64,
    /// One of TV_NOTE_*. Later versions may add more.
    pub code: u32,
    /// The layer that it is about, if has_z is not 0.
    pub z: i32,
    pub has_z: u32,
    pub reserved: u32,
}

impl Growing for tv_note {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

/// A cell that the player and an update changed to different tiles, in the current release's terms.
/// In a generated layer, TV_RESERVED_TILE stands for the terrain.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_conflict {
    pub struct_size: usize,
    /// Valid until the report is destroyed.
    pub floor: *const c_char,
    pub z: i32,
    pub x: i32,
    pub y: i32,
    /// The tile in the release that the save was made on.
    pub old_tile: u32,
    pub update_tile: u32,
    pub player_tile: u32,
}

impl Growing for tv_conflict {
    const FIRST_SIZE: usize = args::size_through!(player_tile);
}

/// Gives the TV_KIND_* and the TV_LEVEL_* of the save that was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_kind(report: tv_report, kind: *mut u32, level: *mut u32) -> tv_status {
    guard(|| {
        let (kind, level) = (Out::new(kind, "kind")?, Out::new(level, "level")?);
        let report = &objects::get::<LentReport>(report)?.report;
        kind.set(report.kind() as u32).and(level.set(report.level() as u32))
    })
}

/// Gives the loaded save's details, which are empty if it has none. They are valid until the report is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_details(report: tv_report, out: *mut tv_details) -> tv_status {
    guard(|| args::write_struct(out, objects::get::<LentReport>(report)?.details.view()))
}

/// Gives the number of notes. A load with nothing to tell has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_count(report: tv_report, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<LentReport>(report)?.report.notes().len()))
}

/// Gives one note.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get(report: tv_report, index: usize, out: *mut tv_note) -> tv_status {
    guard(|| {
        let lent = objects::get::<LentReport>(report)?;
        let note = args::item(lent.report.notes(), index)?;
        let pointer =
            |text: &Option<Arc<str>>| text.as_ref().map_or(std::ptr::null(), |text| lent.texts.pointer(text));
        let given = tv_note {
            struct_size: 0,
            message: lent.texts.pointer(&note.message),
            floor: pointer(&note.floor),
            name: pointer(&note.name),
            count: note.count,
            code: note.code as u32,
            z: note.z.unwrap_or(0),
            has_z: note.z.is_some().into(),
            reserved: 0,
        };
        args::write_struct(out, given)
    })
}

/// Gives the number of conflicting cells. Only an update record that holds the old release can find any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_count_conflicts(report: tv_report, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<LentReport>(report)?.report.conflicts().len()))
}

/// Gives one conflicting cell. To pick winners cell by cell, set the cell afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_conflict(
    report: tv_report,
    index: usize,
    out: *mut tv_conflict,
) -> tv_status {
    guard(|| {
        let lent = objects::get::<LentReport>(report)?;
        let conflict = args::item(lent.report.conflicts(), index)?;
        let given = tv_conflict {
            struct_size: 0,
            floor: lent.texts.pointer(&conflict.floor),
            z: conflict.z,
            x: conflict.x,
            y: conflict.y,
            old_tile: conflict.old,
            update_tile: conflict.update,
            player_tile: conflict.player,
        };
        args::write_struct(out, given)
    })
}

/// Lists the saved ids of the entities that have another id now, in rising order: after TV_LOAD_AS_NEW, all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_list_ids(
    report: tv_report,
    saved: *mut tv_entity,
    capacity: usize,
    count: *mut usize,
) -> tv_status {
    guard(|| {
        Buffer::counted(saved.cast(), capacity, count)?
            .fill_from(objects::get::<LentReport>(report)?.report.changed_ids())
    })
}

/// Gives the id that a saved entity has now, which is the saved one unless the load changed it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_map_id(
    report: tv_report,
    saved: tv_entity,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        Out::new(out, "out")?
            .set(objects::get::<LentReport>(report)?.report.map_id(Entity::from_bits(saved)).to_bits())
    })
}

/// Gives the id that a floor of the save's release has now, for the floors that your own data names. If another
/// floor has taken its id, it is TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_map_floor(
    report: tv_report,
    floor: *const c_char,
    buffer: *mut c_char,
    capacity: usize,
    length: *mut usize,
) -> tv_status {
    guard(|| {
        let id = objects::get::<LentReport>(report)?.report.map_floor(args::text(floor, "floor")?)?;
        Buffer::new(buffer.cast(), capacity, length)?.fill_text(id)
    })
}

/// Gives where a cell of the save's release is now. floor and layer are named as in that release. With a NULL
/// layer, the rules for the whole floor decide. The result may lie outside a map that shrank.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_map_cell(
    report: tv_report,
    floor: *const c_char,
    layer: *const c_char,
    x: i32,
    y: i32,
    new_x: *mut i32,
    new_y: *mut i32,
) -> tv_status {
    guard(|| {
        let (new_x, new_y) = (Out::new(new_x, "new_x")?, Out::new(new_y, "new_y")?);
        let (floor, layer) = (args::text(floor, "floor")?, args::optional_text(layer, "layer")?);
        let (x, y) = objects::get::<LentReport>(report)?.report.map_cell(floor, layer, x, y)?;
        new_x.set(x).and(new_y.set(y))
    })
}

/// Like tv_report_map_cell, for the value of a tile. One that the update removed is TV_ERROR_NOT_FOUND.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_map_tile(
    report: tv_report,
    floor: *const c_char,
    layer: *const c_char,
    tile: u32,
    out: *mut u32,
) -> tv_status {
    guard(|| {
        let (floor, layer) = (args::text(floor, "floor")?, args::optional_text(layer, "layer")?);
        Out::new(out, "out")?.set(objects::get::<LentReport>(report)?.report.map_tile(floor, layer, tile)?)
    })
}

/// Frees the report and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_report_destroy(report: tv_report) -> tv_status {
    guard(|| objects::destroy::<LentReport>(report))
}

/// A report with its texts as C strings.
struct LentReport {
    report: Report,
    details: LentDetails,
    texts: Texts,
}

impl Lent for LentReport {
    const KIND: HandleKind = HandleKind::Report;
}

pub(super) fn lend(report: Report) -> Result<tv_report> {
    let of_notes = report
        .notes()
        .iter()
        .flat_map(|note| [Some(&*note.message), note.floor.as_deref(), note.name.as_deref()]);
    let texts =
        Texts::of(of_notes.flatten().chain(report.conflicts().iter().map(|conflict| &*conflict.floor)));
    objects::create(LentReport { details: LentDetails::new(report.details().cloned()), texts, report })
}
