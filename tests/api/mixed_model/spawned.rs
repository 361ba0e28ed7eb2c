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
        let (cluster, of_type, number) = (self.some_cluster(), self.random.usize(..2), self.random.u8(..3));
        let living = self.state.spawned.iter().filter_map(|(id, looks)| Some((*id, looks.clone()?)));
        let Some((id, mut looks)) = self.random.choice(Vec::from_iter(living)) else { return };
        match self.random.u8(..5) {
            0 => {
                ok!(tv_entity_destroy(self.world.0, id));
                self.state.spawned.insert(id, None);
                return;
            }
            _ if self.state.is_in_a_part(id) => {
                fails!(TV_ERROR_UNLOADED, tv_entity_set_cluster(self.world.0, id, s!(cluster)));
            }
            1 | 2 => {
                ok!(tv_entity_set_cluster(self.world.0, id, s!(cluster)));
                looks.cluster = cluster.into();
            }
            _ => {
                put(self.type_at(of_type), id, &self.bytes_of(of_type, number));
                looks.components[of_type] = Some(number);
            }
        }
        self.state.spawned.insert(id, Some(looks));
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

    /// Gives the `TV_ENTITY_*` state of each.
    pub(super) fn check_spawned(&self) -> Vec<u32> {
        let check = |(id, looks): (&tv_entity, &Option<Looks>)| {
            let presence = self.state.presence(*id, looks.is_some());
            let looks = looks.clone().filter(|_| presence == TV_ENTITY_LOADED);
            assert_eq!(self.looks_of(*id), (presence, looks), "entity {id:#x}");
            presence
        };
        self.state.spawned.iter().map(check).collect()
    }
}
