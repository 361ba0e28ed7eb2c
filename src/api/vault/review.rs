//! The notes on how a save differs from what the game has registered.

use super::arrival::{Arrival, Incoming, shipped};
use super::commit::Registered;
use super::migrate::schemas;
use super::setup::Setup;
use crate::base::Name;
use crate::delta::Scope;
use crate::entity::LIBRARY_PREFIX;
use crate::state::{SaveKind, State};
use crate::update::{NoteCode, Report};
use std::collections::{BTreeMap, BTreeSet};

/// Reports the sections that nobody registered, and the registered ones that the save lacks.
pub(super) fn review_sections(
    incoming: &Incoming,
    listed: &[Name],
    registered: &Registered,
    report: &mut Report,
) {
    let Registered { setup, baseline } = registered;
    for id in listed.iter().filter(|id| setup.section(id).is_none()) {
        let Some(size) = incoming.sections.get(id).map(|section| section.bytes.len()) else { continue };
        let message =
            format!("section {id:?} is not registered, and is kept for later saves (bytes: {size})");
        report.note(NoteCode::SectionUnknown, size as u64, message).name(id);
    }
    for section in setup.sections_from(0).filter(|section| incoming.arrival(section) == Arrival::Missing) {
        let id = &section.id;
        let is_as_shipped = incoming.falls_back(section) && shipped(section, baseline.as_deref()).is_some();
        let outcome = if is_as_shipped { "; it is as in the baseline" } else { "" };
        report.note(NoteCode::SectionMissing, 1, format!("the save has no section {id:?}{outcome}")).name(id);
    }
}

/// Reports the types that nobody registered and the entities that a whole world lacks.
pub(super) fn review_entities(state: &State, scope: &Scope, setup: &Setup, report: &mut Report) {
    let is_unknown = |key: &&Name| setup.check_type_is_new(key).is_ok() && !key.starts_with(LIBRARY_PREFIX);
    let unknown: BTreeSet<&Name> = schemas(state).map(|schema| &schema.key).filter(is_unknown).collect();
    for key in unknown {
        let components: usize = match report.kind {
            SaveKind::World => state.entities.columns_of(key).map(|(_, column)| column.present.count()).sum(),
            _ => scope
                .chunks_in(&state.entities)
                .map(|(_, slots, chunk)| (slots & chunk.slots_with(key)).count())
                .sum(),
        };
        let count = components + state.events.by_key.get(key).map_or(0, |queue| queue.events.len());
        // Counting what a store holds would read every cluster at each start of a game without that mod.
        let may_be_away = state.paging.away().pages != 0 && !state.entities.schemas_of(key).is_empty();
        if count > 0 || may_be_away {
            let more = if may_be_away { ", and any in evicted clusters" } else { "" };
            let message = format!(
                "type {key:?} is not registered, and is kept for later saves (values: {count}{more})"
            );
            report.note(NoteCode::TypeUnknown, count as u64, message).name(key);
        }
    }

    if report.kind == SaveKind::World && state.entities.counts().unloaded() > 0 {
        let mut clusters: BTreeMap<Name, u64> = BTreeMap::new();
        for (cluster, slots) in
            state.entities.all_stored().flat_map(|(_, chunk)| chunk.by_cluster(chunk.unloaded))
        {
            *clusters.entry(cluster).or_default() += slots.count() as u64;
        }
        for (cluster, count) in clusters {
            let message = format!(
                "the save lacks what was unloaded of cluster {cluster:?} (entities: {count}); load that part"
            );
            report.note(NoteCode::Unloaded, count, message).name(&cluster);
        }
    }
}

pub(super) fn review_fields(report: &mut Report) {
    for ((key, field), count) in std::mem::take(&mut report.dropped_fields).0 {
        let message =
            format!("type {key:?} no longer has the field {field:?}, so that is dropped (values: {count})");
        report.note(NoteCode::FieldDropped, count, message).name(&format!("{key}.{field}").into());
    }
}
