//! Callbacks that register, unregister and refuse at random during one call.

use crate::support::*;
use fastrand::Rng;
use std::cell::{Cell, RefCell};

const HEIRLOOM: u8 = 7;
pub const MIGRATED_HEIRLOOM: [u8; 2] = [HEIRLOOM; 2];
const MOMENTS_BEFORE: u32 = TV_HOOK_BEFORE_LOAD | TV_HOOK_BEFORE_SNAPSHOT;

/// A world whose entities hold version 0 of a type that it has not registered.
pub fn world_with_heirlooms() -> (World, Vec<tv_entity>) {
    let (donor, world) = (World::new(), World::new());
    let (heirloom, heirs) = (donor.register("heirloom", TV_SHAPE_FIXED, 1, &[]), donor.spawn("x", 8));
    heirs.iter().for_each(|heir| put(heirloom, *heir, &[HEIRLOOM]));
    ok!(tv_world_restore(world.0, donor.snapshot().0));
    (world, heirs)
}

/// Registers version 1, in which a value is its one byte twice.
pub fn register_heirloom(world: tv_world) -> tv_type {
    extern "C" fn double(
        _: *mut c_void,
        _: tv_entity,
        _: u32,
        value: *const c_void,
        size: usize,
        out: tv_writer,
    ) -> tv_status {
        call!(tv_writer_put_raw(out, value, size) | tv_writer_put_raw(out, value, size))
    }
    let info =
        tv_type_info { key: c"heirloom".as_ptr(), size: 2, version: 1, migrate: Some(double), ..zeroed() };
    get!(tv_type_register(world, &info))
}

/// One of the model's sections, for which callbacks may stand in.
struct Section {
    id: String,
    byte: Cell<u8>,
    is_registered: Cell<bool>,
    meddler: Cell<*mut c_void>,
}

pub struct Meddler {
    world: tv_world,
    sections: Vec<Section>,
    random: RefCell<Rng>,
    has_refused: Cell<bool>,
    /// The type, if a callback of this call registered it.
    pub heirloom: Cell<Option<tv_type>>,
}

impl Meddler {
    /// `sections` are those that the world holds both before and after the call, each with its present byte.
    pub fn new(world: tv_world, sections: impl Iterator<Item = (String, u8)>, random: Rng) -> Self {
        let section = |(id, byte): (String, u8)| Section {
            id,
            byte: byte.into(),
            is_registered: false.into(),
            meddler: null_mut::<c_void>().into(),
        };
        let sections = sections.map(section).collect();
        Self { world, sections, random: random.into(), has_refused: false.into(), heirloom: None.into() }
    }

    /// Makes the call, which must fail if and only if a callback refuses. Says if it succeeded.
    pub fn run(&self, call: impl FnOnce() -> tv_status) -> bool {
        let hook: tv_hook_fn = Some(hook);
        ok!(tv_hook_add(self.world, MOMENTS_BEFORE, hook, user(self)));
        self.register_a_section();
        let status = call();
        assert_eq!(status, if self.has_refused.get() { TV_ERROR_REFUSED } else { TV_OK }, "{}", last_error());
        ok!(tv_hook_remove(self.world, hook, user(self)));
        status == TV_OK
    }

    /// Gives the byte that each section which was still registered has ended with.
    pub fn unregister_sections(&self) -> Vec<(String, u8)> {
        let unregister = |section: &Section| {
            ok!(tv_section_unregister(self.world, s!(section.id)));
            (section.id.clone(), section.byte.get())
        };
        self.sections.iter().filter(|section| section.is_registered.get()).map(unregister).collect()
    }

    fn pick_section(&self) -> Option<&Section> {
        self.random.borrow_mut().choice(&self.sections)
    }

    fn register_a_section(&self) {
        let Some(section) = self.pick_section().filter(|section| !section.is_registered.get()) else {
            return;
        };
        // One that was unregistered may hold either state, so it starts again from the bytes in the world.
        section.byte.set(list!(u8, tv_section_get(self.world, s!(section.id), null_mut()))[0]);
        section.meddler.set(user(self));
        let id = CString::new(&*section.id).unwrap();
        let info = tv_section_info {
            id: id.as_ptr(),
            version: 1,
            save: Some(save),
            load: Some(load),
            user: user(section),
            ..zeroed()
        };
        section.is_registered.set(true);
        ok!(tv_section_register(self.world, &info));
    }

    fn act(&self) -> tv_status {
        if self.has_refused.get() {
            return TV_OK;
        }
        let choice = self.random.borrow_mut().u8(0..24);
        match choice {
            0..8 => self.register_a_section(),
            8 | 9 => {
                if let Some(section) = self.pick_section().filter(|section| section.is_registered.take()) {
                    ok!(tv_section_unregister(self.world, s!(section.id)));
                }
            }
            10 if call!(tv_type_find(self.world, s!("heirloom"), &mut 0)) == TV_ERROR_NOT_FOUND => {
                self.heirloom.set(Some(register_heirloom(self.world)));
            }
            11 | 12 => {
                self.has_refused.set(true);
                ok!(tv_history_checkpoint(self.world));
                return -1;
            }
            _ => {}
        }
        TV_OK
    }
}

extern "C" fn hook(user: *mut c_void, _: *const tv_hook_info) -> tv_status {
    from_user::<Meddler>(user).act()
}

extern "C" fn save(user: *mut c_void, writer: tv_writer, _: u32) -> tv_status {
    let section: &Section = from_user(user);
    assert!(section.is_registered.get());
    ok!(tv_writer_put_u8(writer, section.byte.get()));
    from_user::<Meddler>(section.meddler.get()).act()
}

extern "C" fn load(user: *mut c_void, reader: tv_reader, _: u32) -> tv_status {
    let section: &Section = from_user(user);
    assert!(section.is_registered.get());
    section.byte.set(get!(tv_reader_get_u8(reader)));
    from_user::<Meddler>(section.meddler.get()).act()
}
