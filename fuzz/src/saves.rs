//! Saves of each kind, slot details and update records. The last byte of an input chooses the circumstances.

use crate::framing::to_save;
use crate::game::{PLAYED, RECORD, World, get, ok, succeeds};
use std::ffi::CStr;
use std::ptr::null;
use std::sync::LazyLock;
use tilevault::internals::format::{check, read_head};
use tilevault::*;

static FIELDS_RELEASE: LazyLock<u64> =
    LazyLock::new(|| get(|out| unsafe { tv_world_get_release(World::new(Some(2)).0, out) }));

pub fn load(input: &[u8]) {
    let Some((&choice, input)) = input.split_last() else { return };
    let choice = u32::from(choice);
    let save = to_save(input);
    // Edited fields and moves are applied only on the baseline that has their entities.
    let is_on_fields = SaveInfo::of(&save).is_ok_and(|info| info.release == Some(*FIELDS_RELEASE));
    let releases =
        if is_on_fields { [Some(2), Some(2), Some(1), None] } else { [Some(0), Some(1), Some(1), None] };
    let world = World::new(releases[choice as usize % 4]);
    if choice % 4 == 2 {
        world.add_update(RECORD);
    }
    if choice & 4 != 0 {
        world.load(PLAYED, 0, 0);
    }
    let (flags, on_update) = match choice >> 3 & 7 {
        way @ ..4 => (0, way),
        way => ([TV_LOAD_PREVIEW, TV_LOAD_AS_NEW, TV_LOAD_REPLACE, TV_LOAD_REPLACE][way as usize - 4], 0),
    };
    if world.load(&save, flags, on_update) {
        world.assert_round_trips(
            [TV_LEVEL_LOW, TV_LEVEL_NONE, TV_LEVEL_HIGH, TV_LEVEL_LOW][choice as usize >> 6],
        );
    }
}

/// A save that went to the second release and back, so that a load of it there has origins to sort out.
pub fn rolled_back() -> Vec<u8> {
    let (updated, back) = (World::new(Some(1)), World::new(Some(0)));
    assert!(updated.add_update(RECORD) && updated.load(PLAYED, 0, 0));
    assert!(back.load(&updated.save(TV_LEVEL_LOW, null()).unwrap(), 0, 0));
    back.save(TV_LEVEL_LOW, null()).unwrap()
}

pub fn update(input: &[u8]) {
    let Some((&choice, input)) = input.split_last() else { return };
    let world = World::new(Some(1));
    if world.add_update(&to_save(input)) {
        world.add_update(RECORD);
        if world.load(PLAYED, 0, u32::from(choice) % 4) {
            world.assert_round_trips(TV_LEVEL_LOW);
        }
    }
}

/// Both the bytes as they are, for the framing, and as a save with right checksums.
pub fn details(input: &[u8]) {
    let Some((_, pieces)) = input.split_last() else { return };
    for save in [input, &to_save(pieces)] {
        let listed = read_head(|limit| Ok((save[..limit.min(save.len())].to_vec(), save.len() as u64)));
        let (mut catalog, checked) = (0, check(save));
        assert!(listed.is_ok() || checked.is_err(), "an intact save is listed as damaged");
        if succeeds(unsafe { tv_save_describe(save.as_ptr(), save.len(), &mut catalog) }) {
            let (expected, details) = (
                checked.unwrap().0.details.unwrap_or_default(),
                get(|out| unsafe { tv_catalog_get_details(catalog, 0, out) }),
            );
            let text = |pointer| unsafe { CStr::from_ptr(pointer) }.to_str().unwrap().to_owned();
            let pairs = (0..details.pair_count)
                .map(|at| unsafe { (text(*details.keys.add(at)), text(*details.values.add(at))) });
            assert!(pairs.eq(expected.pairs) && text(details.title) == expected.title);
            ok(tv_catalog_destroy(catalog));
        }
    }
}
