//! Random games with fields, moves and reverts across generated releases, against a plain model.
//!
//! `TILEVAULT_GAMES` sets how many games are played, and `TILEVAULT_FIRST_GAME` the first seed.

mod edits;
mod plain;
mod releases;

use crate::mine::with_cluster;
use crate::stores::disk::Store;
use crate::support::*;
use fastrand::Rng;
use plain::{Entity, tracked};
use releases::{CELLS, CLUSTERS, FLAG, FLOORS, History, LINK, Looks, RELEASES, Release, Stats};
use std::collections::BTreeSet;

#[derive(Clone)]
struct Model {
    /// The shipped ones, and then those that the player made.
    entities: Vec<Entity>,
    /// The player's edits to `Release::numbers`.
    numbers: [Option<u64>; FLOORS * CELLS + 1],
    /// Each with the entities that are unloaded into it.
    parts: Vec<(Vec<u8>, Vec<usize>)>,
    has_respawned: bool,
}

struct Game {
    history: History,
    random: Rng,
    index: usize,
    world: World,
    stats: Described,
    tracks: bool,
    model: Model,
    undo: Vec<Model>,
    log: Vec<String>,
    /// A game that has one saves there, and evicts all its clusters now and then.
    store: Option<Store>,
}

impl Game {
    fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        // A crowd fills more than one shelf of keys in each cluster.
        let history = History::generate(if seed % 50 == 49 { 1700 } else { 10 }, &mut random);
        let (world, first) = (history.start(0), &history.releases[0]);
        let entities =
            (0..first.entities.len()).map(|entity| Entity::shipped(first.shipped(entity).unwrap(), 0));
        let model = Model {
            entities: entities.collect(),
            numbers: Default::default(),
            parts: Vec::new(),
            has_respawned: false,
        };
        let (stats, tracks, log) =
            (first.layout().register(&world, "stats"), random.bool(), vec![format!("game {seed}")]);
        Self {
            history,
            random,
            index: 0,
            world,
            stats,
            tracks,
            model,
            undo: Vec::new(),
            log,
            store: (seed % 3 == 2).then(Store::new),
        }
    }

    fn release(&self) -> &Release {
        &self.history.releases[self.index]
    }

    /// It is 0 if this release leaves the entity out.
    fn id(&self, entity: usize) -> tv_entity {
        self.model.entities[entity].made_as.unwrap_or_else(|| self.history.builds[self.index].1[entity])
    }

    fn those(&self, is_fit: impl Fn(&Entity) -> bool) -> Vec<usize> {
        (0..self.model.entities.len()).filter(|entity| is_fit(&self.model.entities[*entity])).collect()
    }

    fn living_in(&self, cluster: usize) -> Vec<usize> {
        self.those(|entity| entity.is_alive() && entity.looks.cluster == cluster)
    }

    fn sorted_ids(&self, entities: impl IntoIterator<Item = usize>) -> Vec<tv_entity> {
        BTreeSet::from_iter(entities.into_iter().map(|entity| self.id(entity))).into_iter().collect()
    }

    fn encode(&self, stats: Stats) -> Vec<u8> {
        self.stats.layout.encode(&self.release().words(stats, |target| self.id(target)))
    }

    fn tracked_edit(&mut self) -> Option<()> {
        if !self.tracks {
            return self.edit();
        }
        ok!(tv_tracking_set_limit(self.world.0, 2) | tv_tracking_advance(self.world.0));
        let (before, tick) = (self.model.entities.clone(), get!(tv_tracking_get_tick(self.world.0)));
        self.edit();
        for what in TV_TRACK_CREATED..=TV_TRACK_REMOVED {
            let happened =
                |entity: &usize| tracked(before.get(*entity), &self.model.entities[*entity])[what as usize];
            let expected = self.sorted_ids((0..self.model.entities.len()).filter(happened));
            assert_eq!(
                list!(u64, tv_tracking_list(self.world.0, tick, what, 0)),
                expected,
                "tracked as {what}"
            );
        }
        Some(())
    }

    /// A part of a cluster that is all loaded, and its entities.
    fn save_cluster(&mut self, flags: u32) -> Option<(Vec<u8>, Vec<usize>)> {
        let (cluster, level) = (self.random.usize(0..CLUSTERS), self.random.u32(0..3));
        let entities = self.living_in(cluster);
        if entities.is_empty() || entities.iter().any(|entity| self.model.entities[*entity].is_unloaded) {
            return None;
        }
        self.log.push(format!("saved cluster {cluster} at level {level} with flags {flags}: {entities:?}"));
        let save = |options| self.world.save_with(level, options);
        Some((with_cluster(&self.release().clusters[cluster], flags, save), entities))
    }

    fn unload(&mut self) -> Option<()> {
        let (part, entities) = self.save_cluster(TV_SAVE_UNLOAD)?;
        entities.iter().for_each(|entity| self.model.entities[*entity].is_unloaded = true);
        self.model.parts.push((part, entities));
        Some(())
    }

    fn load_part(&mut self) -> Option<()> {
        let (part, entities) = self.model.parts.remove(self.random.choice(0..self.model.parts.len())?);
        // A part that nothing waits for replaces the shipped entities that it holds, so a game throws it away.
        if entities.is_empty() && self.model.has_respawned {
            return Some(());
        }
        self.log.push(format!("loaded the part of {entities:?}"));
        let differing = self.world.load(&part).about(TV_NOTE_PART_DIFFERS);
        assert!(differing.is_empty() || entities.is_empty(), "{differing:?}");
        for number in entities {
            self.model.entities[number].is_unloaded = false;
            self.model.entities[number].arrive_in(&self.history.releases, self.index, number);
        }
        Some(())
    }

    fn load_as_new(&mut self) -> Option<()> {
        let (part, mut entities) = self.save_cluster(0)?;
        let cluster = self.random.bool().then(|| self.random.usize(0..CLUSTERS));
        let name = cluster.map(|cluster| CString::new(&*self.release().clusters[cluster]).unwrap());
        let name = name.as_ref().map_or(null(), |name| name.as_ptr());
        let report =
            self.world.load_with(&part, tv_load_options { cluster: name, ..load_flags(TV_LOAD_AS_NEW) });
        entities.sort_by_key(|entity| self.id(*entity));
        assert_eq!(list!(u64, tv_report_list_ids(report.0)), self.sorted_ids(entities.clone()));
        let first = self.model.entities.len();
        for entity in &entities {
            let mut looks = self.model.entities[*entity].looks;
            if let Some(stats) = &mut looks.stats {
                let copy = entities.iter().position(|target| *target as u64 + 1 == stats[LINK]);
                stats[LINK] = copy.map_or(stats[LINK], |copy| (first + copy + 1) as u64);
            }
            let id = get!(tv_report_map_id(report.0, self.id(*entity)));
            self.add(id, Looks { cluster: cluster.unwrap_or(looks.cluster), ..looks });
        }
        Some(())
    }

    fn undo_or_checkpoint(&mut self) -> Option<()> {
        if self.random.bool() {
            self.log.push("checkpoint".into());
            ok!(tv_history_checkpoint(self.world.0));
            self.undo.push(self.model.clone());
        } else {
            self.model = self.undo.pop()?;
            self.log.push("undo".into());
            ok!(tv_history_undo(self.world.0));
        }
        Some(())
    }

    /// Loads a save of the world into a fresh build of a release.
    fn start(&mut self, index: usize) {
        let (level, registers_first) = (self.random.u32(0..3), self.random.u8(0..4) > 0);
        self.log.push(format!("to release {index} at level {level}, registers first: {registers_first}"));
        let (world, layout) = (self.history.start(index), self.history.releases[index].layout());
        let early = registers_first.then(|| layout.register(&world, "stats"));
        let report = world.take_over(&self.world, self.store.as_ref(), level, zeroed());
        assert_eq!(report.about(TV_NOTE_IDS_CHANGED), [""; 0]);
        self.stats = early.unwrap_or_else(|| layout.register(&world, "stats"));
        (self.world, self.index, self.undo) = (world, index, Vec::new());
        for (number, entity) in self.model.entities.iter_mut().enumerate() {
            entity.arrive_in(&self.history.releases, index, number);
        }
    }

    /// A save of ids reserves each living entity in its cluster.
    fn check_ids(&self) {
        let reserved = self.history.start(self.index);
        reserved.load(&self.world.save_ids());
        for (cluster, name) in self.release().clusters.iter().enumerate() {
            let mut listed = list!(u64, tv_entity_list(reserved.0, s!(name), TV_ENTITY_UNLOADED));
            listed.sort_unstable();
            assert_eq!(listed, self.sorted_ids(self.living_in(cluster)), "the ids of cluster {cluster}");
        }
    }

    fn restart(&mut self) {
        self.check_ids();
        let level = self.random.u32(0..3);
        let (hash, save) = (self.world.hash(), self.world.save(level));
        self.start(self.index);
        assert_eq!(self.world.hash(), hash);
        assert_eq!(self.world.save(level).escape_ascii().to_string(), save.escape_ascii().to_string());
    }

    fn check_entity(&self, number: usize, entity: &Entity) {
        let (id, world, looks) = (self.id(number), &self.world, entity.looks);
        let state = if entity.is_unloaded { TV_ENTITY_UNLOADED } else { TV_ENTITY_LOADED };
        assert_eq!(
            world.state_of(id),
            if entity.is_alive() { state } else { TV_ENTITY_STALE },
            "{number}: {entity:?}"
        );
        if entity.is_alive() {
            assert_eq!(world.cluster_of(id), self.release().clusters[looks.cluster], "{number}: {entity:?}");
        }
        if entity.is_loaded() {
            let stats = value(self.stats.handle, id).map(|value| {
                (self.stats.layout.decode(&value), get!(tv_component_get_enabled(self.stats.handle, id)))
            });
            let expected =
                looks.stats.map(|stats| (self.release().words(stats, |it| self.id(it)), stats[FLAG] == 0));
            let is_enabled: bool = get!(tv_entity_get_enabled(world.0, id));
            assert_eq!((stats, is_enabled), (expected, !looks.is_disabled), "{number}: {entity:?}");
        }
    }

    fn check(&mut self) {
        self.model.entities.iter().enumerate().for_each(|(number, entity)| self.check_entity(number, entity));
        let counts = [Entity::is_alive, Entity::is_loaded].map(|is_fit| self.those(is_fit).len() as u64);
        assert_eq!(self.world.entity_counts(), counts.into());
        for (cluster, name) in self.release().clusters.iter().enumerate() {
            for (state, is_unloaded) in [(TV_ENTITY_LOADED, false), (TV_ENTITY_UNLOADED, true)] {
                let mut listed = list!(u64, tv_entity_list(self.world.0, s!(name), state));
                listed.sort_unstable();
                let inside = self.living_in(cluster).into_iter();
                let expected =
                    inside.filter(|entity| self.model.entities[*entity].is_unloaded == is_unloaded);
                assert_eq!(listed, self.sorted_ids(expected), "cluster {cluster}");
            }
        }
        for (index, edit) in self.model.numbers.iter().enumerate() {
            let found = match index == FLOORS * CELLS {
                true => i64::cast_unsigned(get!(tv_variable_get_int(self.world.0, s!("day")))),
                false => self
                    .world
                    .tile(&self.release().clusters[index / CELLS], 0, ((index % CELLS) as i32, 0))
                    .into(),
            };
            assert_eq!(found, edit.unwrap_or(self.release().numbers[index]), "number {index}");
        }
        self.check_column();
    }

    fn check_column(&mut self) {
        let (rows, stride) = self.choose_rows(|entity| entity.is_loaded() && entity.looks.stats.is_some());
        let (ids, mut read) =
            (Vec::from_iter(rows.iter().map(|entity| self.id(*entity))), vec![0xee; rows.len() * stride]);
        ok!(tv_column_read(self.stats.handle, ids.as_ptr(), ids.len(), read.as_mut_ptr().cast(), stride));
        for (entity, row) in rows.into_iter().zip(read.chunks(stride)) {
            let mut expected = self.encode(self.model.entities[entity].looks.stats.unwrap());
            expected.resize(stride, 0xee);
            assert_eq!(row, expected, "the row of {entity}");
        }
    }

    fn play(&mut self) {
        let is_crowd = self.model.entities.len() > 100;
        let clusters = self.release().clusters[..2].to_vec();
        let mut followers = Followers::new(Scope { kind: TV_KIND_CLUSTERS, clusters, ..Scope::default() });
        for _ in 0..if is_crowd { 60 } else { 120 } {
            let action = self.random.u8(0..40);
            if let Some(store) = self.store.as_ref().filter(|_| self.random.u8(..4) == 0) {
                self.log.push("evicted all".into());
                self.world.put_away(store, TV_LEVEL_LOW);
            }
            match action {
                0..26 => _ = self.tracked_edit(),
                26..28 => _ = self.unload(),
                28..31 => _ = self.load_part(),
                31 => _ = self.load_as_new(),
                32..35 => _ = self.undo_or_checkpoint(),
                35 | 36 => self.restart(),
                _ => {
                    let index = self.random.usize(0..RELEASES);
                    self.start(index);
                }
            }
            followers.follow(&self.world);
            if action >= if is_crowd { 35 } else { 24 } {
                self.check();
            }
        }
        followers.check_replay();
        while self.load_part().is_some() {}
        self.check();
    }
}

impl Drop for Game {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log.join("\n"));
            let small = self.history.releases.iter().filter(|release| release.entities.len() < 100);
            small.for_each(|release| eprintln!("{release:?}"));
        }
    }
}

#[test]
fn fields_moves_and_reverts_match_a_plain_model_in_every_release() {
    game_seeds(50).for_each(|seed| Game::new(seed).play());
}
