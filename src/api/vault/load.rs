//! Loading a save or a part into a world.

use super::arrival::{Coverage, Incoming};
use super::commit::{Change, HistoryChange, Registered, Transaction};
use super::contents::{Access, Vault, keeping_history};
use super::hooks::{ask, has_hook, tell};
use super::migrate::{Types, check_types, migrate};
use super::paging::Wanted;
use super::resolve::{Resolved, resolve};
use super::review::{review_entities, review_fields, review_sections};
use super::setup::{HookCall, Moment};
use super::stored::resolve_stored;
use crate::base::Name;
use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, Limits};
use crate::delta::rebased;
use crate::entity::{Entities, Id};
use crate::format::decode_for_load;
use crate::state::{SaveKind, State};
use crate::storage::store::OpenSave;
use crate::update::{Copies, Destination, Graft, GraftOptions, OnChange, Report};

/// How a load treats a changed baseline, a part's entities and a large save.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct LoadOptions {
    pub(crate) on_change: OnChange,
    pub(crate) limits: Limits,
    /// Only report: change nothing, and run no callback.
    pub(crate) preview: bool,
    pub(crate) as_new: bool,
    /// Where entities loaded as new go, if not into the clusters that they were saved from.
    pub(crate) cluster: Option<Name>,
    /// Let a part overwrite loaded entities.
    pub(crate) replace: bool,
}

/// What a load starts from.
#[derive(Clone, Copy)]
pub enum Saved<'a> {
    Bytes(&'a [u8]),
    InStore(&'a OpenSave),
}

pub fn load(world: &impl Access, saved: Saved, options: &LoadOptions) -> Result<Report> {
    let mut load = Load::read(world, saved, options, world.with(|vault| Ok(Registered::on(vault)))?)?;
    if options.preview {
        load.preview(world)?;
    } else {
        keeping_history(world, || load.run_between_hooks(world).map(drop))?;
    }
    if let Some(copies) = load.copies {
        load.resolved.report.ids = copies.ids.into();
    }
    Ok(load.resolved.report)
}

/// Loads a save in such a way that the caller can still take it back.
pub(super) fn load_revocably<'a, W: Access>(world: &'a W, bytes: &[u8]) -> Result<Transaction<'a, W>> {
    let options = LoadOptions::default();
    let load =
        Load::read(world, Saved::Bytes(bytes), &options, world.with(|vault| Ok(Registered::on(vault)))?)?;
    Load { stays_revocable: true, ..load }.run_between_hooks(world)
}

/// After this many tries, a load as new makes its copies under the lock, so that it ends whatever others do.
const TRIES_WITHOUT_THE_LOCK: u32 = 3;

/// A save on its way into a world.
struct Load<'a> {
    saved: Saved<'a>,
    /// What a part needs of the entities that the world may have left in a store.
    wanted: Wanted,
    options: &'a LoadOptions,
    /// Has the baseline and the update records by which `resolved` was made.
    read_for: Registered,
    resolved: Resolved,
    stands_alone: bool,
    stays_revocable: bool,
    /// The entities that a part brought into the world under their saved ids.
    grafted: Vec<Id>,
    /// The entities of a part that is loaded as new.
    copies: Option<Copies>,
    /// How often other threads have taken the ids of the copies.
    times_overtaken: u32,
}

impl<'a> Load<'a> {
    /// Decodes the save and checks it against what is registered. It runs no callback.
    fn read(
        world: &impl Access,
        saved: Saved<'a>,
        options: &'a LoadOptions,
        registered: Registered,
    ) -> Result<Self> {
        let (setup, baseline) = (registered.setup.clone(), registered.baseline.as_deref());
        let to = Destination {
            baseline,
            updates: &setup.updates,
            on_change: options.on_change,
            versions: &setup.versions,
            live: None,
        };
        let (resolved, wanted, stands_alone) = match saved {
            // The npm package has no stores, and this lets the compiler leave their code out of it.
            #[cfg(all(feature = "unstable-js-host", target_family = "wasm"))]
            Saved::InStore(_) => unreachable!(),
            Saved::InStore(stored) if stored.description().kind == SaveKind::World => {
                check_kind(SaveKind::World, options)?;
                (
                    resolve_stored(stored, to, &setup, options.limits)?,
                    Wanted::default(),
                    stored.description().stamp.is_none(),
                )
            }
            Saved::InStore(OpenSave { head: bytes, .. }) => {
                Self::read_bytes(world, bytes, saved, options, to)?
            }
            Saved::Bytes(bytes) => Self::read_bytes(world, bytes, saved, options, to)?,
        };
        let load = Self {
            saved,
            wanted,
            options,
            read_for: registered,
            resolved,
            stands_alone,
            stays_revocable: false,
            grafted: Vec::new(),
            copies: None,
            times_overtaken: 0,
        };
        let incoming = load.incoming();
        setup.sections_from(0).try_for_each(|section| incoming.check_version(section))?;
        check_types(&load.resolved.state, &setup.types)?;
        Ok(load)
    }

    /// Also gives whether the save stands alone.
    fn read_bytes(
        world: &impl Access,
        bytes: &[u8],
        saved: Saved,
        options: &LoadOptions,
        to: Destination,
    ) -> Result<(Resolved, Wanted, bool)> {
        let mut budget = Budget::new(options.limits);
        let mut save = decode_for_load(bytes, &mut budget)?;
        budget.probe_again()?;
        if let Saved::InStore(stored) = saved {
            save.head.details = stored.description().details.clone();
        }
        let (kind, stands_alone) = (save.head.kind, save.head.stamp.is_none());
        check_kind(kind, options)?;
        let mut wanted = Wanted::by(&save, to.baseline, options.cluster.as_ref());
        if kind != SaveKind::World {
            wanted.bring(world)?;
        }
        let replaces_some = kind != SaveKind::World && !options.as_new;
        let live = replaces_some.then(|| world.with(|vault| Ok(vault.live.state.clone()))).transpose()?;
        Ok((resolve(save, Destination { live: live.as_ref(), ..to })?, wanted, stands_alone))
    }

    fn preview(&mut self, world: &impl Access) -> Result {
        let without_callback = check_types(&self.resolved.state, &self.read_for.setup.types)?;
        self.migrate(world, &without_callback)?;
        if self.kind() != SaveKind::World {
            let live = world.with(|vault| Ok(vault.live.state.clone()))?;
            self.make_copies(&live.entities)?;
            self.graft(live)?;
        }
        self.review(&self.read_for.clone());
        Ok(())
    }

    fn migrate(&mut self, world: &impl Access, types: &Types) -> Result {
        let dropped = migrate(world, &mut self.resolved.state, types)?;
        self.resolved.report.dropped_fields.add(dropped);
        Ok(())
    }

    fn make_copies(&mut self, live: &Entities) -> Result {
        if self.options.as_new {
            let Resolved { state, part, .. } = &self.resolved;
            let shipped = self.read_for.baseline.as_ref().map(|baseline| &baseline.state.entities);
            self.copies = Some(Copies::make(
                live,
                &state.entities,
                &part.scope,
                shipped,
                self.options.cluster.as_ref(),
            )?);
        }
        Ok(())
    }

    fn kind(&self) -> SaveKind {
        self.resolved.report.kind
    }

    fn incoming(&self) -> Incoming {
        let Resolved { state, part, sections, .. } = &self.resolved;
        let coverage = Coverage::Save {
            kind: self.kind(),
            group: part.scope.group.clone(),
            listed: sections.as_slice().into(),
        };
        Incoming { coverage, sections: state.sections.clone() }
    }

    /// Whether reading the save again would give the same state. Update records are only ever added.
    fn was_read_for(&self, registered: &Registered) -> bool {
        self.read_for.has_baseline_of(registered)
            && self.read_for.setup.updates.count() == registered.setup.updates.count()
    }

    fn run_between_hooks<'w, W: Access>(&mut self, world: &'w W) -> Result<Transaction<'w, W>> {
        let call = HookCall { as_new: self.options.as_new, ..HookCall::new(Moment::BeforeLoad, self.kind()) };
        let result = ask(world, &call).and_then(|()| Transaction::commit(world, self));
        if result.is_ok() {
            // The notes wait until now, since a callback may have registered what was unknown at first.
            self.review(&world.with(|vault| Ok(Registered::on(vault)))?);
            if has_hook(world, Moment::EntityLoaded) {
                self.for_each_loaded(|entity| {
                    tell(world, &HookCall { moment: Moment::EntityLoaded, entity, ..call })
                });
            }
        }
        tell(world, &HookCall { moment: Moment::AfterLoad, failure: result.as_ref().err(), ..call });
        result
    }

    /// The load has been made, so this cannot fail. It lists only the entities with a key, which go by id.
    fn for_each_loaded(&self, mut visit: impl FnMut(Id)) {
        if let Some(copies) = &self.copies {
            return copies.ids.values().copied().for_each(visit);
        }
        // The edits to a generated entity are none that the game could read.
        let entities = &self.resolved.state.entities;
        if self.kind() != SaveKind::World {
            let is_edits =
                |id: &Id| entities.spot(*id).is_some_and(|spot| spot.chunk.edits_only().has(spot.index));
            return self.grafted.iter().copied().filter(|id| !is_edits(id)).for_each(visit);
        }
        let all = entities.all_stored();
        let (mut keyed, ids) = (
            Vec::new(),
            all.flat_map(|(number, chunk)| chunk.ids(number, chunk.loaded() & !chunk.edits_only())),
        );
        ids.for_each(|id| if id.is_keyed() { keyed.push(id) } else { visit(id) });
        keyed.sort_unstable();
        keyed.into_iter().for_each(visit);
    }

    /// Gives `live` with the part in it.
    fn graft(&mut self, mut live: State) -> Result<State> {
        let Resolved { state, part, sections, report, .. } = &mut self.resolved;
        part.scope.probe_copy(&state.entities)?;
        let graft = Graft {
            kind: report.kind,
            part,
            saved: state,
            sections,
            shipped: self.read_for.baseline.as_ref().map(|baseline| &baseline.state.entities),
            options: GraftOptions { copies: self.copies.as_ref(), replace: self.options.replace },
        };
        self.grafted = graft.run(&mut live, report)?;
        Ok(live)
    }

    fn review(&mut self, registered: &Registered) {
        let incoming = self.incoming();
        let Resolved { state, part, sections, report, .. } = &mut self.resolved;
        review_sections(&incoming, sections, registered, report);
        review_entities(state, &part.scope, &registered.setup, report);
        review_fields(report);
    }
}

fn check_kind(kind: SaveKind, options: &LoadOptions) -> Result {
    ensure!(
        kind.is_part_with_entities() || !options.as_new,
        InvalidArgument,
        "only parts with entities load as new, and this save is of the kind {kind:?}"
    );
    Ok(())
}

impl Change for Load<'_> {
    fn prepare(&mut self, world: &impl Access, registered: &Registered) -> Result<Coverage> {
        if !self.was_read_for(registered) {
            let again = Self::read(world, self.saved, self.options, registered.clone())?;
            *self = Self { stays_revocable: self.stays_revocable, ..again };
        }
        self.migrate(world, &registered.setup.types)?;
        if self.kind() != SaveKind::World {
            self.wanted.bring(world)?;
        }
        if self.options.as_new {
            self.make_copies(&world.with(|vault| Ok(vault.live.state.entities.clone()))?)?;
        }
        let needs_rebasing = self.stands_alone && self.kind() == SaveKind::World;
        if let Some(baseline) = registered.baseline.as_ref().filter(|_| needs_rebasing) {
            self.resolved.state = rebased(&self.resolved.state, &baseline.state)?;
        }
        Ok(self.incoming().coverage)
    }

    fn check(&mut self, vault: &mut Vault, registered: &Registered) -> Result<Option<State>> {
        if !self.was_read_for(&Registered::on(vault)) || !registered.still_fits(&self.resolved.state, vault) {
            return Ok(None);
        }
        if self.kind() != SaveKind::World && !self.wanted.is_in(&mut vault.live) {
            return Ok(None);
        }
        if self.copies.as_ref().is_some_and(|copies| !copies.fit(&vault.live.state.entities)) {
            self.times_overtaken += 1;
            if self.times_overtaken < TRIES_WITHOUT_THE_LOCK {
                return Ok(None);
            }
            self.make_copies(&vault.live.state.entities)?;
        }
        match self.kind() {
            SaveKind::World => Ok(Some(self.resolved.state.clone())),
            _ => self.graft(vault.live.state.clone()).map(Some),
        }
    }

    fn history_change(&self) -> HistoryChange {
        if self.kind() == SaveKind::World { HistoryChange::StartOver } else { HistoryChange::None }
    }

    fn stays_revocable(&self) -> bool {
        self.stays_revocable
    }
}
