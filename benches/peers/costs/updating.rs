//! Jobs of one load through many rules or records.

use super::game::{SIDE, names, set_value, tile};
use crate::api::{World, check, get};
use crate::entities::register;
use crate::measure::time;
use std::ffi::CString;
use std::ptr::null;
use tilevault::*;

/// Ships a world, sets the first cell of each layer, and gives the release and the save.
fn played(world: &World, layers: &[tv_layer], tile_for: impl Fn(usize) -> u32) -> (u64, Vec<u8>) {
    let release = world.ship().release();
    layers.iter().enumerate().for_each(|(index, layer)| check(tv_layer_set(*layer, 0, 0, tile_for(index))));
    (release, world.save_all())
}

pub fn floor_renames(count: usize) -> f64 {
    let (old_ids, new_ids) = (names("old", count), names("new", count));
    let ((old, old_layers), (new, layers)) = (World::with_floors(&old_ids), World::with_floors(&new_ids));
    let (release, save) = played(&old, &old_layers, |_| 7);
    new.add_record(release, new.ship().release(), |record| {
        for (old, new) in old_ids.iter().zip(&new_ids) {
            check(unsafe { tv_update_rename_floor(record, old.as_ptr(), new.as_ptr()) });
        }
    });
    let seconds = time(|| new.load(&save));
    assert_eq!(tile(layers[count - 1], 0, 0), 7);
    seconds
}

/// Times a load in which each of the tiles from 1 to `count` has a rule of its own, which doubles it.
fn load_renumbered(new: &World, release: u64, save: &[u8], count: usize) -> f64 {
    new.add_record(release, new.ship().release(), |record| {
        for tile in 1..=count as u32 {
            check(unsafe { tv_update_renumber(record, null(), null(), tile, 1, 2 * tile) });
        }
    });
    time(|| new.load(save))
}

pub fn renumberings_of_cells(count: usize) -> f64 {
    let [(old, old_layers), (new, layers)] = [1, 2].map(|floors| World::with_floors(&names("floor", floors)));
    let place = |cell: usize| ((cell % 100) as i32, (cell / 100) as i32);
    [old_layers[0], layers[0]].into_iter().for_each(|layer| check(tv_layer_resize(layer, 100, 100)));
    let release = old.ship().release();
    for cell in 0..count {
        check(tv_layer_set(old_layers[0], place(cell).0, place(cell).1, cell as u32 + 1));
    }
    let seconds = load_renumbered(&new, release, &old.save_all(), count);
    assert_eq!(tile(layers[0], place(count - 1).0, place(count - 1).1), 2 * count as u32);
    seconds
}

pub fn renumberings_of_floors(count: usize) -> f64 {
    let [(old, old_layers), (new, layers)] =
        [count, count + 1].map(|floors| World::with_floors(&names("floor", floors)));
    let (release, save) = played(&old, &old_layers, |index| index as u32 + 1);
    let seconds = load_renumbered(&new, release, &save, count);
    assert_eq!(tile(layers[count - 1], 0, 0), 2 * count as u32);
    seconds
}

pub fn key_renames(count: usize) -> f64 {
    let [(old, _), (new, _)] = [1, 2].map(|floors| World::with_floors(&names("floor", floors)));
    let (old_keys, new_keys) = (names("old", count), names("new", count));
    let create = |world: &World, keys: &[CString]| -> Vec<tv_entity> {
        keys.iter().map(|key| world.keyed(c"chests", key)).collect()
    };
    let (old_chests, chests) = (create(&old, &old_keys), create(&new, &new_keys));
    let [old_gold, gold] = [&old, &new].map(|world| register(world, c"gold", 8));
    let release = old.ship().release();
    old_chests.into_iter().for_each(|chest| set_value(old_gold, chest, 1));
    new.add_record(release, new.ship().release(), |record| {
        for (old, new) in old_keys.iter().zip(&new_keys) {
            check(unsafe { tv_update_rename_key(record, old.as_ptr(), new.as_ptr()) });
        }
    });
    let save = old.save_all();
    let seconds = time(|| new.load(&save));
    assert!(get(|out| unsafe { tv_component_exists(gold, chests[count - 1], out) }));
    seconds
}

/// The tile that the player sets, which no release has and no rule changes.
const PLAYERS_TILE: u32 = 1 << 20;

/// Times a load through `count` records. `edit` changes the maps for the release of a number, and `describe` writes
/// the rules that lead to it.
fn load_through_releases(
    count: usize,
    floors: usize,
    edit: impl Fn(&[tv_layer], usize),
    describe: impl Fn(tv_update),
) -> f64 {
    let ids = names("floor", floors);
    let ((old, old_layers), (new, layers)) = (World::with_floors(&ids), World::with_floors(&ids));
    let (_, save) = played(&old, &old_layers, |_| PLAYERS_TILE);
    let mut before = new.snapshot();
    for number in 1..=count {
        edit(&layers, number);
        let after = new.snapshot();
        new.add_record(before.release(), after.release(), |record| {
            describe(record);
            check(tv_update_record_releases(record, before.0, after.0));
        });
        before = after;
    }
    new.ship();
    let mut report = 0;
    let seconds =
        time(|| check(unsafe { tv_world_load(new.0, save.as_ptr(), save.len(), null(), &mut report) }));
    assert!(get(|out| unsafe { tv_report_count_conflicts(report, out) }) > 0);
    check(tv_report_destroy(report));
    seconds
}

fn change_all(layers: &[tv_layer], number: usize) {
    layers.iter().for_each(|layer| check(tv_layer_fill(*layer, 0, 0, SIDE, 1, number as u32)));
}

pub fn old_releases(count: usize) -> f64 {
    load_through_releases(count, 10, change_all, |_| {})
}

pub fn old_releases_with_rules(count: usize) -> f64 {
    load_through_releases(count, 10, change_all, |record| {
        check(unsafe { tv_update_shift(record, null(), null(), 0, 0) });
        check(unsafe { tv_update_renumber(record, null(), null(), PLAYERS_TILE + 1, 1, PLAYERS_TILE + 2) });
    })
}

pub fn old_releases_of_other_floors(count: usize) -> f64 {
    load_through_releases(count, count, |layers, number| change_all(&layers[number - 1..number], 1), |_| {})
}
