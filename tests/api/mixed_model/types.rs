//! The game's component types. Those with named fields have another layout in each release.

use super::Game;
use crate::support::*;

/// "gold" is a plain byte, and "mood" has one field.
const KEYS: [&str; 2] = ["gold", "mood"];
const MOODS: [&str; 3] = ["mood:u8", "1 mood>temper:u16", "mood:i32"];
/// Each with whether the speed comes first.
const STATS: [(&str, bool); 3] =
    [("hp:u8 speed:u8", false), ("speed:i16 2 hp>health:u32", true), ("hp:f32 speed:u64", false)];

/// A guard's health and speed.
pub type Stats = [u8; 2];

pub fn register(world: &World, release: u32) {
    world.byte_type("gold");
    layout(MOODS[release as usize % 3]).register(world, "mood");
    layout(STATS[release as usize % 3].0).register(world, "stats");
}

impl Game {
    pub(super) fn type_at(&self, of_type: usize) -> tv_type {
        get!(tv_type_find(self.world.0, s!(KEYS[of_type])))
    }

    fn layout_at(&self, of_type: usize) -> Layout {
        layout(["gold:u8", MOODS[self.release as usize % 3]][of_type])
    }

    pub(super) fn bytes_of(&self, of_type: usize, number: u8) -> Vec<u8> {
        self.layout_at(of_type).encode(&number.to_string())
    }

    pub(super) fn number_of(&self, of_type: usize, id: tv_entity) -> Option<u8> {
        value(self.type_at(of_type), id).map(|bytes| self.layout_at(of_type).decode(&bytes).parse().unwrap())
    }

    fn stats_type(&self) -> (Described, usize) {
        let (fields, is_swapped) = STATS[self.release as usize % 3];
        let handle = get!(tv_type_find(self.world.0, s!("stats")));
        (Described { handle, layout: layout(fields) }, usize::from(is_swapped))
    }

    pub(super) fn set_stats(&self, id: tv_entity, stats: Stats) {
        let (of_type, first) = self.stats_type();
        of_type.set(id, &format!("{} {}", stats[first], stats[1 - first]));
    }

    pub(super) fn stats_of(&self, id: tv_entity) -> Stats {
        let (of_type, first) = self.stats_type();
        let numbers = Vec::from_iter(of_type.get(id).split(' ').map(|number| number.parse().unwrap()));
        [numbers[first], numbers[1 - first]]
    }
}
