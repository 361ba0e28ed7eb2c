//! Random operations against a plain model.

mod layers;
mod meddler;
mod reverts;

use crate::support::*;
use fastrand::Rng;
use layers::edit_layer;
use meddler::{Meddler, register_heirloom, world_with_heirlooms};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
struct Entity {
    cluster: String,
    enabled: bool,
    /// By index into `TYPES`, with whether each is enabled.
    components: BTreeMap<usize, (Vec<u8>, bool)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    floors: Vec<PlainFloor>,
    variables: BTreeMap<String, i64>,
    sections: BTreeMap<String, Vec<u8>>,
    entities: BTreeMap<tv_entity, Entity>,
}

const TYPES: [(&str, u32, u32); 4] =
    [("t", TV_SHAPE_TAG, 0), ("f", TV_SHAPE_FIXED, 2), ("l", TV_SHAPE_LIST, 2), ("b", TV_SHAPE_BYTES, 0)];

struct Game {
    world: World,
    types: [tv_type; 4],
    model: Model,
    random: Rng,
    baseline: Option<(Snapshot, Model)>,
    snapshots: Vec<(Snapshot, Model)>,
    saves: Vec<(Vec<u8>, Model)>,
    undo: Vec<Model>,
    redo: Vec<Model>,
    /// The entities that hold a value of the type which only a callback registers.
    heirs: Vec<tv_entity>,
    heirloom: Option<tv_type>,
    seal_key: Option<u8>,
}

impl Game {
    fn observe(&self) -> Model {
        let world = self.world.0;
        let component = |id, index: usize| {
            Some((
                index,
                (value(self.types[index], id)?, get!(tv_component_get_enabled(self.types[index], id))),
            ))
        };
        let entity = |id| Entity {
            cluster: text!(tv_entity_get_cluster(world, id)),
            enabled: get!(tv_entity_get_enabled(world, id)),
            components: (0..4).filter_map(|index| component(id, index)).collect(),
        };
        let variable = |name: String| (name.clone(), get!(tv_variable_get_int(world, s!(name))));
        let section = |id: String| (id.clone(), list!(u8, tv_section_get(world, s!(id), null_mut())));
        Model {
            floors: self.world.floors(),
            variables: names(get!(tv_variable_list(world))).into_iter().map(variable).collect(),
            sections: names(get!(tv_section_list(world))).into_iter().map(section).collect(),
            entities: list!(u64, tv_entity_list(world, null(), TV_ENTITY_LOADED))
                .into_iter()
                .map(|id| (id, entity(id)))
                .collect(),
        }
    }

    fn name(&mut self) -> String {
        self.random.char('a'..='e').into()
    }

    fn edit_floor(&mut self) {
        let (id, tile) = (self.name(), self.random.u32(0..3));
        let Some(index) = self.model.floors.iter().position(|floor| floor.id == id) else {
            ok!(tv_floor_create(self.world.0, s!(id), &mut 0));
            return self.model.floors.push(PlainFloor { id, ..PlainFloor::default() });
        };
        let (floor, plain) = (self.world.floor(&id), &mut self.model.floors[index]);
        match self.random.u8(0..40) {
            0 => ok!(tv_floor_destroy((floor, self.model.floors.remove(index)).0)),
            1 | 2 => ok!(tv_floor_set_background(floor, (tile, plain.background = tile).0)),
            3 | 4 => ok!(tv_floor_set_active(floor, (tile > 0, plain.active = tile > 0).0)),
            _ => edit_layer(floor, &mut plain.layers, &mut self.random),
        }
    }

    fn edit_values(&mut self) {
        let (name, number, world) = (self.name(), self.random.u8(0..3), self.world.0);
        match self.random.u8(0..4) {
            0 => ok!(tv_variable_remove(world, s!((&name, self.model.variables.remove(&name)).0))),
            1 => ok!(tv_section_remove(world, s!((&name, self.model.sections.remove(&name)).0))),
            2 => {
                ok!(tv_variable_set_int(world, s!(name), number.into()));
                self.model.variables.insert(name, number.into());
            }
            _ => {
                ok!(tv_section_set(world, s!(name), 1, (&raw const number).cast(), 1));
                self.model.sections.insert(name, vec![number]);
            }
        }
    }

    fn create_entities(&mut self) {
        let (cluster, mut keyed) = (self.random.char('x'..='y').to_string(), 0);
        let ids = match self.random.u8(0..40) {
            0 => self.world.spawn(&cluster, 260),
            1..15
                if call!(tv_entity_create_keyed(self.world.0, s!(cluster), s!(self.name()), &mut keyed))
                    == TV_OK =>
            {
                vec![keyed]
            }
            _ => self.world.spawn(&cluster, 2),
        };
        for id in ids {
            assert!(
                self.model
                    .entities
                    .insert(id, Entity { cluster: cluster.clone(), enabled: true, ..Entity::default() })
                    .is_none()
            );
        }
    }

    fn edit_entity(&mut self) {
        let ids = Vec::from_iter(self.model.entities.keys().copied());
        let few = ids.iter().take(6).chain(ids.iter().rev().take(6)).copied();
        let Some(id) = self.random.choice(Vec::from_iter(few)) else { return };
        let (index, flag, entity) =
            (self.random.usize(0..4), self.random.bool(), self.model.entities.get_mut(&id).unwrap());
        match self.random.u8(0..13) {
            0 => ok!(tv_entity_destroy(self.world.0, (id, self.model.entities.remove(&id)).0)),
            1 => ok!(tv_entity_set_enabled(self.world.0, id, (flag, entity.enabled = flag).0)),
            2 | 3 => ok!(tv_component_remove(self.types[index], (id, entity.components.remove(&index)).0)),
            4 | 5 if entity.components.contains_key(&index) => {
                ok!(tv_component_set_enabled(self.types[index], id, flag));
                entity.components.get_mut(&index).unwrap().1 = flag;
            }
            7 => {
                entity.cluster = self.random.char('x'..='z').into();
                self.world.move_to(id, &entity.cluster);
            }
            6 => {
                let cluster = CString::new(&*entity.cluster).unwrap();
                self.world.load(&crate::parts::cluster_part(
                    &self.world,
                    self.random.u32(0..3),
                    &cluster,
                    TV_SAVE_UNLOAD,
                ));
            }
            _ => {
                let bytes =
                    vec![flag.into(); [0, 2, 2 * self.random.usize(0..3), self.random.usize(0..5)][index]];
                put(self.types[index], id, &bytes);
                entity.components.entry(index).or_insert((vec![], true)).0 = bytes;
            }
        }
    }

    fn travel(&mut self) {
        let (world, level) = (self.world.0, self.random.u32(0..3));
        match self.random.u8(0..9) {
            0 => self.snapshots.push((self.world.snapshot(), self.model.clone())),
            1 => self.saves.push((self.checked_save(level), self.model.clone())),
            2 => {
                let Some((snapshot, model)) = self.random.choice(&self.snapshots) else { return };
                let (snapshot, model) = (snapshot.0, model.clone());
                if self.meddle(&model, || tv_world_restore(world, snapshot)) {
                    self.model = model;
                }
            }
            3 => {
                let Some((save, model)) = self.random.choice(&self.saves).cloned() else { return };
                let load = || call!(tv_world_load(world, save.as_ptr(), save.len(), null(), null_mut()));
                if self.meddle(&model, load) {
                    (self.model, self.undo, self.redo) = (model, vec![], vec![]);
                }
            }
            4 | 5 => {
                ok!(tv_history_checkpoint(world));
                self.undo.push(self.model.clone());
                self.redo.clear();
            }
            6 if !self.undo.is_empty() => {
                let target = self.undo.last().unwrap().clone();
                if self.meddle(&target, || tv_history_undo(world)) {
                    self.redo.push(std::mem::replace(&mut self.model, self.undo.pop().unwrap()));
                }
            }
            7 if !self.redo.is_empty() => {
                let target = self.redo.last().unwrap().clone();
                if self.meddle(&target, || tv_history_redo(world)) {
                    self.undo.push(std::mem::replace(&mut self.model, self.redo.pop().unwrap()));
                }
            }
            8 if self.baseline.is_none() && !self.snapshots.is_empty() => {
                let baseline = self.snapshots.swap_remove(self.random.usize(..self.snapshots.len()));
                ok!(tv_world_set_baseline(world, baseline.0.0));
                self.baseline = Some(baseline);
            }
            _ => {}
        }
    }

    /// Makes a call that leads to `target`, often with callbacks that register or refuse. Says if it succeeded.
    fn meddle(&mut self, target: &Model, call: impl FnOnce() -> tv_status) -> bool {
        let in_both = |(id, _): &(&String, &Vec<u8>)| target.sections.contains_key(*id);
        let sections = self.model.sections.iter().filter(in_both).map(|(id, bytes)| (id.clone(), bytes[0]));
        let meddler = Meddler::new(self.world.0, sections, self.random.fork());
        let succeeded = meddler.run(call);
        let expected = if succeeded { target } else { &self.model };
        for (id, byte) in meddler.unregister_sections() {
            assert_eq!([byte], *expected.sections[&id], "section {id}");
        }
        self.heirloom = self.heirloom.or(meddler.heirloom.get());
        succeeded
    }

    fn check(&self, place: std::fmt::Arguments) {
        assert!(self.observe() == self.model, "{place}");
        let mut undo = 0;
        let redo = get!(tv_history_count(self.world.0, &mut undo));
        assert_eq!((undo, redo), (self.undo.len(), self.redo.len()), "{place}");
        let Some(heirloom) = self.heirloom else { return };
        for heir in self.heirs.iter().filter(|heir| self.model.entities.contains_key(heir)) {
            assert_eq!(value(heirloom, *heir).unwrap(), meddler::MIGRATED_HEIRLOOM, "{place}");
        }
    }

    /// Also checks that the bytes follow from the state alone, and not from how it came about.
    fn checked_save(&self, level: u32) -> Vec<u8> {
        let (save, copy) = (self.world.save(level), World::new());
        self.seal_key.into_iter().for_each(|key| copy.seal(key, 0));
        if self.heirloom.is_some() {
            register_heirloom(copy.0);
        }
        copy.load(&self.world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_STANDALONE)));
        list!(u64, tv_floor_list(copy.0, TV_FLOORS_ALL))
            .into_iter()
            .for_each(|floor| ok!(tv_floor_destroy(floor)));
        copy.add_floors(&self.model.floors);
        let unshared = copy.snapshot();
        self.baseline.iter().for_each(|(baseline, _)| ok!(tv_world_set_baseline(copy.0, baseline.0)));
        assert!(copy.hash() == self.world.hash() && copy.save(level) == save);
        ok!(tv_world_restore(copy.0, unshared.0));
        assert!(copy.save(level) == save);
        save
    }
}

#[test]
fn random_operations_match_a_plain_model() {
    let seeds = std::env::var("TILEVAULT_SEEDS").map_or(30, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let (world, heirs) = world_with_heirlooms();
        ok!(tv_history_set_limit(world.0, 1000));
        let types = TYPES.map(|(key, shape, size)| world.register(key, shape, size, &[]));
        let (model, baseline, snapshots, saves, undo, redo) = Default::default();
        let mut game = Game {
            world,
            types,
            model,
            random: Rng::with_seed(seed),
            baseline,
            snapshots,
            saves,
            undo,
            redo,
            heirs,
            heirloom: None,
            seal_key: (seed % 3 == 1).then_some(seed as u8),
        };
        game.model = game.observe();
        let mut followers = Followers::new(Scope {
            floors: strings(&["a"]),
            areas: vec![("b".into(), (-3, 2, 21, 17))],
            clusters: strings(&["x", "z"][..1 + seed as usize % 2]),
            types: strings(&["f", "l"][..seed as usize % 3]),
            ..Scope::default()
        });
        for world in followers.worlds().into_iter().chain([&game.world]) {
            game.seal_key.into_iter().for_each(|key| world.seal(key, 0));
        }
        for step in 0..600 {
            match game.random.u8(0..21) {
                0..9 => game.edit_floor(),
                9 | 10 => game.edit_values(),
                11 => game.create_entities(),
                12..17 => game.edit_entity(),
                17 => _ = game.revert(),
                _ if step > 60 => game.travel(),
                _ => {}
            }
            if step % 5 == 0 {
                game.check(format_args!("seed {seed}, step {step}"));
            }
            if step % (1 + seed % 4) == 0 {
                followers.follow(&game.world);
            }
        }
        followers.check_replay();
    }
}
