//! A million entities, beside a memcpy of their components and beside EnTT.

use crate::api::{World, check, get};
use crate::measure::{race, time};
use crate::native;
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration};
use std::ffi::CStr;
use std::ptr::{null, null_mut};
use tilevault::*;

const COUNT: usize = 1_000_000;

/// Each type's key and size, and that every so-manieth entity has it.
const TYPES: [(&CStr, u32, usize); 4] =
    [(c"position", 12, 1), (c"velocity", 12, 2), (c"health", 8, 3), (c"tag", 0, 10)];

fn register(world: &World) -> [tv_type; 4] {
    TYPES.map(|(key, size, _)| {
        let info = tv_type_info {
            struct_size: size_of::<tv_type_info>(),
            key: key.as_ptr(),
            links: null(),
            link_count: 0,
            migrate: None,
            user: null_mut(),
            shape: if size == 0 { TV_SHAPE_TAG } else { TV_SHAPE_FIXED },
            size,
            version: 1,
            reserved: 0,
        };
        get(|out| unsafe { tv_type_register(world.0, &info, out) })
    })
}

fn hash(world: &World) -> u64 {
    get(|out| unsafe { tv_world_get_hash(world.0, out) })
}

pub fn million(report: &mut Report) {
    let (world, mut ids, mut components) = (World::new(), vec![0; COUNT], Vec::new());
    check(unsafe { tv_entity_create_many(world.0, null(), ids.as_mut_ptr(), COUNT) });
    let types = register(&world);
    for (handle, (_, size, every)) in types.into_iter().zip(TYPES) {
        let holders: Vec<_> = ids.iter().copied().step_by(every).collect();
        let values: Vec<f32> = (0..holders.len() * size as usize / 4)
            .map(|at| if at % 3 == 0 { at as f32 } else { 1.0 })
            .collect();
        check(unsafe { tv_column_write(handle, holders.as_ptr(), holders.len(), values.as_ptr().cast(), 0) });
        components.extend(values);
    }
    let (raw, mut copied) = (size_of_val(&*components), components.clone());
    let mut memcpy = || time(|| std::hint::black_box(&mut copied).copy_from_slice(&components));

    let mut table = Table::new("A million entities", "How | Bytes | Save | Load");
    for (name, level) in [("NONE", TV_LEVEL_NONE), ("LOW", TV_LEVEL_LOW), ("HIGH", TV_LEVEL_HIGH)] {
        let mut buffer = vec![0; 2 * raw];
        let (save, other) = (world.save(level, &mut buffer).to_vec(), World::new());
        register(&other);
        other.load(&save);
        assert_eq!(hash(&other), hash(&world));
        let mut edits = 0.0;
        let mut save_after_an_edit = || {
            edits += 1.0;
            check(unsafe { tv_component_set(types[0], ids[0], [edits as f32; 3].as_ptr().cast(), 12) });
            time(|| world.save(level, &mut buffer).len())
        };
        let mut load_afresh = || {
            let world = World::new();
            register(&world);
            time(|| world.load(&save))
        };
        let [copying, saving, loading] = race([&mut memcpy, &mut save_after_an_edit, &mut load_afresh]);
        if level == TV_LEVEL_NONE {
            table.row("memcpy", [bytes(raw), duration(copying), duration(copying)]);
            report.target("Entities' NONE save time to memcpy", AtMost(2.0), saving / copying);
            report.target("Entities' NONE load time to memcpy", AtMost(5.0), loading / copying);
            report.target(
                "Entities' NONE size to their components",
                AtMost(1.1),
                save.len() as f64 / raw as f64,
            );
        }
        table.row(name, [bytes(save.len()), duration(saving), duration(loading)]);
    }
    if let Some([size, saving, loading]) = native::entt() {
        table.row("EnTT, with no checksum", [bytes(size as usize), duration(saving), duration(loading)]);
    }
    report.add(table);
    columns(types[0], &ids, report);
}

/// What a game with its own ECS pays before a save and after a load.
fn columns(position: tv_type, ids: &[tv_entity], report: &mut Report) {
    let (mut read, mut written, mut step) = (vec![0f32; 3 * COUNT], vec![0f32; 3 * COUNT], 0.0);
    let mut reading = || {
        time(|| check(unsafe { tv_column_read(position, ids.as_ptr(), COUNT, read.as_mut_ptr().cast(), 0) }))
    };
    let mut writing = || {
        step += 1.0;
        written.fill(step);
        time(|| check(unsafe { tv_column_write(position, ids.as_ptr(), COUNT, written.as_ptr().cast(), 0) }))
    };
    let mut table = Table::new("A column of a million entities", "Column | Read | Write that changes all");
    table.row("Position", race([&mut reading, &mut writing]).map(duration));
    report.add(table);
}
