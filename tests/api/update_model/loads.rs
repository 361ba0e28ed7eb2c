//! Loading the game into the same release or another, and what the load's options take out of the model.

use super::Game;
use super::releases::{FLOORS, RELEASES, Thing};
use crate::support::*;
use std::collections::BTreeMap;

impl Game {
    pub(super) fn restart(&mut self) -> Option<()> {
        self.log.push("restart".into());
        let (save, hash, level) =
            (self.build.world.save(TV_LEVEL_LOW), self.build.world.hash(), self.random.u32(0..3));
        let build = self.history.start(self.index);
        build.world.take_over(&self.build.world, self.store.as_ref(), level, zeroed());
        (self.build, self.undo) = (build, Vec::new());
        assert_eq!(self.build.world.hash(), hash);
        assert_eq!(
            self.build.world.save(TV_LEVEL_LOW).escape_ascii().to_string(),
            save.escape_ascii().to_string()
        );
        Some(())
    }

    pub(super) fn change_release(&mut self) -> Option<()> {
        let to = self.random.usize(0..RELEASES);
        // A build cannot read a later version of a type.
        if to == self.index || self.history.releases[to].health_version < self.build.release.health_version {
            return None;
        }
        let is_rollback = to < self.index && !self.history.has_reverse_records;
        let is_sure = !self.is_guess() && !is_rollback;
        let (mut build, level) = (self.history.start(to), self.random.u32(0..3));
        let save = self.build.world.save(level);
        let mut on_update =
            if is_sure && self.random.bool() { self.random.u32(0..4) } else { TV_ON_UPDATE_MERGE };
        if on_update == TV_ON_UPDATE_REFUSE {
            fails!(
                TV_ERROR_BASELINE_CHANGED,
                build.world.try_load(&save, tv_load_options { on_update, ..zeroed() })
            );
            on_update = TV_ON_UPDATE_MERGE;
        }
        self.log.push(format!("to release {to}, on_update {on_update}"));
        let options = tv_load_options { on_update, ..zeroed() };
        let report = build.world.load_with(&save, options);
        if let Some(store) = &self.store {
            let plain = std::mem::replace(&mut build, self.history.start(to));
            assert_eq!(
                build.world.take_over(&self.build.world, Some(store), level, options).notes(),
                report.notes()
            );
            assert!(
                build.world.save(TV_LEVEL_LOW) == plain.world.save(TV_LEVEL_LOW),
                "a store gives other bytes"
            );
        }
        if is_sure {
            self.check_report(&report, to);
        }
        if is_rollback {
            self.guessed_cells = self
                .model
                .edits
                .keys()
                .copied()
                .filter(|thing| matches!(thing, Thing::Cell { .. }))
                .collect();
        }
        (self.build, self.index, self.latest, self.undo) = (build, to, self.latest.max(to), Vec::new());
        self.drop_reset_floors(on_update, &report);
        self.drop_conflicts(on_update);
        Some(())
    }

    fn check_report(&self, report: &Report, to: usize) {
        assert_eq!(report.about(TV_NOTE_NO_RECORD), [""; 0]);
        let (old, new) = (&self.build.release.floors, &self.history.releases[to].floors);
        let removed = (0..FLOORS).filter(|floor| old[*floor].is_there && !new[*floor].is_there);
        let notes = report.notes().into_iter().filter(|note| note.code == TV_NOTE_FLOOR_GONE);
        let mut counts = BTreeMap::from_iter(notes.map(|note| (note.floor, note.count as usize)));
        for floor in removed {
            let (count, expected) = (counts.remove(&old[floor].id).unwrap_or(0), self.left_on(floor, to));
            assert!(expected.contains(&count), "{count} are left on floor {floor}, not {expected:?}");
        }
        assert_eq!(counts, BTreeMap::new());
    }

    /// Takes out of the model the edits to the floors that the load was told to reset.
    fn drop_reset_floors(&mut self, on_update: u32, report: &Report) {
        let (history, release, index) = (&self.history, &self.build.release, self.index);
        let is_guess = self.is_guess();
        for floor in (0..FLOORS).filter(|floor| release.floors[*floor].is_there) {
            if is_guess {
                self.floors_seen_in[floor].push(index);
                continue;
            }
            let seen_in = std::mem::replace(&mut self.floors_seen_in[floor], vec![index]);
            let differs = |seen_in: &usize| history.changes_floor(floor, *seen_in, index);
            // A save knows only the floor that last showed the edits, and a guess may or may not have shown them.
            // So where those releases disagree, the edits must stay unless the report says that they are gone.
            let is_reported = || {
                report
                    .notes()
                    .iter()
                    .any(|note| note.code == TV_NOTE_FLOOR_RESET && note.floor == release.floors[floor].id)
            };
            let is_changed = || seen_in.iter().all(differs) || seen_in.iter().any(differs) && is_reported();
            if on_update == TV_ON_UPDATE_RESET_FLOORS && is_changed() {
                self.model.edits.retain(|thing, _| thing.reset_with() != Some(floor));
                self.model.fogged.remove(&floor);
            }
        }
    }

    /// Takes out of the model the cells in which the load was told to prefer the update.
    fn drop_conflicts(&mut self, on_update: u32) {
        let (history, release, index) = (&self.history, &self.build.release, self.index);
        self.model.edits.retain(|thing, edit| {
            // Even after a rollback, the records convert the edits of earlier releases.
            let is_converted = edit.seen_in <= index || history.has_reverse_records;
            if !(release.has(*thing) && is_converted) {
                return true;
            }
            let seen_in = std::mem::replace(&mut edit.seen_in, index);
            let is_conflict = matches!(thing, Thing::Cell { .. })
                && history.records_change(*thing, seen_in, index)
                && edit.value != release.shipped(*thing);
            !(is_conflict && on_update == TV_ON_UPDATE_PREFER_UPDATE)
        });
    }
}
