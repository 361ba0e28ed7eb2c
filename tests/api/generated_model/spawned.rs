//! What a game does with the entities that it spawns beside the generated ones.

use super::Game;
use super::plain::{CLUSTERS, Looks};
use crate::support::*;

impl Game {
    pub(super) fn some_cluster(&mut self) -> &'static str {
        CLUSTERS[self.random.usize(..CLUSTERS.len())]
    }

    pub(super) fn spawn(&mut self) {
        let (cluster, key) = (self.some_cluster(), format!("pet {}", self.state.spawned.len()));
        let id = if self.random.bool() {
            self.world.keyed(cluster, &key)
        } else {
            self.world.spawn(cluster, 1)[0]
        };
        let looks = Looks { cluster: cluster.into(), components: [None; 2], is_disabled: false };
        assert_eq!(self.state.spawned.insert(id, Some(looks)), None, "an id is given out again");
        self.outcome.ids.push(id);
    }

    pub(super) fn edit_spawned(&mut self) {
        let (cluster, of_type) = (self.some_cluster(), self.types()[0]);
        let living = Vec::from_iter(self.state.spawned.iter_mut().filter(|(_, looks)| looks.is_some()));
        let Some((&id, looks)) = self.random.choice(living) else { return };
        match (self.random.u8(..5), looks.as_mut().unwrap()) {
            (0, _) => {
                ok!(tv_entity_destroy(self.world.0, id));
                *looks = None;
            }
            (1 | 2, looks) => {
                ok!(tv_entity_set_cluster(self.world.0, id, s!(cluster)));
                looks.cluster = cluster.into();
            }
            (_, looks) => put(of_type, id, &[*looks.components[0].insert(self.random.u8(..3))]),
        }
    }

    pub(super) fn drop_cluster(&mut self) {
        let cluster = self.some_cluster();
        let status = call!(tv_cluster_drop(self.world.0, s!(cluster)));
        assert!([TV_OK, TV_ERROR_CONFLICT].contains(&status), "{}", last_error());
        assert!(
            status != TV_OK || self.state.spawned.values().flatten().all(|looks| looks.cluster != cluster)
        );
    }

    pub(super) fn list_cluster(&mut self) {
        let cluster = self.some_cluster();
        for state in [TV_ENTITY_LOADED, TV_ENTITY_UNLOADED] {
            self.outcome.ids.extend(list!(u64, tv_entity_list(self.world.0, s!(cluster), state)));
        }
    }

    /// Gives how many there are.
    pub(super) fn check_spawned(&self) -> u64 {
        for (id, looks) in &self.state.spawned {
            assert_eq!(self.looks_of(*id).1, *looks, "entity {id:#x}");
        }
        self.state.spawned.values().flatten().count() as u64
    }
}
