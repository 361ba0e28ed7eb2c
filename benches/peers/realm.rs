//! The large world in which patches and replays are measured.

use crate::api::{World, check, get};
use crate::entities::register;
use crate::worlds::{Layer, outdoors};
use fastrand::Rng;
use std::ffi::{CStr, CString};
use tilevault::*;

/// So many floors have 20 million tiles and 100,000 entities.
pub const FLOORS: usize = 125;
pub const SIDE: u32 = 200;
pub const ENTITIES_PER_FLOOR: usize = 800;

const LAYERS: [&CStr; 4] = [c"ground", c"walls and furniture", c"decoration", c"overhead"];
const LANDS: [&str; 5] = ["northern_marches", "sunken_coast", "ashen_highlands", "old_kingdom", "underdeep"];
const PLACES: [&str; 4] = ["abandoned_mine", "forest_road", "market_town", "catacombs"];

#[derive(Clone, Copy, PartialEq)]
pub enum Entities {
    /// They are created after the baseline, and have no keys.
    Spawned,
    /// They are in the baseline, and have no keys.
    Shipped,
    /// They are in the baseline, with keys as an editor's objects have them.
    Keyed,
}

pub struct Floor {
    /// Also the cluster of its entities.
    pub id: CString,
    pub layers: [tv_layer; 4],
    pub entities: Vec<tv_entity>,
}

pub struct Realm {
    pub world: World,
    pub floors: Vec<Floor>,
    /// Each of the two types has 8 bytes, and is on every entity.
    pub position: tv_type,
    pub health: tv_type,
}

impl Realm {
    /// Two that are made alike are equal, and share no memory, as in two processes.
    pub fn new(floor_count: usize, entities: Entities) -> Self {
        let world = World::new();
        let [position, health] = [c"position", c"health"].map(|key| register(&world, key, 8));
        let maps = outdoors("", 12, SIDE).layers;
        let create_floor = |(number, maps): (usize, &[Layer])| {
            let id = format!("{}/{}_{}", LANDS[number % 5], PLACES[number / 5 % 4], 1 + number / 20);
            let id = CString::new(id).unwrap();
            let floor = get(|out| unsafe { tv_floor_create(world.0, id.as_ptr(), out) });
            let layers = std::array::from_fn(|z| {
                let layer = get(|out| unsafe { tv_layer_create(floor, z as i32, SIDE, SIDE, out) });
                check(unsafe { tv_layer_set_name(layer, LAYERS[z].as_ptr()) });
                check(unsafe { tv_layer_write(layer, 0, 0, SIDE, SIDE, maps[z].tiles.as_ptr(), 0) });
                layer
            });
            Floor { id, layers, entities: Vec::new() }
        };
        let floors = (0..floor_count).zip(maps.chunks(LAYERS.len()).cycle()).map(create_floor).collect();
        let mut realm = Self { world, floors, position, health };
        if entities == Entities::Spawned {
            realm.world.ship();
            realm.populate(false);
        } else {
            realm.populate(entities == Entities::Keyed);
            realm.world.ship();
        }
        realm
    }

    fn populate(&mut self, with_keys: bool) {
        let (world, mut random) = (&self.world, Rng::with_seed(1));
        for Floor { id, entities, .. } in &mut self.floors {
            entities.extend((1..=ENTITIES_PER_FLOOR).map(|number| match with_keys {
                true => world.keyed(id, &CString::new(format!("{}#{number}", id.to_str().unwrap())).unwrap()),
                false => get(|out| unsafe { tv_entity_create(world.0, id.as_ptr(), out) }),
            }));
            for entity in entities {
                set_pair(self.position, *entity, [random.u32(..SIDE), random.u32(..SIDE)]);
                set_pair(self.health, *entity, [50 * random.u32(1..5); 2]);
            }
        }
    }

    /// What its tiles and components take as plain arrays.
    pub fn raw_bytes(&self) -> usize {
        self.floors.len() * (LAYERS.len() * (SIDE * SIDE) as usize * 4 + ENTITIES_PER_FLOOR * 16)
    }

    pub fn set_turn(&self, turn: i64) {
        check(unsafe { tv_variable_set_int(self.world.0, c"turn".as_ptr(), turn) });
    }
}

/// A component as two numbers.
pub fn pair(of_type: tv_type, entity: tv_entity) -> [u32; 2] {
    get(|out: &mut [u32; 2]| unsafe { tv_component_get(of_type, entity, out.as_mut_ptr().cast(), 8, &mut 0) })
}

pub fn set_pair(of_type: tv_type, entity: tv_entity, value: [u32; 2]) {
    check(unsafe { tv_component_set(of_type, entity, value.as_ptr().cast(), 8) });
}

/// Moves an entity to one of the eight cells around it.
pub fn wander(position: tv_type, entity: tv_entity, random: &mut Rng) {
    let direction = (5 + random.u32(..8)) % 9;
    let [x, y] = pair(position, entity);
    let step = |from: u32, way: u32| (from + SIDE + way - 1) % SIDE;
    set_pair(position, entity, [step(x, direction % 3), step(y, direction / 3)]);
}
