//! A game with one callback of each kind, in any of which a test can act.

use crate::support::*;
use std::cell::{Cell, RefCell};

/// A place at which the game's code runs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Site {
    Hook(u32),
    Migration,
    RemovedType,
    /// The callbacks of the section of this id.
    Save(&'static str),
    Load(&'static str),
    Executor(&'static str),
}

/// A call that brings the new state into the world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Call {
    LoadWorld,
    LoadBaseline,
    Restore,
    Reset,
    Undo,
    Redo,
}

pub const CALLS: [Call; 6] =
    [Call::LoadWorld, Call::LoadBaseline, Call::Restore, Call::Reset, Call::Undo, Call::Redo];

/// Every section and component holds this in the state before a call.
pub const OLD: u8 = 5;
/// And this in the state that the call brings.
pub const NEW: u8 = 42;
/// A section holds this until it has loaded.
pub const UNSET: u8 = 0;
pub const REFUSE: tv_status = -1;
const EVERY_MOMENT: u32 = 2 * TV_HOOK_AFTER_RESTORE - 1;

impl Call {
    /// The sites that run while the call can still be refused, up to the last section's turn.
    pub fn early_sites(self) -> Vec<Site> {
        let mut sites = match self {
            Self::LoadWorld | Self::LoadBaseline => vec![Site::Hook(TV_HOOK_BEFORE_LOAD), Site::Migration],
            Self::Undo | Self::Redo => vec![Site::Hook(TV_HOOK_BEFORE_SNAPSHOT), Site::Migration],
            Self::Restore => vec![Site::Migration],
            Self::Reset => vec![],
        };
        sites.extend([Site::Save("first"), Site::RemovedType, Site::Load("first"), Site::Executor("first")]);
        sites
    }

    pub fn last_site(self) -> Site {
        let is_load = matches!(self, Self::LoadWorld | Self::LoadBaseline);
        Site::Hook(if is_load { TV_HOOK_AFTER_LOAD } else { TV_HOOK_AFTER_RESTORE })
    }

    pub fn sites(self) -> Vec<Site> {
        [self.early_sites(), vec![self.last_site()]].concat()
    }
}

/// One entity and three sections that all hold `number`, everything in version 1.
pub fn state_holding(number: u8) -> World {
    let world = World::new();
    let entity = world.spawn("a", 1)[0];
    for key in [c"hp", c"older", c"dropped"] {
        let info = tv_type_info { key: key.as_ptr(), size: 1, version: 1, ..zeroed() };
        put(get!(tv_type_register(world.0, &info)), entity, &[number]);
    }
    for id in ["first", "last", "late"] {
        ok!(tv_section_set(world.0, s!(id), 1, (&raw const number).cast(), 1));
    }
    world
}

type Action = Box<dyn FnOnce(&Game) -> tv_status>;

/// What the callbacks share: where they have run, and what they are yet to do.
pub struct Game {
    pub world: World,
    pub entity: tv_entity,
    pub visited: RefCell<Vec<Site>>,
    actions: RefCell<Vec<(Site, Action)>>,
    sections: [Section; 3],
}

struct Section {
    id: &'static str,
    number: Cell<u8>,
    game: Cell<*mut c_void>,
}

impl Section {
    fn game(&self) -> &Game {
        from_user(self.game.get())
    }
}

impl Game {
    /// A game in the old state that is ready for `call`. Nobody has registered "hp" or "late".
    pub fn before(call: Call) -> Box<Self> {
        let (world, old, new) = (World::new(), state_holding(OLD), state_holding(NEW));
        let visit = |state: &World| ok!(tv_world_restore(world.0, state.snapshot().0));
        visit(if call == Call::Undo { &new } else { &old });
        ok!(tv_history_checkpoint(world.0));
        match call {
            Call::Undo => visit(&old),
            Call::Redo => {
                visit(&new);
                ok!(tv_history_undo(world.0));
            }
            Call::Reset => ok!(tv_world_set_baseline(world.0, new.snapshot().0)),
            Call::LoadWorld | Call::LoadBaseline | Call::Restore => {}
        }
        let entity = list!(u64, tv_entity_list(world.0, null(), TV_ENTITY_LOADED))[0];
        let sections = [("first", OLD), ("last", OLD), ("late", UNSET)].map(|(id, number)| Section {
            id,
            number: number.into(),
            game: null_mut::<c_void>().into(),
        });
        let game = Box::new(Self {
            world,
            entity,
            visited: RefCell::default(),
            actions: RefCell::default(),
            sections,
        });
        game.sections.iter().for_each(|section| section.game.set(user(&*game)));
        ok!(game.register_section("first", 1));
        ok!(game.register_section("last", 1));
        ok!(game.register_type(c"older"));
        ok!(game.register_removed("dropped"));
        ok!(game.add_hook());
        game.visited.take();
        game
    }

    pub fn make(&self, call: Call) -> tv_status {
        let (world, new) = (self.world.0, state_holding(NEW));
        let save = new.save(TV_LEVEL_LOW);
        match call {
            Call::LoadWorld => self.world.try_load(&save, zeroed()),
            Call::LoadBaseline => call!(tv_world_load_baseline(world, save.as_ptr(), save.len())),
            Call::Restore => tv_world_restore(world, new.snapshot().0),
            Call::Reset => tv_world_reset(world),
            Call::Undo => tv_history_undo(world),
            Call::Redo => tv_history_redo(world),
        }
    }

    /// Does this the next time that the site runs, which then returns the action's status.
    pub fn at(&self, site: Site, action: impl FnOnce(&Self) -> tv_status + 'static) {
        self.actions.borrow_mut().push((site, Box::new(action)));
    }

    pub fn has_acted(&self) -> bool {
        self.actions.borrow().is_empty()
    }

    fn visit(&self, site: Site) -> tv_status {
        self.visited.borrow_mut().push(site);
        let due = self.actions.borrow_mut().extract_if(.., |(its_site, _)| *its_site == site).next();
        due.map_or(TV_OK, |(_, action)| action(self))
    }

    fn section(&self, id: &str) -> &Section {
        self.sections.iter().find(|section| section.id == id).unwrap()
    }

    /// The game's own copy of a section's state.
    pub fn number(&self, id: &str) -> u8 {
        self.section(id).number.get()
    }

    pub fn stored(&self, id: &str) -> Vec<u8> {
        list!(u8, tv_section_get(self.world.0, s!(id), null_mut()))
    }

    pub fn component(&self, key: &str) -> Option<Vec<u8>> {
        value(get!(tv_type_find(self.world.0, s!(key))), self.entity)
    }

    pub fn steps(&self) -> (usize, usize) {
        let mut undo = 0;
        let redo = get!(tv_history_count(self.world.0, &mut undo));
        (undo, redo)
    }

    pub fn register_section(&self, id: &str, version: u32) -> tv_status {
        let (c_id, user) = (CString::new(id).unwrap(), user(self.section(id)));
        let info = tv_section_info {
            id: c_id.as_ptr(),
            version,
            save: Some(save),
            load: Some(load),
            user,
            ..zeroed()
        };
        match call!(tv_section_register(self.world.0, &info)) {
            TV_OK => call!(tv_section_set_executor(self.world.0, c_id.as_ptr(), Some(execute), user)),
            failure => failure,
        }
    }

    /// Registers version 2, in which a value is its one byte twice.
    pub fn register_type(&self, key: &CStr) -> tv_status {
        let info = tv_type_info {
            key: key.as_ptr(),
            size: 2,
            version: 2,
            migrate: Some(double),
            user: user(self),
            ..zeroed()
        };
        call!(tv_type_register(self.world.0, &info, &mut 0))
    }

    pub fn register_removed(&self, key: &str) -> tv_status {
        call!(tv_type_register_removed(self.world.0, s!(key), Some(take_removed), user(self)))
    }

    pub fn add_hook(&self) -> tv_status {
        call!(tv_hook_add(self.world.0, EVERY_MOMENT, HOOK, user(self)))
    }

    pub fn remove_hook(&self) -> tv_status {
        call!(tv_hook_remove(self.world.0, HOOK, user(self)))
    }
}

/// A static, since two mentions of a function need not give the same address.
static HOOK: tv_hook_fn = Some(hook);

extern "C" fn hook(user: *mut c_void, info: *const tv_hook_info) -> tv_status {
    from_user::<Game>(user).visit(Site::Hook(from_user::<tv_hook_info>(info.cast_mut().cast()).moment))
}

extern "C" fn save(user: *mut c_void, writer: tv_writer, _: u32) -> tv_status {
    let section: &Section = from_user(user);
    ok!(tv_writer_put_u8(writer, section.number.get()));
    section.game().visit(Site::Save(section.id))
}

extern "C" fn load(user: *mut c_void, reader: tv_reader, _: u32) -> tv_status {
    let section: &Section = from_user(user);
    section.number.set(get!(tv_reader_get_u8(reader)));
    section.game().visit(Site::Load(section.id))
}

extern "C" fn execute(user: *mut c_void, _: tv_world, _: *const c_char) {
    let section: &Section = from_user(user);
    ok!(section.game().visit(Site::Executor(section.id)));
}

extern "C" fn double(
    user: *mut c_void,
    _: tv_entity,
    _: u32,
    value: *const c_void,
    size: usize,
    out: tv_writer,
) -> tv_status {
    ok!(tv_writer_put_raw(out, value, size) | tv_writer_put_raw(out, value, size));
    from_user::<Game>(user).visit(Site::Migration)
}

extern "C" fn take_removed(
    user: *mut c_void,
    _: tv_entity,
    _: u32,
    _: *const c_void,
    _: usize,
    _: bool,
) -> tv_status {
    from_user::<Game>(user).visit(Site::RemovedType)
}
