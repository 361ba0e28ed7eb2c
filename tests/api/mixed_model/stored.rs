//! What a game that has a store does between its moves. None of it may show in the world.

use super::Game;
use super::plain::{CLUSTERS, home_of};
use crate::stores::disk::Store;
use crate::support::*;
use fastrand::Rng;
use std::collections::BTreeMap;

const NAMES: [&str; 3] = ["a", "b", "c"];

pub struct Keeper {
    /// The game's own must run as it does without a store.
    random: Rng,
    stores: [Store; 2],
    /// The snapshots that a worker has yet to save.
    waiting: Vec<(Snapshot, Key)>,
    /// By store and name, the saves of this release with their hashes and keys.
    saves: BTreeMap<(usize, &'static str), (u64, Key)>,
}

impl Keeper {
    pub fn new(seed: u64) -> Self {
        let stores = [Store::new(), Store::new()];
        Self { random: Rng::with_seed(!seed), stores, waiting: Vec::new(), saves: BTreeMap::new() }
    }

    fn place(&mut self) -> (usize, &'static str) {
        (usize::from(self.random.u8(..12) == 0), NAMES[self.random.usize(..NAMES.len())])
    }

    fn save(&mut self, Game { world, key, .. }: &Game) -> (usize, &'static str) {
        let (place @ (store, name), level) =
            (self.place(), LEVELS[[0, 1, 1, 1, 1, 2][self.random.usize(..6)]]);
        ok!(tv_world_save_store(world.0, level, null(), self.stores[store].0, s!(name)));
        self.saves.insert(place, (world.hash(), *key));
        place
    }

    pub fn carry(&mut self, from: &Game, to: &World) -> Report {
        CLUSTERS.iter().filter(|_| self.random.bool()).for_each(|cluster| from.world.evict(cluster));
        let (store, name) = self.save(from);
        to.load_from(&self.stores[store], name)
    }

    /// Now and then lets a follower start again with all its regions and clusters away.
    pub fn put_away(&mut self, followers: &Followers) {
        for world in followers.worlds().into_iter().filter(|_| self.random.u8(..5) == 0) {
            world.put_away(&self.stores[1], TV_LEVEL_LOW);
            world.load_from(&self.stores[1], "away");
        }
    }

    pub fn forget_release(&mut self) {
        (self.waiting, self.saves) = Default::default();
    }

    fn save_on_worker(&mut self) {
        if !self.waiting.is_empty() {
            let ((snapshot, key), place) =
                (self.waiting.remove(self.random.usize(..self.waiting.len())), self.place());
            snapshot.save_in(&self.stores[place.0], place.1);
            self.saves.insert(place, (snapshot.hash(), key));
        }
    }

    fn act(&mut self, game: &Game) {
        let some_save = self.random.choice(&self.saves).map(|(place, save)| (*place, *save));
        match (self.random.u8(..20), some_save) {
            (0..3, _) => _ = self.save(game),
            (3..5, _) => self.waiting.push((game.world.snapshot(), game.key)),
            (5..8, _) => self.save_on_worker(),
            (8..14, _) => {
                let is_unsupplied =
                    |name: &&str| game.supplied.entities.keys().all(|it| home_of(*it) != *name);
                self.random
                    .choice(CLUSTERS)
                    .filter(is_unsupplied)
                    .iter()
                    .for_each(|name| game.world.evict(name));
            }
            (14, Some(((store, name), save))) => {
                let new_name = self.place().1;
                ok!(tv_store_copy(self.stores[store].0, s!(name), s!(new_name)));
                self.saves.insert((store, new_name), save);
            }
            (15, Some((place @ (store, name), _))) => {
                ok!(tv_store_delete(self.stores[store].0, s!(name)));
                self.saves.remove(&place);
            }
            (16, Some(((store, name), (hash, key)))) => {
                let (loaded, whole) = (game.new_world(), game.new_world());
                [&loaded, &whole].into_iter().for_each(|world| world.use_key(key));
                loaded.load_from(&self.stores[store], name);
                whole.load(&loaded.save(TV_LEVEL_LOW));
                assert_eq!([loaded.hash(), whole.hash()], [hash; 2]);
            }
            (17, _) => self.stores.iter().for_each(Store::reclaim),
            _ => ok!(tv_store_reclaim(self.stores[0].0, self.random.usize(1..20), &mut false)),
        }
    }
}

impl Game {
    pub(super) fn use_store(&self) {
        if let Some(keeper) = &mut *self.keeper.borrow_mut() {
            (0..keeper.random.u8(..4)).for_each(|_| keeper.act(self));
        }
    }

    /// Loads the world's save into another, or into itself. Without a store, `save` makes it.
    pub(super) fn carry_to(&self, to: &World, save: impl FnOnce() -> Vec<u8>) -> Vec<Note> {
        let mut notes = match &mut *self.keeper.borrow_mut() {
            Some(keeper) => keeper.carry(self, to).notes(),
            None => to.load(&save()).notes(),
        };
        notes.sort_by_key(|note| note.message.clone());
        notes
    }
}
