//! Random games across five generated releases, against the one rule of updates: the player's last edit to a thing
//! holds in every release that has it, and all else is as that release ships it.
//!
//! `TILEVAULT_GAMES` sets how many games are played, and `TILEVAULT_FIRST_GAME` the first seed.

mod build;
mod history;
mod moves_and_reverts;
mod rare_games;
mod releases;

use crate::parts::cluster_part;
use crate::stores::disk::Store;
use crate::support::*;
use build::Build;
use fastrand::Rng;
use history::History;
use releases::{Entity, FLOORS, FOG, RELEASES, Thing, VALUES, Value, map_things, objects, things_of};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Copy)]
struct Edit {
    value: Value,
    /// The last release in which it had a place.
    seen_in: usize,
}

#[derive(Clone)]
struct Part {
    bytes: Vec<u8>,
    entities: Vec<Entity>,
}

#[derive(Clone, Default)]
struct Model {
    edits: BTreeMap<Thing, Edit>,
    made: BTreeSet<Entity>,
    destroyed: BTreeSet<Entity>,
    /// The floor that each entity has moved to, if that is not its own.
    moved: BTreeMap<Entity, usize>,
    /// The floors to which the player has added a layer.
    fogged: BTreeSet<usize>,
    /// By floor, the part that its cluster is unloaded into.
    parts: BTreeMap<usize, Part>,
}

struct Game {
    history: History,
    random: Rng,
    build: Build,
    index: usize,
    model: Model,
    undo: Vec<Model>,
    /// The latest release that was played. Below it and with no reverse records, the world is a guess.
    latest: usize,
    /// The cells that had edits at the last rollback.
    guessed_cells: Vec<Thing>,
    /// For each floor, the last release that had it outside a guess, and those that had it in a guess since.
    floors_seen_in: [Vec<usize>; FLOORS],
    fresh_number: u64,
    log: Vec<String>,
    /// A game that has one saves there, with all its clusters evicted.
    store: Option<Store>,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        let history = History::generate(&mut random);
        let (build, log) = (
            history.start(0),
            vec![format!("game {seed}, reverse records: {}", history.has_reverse_records)],
        );
        let (model, undo, guessed_cells) = Default::default();
        Self {
            history,
            random,
            build,
            index: 0,
            model,
            undo,
            latest: 0,
            guessed_cells,
            floors_seen_in: std::array::from_fn(|_| vec![0]),
            fresh_number: VALUES,
            log,
            store: None,
        }
    }

    fn is_guess(&self) -> bool {
        self.index < self.latest && !self.history.has_reverse_records
    }

    fn entities(&self) -> Vec<Entity> {
        objects().chain(self.model.made.iter().copied()).collect()
    }

    fn is_alive(&self, entity: Entity) -> bool {
        self.build.release.has_entity(entity) && !self.model.destroyed.contains(&entity)
    }

    fn expected(&self, thing: Thing) -> Value {
        self.model.edits.get(&thing).map_or(self.build.release.shipped(thing), |edit| edit.value)
    }

    /// While the world is a guess, the player keeps to floors whose id cannot be taken for another's.
    fn choose_floor(&mut self) -> Option<usize> {
        let floor = self.random.usize(0..FLOORS);
        let is_clear = !self.is_guess() || self.history.id_is_unique(floor);
        (self.build.release.floors[floor].is_there && is_clear).then_some(floor)
    }

    fn choose_entity(&mut self) -> Option<Entity> {
        let floor = self.choose_floor()?;
        let there = |entity: &Entity| {
            entity.floor() == floor
                && self.build.release.has_entity(*entity)
                && self.build.id(*entity).is_some()
        };
        let entities = Vec::from_iter(self.entities().into_iter().filter(there));
        self.random.choice(entities)
    }

    /// Mostly one that has been edited before, since that is where the faults are.
    fn choose_thing(&mut self) -> Option<Thing> {
        let floor = self.choose_floor()?;
        let thing = match self.random.u8(0..10) {
            0..4 if !self.is_guess() => *self.random.choice(self.model.edits.keys().collect::<Vec<_>>())?,
            0..6 => Thing::Cell {
                floor,
                layer: self.random.usize(0..=FOG),
                x: self.random.i32(0..5),
                y: self.random.i32(0..3),
            },
            6 => [Thing::Background(floor), Thing::Active(floor), Thing::Variable(floor % 2)]
                [self.random.usize(0..3)],
            _ => things_of(self.choose_entity()?)[self.random.usize(0..3)],
        };
        let is_there = match thing {
            _ if !self.build.release.has(thing) => false,
            Thing::Cell { floor, layer, .. } => self.build.layer(floor, layer).is_some(),
            _ => thing.entity().is_none_or(|entity| self.build.is_loaded(entity)),
        };
        is_there.then_some(thing)
    }

    /// Whether a cell of a later release may be shown here, unconverted. Writing over it would erase it.
    fn may_show_a_guess(&self, thing: Thing) -> bool {
        let place_in = |release: usize, cell: Thing| {
            let Thing::Cell { floor, x, y, .. } = cell else { return None };
            let (right, down) = self.history.releases[release].floors[floor].offset;
            Some((floor, x + right, y + down))
        };
        let here = place_in(self.index, thing);
        self.guessed_cells
            .iter()
            .any(|cell| (self.index + 1..RELEASES).any(|release| place_in(release, *cell) == here))
    }

    fn write(&mut self) -> Option<()> {
        let thing = self.choose_thing()?;
        let value = match thing {
            _ if self.is_guess() && self.may_show_a_guess(thing) => return None,
            Thing::Link(_) if self.random.u8(0..4) > 0 => Value::Target(self.choose_entity()?),
            Thing::Link(_) => Value::Nothing,
            Thing::Active(_) | Thing::Disabled(_) => Value::of(self.random.u64(0..2)),
            Thing::Cell { .. } | Thing::Background(_) | Thing::Health(_) if self.is_guess() => {
                // The step is larger than any renumbering, so no guess shows this number.
                self.fresh_number += 10;
                Value::Number(self.fresh_number)
            }
            _ => Value::of(self.random.u64(0..VALUES)),
        };
        let (present, shipped) = (self.expected(thing), self.build.release.shipped(thing));
        // In a guess the player may not see their edit, and so cannot write it again, or clear it.
        let may_be_hidden =
            self.is_guess() && self.model.edits.contains_key(&thing) && !matches!(thing, Thing::Variable(_));
        if may_be_hidden && (value == shipped || value == present) || !self.build.write(thing, value) {
            return None;
        }
        self.log.push(format!("{thing:?} = {value:?}"));
        if value != present {
            self.model.edits.remove(&thing);
            self.model
                .edits
                .extend((value != shipped).then_some((thing, Edit { value, seen_in: self.index })));
        }
        Some(())
    }

    fn make(&mut self) -> Option<()> {
        let floor = self.choose_floor()?;
        let (world, plan) = (&self.build.world, &self.build.release.floors[floor]);
        let entity = match self.random.u8(0..3) {
            0 => {
                self.model.fogged.insert(floor).then_some(())?;
                self.log.push(format!("fog on {floor}"));
                world.add_layer(&plan.id, 9, plan.layer_name(FOG), plan.size(), 0);
                return Some(());
            }
            1 => Entity::Spawned { floor, id: world.spawn(&plan.id, 1)[0] },
            _ => Entity::Pet { floor, number: self.model.made.len() },
        };
        self.build.release.key(entity).into_iter().for_each(|key| _ = world.keyed(&plan.id, &key));
        self.log.push(format!("made {entity:?}"));
        assert!(self.model.made.insert(entity), "an id is given out once");
        Some(())
    }

    fn destroy(&mut self) -> Option<()> {
        let entity = self.choose_entity()?;
        self.log.push(format!("destroyed {entity:?}"));
        ok!(tv_entity_destroy(self.build.world.0, self.build.id(entity)?));
        self.model.destroyed.insert(entity);
        Some(())
    }

    fn stream(&mut self) -> Option<()> {
        let floor = self.random.usize(0..FLOORS);
        let is_clear = !self.is_guess() || self.history.id_is_unique(floor);
        if let Some(part) = is_clear.then(|| self.model.parts.remove(&floor)).flatten() {
            self.log.push(format!("loaded the part of {floor}"));
            let report = self.build.world.load(&part.bytes);
            assert_eq!(report.about(TV_NOTE_PART_DIFFERS), [""; 0]);
            let is_dead_pet = |entity| matches!(entity, &Entity::Pet { .. }) && !self.is_alive(*entity);
            if part.entities.iter().any(is_dead_pet) {
                assert!(report.notes().iter().any(|note| note.code == TV_NOTE_STALE_ENTITIES));
            }
            return Some(());
        }
        let floor = self.choose_floor().filter(|floor| !self.model.parts.contains_key(floor))?;
        let cluster = &self.build.release.floors[floor].id;
        let unloaded = list!(u64, tv_entity_list(self.build.world.0, s!(cluster), TV_ENTITY_UNLOADED));
        (unloaded.is_empty() || self.model.moved.is_empty()).then_some(())?;
        let ids = list!(u64, tv_entity_list(self.build.world.0, s!(cluster), TV_ENTITY_LOADED));
        let is_in = |entity: &Entity| {
            self.build.release.has_entity(*entity)
                && self.build.id(*entity).is_some_and(|id| ids.contains(&id))
        };
        let entities = Vec::from_iter(self.entities().into_iter().filter(is_in));
        // A guess shows a moved object at home under its old key, though it may be in another floor's part.
        if self.model.parts.values().any(|part| part.entities.iter().any(|entity| entities.contains(entity)))
        {
            return None;
        }
        self.log.push(format!("unloaded {entities:?}"));
        let bytes = cluster_part(
            &self.build.world,
            self.random.u32(0..3),
            &CString::new(&**cluster).unwrap(),
            TV_SAVE_UNLOAD,
        );
        self.model.parts.insert(floor, Part { bytes, entities });
        Some(())
    }

    fn undo_or_checkpoint(&mut self) -> Option<()> {
        if self.random.bool() {
            self.log.push("checkpoint".into());
            ok!(tv_history_checkpoint(self.build.world.0));
            self.undo.push(self.model.clone());
        } else {
            self.model = self.undo.pop()?;
            self.log.push("undo".into());
            ok!(tv_history_undo(self.build.world.0));
        }
        Some(())
    }

    fn restart(&mut self) -> Option<()> {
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

    fn change_release(&mut self) -> Option<()> {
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

    fn check(&self) {
        let (build, mut things) = (&self.build, Vec::from_iter(map_things()));
        for entity in self.entities() {
            let is_out = self.model.parts.values().any(|part| part.entities.contains(&entity));
            let state = build.id(entity).map(|id| build.world.state_of(id));
            assert_eq!(
                state,
                self.is_alive(entity).then_some(if is_out { TV_ENTITY_UNLOADED } else { TV_ENTITY_LOADED }),
                "{entity:?}"
            );
            if let Some(id) = build.id(entity) {
                let (cluster, floor) = (build.world.cluster_of(id), self.floor_of(entity));
                let is_hidden = floor != entity.floor() && self.may_hide_its_move(entity);
                assert!(
                    is_hidden || cluster == build.release.floors[floor].id,
                    "{entity:?} is in {cluster:?}"
                );
                things.extend(things_of(entity).into_iter().filter(|_| !is_out));
            }
        }
        assert_eq!(
            build.world.entity_counts().0,
            self.entities().into_iter().filter(|entity| self.is_alive(*entity)).count() as u64
        );
        for (floor, plan) in build.release.floors.iter().enumerate().filter(|(_, plan)| plan.is_there) {
            let size = build.layer(floor, FOG).map(|fog| {
                let (mut width, mut height) = (0, 0);
                ok!(tv_layer_get_size(fog, &mut width, &mut height));
                (width, height)
            });
            assert_eq!(
                size,
                self.model.fogged.contains(&floor).then(|| plan.size()),
                "the fog of floor {floor}"
            );
        }
        let is_there = |thing: &Thing| {
            build.release.has(*thing)
                && (!thing.is_fog() || self.model.fogged.contains(&thing.reset_with().unwrap()))
        };
        for thing in things.into_iter().filter(is_there) {
            match self.expected(thing) {
                Value::Target(target) if !self.is_alive(target) => {
                    let id = build.read(thing);
                    assert!(
                        id != 0 && build.world.state_of(id) == TV_ENTITY_STALE,
                        "{thing:?} leads to another"
                    );
                }
                value => assert_eq!(build.read(thing), build.stored(thing, value), "{thing:?}, {value:?}"),
            }
        }
    }

    fn play(&mut self) {
        (0..120).for_each(|_| self.step());
    }

    fn play_with_followers(&mut self) {
        let floor = self.history.releases[0].floors[0].id.clone();
        let mut followers = Followers::new(Scope { clusters: vec![floor], ..Scope::default() });
        for _ in 0..120 {
            self.step();
            followers.follow(&self.build.world);
        }
        followers.check_replay();
    }

    fn step(&mut self) {
        let is_checked = match self.random.u8(0..40) {
            0..22 => self.write().and(None),
            22..25 => self.make().and(None),
            25 => self.destroy().and(None),
            26..30 => self.stream(),
            30..33 => self.undo_or_checkpoint().and(None),
            33 | 34 => self.restart(),
            _ => self.change_release(),
        };
        if is_checked.is_some() && !self.is_guess() {
            self.check();
        }
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log.join("\n"));
            for release in &self.history.releases {
                let floors =
                    release.floors.iter().map(|plan| (&plan.id, plan.is_there, plan.offset, plan.has_object));
                eprintln!("{:?}", Vec::from_iter(floors));
            }
        }
    }
}

#[test]
fn the_last_edit_holds_in_every_release_that_has_its_thing() {
    let setting = |name, usual| std::env::var(name).map_or(usual, |number| number.parse().unwrap());
    let first = setting("TILEVAULT_FIRST_GAME", 0);
    for seed in first..first + setting("TILEVAULT_GAMES", 300) {
        let mut game = Game::new(seed);
        game.store = (seed % 5 == 4).then(Store::new);
        match seed % 8 {
            0 => game.play_with_followers(),
            2 | 4 | 6 => game.play(),
            _ => game.play_with_moves_and_reverts(),
        }
    }
}
