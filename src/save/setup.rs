//! What a game registers on a world: sections, component types, hooks and update records.

use crate::delta::{SaveKind, Update};
use crate::entity::{Id, SchemaRef};
use crate::error::{Error, Result, ensure, error};
use crate::format::Level;
use crate::grid::Name;
use crate::world::Versions;
use std::collections::BTreeMap;
use std::sync::Arc;

type Saver = Arc<dyn Fn(Level) -> Result<Vec<u8>> + Send + Sync>;
type Loader = Arc<dyn Fn(u32, &crate::entity::Bytes) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct SectionSetup {
    pub id: Name,
    pub version: u32,
    pub group: Option<Name>,
    /// None where the game sets and gets the bytes itself.
    pub callbacks: Option<(Saver, Loader)>,
    pub executor: Option<Arc<dyn Fn() + Send + Sync>>,
}

/// From an entity, a stored version and a stored value to the value in the registered version.
pub type Migrator = Arc<dyn Fn(Id, u32, &[u8]) -> Result<Vec<u8>> + Send + Sync>;

/// Is given each stored value of a type that the game no longer has, and whether it was enabled.
pub type RemovedType = Arc<dyn Fn(Id, u32, &[u8], bool) -> Result + Send + Sync>;

#[derive(Clone)]
pub struct TypeSetup {
    pub schema: SchemaRef,
    pub migrate: Option<Migrator>,
    /// Who reads the type's events.
    pub receivers: Vec<Name>,
}

/// Each moment is the `TV_HOOK_*` bit of the same name and value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Moment {
    BeforeSave = 1,
    AfterSave = 2,
    BeforeLoad = 4,
    AfterLoad = 8,
    EntitySave = 16,
    EntityLoaded = 32,
    BeforeSnapshot = 64,
    AfterRestore = 128,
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

#[derive(Clone)]
pub struct Hook {
    /// By which it is removed.
    pub identity: (usize, usize),
    pub moments: u32,
    pub call: Arc<dyn Fn(&HookCall) -> Result + Send + Sync>,
}

#[derive(Clone, Default)]
pub struct Setup {
    /// In registration order.
    pub sections: Vec<SectionSetup>,
    pub versions: Versions,
    pub types: BTreeMap<Name, TypeSetup>,
    pub removed_types: BTreeMap<Name, RemovedType>,
    pub hooks: Vec<Hook>,
    pub updates: Vec<Arc<Update>>,
}

impl Setup {
    pub fn section(&self, id: &str) -> Option<&SectionSetup> {
        self.sections.iter().find(|section| *section.id == *id)
    }

    pub fn section_mut(&mut self, id: &str) -> Result<&mut SectionSetup> {
        let section = self.sections.iter_mut().find(|section| *section.id == *id);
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

    pub fn register_section(&mut self, section: SectionSetup) -> Result {
        ensure!(
            self.section(&section.id).is_none(),
            Duplicate,
            "section {:?} is registered already",
            section.id
        );
        self.versions.sections.insert(&section.id, section.version);
        self.sections.push(section);
        Ok(())
    }

    pub fn unregister_section(&mut self, id: &str) -> Result {
        self.section_mut(id)?;
        self.sections.retain(|section| *section.id != *id);
        self.versions.sections.remove(id);
        Ok(())
    }

    pub fn check_type_is_new(&self, key: &str) -> Result {
        let known = self.types.contains_key(key) || self.removed_types.contains_key(key);
        ensure!(!known, Duplicate, "type {key:?} is registered already");
        Ok(())
    }

    pub fn receivers_mut(&mut self, key: &str) -> &mut Vec<Name> {
        &mut self.types.get_mut(key).expect("a type is registered for as long as its world lives").receivers
    }

    pub fn add_update(&mut self, update: Update) -> Result {
        let from = update.from;
        ensure!(from != update.to, InvalidArgument, "the update leads from release {from:#018x} to itself");
        let taken = self.updates.iter().any(|known| known.from == from);
        ensure!(!taken, Duplicate, "the world already has an update from release {from:#018x}");
        self.updates.push(Arc::new(update));
        Ok(())
    }

    pub fn has_hook(&self, moment: Moment) -> bool {
        self.hooks.iter().any(|hook| hook.moments & moment as u32 != 0)
    }

    fn hooks_for(&self, moment: Moment) -> impl Iterator<Item = &Hook> {
        self.hooks.iter().filter(move |hook| hook.moments & moment as u32 != 0)
    }

    /// Runs the hooks of a moment before the work, until one refuses.
    pub fn ask(&self, call: &HookCall) -> Result {
        self.hooks_for(call.moment).try_for_each(|hook| (hook.call)(call))
    }

    /// Runs the hooks of a moment after the work, when there is nothing left to refuse.
    pub fn tell(&self, call: &HookCall) {
        self.hooks_for(call.moment).for_each(|hook| drop((hook.call)(call)));
    }
}
