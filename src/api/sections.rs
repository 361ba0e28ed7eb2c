//! Sections: the game's own state.

use super::arguments::{name, optional_name, owned};
use super::reader::Reader;
use super::vault::{self, Access, Executor, SectionCallbacks, SectionSetup};
use super::world::World;
use super::writer::Writer;
use crate::base::error::{Error, Result, error};
use crate::entity::Bytes;
use crate::format::Level;
use crate::state::Section;
use std::sync::Arc;

type Saver = Box<dyn Fn(&World, &mut Writer, Level) -> Result + Send + Sync>;
type Loader = Box<dyn Fn(&World, &mut Reader, u32) -> Result + Send + Sync>;

/// A piece of the game's own state, for [`World::register_section`].
///
/// ```
/// use std::sync::Arc;
/// use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
/// use tilevault::{SectionInfo, World};
///
/// let mana = Arc::new(AtomicI32::new(5));
/// let (to_save, to_load) = (mana.clone(), mana.clone());
/// let world = World::new()?;
/// world.register_section(SectionInfo::new("hero").callbacks(
///     move |_, out, _| out.put(to_save.load(Relaxed)),
///     move |_, saved, _| saved.get().map(|saved| to_load.store(saved, Relaxed)),
/// ))?;
///
/// world.checkpoint()?;
/// mana.store(2, Relaxed);
/// world.undo()?;
/// assert_eq!(mana.load(Relaxed), 5);
/// # Ok::<(), tilevault::Error>(())
/// ```
#[must_use]
pub struct SectionInfo {
    id: String,
    version: u32,
    group: Option<String>,
    callbacks: Option<(Saver, Loader)>,
}

impl SectionInfo {
    /// A section in version 0, whose bytes the game sets and gets itself.
    pub fn new(id: &str) -> Self {
        Self { id: id.to_owned(), version: 0, group: None, callbacks: None }
    }

    /// The version that the game writes. A save with a higher one is refused.
    pub fn version(self, version: u32) -> Self {
        Self { version, ..self }
    }

    /// The group by which a save of sections can pick it.
    pub fn group(self, group: &str) -> Self {
        Self { group: Some(group.to_owned()), ..self }
    }

    /// Has the section save and load itself, for saves, loads, snapshots, restores and undo.
    ///
    /// `load` is given the version that was written, and the world holds the rest of the loaded state already. Its
    /// error refuses the load: the world goes back, and the sections so far are given their earlier state again.
    pub fn callbacks(
        self,
        save: impl Fn(&World, &mut Writer, Level) -> Result + Send + Sync + 'static,
        load: impl Fn(&World, &mut Reader, u32) -> Result + Send + Sync + 'static,
    ) -> Self {
        Self { callbacks: Some((Box::new(save), Box::new(load))), ..self }
    }
}

/// A section's bytes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredSection {
    /// The version that they were written in.
    pub version: u32,
    /// What the game wrote.
    pub bytes: Arc<[u8]>,
}

/// What a world knows of a section.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SectionStatus {
    /// The version that it is registered in, or else stored in.
    pub version: u32,
    /// Whether the game has registered it.
    pub is_registered: bool,
}

impl World {
    /// Registers a section. Sections save and load in this order. One that a save lacks goes back to its state in
    /// the baseline, so register before taking that.
    pub fn register_section(&self, info: SectionInfo) -> Result {
        let group = optional_name("group", info.group.as_deref())?;
        let mut section = SectionSetup::new(name("id", &info.id)?, info.version, group);
        let key = self.key();
        section.callbacks = info.callbacks.map(|(save, load)| SectionCallbacks {
            save: Arc::new(move |level| Writer::collect(|writer| save(&Self::borrowed(key), writer, level))),
            load: Arc::new(move |version, bytes: &Bytes| {
                load(&Self::borrowed(key), &mut Reader::shared(bytes.clone()), version)
                    .map_err(Error::into_refusal)
            }),
        });
        vault::register_section(&self.key, section)
    }

    /// Takes a registration back, as when a mod is unloaded. The bytes that the section last saved or loaded stay.
    /// Its callbacks are not started again, though one may still be running on another thread.
    pub fn unregister_section(&self, id: &str) -> Result {
        // Dropping the game's closures runs the game's code, so that waits until the lock is free.
        let _registration = self.key.with(|vault| {
            let registration = vault.setup.section(id).cloned();
            vault.setup_mut().unregister_section(id).map(|()| registration)
        })?;
        Ok(())
    }

    /// Binds a registered section's one executor, which runs right after the section has loaded.
    pub fn set_executor(&self, id: &str, executor: impl Fn(&World) + Send + Sync + 'static) -> Result {
        let key = self.key();
        self.replace_executor(id, Some(Arc::new(move || executor(&Self::borrowed(key)))))
    }

    /// Unbinds a registered section's executor, if it has one.
    pub fn remove_executor(&self, id: &str) -> Result {
        self.replace_executor(id, None)
    }

    fn replace_executor(&self, id: &str, mut executor: Option<Executor>) -> Result {
        self.key.with(|vault| {
            std::mem::swap(&mut vault.setup_mut().section_mut(id)?.executor, &mut executor);
            Ok(())
        })
    }

    /// Sets the bytes of a section that has no callbacks. It need not be registered, but then each load reports it.
    pub fn set_section(&self, id: &str, version: u32, bytes: &[u8]) -> Result {
        let (id, bytes) = (name("id", id)?, owned(bytes)?);
        self.key.with(|vault| {
            let group = vault.setup.group_of_plain_section(&id, version)?;
            vault.live.state.sections.insert(&id, Section { version, group, bytes });
            Ok(())
        })
    }

    /// A section's bytes. For one with callbacks they are those that it last saved or loaded.
    pub fn section(&self, id: &str) -> Result<StoredSection> {
        let section = self.look(|state| state.sections.get(id).cloned())?;
        let Section { version, bytes, .. } =
            section.ok_or_else(|| error!(NotFound, "section {id:?} has no bytes"))?;
        Ok(StoredSection { version, bytes })
    }

    /// Looks up a section that is registered, stored or both.
    pub fn section_status(&self, id: &str) -> Result<SectionStatus> {
        self.key.with(|vault| {
            let registered = vault.setup.section(id).map(|section| section.version);
            let version = registered.or_else(|| Some(vault.live.state.sections.get(id)?.version));
            let version = version.ok_or_else(|| error!(NotFound, "there is no section {id:?}"))?;
            Ok(SectionStatus { version, is_registered: registered.is_some() })
        })
    }

    /// Discards a section's bytes, if it has any, such as those of a mod that is gone for good.
    pub fn remove_section(&self, id: &str) -> Result {
        self.change(|live| _ = live.state.sections.remove(id))
    }

    /// The ids of the registered sections in their order, and then of those that are only stored.
    pub fn section_ids(&self) -> Result<Vec<Arc<str>>> {
        self.key.with(|vault| {
            let registered = vault.setup.sections_from(0).map(|section| section.id.clone());
            let stored = vault.live.state.sections.names().into_iter();
            Ok(registered.chain(stored.filter(|id| vault.setup.section(id).is_none())).collect())
        })
    }
}
