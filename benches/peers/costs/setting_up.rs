//! Jobs that register or create many things of one kind.

use super::game::{SIDE, names, set_value};
use crate::api::{World, check, get};
use crate::entities::register;
use crate::measure::time;
use std::ffi::{CString, c_void};
use std::ptr::{null, without_provenance_mut};
use tilevault::*;

extern "C" fn save_section(_: *mut c_void, writer: tv_writer, _: u32) -> tv_status {
    tv_writer_put_u32(writer, 1)
}

extern "C" fn load_section(_: *mut c_void, reader: tv_reader, _: u32) -> tv_status {
    unsafe { tv_reader_get_u32(reader, &mut 0) }
}

extern "C" fn accept(_: *mut c_void, _: *const tv_hook_info) -> tv_status {
    TV_OK
}

fn register_sections(world: &World, ids: &[CString]) {
    for id in ids {
        let info = tv_section_info {
            struct_size: size_of::<tv_section_info>(),
            id: id.as_ptr(),
            save: Some(save_section),
            load: Some(load_section),
            ..unsafe { std::mem::zeroed() }
        };
        check(unsafe { tv_section_register(world.0, &info) });
    }
}

pub fn sections(count: usize) -> f64 {
    let (world, ids) = (World::new(), names("section", count));
    time(|| register_sections(&world, &ids))
}

pub fn sections_with_callbacks(count: usize) -> f64 {
    let world = World::new();
    register_sections(&world, &names("section", count));
    time(|| world.load(&world.save_all()))
}

pub fn types(count: usize) -> f64 {
    let (world, keys) = (World::new(), names("type", count));
    time(|| {
        for key in &keys {
            let entity = get(|out| unsafe { tv_entity_create(world.0, null(), out) });
            set_value(register(&world, key, 8), entity, 1);
        }
    })
}

fn add_hooks(world: &World, moment: u32, count: usize) {
    for user in (0..count).map(without_provenance_mut) {
        check(unsafe { tv_hook_add(world.0, moment, Some(accept), user) });
    }
}

pub fn hooks(count: usize) -> f64 {
    let world = World::new();
    time(|| {
        add_hooks(&world, TV_HOOK_AFTER_LOAD, count);
        for user in (0..count).map(without_provenance_mut) {
            check(unsafe { tv_hook_remove(world.0, Some(accept), user) });
        }
    })
}

pub fn idle_hooks(count: usize) -> f64 {
    let world = World::new();
    add_hooks(&world, TV_HOOK_AFTER_LOAD, count);
    add_hooks(&world, TV_HOOK_ENTITY_SAVE, 1);
    check(unsafe { tv_entity_create_many(world.0, null(), vec![0; count].as_mut_ptr(), count) });
    time(|| world.save_all())
}

pub fn records(count: usize) -> f64 {
    let world = World::new();
    time(|| (1..=count as u64).for_each(|release| world.add_record(release, release + 1, |_| {})))
}

pub fn floors(count: usize) -> f64 {
    let (world, ids) = (World::new(), names("floor", count));
    time(|| {
        let create = |id: &CString| get(|out| unsafe { tv_floor_create(world.0, id.as_ptr(), out) });
        let floors: Vec<tv_floor> = ids.iter().map(create).collect();
        floors.into_iter().for_each(|floor| check(tv_floor_destroy(floor)));
    })
}

pub fn layers(count: usize) -> f64 {
    let world = World::new();
    let floor = get(|out| unsafe { tv_floor_create(world.0, c"floor".as_ptr(), out) });
    time(|| {
        for z in 0..count as i32 {
            check(tv_layer_set(get(|out| unsafe { tv_layer_create(floor, z, SIDE, SIDE, out) }), 0, 0, 1));
        }
        world.load(&world.save_all());
    })
}
