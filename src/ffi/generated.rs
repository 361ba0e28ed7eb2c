//! Generated worlds

use super::entity::cluster_name;
use super::prelude::*;
use crate::api::{Entity, Floor, Keep, Layer, Rect, Shape, Type};

/// What a save holds of a generated layer: only the cells that differ from the supplied tiles.
pub const TV_KEEP_EDITS: u32 = 0;
/// Each square of 16x16 cells with an edit is kept whole, as far as it is supplied then. No generator changes it again.
pub const TV_KEEP_SQUARES: u32 = 1;

/// The one value that a tile of a generated layer cannot have. Supplying or writing it is TV_ERROR_INVALID_ARGUMENT.
pub const TV_RESERVED_TILE: u32 = 0xf71e_7a17;
const _: () = assert!(TV_RESERVED_TILE == crate::api::RESERVED_TILE);

/// Adds a layer over all int32_t coordinates, whose terrain the game supplies as the player explores. keep is a
/// TV_KEEP_* value. Reading or writing a cell that is neither supplied nor kept whole is TV_ERROR_UNLOADED.
///
/// Supplying and evicting are no edits: they change no hash, save or undo step. An undo or a restore leaves what is
/// supplied alone. Loading a whole world or a reset drops all of it, since the next game may have another seed.
///
/// The layer counts as sparse, and its filled cells are those that are edited or kept whole. So tv_layer_count and a
/// cursor give what a save holds, and tv_layer_remove, tv_layer_clear and tv_layer_revert bring the terrain back.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_create_generated(
    floor: tv_floor,
    z: i32,
    keep: u32,
    out: *mut tv_layer,
) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        let keep = Keep::from_number(keep)
            .ok_or_else(|| error!(InvalidArgument, "keep is {keep}, which is no TV_KEEP_* value"))?;
        out.set(Floor::open(floor)?.create_generated_layer(z, keep)?.handle())
    })
}

/// Gives a generated layer's TV_KEEP_* value. For any other layer, this and the calls below are TV_ERROR_WRONG_TYPE.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_get_keep(layer: tv_layer, out: *mut u32) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        match Layer::open(layer)?.shape()? {
            Shape::Generated { keep } => out.set(keep as u32),
            _ => Err(error!(WrongType, "the layer is not a generated one")),
        }
    })
}

/// Hands over the generator's tiles for any rectangle, row by row. stride counts tiles, and 0 means width. The
/// player's edits lie on top.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_supply(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    tiles: *const u32,
    stride: usize,
) -> tv_status {
    guard(|| {
        let rect = Rect::new(x, y, width, height);
        let tiles = args::slice(tiles, rect.rows(stride)?.span, "tiles")?;
        Layer::open(layer)?.supply_strided(rect, tiles, stride)
    })
}

/// Frees a rectangle's supplied tiles, and loses no edit. The rectangle may be of any size. Once a store has
/// the edits, they leave memory too, in regions of 64x64 cells, and come back when they are supplied or asked for.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_evict(layer: tv_layer, x: i32, y: i32, width: u32, height: u32) -> tv_status {
    guard(|| Layer::open(layer)?.evict(Rect::new(x, y, width, height)))
}

/// Whether a rectangle has a cell that is neither supplied nor kept whole.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_needs_supply(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    out: *mut bool,
) -> tv_status {
    guard(|| Out::new(out, "out")?.set(Layer::open(layer)?.needs_supply(Rect::new(x, y, width, height))?))
}

/// Keeps a supplied rectangle whole from now on, such as a base, so that no generator changes it. That is an edit.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_pin(layer: tv_layer, x: i32, y: i32, width: u32, height: u32) -> tv_status {
    guard(|| Layer::open(layer)?.pin(Rect::new(x, y, width, height)))
}

/// Starts a walk over the edits in a rectangle that lie on other terrain than they were made on. With TV_KEEP_EDITS,
/// call it after supplying. The edits of a square of 16x16 cells are judged together, once all of them are supplied.
/// A change goes unnoticed in one square of 65,535, and where an update's rules have moved or renumbered the edits.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_layer_check_terrain(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
    out: *mut tv_cursor,
) -> tv_status {
    guard(|| {
        let out = Out::new(out, "out")?;
        out.set(Layer::open(layer)?.check_terrain(Rect::new(x, y, width, height))?.into_handle()?)
    })
}

/// Lets the edits in a rectangle, and the others of their squares, count as made on the terrain that is supplied now.
#[unsafe(no_mangle)]
pub extern "C" fn tv_layer_accept_terrain(
    layer: tv_layer,
    x: i32,
    y: i32,
    width: u32,
    height: u32,
) -> tv_status {
    guard(|| Layer::open(layer)?.accept_terrain(Rect::new(x, y, width, height)))
}

/// Hands over an entity that the generator makes in a cluster, under a key that it gives that entity each time. Keys
/// belong to the whole world, so put the region in them: supplying one in a second cluster is TV_ERROR_DUPLICATE.
/// Like supplied terrain, the entity costs a save nothing, and the player's edits lie on top. If it was destroyed, its
/// id is stale. If it has moved to another cluster, it stays there. The generator need not care about either.
/// Supplying it again changes nothing. A NULL cluster is "default".
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_entity_supply(
    world: tv_world,
    cluster: *const c_char,
    key: *const c_char,
    out: *mut tv_entity,
) -> tv_status {
    guard(|| {
        let (out, cluster, key) = (Out::new(out, "out")?, cluster_name(cluster)?, args::text(key, "key")?);
        out.set(handles::world(world)?.supply_entity(cluster, key)?.to_bits())
    })
}

/// Like tv_component_set, for the generator's value on an entity that tv_entity_supply gave. That is no edit. A
/// component that the player has set or removed stays as the player left it. It replaces an earlier supplied value.
/// It takes any id that tv_entity_supply gave since the cluster was last evicted. If that entity is destroyed or has moved,
/// the game sees no change.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_component_supply(
    of_type: tv_type,
    entity: tv_entity,
    value: *const c_void,
    size: usize,
) -> tv_status {
    guard(|| {
        Type::open(of_type)?
            .supply_bytes(Entity::from_bits(entity), args::slice(value.cast(), size, "value")?)
    })
}

/// Frees the entities that were supplied in a cluster, and loses no edit. Until they are supplied again, an edited one
/// is unloaded and an untouched one is stale. Entities that were spawned there, or have moved, stay.
///
/// Once a store has the cluster, those and the edits leave memory too, until a call names the cluster or one of its
/// entities. Meanwhile the lists of all entities and of all clusters leave them out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tv_cluster_evict(world: tv_world, cluster: *const c_char) -> tv_status {
    guard(|| handles::world(world)?.evict_cluster(cluster_name(cluster)?))
}
