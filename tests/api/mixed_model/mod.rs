//! Random games that mix all features, against a plain model. They have generated terrain and entities beside a shipped
//! town, named fields, moves, parts, undo, seal keys, and updates forwards and back.
//!
//! Each is played three times. It must save the same bytes if the player also hashes the world and explores far away
//! between any two moves, and if the game keeps it in a store that evicts and reclaims. Those two games are also followed
//! by patches and recorded.
//!
//! `TILEVAULT_GAMES` sets how many games are played, and `TILEVAULT_FIRST_GAME` the first seed.

mod entities;
mod parts;
mod plain;
mod releases;
mod spawned;
mod stored;
mod tiles;
mod town;
mod types;

use crate::support::*;
use fastrand::Rng;
use parts::FloorPart;
use plain::{Cell, State, Supplied};
use std::cell::RefCell;
use stored::Keeper;

/// The size of the area that is played in: two whole squares and two halves.
const WIDTH: u32 = 32;
const HEIGHT: u32 = 24;
const CORNERS: [Cell; 4] = [(-16, -16), (-9, -3), (i32::MIN, i32::MIN), (i32::MAX - 31, i32::MAX - 23)];
const MOVES_IN_A_GAME: usize = 80;

/// A move's name, how often it is made, and what it does.
type Move = (&'static str, usize, fn(&mut Game));

const MOVES: &[Move] = &[
    ("supply terrain", 6, Game::supply_terrain),
    ("evict terrain", 3, Game::evict_terrain),
    ("edit tiles", 14, Game::edit_tiles),
    ("revert tiles", 2, Game::revert_tiles),
    ("accept terrain", 1, Game::accept_terrain),
    ("supply entities", 3, Game::supply_entities),
    ("evict entities", 3, Game::evict_entities),
    ("edit an entity", 10, Game::edit_entity),
    ("revert an entity", 1, Game::revert_entity),
    ("spawn", 3, Game::spawn),
    ("edit a spawned entity", 5, Game::edit_spawned),
    ("edit the town", 3, Game::edit_town),
    ("edit a guard", 6, Game::edit_guard),
    ("unload a cluster", 3, Game::unload_cluster),
    ("load a cluster's part", 4, Game::load_cluster),
    ("save a floor's part", 1, Game::save_floor),
    ("load a floor's part", 2, Game::load_floor),
    ("change the seal key", 2, Game::change_key),
    ("list a cluster", 1, Game::list_cluster),
    ("drop a cluster", 1, Game::drop_cluster),
    ("list changes", 2, Game::check_changes),
    ("change the generator", 3, |game| game.generator += 1),
    ("checkpoint", 3, Game::checkpoint),
    ("undo", 2, |game| game.step(0)),
    ("redo", 2, |game| game.step(1)),
    ("snapshot", 1, |game| game.snapshots.push((game.world.snapshot(), game.state.clone()))),
    ("restore", 1, Game::restore),
    ("reset", 1, Game::reset),
    ("update", 4, Game::update),
    ("roll back and return", 3, Game::roll_back_and_return),
    ("reload from a buffer", 3, |game| game.reload(World::save)),
    ("reload from a snapshot's save", 1, |game| {
        game.reload(|world, level| {
            let snapshot = world.snapshot();
            list!(u8, tv_snapshot_save(snapshot.0, level, null()))
        })
    }),
];

#[derive(Default, PartialEq)]
struct Outcome {
    saves: Vec<Vec<u8>>,
    ids: Vec<tv_entity>,
    notes: Vec<Note>,
    /// How often a square's edits were checked on changed terrain, and how often that went unnoticed.
    changed_squares: usize,
    unnoticed_squares: usize,
}

struct Game {
    random: Rng,
    is_restless: bool,
    keeper: RefCell<Option<Keeper>>,
    corner: Cell,
    generator: u32,
    /// The id of the first floor, which an update may change.
    floor: String,
    world: World,
    state: State,
    supplied: Supplied,
    shipped: Option<(Snapshot, State)>,
    last_release: Option<(Snapshot, State)>,
    /// It counts from 1, and is 0 in a game with no baseline.
    release: u32,
    key: Key,
    floor_parts: Vec<FloorPart>,
    /// The update records so far.
    records: Vec<Vec<u8>>,
    /// Decides the edits to an entity that every release ships.
    shipped_entity_seed: u64,
    /// The steps to undo, and those to redo.
    history: [Vec<State>; 2],
    snapshots: Vec<(Snapshot, State)>,
    outcome: Outcome,
}

impl Game {
    fn new(seed: u64, corner: Cell, floor: &str) -> Self {
        let (is_restless, generator, state, supplied, shipped, release, history, snapshots, outcome) =
            Default::default();
        let mut game = Self {
            random: Rng::with_seed(seed),
            is_restless,
            keeper: RefCell::default(),
            corner,
            generator,
            floor: floor.into(),
            world: World::new(),
            state,
            supplied,
            shipped,
            last_release: None,
            release,
            key: None,
            floor_parts: Vec::new(),
            records: Vec::new(),
            shipped_entity_seed: seed,
            history,
            snapshots,
            outcome,
        };
        game.world = game.new_world();
        game
    }

    /// The partial one sees an area that cuts through squares, and one or two clusters.
    fn followers(&self, seed: u64) -> Followers {
        Followers::new(Scope {
            floors: strings(&["pit"]),
            areas: vec![(self.floor.clone(), (self.corner.0 + 3, self.corner.1 + 5, 20, 14))],
            clusters: strings([&plain::CLUSTERS[..1], &plain::CLUSTERS[1..3]][seed as usize % 2]),
            types: strings(&["gold"][..seed as usize / 2 % 2]),
            ..Scope::default()
        })
        .with_key(self.key)
    }

    fn change_key(&mut self) {
        self.key = [None, Some(1), Some(2)][self.random.usize(..3)];
        self.world.use_key(self.key);
    }

    /// What a load of a whole world and a reset both do.
    fn start_over(&mut self) {
        (self.supplied, self.history) = Default::default();
    }

    /// Calls that must leave no trace in a save.
    fn fidget(&self) {
        self.use_store();
        if self.is_restless {
            self.world.hash();
            self.world.supply("far away", "bird", &[]);
            self.world.evict("far away");
            if self.state.layers[0].is_some() {
                self.world.land(&self.floor).supply((999, 999, 3, 3), 1);
            }
        }
    }

    fn checkpoint(&mut self) {
        ok!(tv_history_checkpoint(self.world.0));
        self.history[0].push(self.state.clone());
        self.history[1].clear();
    }

    fn step(&mut self, direction: usize) {
        let status =
            if direction == 0 { tv_history_undo(self.world.0) } else { tv_history_redo(self.world.0) };
        let next = self.history[direction].pop();
        assert_eq!(status, if next.is_some() { TV_OK } else { TV_ERROR_END });
        self.history[1 - direction].extend(next.map(|next| std::mem::replace(&mut self.state, next)));
    }

    fn restore(&mut self) {
        if let Some((snapshot, state)) = self.random.choice(&self.snapshots) {
            ok!(tv_world_restore(self.world.0, snapshot.0));
            self.state = state.clone();
        }
    }

    fn reset(&mut self) {
        let Some((_, state)) = &self.shipped else {
            return fails!(TV_ERROR_NO_BASELINE, tv_world_reset(self.world.0));
        };
        ok!(tv_world_reset(self.world.0));
        self.state = state.clone();
        self.start_over();
    }

    fn reload(&mut self, save: fn(&World, u32) -> Vec<u8>) {
        let (hash, bytes) = (self.world.hash(), self.world.save(TV_LEVEL_LOW));
        let fresh = self.random.bool().then(|| self.new_world());
        let level = LEVELS[self.random.usize(..3)];
        let notes = self.carry_to(fresh.as_ref().unwrap_or(&self.world), || save(&self.world, level));
        self.outcome.notes.extend(notes);
        fresh.into_iter().for_each(|fresh| self.world = fresh);
        assert_eq!(self.world.hash(), hash);
        assert!(self.world.save(TV_LEVEL_LOW) == bytes, "the bytes have changed");
        self.outcome.saves.push(bytes);
        self.start_over();
    }
}

/// Says which game failed, and how it got there.
struct Trail(u64, Vec<&'static str>);

impl Drop for Trail {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("game {} failed after: {}", self.0, self.1.join(", "));
        }
    }
}

fn play(seed: u64, is_restless: bool, keeper: Option<Keeper>) -> Outcome {
    let mut trail = Trail(seed, Vec::new());
    let mut game =
        Game { is_restless, keeper: keeper.into(), ..Game::new(seed, CORNERS[seed as usize % 4], "land") };
    if game.random.u8(..4) != 0 {
        game.shipped = Some(game.build_release());
        game.world = game.new_world();
        game.reset();
    }
    let moves = Vec::from_iter(MOVES.iter().flat_map(|each| std::iter::repeat_n(each, each.1)));
    let mut followers = (is_restless || game.keeper.get_mut().is_some()).then(|| game.followers(seed));
    for _ in 0..MOVES_IN_A_GAME {
        let (name, _, make) = moves[game.random.usize(..moves.len())];
        trail.1.push(name);
        let key = game.key;
        make(&mut game);
        game.fidget();
        // Some moves follow each other with no call in between.
        if game.random.bool() {
            game.check_tiles();
            game.check_town();
            game.check_entities();
            game.use_store();
        }
        if let Some(followers) = &mut followers {
            // A recording keeps to one key.
            if game.key != key {
                followers.check_replay();
                *followers = game.followers(seed);
            }
            followers.follow(&game.world);
            game.keeper.get_mut().iter_mut().for_each(|keeper| keeper.put_away(followers));
        }
    }
    followers.iter().for_each(Followers::check_replay);
    game.outcome.saves.push(game.world.save(TV_LEVEL_LOW));
    game.outcome
}

#[test]
fn all_features_together_match_a_plain_model() {
    let (mut changed, mut unnoticed) = (0, 0);
    for seed in game_seeds(60) {
        let outcome = play(seed, false, None);
        assert!(outcome == play(seed, true, None), "game {seed} saves other bytes for a restless player");
        let stored = play(seed, false, Some(Keeper::new(seed)));
        assert_eq!((&stored.ids, &stored.notes), (&outcome.ids, &outcome.notes), "game {seed} in a store");
        assert!(stored == outcome, "game {seed} saves other bytes in a store");
        changed += outcome.changed_squares;
        unnoticed += outcome.unnoticed_squares;
    }
    // A checksum misses one change in 65,535, and one square is checked many times.
    assert!(unnoticed * 500 <= changed, "{unnoticed} of {changed} changes went unnoticed");
}
