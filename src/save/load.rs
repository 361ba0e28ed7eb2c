//! Loading a save or a part into a world.

use super::commit::{Arrival, check_no_baseline, check_section_versions, commit, shipped_section};
use super::graft::Part;
use super::migrate::{check_types, migrate, schemas};
use super::{Access, HookCall, Moment, Resolved, Setup, capture, resolve, set_baseline};
use crate::delta::{NoteCode, OnChange, Report, SaveKind, rebased};
use crate::error::{Result, ensure};
use crate::format::{decode, object};
use crate::grid::Name;
use crate::grid::sorting::sorted_without_repeats;
use crate::limits::{Budget, Limits};
use crate::world::Baseline;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct LoadOptions {
    pub on_change: OnChange,
    pub limits: Limits,
    /// Only report: change nothing, and run no callback.
    pub preview: bool,
    pub as_new: bool,
    /// Where entities loaded as new go, if not into the clusters that they were saved from.
    pub cluster: Option<Name>,
    /// Let a part overwrite loaded entities.
    pub replace: bool,
}

pub fn load(world: &impl Access, bytes: &[u8], options: &LoadOptions) -> Result<Report> {
    use SaveKind::*;
    let (setup, baseline) = world.with(|vault| Ok((vault.setup.clone(), vault.world.baseline.clone())))?;
    let (baseline, mut budget) = (baseline.as_deref(), Budget::new(options.limits));
    let (save, _) = decode(bytes, &mut budget)?;
    let (kind, stands_alone) = (save.head.kind, save.head.stamp.is_none());
    let has_entities = matches!(kind, Floors | Clusters | Chunks | Entities);
    ensure!(
        has_entities || !options.as_new,
        InvalidArgument,
        "only parts with entities load as new, and this save is of the kind {kind:?}"
    );
    let mut resolved = resolve(save, baseline, &setup.updates, options.on_change, &mut budget)?;
    let arrivals = review_sections(&mut resolved, &setup, baseline)?;
    review_entities(&mut resolved, &setup)?;
    let Resolved { mut state, scope, sections, mut report } = resolved;
    let part = Part { scope, sections, options, baseline };

    if options.preview {
        if kind != World {
            let live = world.with(|vault| Ok(vault.world.state.clone()))?;
            part.graft(live, &state, &mut report)?;
        }
        return Ok(report);
    }

    let call = HookCall { as_new: options.as_new, ..HookCall::new(Moment::BeforeLoad, kind) };
    let mut loaded = Vec::new();
    let result = setup.ask(&call).and_then(|()| {
        migrate(&mut state, &setup.types)?;
        if kind != World {
            return commit(world, &setup, &arrivals, |live| {
                let (state, ids) = part.graft(live.clone(), &state, &mut report)?;
                loaded = ids;
                Ok(state)
            });
        }
        if let Some(baseline) = baseline.filter(|_| stands_alone) {
            state = rebased(&state, &baseline.state)?;
        }
        if setup.has_hook(Moment::EntityLoaded) {
            loaded.extend(
                state.entities.chunks().iter().flat_map(|(number, chunk)| chunk.ids(number, chunk.loaded())),
            );
        }
        commit(world, &setup, &arrivals, |_| Ok(state))?;
        // The steps before a load belong to another game.
        world.with(|vault| {
            vault.world.history.clear();
            Ok(())
        })
    });
    if result.is_ok() && setup.has_hook(Moment::EntityLoaded) {
        loaded
            .into_iter()
            .for_each(|entity| setup.tell(&HookCall { moment: Moment::EntityLoaded, entity, ..call }));
    }
    setup.tell(&HookCall { moment: Moment::AfterLoad, failure: result.as_ref().err(), ..call });
    result.map(|()| report)
}

/// Loads a whole world that stands alone, and makes it the baseline.
pub fn load_baseline(world: &impl Access, bytes: &[u8]) -> Result {
    let before =
        world.with(|vault| check_no_baseline(&vault.world.baseline).map(|()| vault.world.state.clone()))?;
    let kind = crate::format::check(bytes)?.0.kind;
    ensure!(
        kind == SaveKind::World,
        WrongType,
        "a baseline is a whole world, and this save is of the kind {kind:?}"
    );
    load(world, bytes, &LoadOptions::default())?;
    let result = capture(world).and_then(|snapshot| set_baseline(world, snapshot.state));
    if result.is_err() {
        super::restore(world, before)?;
    }
    result
}

/// Says what the load means for each registered section, and reports the missing and the unknown ones.
fn review_sections(
    resolved: &mut Resolved,
    setup: &Setup,
    baseline: Option<&Baseline>,
) -> Result<Vec<Arrival>> {
    let Resolved { state, scope, sections: stored, report } = resolved;
    for id in stored.iter().filter(|id| setup.section(id).is_none()) {
        let Some(size) = state.sections.get(id).map(|section| section.bytes.len()) else { continue };
        let message =
            format!("section {id:?} is not registered, and is kept for later saves (bytes: {size})");
        report.note(NoteCode::SectionUnknown, size as u64, message).name(id);
    }
    let (mut arrivals, mut missing) = (Vec::new(), Vec::new());
    for section in &setup.sections {
        let (id, in_save) = (&section.id, stored.binary_search(&section.id).is_ok());
        let in_group =
            report.kind == SaveKind::Sections && (scope.group.is_none() || scope.group == section.group);
        arrivals.push(match in_save && state.sections.get(id).is_some() {
            true => Arrival::Loaded,
            false if report.kind == SaveKind::World || in_group => Arrival::Missing,
            false => Arrival::Untouched,
        });
        if arrivals.last() == Some(&Arrival::Missing) {
            if !in_save || section.callbacks.is_some() {
                state.sections.put(id, shipped_section(baseline, id));
            }
            let outcome = if state.sections.get(id).is_some() { "; it is as in the baseline" } else { "" };
            report
                .note(NoteCode::SectionMissing, 1, format!("the save has no section {id:?}{outcome}"))
                .name(id);
            missing.push(id.clone());
        }
    }
    stored.extend(missing);
    check_section_versions(setup, state, &arrivals).map(|()| arrivals)
}

/// Reports the types that nobody registered and the entities that a whole world lacks.
fn review_entities(resolved: &mut Resolved, setup: &Setup) -> Result {
    let Resolved { state, scope, report, .. } = resolved;
    check_types(state, &setup.types)?;
    let is_unknown = |key: &&Name| setup.check_type_is_new(key).is_ok() && !key.starts_with(object::PREFIX);
    for key in sorted_without_repeats(schemas(state).map(|schema| &schema.key).filter(is_unknown)) {
        let components: usize = match report.kind {
            SaveKind::World => state.entities.columns_of(key).map(|(_, column)| column.present.count()).sum(),
            _ => scope
                .chunks_in(&state.entities)
                .map(|(_, slots, chunk)| (slots & chunk.slots_with(key)).count())
                .sum(),
        };
        let count = components + state.events.0.get(key).map_or(0, |queue| queue.events.len());
        if count > 0 {
            let message =
                format!("type {key:?} is not registered, and is kept for later saves (values: {count})");
            report.note(NoteCode::TypeUnknown, count as u64, message).name(key);
        }
    }
    let (all, loaded) = state.entities.counts();
    if report.kind == SaveKind::World && loaded < all {
        let mut clusters: BTreeMap<&Name, u64> = BTreeMap::new();
        for chunk in state.entities.chunks().values().filter(|chunk| !chunk.unloaded.is_empty()) {
            *clusters.entry(&chunk.cluster).or_default() += chunk.unloaded.count() as u64;
        }
        for (cluster, count) in clusters {
            let message = format!(
                "the save lacks what was unloaded of cluster {cluster:?} (entities: {count}); load that part"
            );
            report.note(NoteCode::Unloaded, count, message).name(cluster);
        }
    }
    Ok(())
}
