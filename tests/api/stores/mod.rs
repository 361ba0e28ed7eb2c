//! Stores: what they write and read, and worlds that leave pieces in them. `tests/stores` has the engines.

mod clusters;
mod damage;
pub mod disk;
mod history;
mod kept;
mod locks;
mod patches;
mod regions;
mod saving;
mod sealed;
mod updates;
mod views;
mod workers;

use crate::generated::{AIR, Area, KEEPS, Land, PLANE, ROCK, TORCH, byte};
use crate::support::*;
use disk::{Disk, PageId, Store};

const REGIONS: i32 = 6;

fn region(column: i32) -> Area {
    (64 * column, 0, 64, 64)
}

fn cluster(column: i32) -> String {
    format!("cluster {column}")
}

/// A world with a generated layer on the floor "land", and a type.
struct Game {
    world: World,
    land: Land,
    gold: tv_type,
}

impl std::ops::Deref for Game {
    type Target = World;

    fn deref(&self) -> &World {
        &self.world
    }
}

/// Its number tells it from other releases.
fn release(number: u32, floor: &str, keep: u32) -> World {
    World::shipped(|world| {
        world.add_layer("title", 0, "", (number, 1), 0);
        world.add_land(floor, keep);
    })
}

impl Game {
    fn on(world: World) -> Self {
        Self { land: world.land("land"), gold: world.byte_type("gold"), world }
    }

    fn new() -> Self {
        Self::on(release(1, "land", TV_KEEP_EDITS))
    }

    /// Supplies a region and its cluster, and gives the chest that is generated there.
    fn enter(&self, column: i32) -> tv_entity {
        self.land.supply(region(column), ROCK);
        self.supply(&cluster(column), &format!("chest {column}"), &[(self.gold, 50)])
    }

    fn leave(&self, column: i32) {
        self.land.evict(region(column));
        self.evict(&cluster(column));
    }

    /// Leaves a torch, an empty chest and a pet behind, and gives the pet.
    fn visit(&self, column: i32) -> tv_entity {
        put(self.gold, self.enter(column), &[0]);
        self.land.set(64 * column + 1, 1, TORCH);
        let pet = self.spawn(&cluster(column), 1)[0];
        put(self.gold, pet, &[column as u8]);
        self.leave(column);
        pet
    }

    fn walk(&self) -> Vec<tv_entity> {
        (0..REGIONS).map(|column| self.visit(column)).collect()
    }

    /// Checks what a visit has left.
    fn revisit(&self, column: i32) {
        assert_eq!(byte(self.gold, self.enter(column)), Some(0));
        assert_eq!([1, 2].map(|x| self.land.get(64 * column + x, 1)), [Some(TORCH), Some(ROCK)]);
        assert_eq!(list!(u64, tv_entity_list(self.0, s!(cluster(column)), TV_ENTITY_LOADED)).len(), 2);
    }

    fn loaded(store: &Store) -> Self {
        let game = Self::new();
        assert_eq!(game.load_from(store, "game").notes(), []);
        game
    }

    fn clusters_in_memory(&self) -> Vec<String> {
        names(get!(tv_cluster_list(self.0)))
    }
}

/// A game that has walked, and is saved as "game". It also gives the pets.
fn walked() -> (Game, Store, Vec<tv_entity>) {
    let (game, store) = (Game::new(), Store::new());
    let pets = game.walk();
    game.save_in(&store, "game");
    (game, store, pets)
}

/// The page of a region, and that of its cluster.
fn pages_of(disk: &Disk, column: i32) -> [PageId; 2] {
    let game = Game::loaded(&disk.open());
    let of_region = disk.read_by(|| game.land.needs(region(column)));
    let of_cluster = disk.read_by(|| list!(u32, tv_chunk_list(game.0, s!(cluster(column)))));
    [of_region, of_cluster].map(|read| *read.last().unwrap())
}

/// How many of these pages are those of regions, and how many those of clusters.
fn pieces_among(disk: &Disk, read: &[PageId]) -> [usize; 2] {
    let pages = Vec::from_iter((0..REGIONS).map(|column| pages_of(disk, column)));
    [0, 1].map(|kind| read.iter().filter(|id| pages.iter().any(|pages| pages[kind] == **id)).count())
}

fn pieces_read_by<R>(disk: &Disk, work: impl FnOnce() -> R) -> [usize; 2] {
    pieces_among(disk, &disk.read_by(work))
}
