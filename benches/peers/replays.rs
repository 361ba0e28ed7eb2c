//! The replay of a roguelike, beside a load of its last state.

use crate::api::{append, check, get};
use crate::measure::{race, time};
use crate::realm::{Entities, FLOORS, Realm, SIDE, pair, set_pair, wander};
use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use fastrand::Rng;
use std::ptr::null;
use tilevault::*;

const TURNS: usize = 10_000;
const TURNS_PER_FLOOR: usize = 500;
const MONSTERS: usize = 20;
const SEEKS: usize = 100;
const STEPS_IN_A_ROW: usize = 1000;

struct Roguelike {
    realm: Realm,
    /// Whether a floor's monsters are spawned when the hero comes. If not, some of its shipped entities wake up.
    spawns_monsters: bool,
    random: Rng,
    floor: usize,
    hero: tv_entity,
    monsters: Vec<tv_entity>,
}

impl Roguelike {
    fn new(entities: Entities) -> Self {
        let (realm, spawns_monsters) = (Realm::new(FLOORS, entities), entities != Entities::Keyed);
        let random = Rng::with_seed(7);
        let mut game = Self { realm, spawns_monsters, random, floor: 0, hero: 0, monsters: Vec::new() };
        game.hero = game.spawn();
        game
    }

    fn spawn(&mut self) -> tv_entity {
        let Self { realm, random, .. } = self;
        let cluster = realm.floors[self.floor].id.as_ptr();
        let entity = get(|out| unsafe { tv_entity_create(realm.world.0, cluster, out) });
        set_pair(realm.position, entity, [random.u32(..SIDE), random.u32(..SIDE)]);
        set_pair(realm.health, entity, [50 * random.u32(1..5); 2]);
        entity
    }

    fn enter_floor(&mut self, floor: usize) {
        self.floor = floor;
        let Self { realm, random, .. } = self;
        check(unsafe { tv_variable_set_int(realm.world.0, c"depth".as_ptr(), floor as i64) });
        self.monsters = match self.spawns_monsters {
            true => (0..MONSTERS).map(|_| self.spawn()).collect(),
            false => random.choose_multiple(realm.floors[floor].entities.iter().copied(), MONSTERS),
        };
    }

    /// Gives the player's input.
    fn play_turn(&mut self, turn: usize) -> u8 {
        if turn.is_multiple_of(TURNS_PER_FLOOR) {
            self.enter_floor(turn / TURNS_PER_FLOOR);
        }
        let Self { realm, random, .. } = self;
        realm.set_turn(turn as i64);
        self.monsters.iter().chain([&self.hero]).for_each(|entity| wander(realm.position, *entity, random));
        let (input, target) = (random.u8(..50), random.usize(..MONSTERS));
        let monster = self.monsters[target];
        match input {
            0..5 => {
                let [x, y] = pair(realm.position, self.hero);
                check(tv_layer_set(realm.floors[self.floor].layers[0], x as i32, y as i32, 50));
            }
            5..15 => {
                let [health, most] = pair(realm.health, monster);
                set_pair(realm.health, monster, [health.saturating_sub(random.u32(1..12)), most]);
            }
            15 => {
                check(tv_entity_destroy(realm.world.0, monster));
                self.monsters[target] = self.spawn();
            }
            _ => {}
        }
        input
    }

    /// The replay, the world's hash at each step, and the seconds that recording a turn takes.
    fn record(&mut self, level: u32) -> (Vec<u8>, Vec<u64>, f64) {
        let (mut replay, mut hashes, mut seconds) = (Vec::new(), Vec::new(), 0.0);
        let user = (&raw mut replay).cast();
        let recorder = get(|out| unsafe { tv_recorder_create_to(level, null(), Some(append), user, out) });
        // The first hash reads the whole world.
        self.realm.world.hash();
        for turn in 0..TURNS {
            let input = [self.play_turn(turn)];
            let world = &self.realm.world;
            seconds += time(|| {
                check(unsafe { tv_recorder_add(recorder, world.snapshot().0, input.as_ptr().cast(), 1) })
            });
            hashes.push(world.hash());
        }
        check(tv_recorder_destroy(recorder));
        (replay, hashes, seconds / TURNS as f64)
    }
}

fn mean(times: &[f64]) -> f64 {
    times.iter().sum::<f64>() / times.len() as f64
}

pub fn replays(report: &mut Report) {
    let columns = "Monsters and level | Bytes a turn | Key frames | Recording a turn | HIGH load | Mean seek \
                   | Worst seek | A step forwards | A step backwards";
    let mut table = Table::new("A replay of 10,000 turns", columns);
    for (entities, who) in [(Entities::Shipped, "spawned"), (Entities::Keyed, "keyed")] {
        let mut worst = [0f64; 3];
        for (level, level_name) in [(TV_LEVEL_LOW, "LOW"), (TV_LEVEL_HIGH, "HIGH")] {
            let mut game = Roguelike::new(entities);
            let (recorded, hashes, recording) = game.record(level);
            let save = game.realm.world.save(TV_LEVEL_HIGH, &mut vec![0; 1 << 20]).to_vec();
            let replay = get(|out| unsafe {
                tv_replay_load(game.realm.world.0, recorded.as_ptr(), recorded.len(), null(), out)
            });
            let mut info =
                tv_replay_info { struct_size: size_of::<tv_replay_info>(), ..unsafe { std::mem::zeroed() } };
            check(unsafe { tv_replay_get_info(replay, &mut info) });

            let [loader, player] = [(); 2].map(|()| Realm::new(FLOORS, entities).world);
            let seek = |step: usize| {
                let seconds = time(|| check(tv_world_seek_replay(player.0, replay, step as u64)));
                assert_eq!(player.hash(), hashes[step]);
                seconds
            };
            let mut random = Rng::with_seed(9);
            let mut seeks = Vec::from_iter((0..SEEKS).map(|_| (random.usize(..TURNS), f64::MAX)));
            let [loading, _] = race([&mut || time(|| loader.load(&save)), &mut || {
                seeks.iter_mut().for_each(|(step, best)| *best = best.min(seek(*step)));
                0.0
            }]);
            let seeks = Vec::from_iter(seeks.into_iter().map(|(_, best)| best));
            let (usual, longest) = (mean(&seeks), seeks.iter().copied().fold(0.0, f64::max));

            let last_steps = TURNS - STEPS_IN_A_ROW..TURNS;
            let [forwards, backwards] =
                race([&mut || mean(&Vec::from_iter(last_steps.clone().map(seek))), &mut || {
                    mean(&Vec::from_iter(last_steps.clone().rev().map(seek)))
                }]);
            check(tv_replay_destroy(replay));

            let size = recorded.len() as f64 / TURNS as f64;
            let times = [recording, loading, usual, longest, forwards, backwards].map(duration);
            let cells = [figure(size), bytes(info.key_frames as usize)].into_iter().chain(times);
            table.row(&format!("20 {who}, {level_name}"), cells);
            let figures = [size, usual / loading, longest / loading];
            worst = [0, 1, 2].map(|at| worst[at].max(figures[at]));
        }
        report.target(&format!("Bytes for a turn of a replay with {who} monsters"), AtMost(200.0), worst[0]);
        report.target(&format!("A seek to a HIGH load, with {who} monsters, mean"), AtMost(10.0), worst[1]);
        report.target(&format!("A seek to a HIGH load, with {who} monsters, worst"), AtMost(10.0), worst[2]);
    }
    report.add(table);
}
