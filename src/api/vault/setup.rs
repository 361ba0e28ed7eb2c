//! What a game registers on a world: sections, component types, hooks and update records.

use crate::base::Name;
use crate::base::error::{Error, Result, ensure, error};
use crate::base::limits::{MAX_COMPONENT_TYPES, MAX_VALUE_BYTES, check_size};
use crate::entity::{Bytes, Id, SchemaRef};
use crate::format::Level;
use crate::state::{SaveKind, Section, TypeVersion, Versions};
use crate::update::Updates;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

/// Numbers a world's sections and hooks in the order of their registration. No number is used twice.
pub type Serial = u64;

pub type Executor = Arc<dyn Fn() + Send + Sync>;
type Saver = Arc<dyn Fn(Level) -> Result<Vec<u8>> + Send + Sync>;
type Loader = Arc<dyn Fn(u32, &Bytes) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct SectionCallbacks {
    pub save: Saver,
    pub load: Loader,
}

#[derive(Clone)]
pub struct SectionSetup {
    pub id: Name,
    pub version: u32,
    pub group: Option<Name>,
    /// None where the game sets and gets the bytes itself.
    pub callbacks: Option<SectionCallbacks>,
    pub executor: Option<Executor>,
    /// It is given when the section is registered.
    pub(super) serial: Serial,
}

impl SectionSetup {
    pub fn new(id: Name, version: u32, group: Option<Name>) -> Self {
        Self { id, version, group, callbacks: None, executor: None, serial: 0 }
    }

    pub(super) fn check_can_read(&self, stored: &Section) -> Result {
        ensure!(
            stored.version <= self.version,
            Version,
            "section {:?} is stored in version {}, and this game reads up to {}",
            self.id,
            stored.version,
            self.version
        );
        Ok(())
    }

    /// Runs the save callback, if there is one, so the caller holds no lock.
    pub(super) fn save(&self, level: Level) -> Result<Option<Section>> {
        let Some(callbacks) = &self.callbacks else { return Ok(None) };
        let bytes = (callbacks.save)(level)
            .and_then(|bytes| check_size("it", bytes.len(), MAX_VALUE_BYTES).map(|()| bytes))
            .map_err(|error| error.within(format_args!("saving section {:?}", self.id)))?;
        Ok(Some(Section { version: self.version, group: self.group.clone(), bytes: bytes.into() }))
    }

    /// Runs the load callback, if there is one, so the caller holds no lock.
    pub(super) fn load(&self, stored: &Section) -> Result {
        let Some(callbacks) = &self.callbacks else { return Ok(()) };
        self.check_can_read(stored)?;
        (callbacks.load)(stored.version, &stored.bytes)
            .map_err(|error| error.within(format_args!("loading section {:?}", self.id)))
    }
}

/// From an entity, a stored version and a stored value to the value in the registered version.
pub type Migrator = Arc<dyn Fn(Id, u32, &[u8]) -> Result<Vec<u8>> + Send + Sync>;

/// Is given each stored value of a type that the game no longer has, and whether it was enabled.
pub type RemovedType = Arc<dyn Fn(Id, u32, &[u8], bool) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct TypeSetup {
    pub schema: SchemaRef,
    pub migrate: Option<Migrator>,
    /// A whole value, from which the fields that a stored one lacks are taken. It is empty unless there are fields.
    pub defaults: Bytes,
    /// Who reads the type's events.
    pub receivers: BTreeSet<Name>,
}

impl TypeSetup {
    pub fn version(&self) -> TypeVersion {
        TypeVersion { schema: self.schema.clone(), migrates: self.migrate.is_some() }
    }
}

/// When a hook runs. Each moment is the `TV_HOOK_*` bit of the same name and value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Moment {
    /// Before anything is saved. The hook may refuse.
    BeforeSave = 1,
    /// After a save, also one that failed.
    AfterSave = 2,
    /// Before a load changes anything. The hook may refuse.
    BeforeLoad = 4,
    /// After a load, also one that failed.
    AfterLoad = 8,
    /// For each entity that is about to be saved. The hook may refuse.
    EntitySave = 16,
    /// For each entity that a load brought.
    EntityLoaded = 32,
    /// Before a snapshot or a checkpoint is taken. The hook may refuse.
    BeforeSnapshot = 64,
    /// After a restore, a reset, an undo or a redo.
    AfterRestore = 128,
}

impl Moment {
    /// Every moment, for a hook that wants to hear of all.
    pub const ALL: &[Self] = &[
        Self::BeforeSave,
        Self::AfterSave,
        Self::BeforeLoad,
        Self::AfterLoad,
        Self::EntitySave,
        Self::EntityLoaded,
        Self::BeforeSnapshot,
        Self::AfterRestore,
    ];
}

#[derive(Clone, Copy)]
pub struct HookCall<'a> {
    pub moment: Moment,
    pub kind: SaveKind,
    pub as_new: bool,
    pub entity: Id,
    pub failure: Option<&'a Error>,
}

impl HookCall<'_> {
    pub fn new(moment: Moment, kind: SaveKind) -> Self {
        Self { moment, kind, as_new: false, entity: Id(0), failure: None }
    }
}

/// The two addresses by which a hook is removed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct HookIdentity {
    pub function: usize,
    pub user: usize,
}

#[derive(Clone)]
pub struct Hook {
    pub identity: HookIdentity,
    pub moments: u32,
    pub call: Arc<dyn Fn(&HookCall) -> Result + Send + Sync>,
}

impl Hook {
    fn moment_bits(&self) -> impl Iterator<Item = u32> {
        Moment::ALL.iter().map(|moment| *moment as u32).filter(|bit| self.moments & bit != 0)
    }
}

#[derive(Clone, Default)]
pub struct Setup {
    sections: BTreeMap<Serial, SectionSetup>,
    section_serials: BTreeMap<Name, Serial>,
    hooks: BTreeMap<Serial, Hook>,
    hooks_by_identity: BTreeMap<HookIdentity, Vec<Serial>>,
    /// Each hook is here once for each of its moments' bits.
    hooks_by_moment: BTreeSet<(u32, Serial)>,
    next_serial: Serial,
    pub versions: Versions,
    pub types: BTreeMap<Name, TypeSetup>,
    pub removed_types: BTreeMap<Name, RemovedType>,
    pub updates: Updates,
}

impl Setup {
    /// What the next section or hook gets. All that are registered have lower ones.
    pub fn next_serial(&self) -> Serial {
        self.next_serial
    }

    /// Whether any of the game's code is registered.
    pub(super) fn has_callbacks(&self) -> bool {
        let section_has = |section: &SectionSetup| section.callbacks.is_some() || section.executor.is_some();
        !self.hooks.is_empty()
            || !self.removed_types.is_empty()
            || self.sections.values().any(section_has)
            || self.types.values().any(|setup| setup.migrate.is_some())
    }

    fn take_serial(&mut self) -> Serial {
        self.next_serial += 1;
        self.next_serial - 1
    }

    /// In the order of their registration.
    pub fn sections_from(&self, first: Serial) -> impl Iterator<Item = &SectionSetup> {
        self.sections.range(first..).map(|(_, section)| section)
    }

    pub fn section(&self, id: &str) -> Option<&SectionSetup> {
        self.section_by_serial(*self.section_serials.get(id)?)
    }

    pub fn section_by_serial(&self, serial: Serial) -> Option<&SectionSetup> {
        self.sections.get(&serial)
    }

    pub fn section_mut(&mut self, id: &str) -> Result<&mut SectionSetup> {
        let section = self.section_serials.get(id).and_then(|serial| self.sections.get_mut(serial));
        section.ok_or_else(|| error!(NotFound, "no section {id:?} is registered"))
    }

    /// Checks that the game may set a section's bytes in this version, and gives the group that they go in.
    pub fn group_of_plain_section(&self, id: &str, version: u32) -> Result<Option<Name>> {
        let Some(section) = self.section(id) else { return Ok(None) };
        ensure!(
            section.callbacks.is_none(),
            WrongType,
            "section {id:?} gets its bytes from its save callback"
        );
        ensure!(
            version <= section.version,
            Version,
            "section {id:?} is registered in version {}, below {version}",
            section.version
        );
        Ok(section.group.clone())
    }

    pub(super) fn register_section(&mut self, section: SectionSetup) -> Result<&SectionSetup> {
        ensure!(
            self.section(&section.id).is_none(),
            Duplicate,
            "section {:?} is registered already",
            section.id
        );
        self.versions.sections.insert(&section.id, section.version);
        let serial = self.take_serial();
        self.section_serials.insert(section.id.clone(), serial);
        Ok(self.sections.entry(serial).or_insert(SectionSetup { serial, ..section }))
    }

    pub fn unregister_section(&mut self, id: &str) -> Result {
        let serial = self.section_mut(id)?.serial;
        self.sections.remove(&serial);
        self.section_serials.remove(id);
        self.versions.sections.remove(id);
        Ok(())
    }

    pub fn check_type_is_new(&self, key: &str) -> Result {
        let known = self.types.contains_key(key) || self.removed_types.contains_key(key);
        ensure!(!known, Duplicate, "type {key:?} is registered already");
        Ok(())
    }

    pub(super) fn check_room_for_type(&self, key: &str) -> Result {
        self.check_type_is_new(key)?;
        ensure!(
            self.types.len() < MAX_COMPONENT_TYPES,
            TooLarge,
            "a world has at most {MAX_COMPONENT_TYPES} types"
        );
        Ok(())
    }

    pub(super) fn register_type(&mut self, setup: TypeSetup) -> Result {
        let key = setup.schema.key.clone();
        self.check_room_for_type(&key)?;
        self.versions.types.insert(&key, setup.version());
        self.types.insert(key, setup);
        Ok(())
    }

    pub fn receivers_mut(&mut self, key: &str) -> &mut BTreeSet<Name> {
        &mut self.types.get_mut(key).expect("a type is registered for as long as its world lives").receivers
    }

    pub fn add_hook(&mut self, hook: Hook) {
        let serial = self.take_serial();
        self.hooks_by_identity.entry(hook.identity).or_default().push(serial);
        self.hooks_by_moment.extend(hook.moment_bits().map(|bit| (bit, serial)));
        self.hooks.insert(serial, hook);
    }

    /// Gives the hooks back, so that what their closures own is dropped outside the world's lock.
    pub fn remove_hooks(&mut self, identity: HookIdentity) -> Result<Vec<Hook>> {
        let serials = self.hooks_by_identity.remove(&identity);
        let serials = serials
            .ok_or_else(|| error!(NotFound, "no hook was added with this function and user pointer"))?;
        let remove = |serial| {
            let hook = self.hooks.remove(&serial)?;
            for bit in hook.moment_bits() {
                self.hooks_by_moment.remove(&(bit, serial));
            }
            Some(hook)
        };
        Ok(serials.into_iter().filter_map(remove).collect())
    }

    /// The hooks of a moment, in the order in which they were added.
    pub fn hooks_from(&self, first: Serial, moment: Moment) -> impl Iterator<Item = (Serial, &Hook)> {
        let of_moment = self.hooks_by_moment.range((moment as u32, first)..=(moment as u32, Serial::MAX));
        of_moment.map(|(_, serial)| (*serial, &self.hooks[serial]))
    }
}
