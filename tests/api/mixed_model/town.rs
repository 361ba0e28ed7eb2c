//! What the game ships by hand: a dense floor and guards with named fields. Some releases lack the floor or a guard.
//!
//! The player's values are never a release's, and no update renumbers them.

use super::Game;
use super::entities::id_of_key;
use super::plain::{CLUSTERS, GuardEdits};
use super::types::Stats;
use crate::support::*;

const SIDE: u32 = 20;
const GUARDS: usize = CLUSTERS.len();

fn has_town(release: u32) -> bool {
    !release.is_multiple_of(4)
}

fn shipped_tile(release: u32) -> u32 {
    150 + release / 2
}

fn has_guard(release: u32, guard: usize) -> bool {
    release != 0 && !(release as usize + guard).is_multiple_of(5)
}

fn shipped_stats(release: u32, guard: usize) -> Stats {
    [release as u8 + guard as u8, release as u8 / 2]
}

fn key_of(guard: usize) -> String {
    format!("guard {guard}")
}

/// A guard that this release ships, and that is not destroyed.
pub struct Guard {
    pub id: tv_entity,
    pub cluster: &'static str,
    stats: Stats,
}

impl Game {
    pub(super) fn ship_town(&self, release: u32) {
        if has_town(release) {
            self.world.add_layer("town", 0, "streets", (SIDE, SIDE), shipped_tile(release));
        }
        for guard in (0..GUARDS).filter(|guard| has_guard(release, *guard)) {
            self.set_stats(self.world.keyed(CLUSTERS[guard], &key_of(guard)), shipped_stats(release, guard));
        }
    }

    pub(super) fn edit_town(&mut self) {
        let (cell @ (x, y), tile) =
            ((self.random.i32(13..19), self.random.i32(0..3)), self.random.u32(200..204));
        if !has_town(self.release) {
            return;
        }
        if tile == 200 {
            ok!(tv_layer_revert(self.world.layer("town", 0), x, y, 1, 1));
            self.state.town.remove(&cell);
        } else {
            self.world.set("town", 0, cell, tile);
            self.state.town.insert(cell, tile);
        }
    }

    pub(super) fn check_town(&self) {
        if !has_town(self.release) {
            return fails!(TV_ERROR_NOT_FOUND, tv_floor_find(self.world.0, s!("town"), &mut 0));
        }
        let mut tiles = vec![shipped_tile(self.release); (SIDE * SIDE) as usize];
        self.state.town.iter().for_each(|((x, y), tile)| tiles[(y * SIDE as i32 + x) as usize] = *tile);
        assert_eq!(tiles_of(self.world.layer("town", 0)), Tiles::Dense { width: SIDE, height: SIDE, tiles });
    }

    fn guard(&self, guard: usize) -> Option<Guard> {
        let edits = self.state.guards.get(&guard).cloned().unwrap_or_default();
        let shipped = shipped_stats(self.release, guard);
        (has_guard(self.release, guard) && !edits.is_destroyed).then(|| Guard {
            id: id_of_key(&key_of(guard)),
            cluster: edits.cluster.unwrap_or(CLUSTERS[guard]),
            stats: [0, 1].map(|field| edits.stats[field].unwrap_or(shipped[field])),
        })
    }

    pub(super) fn guards(&self) -> impl Iterator<Item = Guard> {
        (0..GUARDS).filter_map(|guard| self.guard(guard))
    }

    pub(super) fn edit_guard(&mut self) {
        let (guard, call, cluster) = (self.random.usize(..GUARDS), self.random.u8(..12), self.some_cluster());
        let (world, id, mut edits) = (
            self.world.0,
            id_of_key(&key_of(guard)),
            self.state.guards.get(&guard).cloned().unwrap_or_default(),
        );
        if !has_guard(self.release, guard) || self.state.is_in_a_part(id) {
            return;
        }
        match (call, self.guard(guard)) {
            (0, _) | (_, None) => {
                ok!(tv_entity_revert_keyed(world, s!(key_of(guard)), null_mut()));
                edits = GuardEdits::default();
            }
            (1, _) => {
                ok!(tv_entity_destroy(world, id));
                edits.is_destroyed = true;
            }
            (2..5, _) => {
                ok!(tv_entity_set_cluster(world, id, s!(cluster)));
                edits.cluster = Some(cluster);
            }
            (_, Some(Guard { mut stats, .. })) => {
                let field = self.random.usize(..2);
                stats[field] = *edits.stats[field].insert(self.random.u8(200..));
                self.set_stats(id, stats);
            }
        }
        self.state.guards.insert(guard, edits);
    }

    /// Gives the `TV_ENTITY_*` state of each.
    pub(super) fn check_guards(&self) -> [u32; GUARDS] {
        std::array::from_fn(|guard| {
            let (id, expected) = (id_of_key(&key_of(guard)), self.guard(guard));
            let presence = self.state.presence(id, expected.is_some());
            assert_eq!(self.world.state_of(id), presence, "guard {guard}");
            if let Some(Guard { cluster, stats, .. }) = expected.filter(|_| presence == TV_ENTITY_LOADED) {
                assert_eq!(text!(tv_entity_get_cluster(self.world.0, id)), cluster, "guard {guard}");
                assert_eq!(self.stats_of(id), stats, "guard {guard}");
            }
            presence
        })
    }
}
