//! Copies a part's entities under fresh ids. That is done aside, so that the world's lock is held only to add them.

use crate::base::error::{Result, ensure};
use crate::base::limits::{Budget, probe_each};
use crate::base::{Mask, Name};
use crate::delta::Scope;
use crate::entity::{Column, Entities, EntityChunk, Id, IdMap, MOVES, Values};
use triomphe::Arc;

pub struct Copies {
    /// From each saved id to that of its copy.
    pub ids: IdMap,
    chunks: Vec<FilledChunk>,
}

/// A chunk that has received copies.
struct FilledChunk {
    number: u64,
    before: Option<Arc<EntityChunk>>,
    after: Arc<EntityChunk>,
}

impl Copies {
    /// The copies go into `cluster`, or else into those that they were saved from. Links among them are repaired.
    pub fn make(
        live: &Entities,
        saved: &Entities,
        scope: &Scope,
        baseline: Option<&Entities>,
        cluster: Option<&Name>,
    ) -> Result<Self> {
        scope.probe_copy(saved)?;
        let mut filled = live.clone();
        let mut groups = Vec::new();
        for (number, slots, chunk) in scope.chunks_in(saved) {
            let slots = slots & chunk.loaded();
            ensure!(
                (slots & chunk.edits_only()).is_empty(),
                InvalidArgument,
                "the part has only the edits to the generated entity {:?}, so it cannot be loaded as new",
                chunk.key_at(0).unwrap_or_default()
            );
            let by_cluster =
                cluster.map_or_else(|| chunk.by_cluster(slots), |all| vec![(all.clone(), slots)]);
            for (cluster, slots) in by_cluster {
                groups.push((
                    number,
                    slots,
                    chunk.clone(),
                    filled.create(&cluster, slots.count(), baseline)?,
                ));
            }
        }
        // The map of ids doubles while it grows.
        probe_each(groups.iter().map(|(.., fresh)| fresh.len()).sum(), 4 * size_of::<(Id, Id)>())?;
        let pairs =
            groups.iter().flat_map(|(number, slots, chunk, fresh)| chunk.ids(*number, *slots).zip(fresh));
        let ids: IdMap = pairs.map(|(saved, fresh)| (saved, *fresh)).collect();

        let mut meter = Budget::unlimited();
        for (_, slots, mut chunk, fresh) in groups {
            meter.spend_bytes(chunk.memory(None))?;
            Arc::make_mut(&mut chunk).relink(&mut |id| ids.get(&id).copied());
            let copy_of = |index| fresh[slots.rank(index)];
            for index in (slots & chunk.disabled).iter() {
                filled.edit_entity(copy_of(index), |ours, index| ours.disabled.set(index, true));
            }
            for column in chunk.columns.iter().filter(|column| column.schema.key != MOVES.key) {
                copy_column(column, slots, copy_of, &mut filled)?;
            }
        }

        let mut chunks = Vec::new();
        live.diff(&filled, |number, before, after| {
            chunks.extend(after.map(|after| FilledChunk {
                number,
                before: before.cloned(),
                after: after.clone(),
            }));
        });
        Ok(Self { ids, chunks })
    }

    /// Whether the fresh ids are still free.
    pub fn fit(&self, live: &Entities) -> bool {
        self.chunks.iter().all(|FilledChunk { number, before, .. }| match (before, live.stored(*number)) {
            (None, None) => !live.retired.has(*number),
            (Some(before), Some(now)) => {
                (&before.cluster, before.foreign, before.occupied, &before.reuses)
                    == (&now.cluster, now.foreign, now.occupied, &now.reuses)
            }
            _ => false,
        })
    }

    /// They must [fit](Self::fit).
    pub fn add_to(&self, live: &mut Entities) {
        for FilledChunk { number, after, .. } in &self.chunks {
            let mut chunk = after.clone();
            if let Some(now) = live.stored(*number) {
                Arc::make_mut(&mut chunk).copy_entities(now, now.occupied);
            }
            live.put(*number, Some(chunk));
        }
    }
}

fn copy_column(column: &Column, slots: Mask, copy_of: impl Fn(usize) -> Id, into: &mut Entities) -> Result {
    let (mut ids, mut bytes, mut starts) = (Vec::new(), Vec::new(), vec![0]);
    for (index, value) in column.values().filter(|(index, _)| slots.has(*index)) {
        ids.push(copy_of(index));
        bytes.extend_from_slice(value);
        starts.push(bytes.len());
    }
    for write in into.plan_writes(&ids, &column.schema, Values::Packed { bytes: &bytes, starts: &starts })? {
        into.write(write);
    }
    for index in (slots & column.disabled).iter() {
        into.set(copy_of(index), &column.schema, column.get(index).unwrap_or_default(), Some(false));
    }
    Ok(())
}
