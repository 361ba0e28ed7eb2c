//! Levels, and the options of saves and loads

use super::prelude::*;
use crate::api::{Details, Level, Limits, LoadOptions, OnUpdate, Rect, SaveKind, SaveOptions};

/// A level changes size and speed, never the result. This one holds every active or changed floor whole and
/// uncompressed, and loads without a baseline too: for debugging and export.
pub const TV_LEVEL_NONE: u32 = 0;
/// The changes, quickly: for autosaves.
pub const TV_LEVEL_LOW: u32 = 1;
/// The changes, in the fewest bytes: for slots, the cloud and packed maps.
pub const TV_LEVEL_HIGH: u32 = 2;

/// The kind of a save: the whole world. Loading it replaces all. The other kinds are parts, and loading one
/// replaces only what it holds.
pub const TV_KIND_WORLD: u32 = 0;
/// The chosen floors, and the entities of the chosen clusters.
pub const TV_KIND_FLOORS: u32 = 1;
/// The entities of the chosen clusters.
pub const TV_KIND_CLUSTERS: u32 = 2;
/// The entities of the chosen chunks.
pub const TV_KIND_CHUNKS: u32 = 3;
/// The chosen entities.
pub const TV_KIND_ENTITIES: u32 = 4;
/// The entities' ids without their components. Loading it leaves them reserved and unloaded.
pub const TV_KIND_IDS: u32 = 5;
/// The unread events.
pub const TV_KIND_EVENTS: u32 = 6;
/// All sections, or one group.
pub const TV_KIND_SECTIONS: u32 = 7;
/// An update record, for tv_update_load.
pub const TV_KIND_UPDATE: u32 = 8;

/// A flag of tv_save_options: leave out the edits to inactive floors, which then load as shipped, and inactive.
/// Entities are saved whatever their floor.
pub const TV_SAVE_ACTIVE_FLOORS_ONLY: u32 = 1;
/// Leave the events out of a whole world. It loads with none.
pub const TV_SAVE_WITHOUT_EVENTS: u32 = 2;
/// Leave the sections out of a whole world. It loads with those of the baseline.
pub const TV_SAVE_WITHOUT_SECTIONS: u32 = 4;
/// Ignore the baseline, so that the save stands alone.
pub const TV_SAVE_STANDALONE: u32 = 8;
/// Once a part is saved, free its entities' components. Their ids stay reserved, and links to them stay good.
pub const TV_SAVE_UNLOAD: u32 = 16;
/// For a slot: keep no backup, and delete the one that it has. For permadeath. Other saves ignore it.
pub const TV_SAVE_WITHOUT_BACKUP: u32 = 32;
/// Lets TV_LEVEL_HIGH take seconds over layers that no baseline has, for fewer bytes. It is for packing maps.
pub const TV_SAVE_SMALLEST: u32 = 64;
/// Only for a patch: make one that a world in any state can apply. See tv_patch_save.
pub const TV_SAVE_CATCH_UP: u32 = 128;

/// A flag of tv_load_options: only fill in the report. Nothing changes, and no callback runs.
pub const TV_LOAD_PREVIEW: u32 = 1;
/// Give a part's entities fresh ids and no keys, and repair the links among them. The report maps the ids.
pub const TV_LOAD_AS_NEW: u32 = 2;
/// Let a part overwrite entities that were spawned and are loaded, which is otherwise TV_ERROR_CONFLICT.
pub const TV_LOAD_REPLACE: u32 = 4;

/// What a load does if the baseline has changed since the save: keep the player's changes, and take the rest.
pub const TV_ON_UPDATE_MERGE: u32 = 0;
/// Like TV_ON_UPDATE_MERGE, but drop the player's edits to each floor that the update changed.
pub const TV_ON_UPDATE_RESET_FLOORS: u32 = 1;
/// Fail with TV_ERROR_BASELINE_CHANGED.
pub const TV_ON_UPDATE_REFUSE: u32 = 2;
/// Like TV_ON_UPDATE_MERGE, but where an update record shows that both changed a cell, take the update's tile.
pub const TV_ON_UPDATE_PREFER_UPDATE: u32 = 3;

/// What a load menu shows. It stands at the start of a save. A NULL string is "".
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_details {
    pub struct_size: usize,
    pub title: *const c_char,
    pub game_version: *const c_char,
    /// The game's own key-values: pair_count keys, and as many values.
    pub keys: *const *const c_char,
    pub values: *const *const c_char,
    pub pair_count: usize,
    /// Any bytes, such as a PNG.
    pub thumbnail: *const c_void,
    pub thumbnail_size: usize,
    /// Seconds since 1970 in UTC. In a slot, and only there, 0 becomes the current time.
    pub time: i64,
    pub play_time_ms: u64,
}

impl Growing for tv_details {
    const FIRST_SIZE: usize = args::size_through!(play_time_ms);
}

/// A rectangle of each layer of a floor, to which a patch is limited.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_area {
    pub struct_size: usize,
    pub floor: *const c_char,
    pub x: i32,
    pub y: i32,
    pub width: u32,
    pub height: u32,
}

impl Growing for tv_area {
    const FIRST_SIZE: usize = args::size_through!(height);
}

/// What to save. All zeros, like a NULL pointer to it, means the whole world.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_save_options {
    pub struct_size: usize,
    /// TV_SAVE_* flags.
    pub flags: u32,
    /// One of TV_KIND_*.
    pub kind: u32,
    pub details: *const tv_details,
    /// For TV_KIND_FLOORS: floor ids.
    pub floors: *const *const c_char,
    pub floor_count: usize,
    /// For TV_KIND_CLUSTERS and TV_KIND_FLOORS. For TV_KIND_IDS and TV_KIND_WORLD it is a filter, if given;
    /// a whole world holds the entities that are filtered out as unloaded.
    pub clusters: *const *const c_char,
    pub cluster_count: usize,
    /// For TV_KIND_CHUNKS: chunk numbers.
    pub chunks: *const u32,
    pub chunk_count: usize,
    /// For TV_KIND_ENTITIES.
    pub entities: *const tv_entity,
    pub entity_count: usize,
    /// For TV_KIND_SECTIONS: one group, or NULL for all sections.
    pub group: *const c_char,
    /// One of TV_OWNER_*: a filter on the entities' chunks, for any kind.
    pub owner: u32,
    /// Must be 0.
    pub reserved: u32,
}

/// The struct as C has it since version 1.1. Set `base.struct_size` to the size of this one, and cast its pointer.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_save_options_v1_1 {
    pub base: tv_save_options,
    /// Only for a patch: at most 256 rectangles. This field and those after it need struct_size to be set.
    pub areas: *const tv_area,
    pub area_count: usize,
    /// Only for a patch: the keys of the types whose components and events it holds. With none it holds all.
    pub types: *const *const c_char,
    pub type_count: usize,
}

impl Growing for tv_save_options_v1_1 {
    const FIRST_SIZE: usize = size_of::<tv_save_options>();
}

/// How to load. All zeros, like a NULL pointer to it, means merge, within the default limits.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tv_load_options {
    pub struct_size: usize,
    /// With TV_LOAD_AS_NEW: the cluster to load into, or NULL for those that the entities were saved from.
    pub cluster: *const c_char,
    /// TV_LOAD_* flags.
    pub flags: u32,
    /// One of TV_ON_UPDATE_*.
    pub on_update: u32,
    /// About how much memory the save may decode to. The default is 4 GiB, or 1 GiB on 32-bit targets.
    /// Lower this and the next three for saves from strangers.
    pub max_decoded_bytes: u64,
    /// The most cells in a dense layer. The default, and the most there can be, is 2^28.
    pub max_layer_cells: u64,
    /// The most floors in the save. The default, and the most there can be, is 2^20.
    pub max_floors: u64,
    /// The most entities in the save. By default only max_decoded_bytes limits them.
    pub max_entities: u64,
}

impl Growing for tv_load_options {
    const FIRST_SIZE: usize = args::size_through!(max_entities);
}

unsafe fn details(given: tv_details) -> Result<Details> {
    Details::check_sizes(given.pair_count, given.thumbnail_size)?;
    let text = |pointer, what| Ok::<_, Error>(args::optional_text(pointer, what)?.unwrap_or("").to_owned());
    let keys = args::slice(given.keys, given.pair_count, "keys")?;
    let values = args::slice(given.values, given.pair_count, "values")?;
    let pairs =
        keys.iter().zip(values).map(|(key, value)| Ok((text(*key, "a key")?, text(*value, "a value")?)));
    Ok(Details {
        title: text(given.title, "title")?,
        time: given.time,
        play_time_ms: given.play_time_ms,
        game_version: text(given.game_version, "game_version")?,
        pairs: pairs.collect::<Result<_>>()?,
        thumbnail: args::slice(given.thumbnail.cast::<u8>(), given.thumbnail_size, "thumbnail")?.into(),
    })
}

pub(super) unsafe fn save_options(level: u32, options: *const tv_save_options) -> Result<SaveOptions> {
    let (options, is_catch_up) = patch_options(level, options)?;
    ensure!(
        !is_catch_up,
        InvalidArgument,
        "the flag TV_SAVE_CATCH_UP ({TV_SAVE_CATCH_UP:#x}) goes only with a patch"
    );
    Ok(options)
}

/// Also gives whether they ask for a catch-up patch.
pub(super) unsafe fn patch_options(
    level: u32,
    options: *const tv_save_options,
) -> Result<(SaveOptions, bool)> {
    let level = args::known(Level::from_number(level), level, "TV_LEVEL_*")?;
    let Some(grown) = args::optional_struct(options.cast::<tv_save_options_v1_1>(), "options")? else {
        return Ok((level.into(), false));
    };
    let given = grown.base;
    args::check_reserved(given.reserved, "the options'")?;
    let flags = [
        TV_SAVE_ACTIVE_FLOORS_ONLY,
        TV_SAVE_WITHOUT_EVENTS,
        TV_SAVE_WITHOUT_SECTIONS,
        TV_SAVE_STANDALONE,
        TV_SAVE_UNLOAD,
        TV_SAVE_WITHOUT_BACKUP,
        TV_SAVE_SMALLEST,
        TV_SAVE_CATCH_UP,
    ];
    let has = args::flags(given.flags, &flags, "TV_SAVE_*")?;
    let options = SaveOptions {
        kind: args::known(SaveKind::from_number(given.kind), given.kind, "TV_KIND_*")?,
        active_floors_only: has(TV_SAVE_ACTIVE_FLOORS_ONLY),
        without_events: has(TV_SAVE_WITHOUT_EVENTS),
        without_sections: has(TV_SAVE_WITHOUT_SECTIONS),
        standalone: has(TV_SAVE_STANDALONE),
        smallest: has(TV_SAVE_SMALLEST),
        unload: has(TV_SAVE_UNLOAD),
        without_backup: has(TV_SAVE_WITHOUT_BACKUP),
        foreign: args::choice(given.owner, &[None, Some(false), Some(true)], "TV_OWNER_*")?,
        group: args::optional_text(given.group, "group")?.map(Into::into),
        details: args::optional_struct(given.details, "details")?.map(|given| details(given)).transpose()?,
        ..SaveOptions::new(level)
    };
    let mut options = options
        .floors(args::texts(given.floors, given.floor_count, "floors")?)
        .clusters(args::texts(given.clusters, given.cluster_count, "clusters")?)
        .chunks(args::slice(given.chunks, given.chunk_count, "chunks")?)
        .entities(args::entities(given.entities, given.entity_count)?)
        .types(args::texts(grown.types, grown.type_count, "types")?);
    for area in args::structs(grown.areas, grown.area_count, "areas")? {
        let rect = Rect::new(area.x, area.y, area.width, area.height);
        options = options.area(args::text(area.floor, "an area's floor")?, rect);
    }
    Ok((options, has(TV_SAVE_CATCH_UP)))
}

pub(super) unsafe fn load_options(options: *const tv_load_options) -> Result<LoadOptions> {
    let Some(given) = args::optional_struct(options, "options")? else { return Ok(LoadOptions::new()) };
    let has = args::flags(given.flags, &[TV_LOAD_PREVIEW, TV_LOAD_AS_NEW, TV_LOAD_REPLACE], "TV_LOAD_*")?;
    let ways = [OnUpdate::Merge, OnUpdate::ResetFloors, OnUpdate::Refuse, OnUpdate::PreferUpdate];
    let usual = Limits::default();
    let unless_zero = |given: u64, usual: u64| if given == 0 { usual } else { given };
    Ok(LoadOptions {
        on_change: args::choice(given.on_update, &ways, "TV_ON_UPDATE_*")?,
        limits: Limits {
            decoded_bytes: unless_zero(given.max_decoded_bytes, usual.decoded_bytes),
            layer_cells: unless_zero(given.max_layer_cells, usual.layer_cells),
            floors: unless_zero(given.max_floors, usual.floors),
            entities: unless_zero(given.max_entities, usual.entities),
        },
        preview: has(TV_LOAD_PREVIEW),
        as_new: has(TV_LOAD_AS_NEW),
        cluster: args::optional_text(given.cluster, "cluster")?.map(Into::into),
        replace: has(TV_LOAD_REPLACE),
    })
}
