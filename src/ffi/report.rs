use super::args::{Buffer, Growing, c_pointer, c_string};
use super::details::LentDetails;
use super::prelude::*;
use crate::entity::Id;
use crate::update::{Conflict, Report};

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
/// Nobody registered the type name. Its count values stay until tv_type_discard.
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

/// A cell that the player and an update changed to different tiles, in the current release's terms.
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

impl Growing for tv_note {
    const FIRST_SIZE: usize = args::size_through!(reserved);
}

impl Growing for tv_conflict {
    const FIRST_SIZE: usize = args::size_through!(player_tile);
}

/// A report with its texts as C strings.
struct Prepared {
    report: Report,
    details: LentDetails,
    note_texts: Vec<[Option<CString>; 3]>,
    conflict_floors: std::collections::BTreeMap<crate::base::Name, CString>,
}

impl Object for Prepared {
    const KIND: HandleKind = HandleKind::Report;
}

pub(super) fn create(mut report: Report) -> Result<tv_report> {
    let notes =
        report.notes.iter().map(|note| [Some(&*note.message), note.floor.as_deref(), note.name.as_deref()]);
    let note_texts = notes.map(|texts| texts.map(|text| text.map(c_string))).collect();
    let floors = report.conflicts.chunk_by(|a, b| a.floor == b.floor).map(|run| &run[0].floor);
    let conflict_floors = floors.map(|floor| (floor.clone(), c_string(floor))).collect();
    objects::create(Prepared {
        details: LentDetails::new(report.details.take()),
        report,
        note_texts,
        conflict_floors,
    })
}

/// Gives the TV_KIND_* and the TV_LEVEL_* of the save that was loaded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_kind(report: tv_report, kind: *mut u32, level: *mut u32) -> tv_status {
    guard(|| {
        let (kind, level, report) =
            (Out::new(kind, "kind")?, Out::new(level, "level")?, &objects::get::<Prepared>(report)?.report);
        kind.set(report.kind as u32).and(level.set(report.level))
    })
}

/// Gives the loaded save's details, which are empty if it has none. They are valid until the report is destroyed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_details(report: tv_report, out: *mut tv_details) -> tv_status {
    guard(|| args::write_struct(out, objects::get::<Prepared>(report)?.details.view()))
}

/// Gives the number of notes. A load with nothing to tell has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_count(report: tv_report, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Prepared>(report)?.report.notes.len()))
}

/// Gives one note.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get(report: tv_report, index: usize, out: *mut tv_note) -> tv_status {
    guard(|| {
        let prepared = objects::get::<Prepared>(report)?;
        let note = args::item(&prepared.report.notes, index)?;
        let [message, floor, name] = prepared.note_texts[index].each_ref().map(c_pointer);
        let (count, code, z, has_z) =
            (note.count, note.code as u32, note.z.unwrap_or(0), note.z.is_some().into());
        args::write_struct(
            out,
            tv_note { struct_size: 0, message, floor, name, count, code, z, has_z, reserved: 0 },
        )
    })
}

/// Gives the number of conflicting cells. Only an update record that holds the old release can find any.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_count_conflicts(report: tv_report, out: *mut usize) -> tv_status {
    guard(|| Out::new(out, "out")?.set(objects::get::<Prepared>(report)?.report.conflicts.len()))
}

/// Gives one conflicting cell. To pick winners cell by cell, set the cell afterwards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_report_get_conflict(
    report: tv_report,
    index: usize,
    out: *mut tv_conflict,
) -> tv_status {
    guard(|| {
        let prepared = objects::get::<Prepared>(report)?;
        let Conflict { ref floor, z, x, y, old, update, player } =
            *args::item(&prepared.report.conflicts, index)?;
        let floor = prepared.conflict_floors[floor].as_ptr();
        args::write_struct(
            out,
            tv_conflict {
                struct_size: 0,
                floor,
                z,
                x,
                y,
                old_tile: old,
                update_tile: update,
                player_tile: player,
            },
        )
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
        super::entity::give(
            Buffer::counted(saved, capacity, count)?,
            objects::get::<Prepared>(report)?.report.ids.keys().copied(),
        )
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
            .set(objects::get::<Prepared>(report)?.report.ids.get(&Id(saved)).map_or(saved, |id| id.0))
    })
}

/// Frees the report and its strings.
#[unsafe(no_mangle)]
pub extern "C" fn tv_report_destroy(report: tv_report) -> tv_status {
    guard(|| objects::destroy::<Prepared>(report))
}
