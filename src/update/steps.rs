//! The steps of a merge, in their order.

use super::aside::weight;
use super::claims::{Outcome, Thing};
use super::merge::Merge;
use super::pass::Pass;
use super::report::NoteCode;
use crate::base::error::Result;
use crate::base::{Mask, Name, Release, Source};
use crate::entity::Id;
use crate::state::{BatchKind, ChunkDelta, Fate, Holding, IdInRelease};
use std::collections::BTreeMap;
use triomphe::Arc as Shared;

impl Merge<'_> {
    /// Places the passes, which are sorted earliest first, and keeps what is left of them.
    pub(super) fn run(&mut self, mut passes: Vec<Pass>, unloaded: Vec<Holding>) -> Result {
        self.choose_sources(&mut passes);
        for holding in unloaded {
            let number_here =
                self.names.number(holding.receipt.release, holding.number, holding.key.as_ref());
            self.state.kept.receipts.add(Holding { number_here, ..holding });
        }
        self.number_chunks(&mut passes)?;

        // First the things themselves are made and removed, in the order in which the player did so.
        for pass in &mut passes {
            self.arrange_floors(pass)?;
        }
        for pass in &mut passes {
            self.arrange_layers(pass);
        }
        for pass in &mut passes {
            self.arrange_entities(pass);
        }
        self.unload_by_receipts();

        // Then they get their values, the latest first.
        for (index, pass) in passes.iter_mut().enumerate().rev() {
            self.claims.is_last_round = index == 0;
            self.place_floor_values(pass);
            self.place_variables(pass);
            self.place_entity_values(pass);
        }
        self.keep_leftovers(passes);
        Ok(())
    }

    /// Chooses the mark for each pass. A placed edit usually counts as the latest from now on. If it or a later edit is
    /// placed by a guess, it keeps its release and order, so that a later load can place it properly.
    fn choose_sources(&self, passes: &mut [Pass]) {
        let mut is_in_doubt = false;
        for pass in passes.iter_mut().rev() {
            is_in_doubt |= pass.route.is_guess;
            if is_in_doubt {
                pass.source = Source { sequence: pass.sequence, release: pass.terms };
            }
        }
    }

    /// A variable is the same in every release, so there is never a doubt about one.
    fn place_variables(&mut self, pass: &mut Pass) {
        for (name, value) in pass.variables.drain(..) {
            if self.claims.claim_one(Thing::Variable(name.clone()), self.records.present()) == Outcome::Placed
            {
                if self.shipped.variables.get(&name) == value.as_ref() {
                    self.state.kept.variables.insert(&name, Source::LATEST);
                }
                self.state.variables.put(&name, value);
            }
        }
    }

    /// Unloads the shipped entities that are in a part, and forgets those that have been destroyed.
    fn unload_by_receipts(&mut self) {
        for holding in self.state.kept.receipts.clone().iter() {
            let Some(number) = holding.number_here else { continue };
            let Some(shipped) = self.shipped.entities.chunk(number) else { continue };
            let terms = self.records.terms(holding.receipt.release);
            let life = self.claims.judge(&Thing::Life { chunk: number }, terms, holding.slots);
            let Some(chunk) = self.state.entities.chunk(number) else { continue };
            let destroyed = holding.slots & !(life.placed | life.set_aside | chunk.unloaded);
            self.state.kept.receipts.remove_where(number, destroyed, |its| its.receipt == holding.receipt);
            self.state.entities.unload(number, life.placed & shipped.occupied);
        }
    }

    fn keep_leftovers(&mut self, passes: Vec<Pass>) {
        let mut batches = Vec::new();
        let mut returned = 0;
        for mut pass in passes {
            if !self.moved_ids.is_empty() {
                for edits in &mut pass.entities {
                    Shared::make_mut(&mut edits.saved.body)
                        .relink(&mut |id| self.moved_ids.get(&id).copied());
                }
            }
            let weight_before = pass.weight_aside;
            let left = pass.finish(self.records, &self.shipped.floors);
            let aside = left.iter().filter(|kept| kept.batch.kind == BatchKind::Unplaced);
            returned += weight_before.saturating_sub(aside.map(|kept| weight(&kept.batch.edits)).sum());
            batches.extend(left);
        }
        if returned > 0 {
            let message = format!("edits that were set aside fit again, and are back: {returned}");
            self.report.note(NoteCode::Returned, returned, message);
        }
        self.state.kept.batches = batches.into_iter().collect();
    }

    /// Converts the links in the events, which are all of the save's own release.
    pub(super) fn relink_events(&mut self, release: Release) {
        if !self.names.can_change_links(release) && self.moved_ids.is_empty() {
            return;
        }
        for mut queue in self.state.events.queues().cloned().collect::<Vec<_>>() {
            let relink = &mut |id: Id| Some(self.link(IdInRelease { release, id }, self.records.present()));
            Shared::make_mut(&mut queue).relink(relink);
            self.state.events.by_key.insert(&queue.schema.key.clone(), queue);
        }
    }

    /// Being unloaded is no edit, so the passes lack such entities. Yet they must be in the cluster that they moved to.
    pub(super) fn move_unloaded(&mut self, release: Release, chunks: &[ChunkDelta]) {
        for saved in chunks.iter().filter(|saved| !(saved.surviving() & saved.body.unloaded).is_empty()) {
            let Some(number) = self.names.number(release, saved.number, saved.body.key.as_ref()) else {
                continue;
            };
            let Some(mut chunk) = self.state.entities.chunk(number) else { continue };
            let slots =
                saved.surviving() & saved.body.unloaded & saved.fitting_slots(&chunk) & chunk.unloaded;
            let mut moves = ChunkDelta { moved: false, toggled: Mask::NONE, ..saved.only(slots) };
            if !moves.aspects().is_empty() {
                self.convert_names(&mut moves, release, self.records.present());
                moves.lay_over(Shared::make_mut(&mut chunk));
                self.state.entities.put(number, Some(chunk));
            }
        }
    }

    /// Reports the entities that the player left on floors which the baseline lacks.
    pub(super) fn report_stranded(&mut self, release: Release, chunks: &[ChunkDelta]) {
        let route = self.records.route(release);
        let is_gone = |floor: &str| {
            let is_shipped = |id: Name| self.shipped.floors.get(&id).is_some();
            self.names.saved_floors.contains(floor) && !route.floor(&floor.into()).is_some_and(is_shipped)
        };
        let mut stranded: BTreeMap<&str, (u64, Name)> = BTreeMap::new();
        for delta in chunks {
            let (home, moves) = (&delta.body.cluster, delta.body.destinations());
            let mut add = |floor, cluster, slots: Mask| {
                stranded.entry(floor).or_insert((0, cluster)).0 += slots.count() as u64
            };
            for (floor, mut slots) in
                moves.into_iter().filter(|(floor, _)| *floor != &**home && is_gone(floor))
            {
                // A shipped entity that this release lacks is set aside, and so is on no floor.
                if delta.fate == Fate::Changed {
                    let number = self.names.number(release, delta.number, delta.body.key.as_ref());
                    let chunk = number.and_then(|number| self.state.entities.chunk(number));
                    slots = slots & chunk.map_or(Mask::NONE, |chunk| chunk.occupied);
                }
                add(
                    floor,
                    self.names.destination(IdInRelease { release, id: Id(delta.number) }, floor),
                    slots,
                );
            }
            if !is_gone(home) {
                continue;
            }
            let theirs = match delta.fate {
                Fate::Changed if delta.moved => {
                    self.state.entities.chunk(delta.number).map_or(Mask::NONE, |chunk| chunk.occupied)
                }
                _ => delta.reborn & delta.body.occupied,
            };
            let renamed = self.names.made(release, delta.number).map(|naming| naming.cluster.clone());
            add(
                home,
                renamed.or(route.floor(home)).unwrap_or(home.clone()),
                theirs & delta.body.slots_in(home),
            );
        }
        for (floor, (count, cluster)) in stranded.into_iter().filter(|(_, (count, _))| *count > 0) {
            let message = format!(
                "floor {floor:?} is not in the baseline, and the player's entities on it are in cluster {cluster:?} with no floor (entities: {count})"
            );
            self.report.note(NoteCode::FloorGone, count, message).floor(&floor.into()).name(&cluster);
        }
    }
}
