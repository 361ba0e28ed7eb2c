//! Random games across five generated releases, against the one rule of updates: the player's last edit to a thing
//! holds in every release that has it, and all else is as that release ships it.
//!
//! `TILEVAULT_GAMES` sets how many games are played, and `TILEVAULT_FIRST_GAME` the first seed.

mod build;
mod check;
mod edits;
mod history;
mod loads;
mod moves_and_reverts;
mod rare_games;
mod releases;

use crate::stores::disk::Store;
use crate::support::*;
use build::Build;
use fastrand::Rng;
use history::History;
use releases::{Entity, FLOORS, Thing, VALUES, Value, objects};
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
    for seed in game_seeds(300) {
        let mut game = Game::new(seed);
        game.store = (seed % 5 == 4).then(Store::new);
        match seed % 8 {
            0 => game.play_with_followers(),
            2 | 4 | 6 => game.play(),
            _ => game.play_with_moves_and_reverts(),
        }
    }
}
