//! Five generated releases of one game, and the records between them.
//!
//! Floors, layers, cells, tiles and objects have lasting numbers here. Each release names, places and numbers
//! them in its own way, and lacks some.

use crate::support::*;
use fastrand::Rng;
use std::collections::BTreeMap;

pub const RELEASES: usize = 5;
pub const FLOORS: usize = 3;
pub const OBJECTS: usize = 3;
pub const WIDTH: i32 = 5;
pub const HEIGHT: i32 = 3;
/// Two dense layers and a sparse one are shipped.
pub const SHIPPED_LAYERS: usize = 3;
const SPARSE_LAYER: usize = 2;
/// The dense layer that the player can add to each floor.
pub const FOG: usize = 3;
/// Few values, so that a release often ships the very one that the player set.
pub const VALUES: u64 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Entity {
    Object {
        floor: usize,
        number: usize,
    },
    /// Made by the player, under a key.
    Pet {
        floor: usize,
        number: usize,
    },
    Spawned {
        floor: usize,
        id: tv_entity,
    },
}

impl Entity {
    pub fn floor(self) -> usize {
        let (Self::Object { floor, .. } | Self::Pet { floor, .. } | Self::Spawned { floor, .. }) = self;
        floor
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Thing {
    Cell {
        floor: usize,
        layer: usize,
        x: i32,
        y: i32,
    },
    Background(usize),
    Active(usize),
    Variable(usize),
    Disabled(Entity),
    /// The type whose version rises.
    Health(Entity),
    Link(Entity),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    /// Also an absent variable or component, the empty tile, and a flag that is not set.
    Nothing,
    Number(u64),
    Target(Entity),
}

impl Value {
    pub fn of(number: u64) -> Self {
        if number == 0 { Self::Nothing } else { Self::Number(number) }
    }

    pub fn number(self) -> u64 {
        if let Self::Number(number) = self { number } else { 0 }
    }
}

#[derive(Clone)]
pub struct FloorPlan {
    pub is_there: bool,
    pub id: String,
    /// Where its cell (0, 0) lies. At -1 that column or row is cut off.
    pub offset: (i32, i32),
    pub layer_names: [String; SHIPPED_LAYERS],
    pub layer_z: [i32; SHIPPED_LAYERS],
    pub has_layer: [bool; SHIPPED_LAYERS],
    pub has_object: [bool; OBJECTS],
}

impl FloorPlan {
    pub fn size(&self) -> (u32, u32) {
        ((WIDTH + self.offset.0) as u32, (HEIGHT + self.offset.1) as u32)
    }

    pub fn layer_name(&self, layer: usize) -> &str {
        self.layer_names.get(layer).map_or("fog", String::as_str)
    }
}

#[derive(Clone)]
pub struct Release {
    pub floors: [FloorPlan; FLOORS],
    /// Added to each tile but the empty one.
    pub first_tile: u32,
    pub health_version: u32,
    values: BTreeMap<Thing, Value>,
}

pub fn things_of(entity: Entity) -> [Thing; 3] {
    [Thing::Disabled(entity), Thing::Health(entity), Thing::Link(entity)]
}

pub fn objects() -> impl Iterator<Item = Entity> {
    (0..FLOORS).flat_map(|floor| (0..OBJECTS).map(move |number| Entity::Object { floor, number }))
}

/// All things but those of entities.
pub fn map_things() -> impl Iterator<Item = Thing> {
    let places = || (0..WIDTH).flat_map(|x| (0..HEIGHT).map(move |y| (x, y)));
    let of_floor = move |floor| {
        let cells =
            (0..=FOG).flat_map(move |layer| places().map(move |(x, y)| Thing::Cell { floor, layer, x, y }));
        cells.chain([Thing::Background(floor), Thing::Active(floor)])
    };
    (0..FLOORS).flat_map(of_floor).chain((0..2).map(Thing::Variable))
}

impl Release {
    pub fn first(random: &mut Rng) -> Self {
        let floors = std::array::from_fn(|floor| FloorPlan {
            is_there: true,
            id: format!("floor {floor}"),
            offset: (0, 0),
            layer_names: std::array::from_fn(|layer| format!("layer {layer}")),
            layer_z: [0, 1, 2],
            has_layer: [true; SHIPPED_LAYERS],
            has_object: std::array::from_fn(|_| random.u8(0..6) > 0),
        });
        let mut release = Self { floors, first_tile: 0, health_version: 0, values: BTreeMap::new() };
        release.change_values(random, 1);
        release
    }

    pub fn next(&self, index: usize, random: &mut Rng) -> Self {
        let mut next = self.clone();
        let mut stays = Vec::new();
        for (number, floor) in next.floors.iter_mut().enumerate() {
            let was_there = floor.is_there;
            floor.is_there = random.u8(0..6) > 0;
            // No rule can follow what is missing from either release.
            if !(was_there && floor.is_there) {
                continue;
            }
            stays.push(number);
            if random.u8(0..3) == 0 {
                floor.id = format!("floor{}{number}-{index}", [" ", "#"][random.usize(0..2)]);
            }
            if random.u8(0..3) == 0 {
                floor.offset = (random.i32(-1..3), random.i32(-1..2));
            }
            random.shuffle(&mut floor.layer_z);
            for (name, has) in floor.layer_names.iter_mut().zip(&mut floor.has_layer) {
                let had = std::mem::replace(has, random.u8(0..6) > 0);
                if had && *has && random.u8(0..5) == 0 {
                    *name += "'";
                }
            }
            floor.has_object = std::array::from_fn(|_| random.u8(0..4) > 0);
        }
        if let [first, .., last] = stays[..]
            && random.u8(0..8) == 0
        {
            let [first, last] = next.floors.get_disjoint_mut([first, last]).unwrap();
            std::mem::swap(&mut first.id, &mut last.id);
        }
        next.first_tile = if random.bool() { random.u32(0..4) } else { self.first_tile };
        next.health_version += u32::from(random.u8(0..6) == 0);
        let one_in = random.choice([3, 20, 1000]).unwrap();
        next.change_values(random, one_in);
        next
    }

    fn change_values(&mut self, random: &mut Rng, one_in: u32) {
        let targets = Vec::from_iter(objects().filter(|object| self.has_entity(*object)));
        for thing in map_things().chain(objects().flat_map(things_of)) {
            let value = match thing {
                Thing::Cell { layer: FOG, .. } => Value::Nothing,
                Thing::Active(_) | Thing::Disabled(_) => Value::of(random.u64(0..2)),
                Thing::Link(_) if random.bool() => Value::Nothing,
                Thing::Link(_) => {
                    random.choice(&targets).map_or(Value::Nothing, |target| Value::Target(*target))
                }
                _ => Value::of(random.u64(0..VALUES)),
            };
            let dangles = matches!(self.shipped(thing), Value::Target(target) if !self.has_entity(target));
            if dangles || random.u32(0..one_in) == 0 {
                self.values.insert(thing, value);
            }
        }
    }

    pub fn shipped(&self, thing: Thing) -> Value {
        self.values.get(&thing).copied().unwrap_or(Value::Nothing)
    }

    /// What the player made is in every release.
    pub fn has_entity(&self, entity: Entity) -> bool {
        let Entity::Object { floor, number } = entity else { return true };
        self.floors[floor].is_there && self.floors[floor].has_object[number]
    }

    /// Whether the release has a place for the thing.
    pub fn has(&self, thing: Thing) -> bool {
        match thing {
            Thing::Cell { floor, layer, x, y } => {
                let plan = &self.floors[floor];
                let is_inside = layer == SPARSE_LAYER || x + plan.offset.0 >= 0 && y + plan.offset.1 >= 0;
                plan.is_there && plan.has_layer.get(layer).is_none_or(|has| *has) && is_inside
            }
            Thing::Background(floor) | Thing::Active(floor) => self.floors[floor].is_there,
            Thing::Variable(_) => true,
            Thing::Disabled(entity) | Thing::Health(entity) | Thing::Link(entity) => self.has_entity(entity),
        }
    }

    pub fn key(&self, entity: Entity) -> Option<String> {
        let floor = &self.floors[entity.floor()].id;
        match entity {
            Entity::Object { number, .. } => Some(format!("{floor}#object#{number}")),
            Entity::Pet { number, .. } => Some(format!("{floor}#pet {number}")),
            Entity::Spawned { .. } => None,
        }
    }

    /// Adds the floors, layers and objects, all with no values.
    pub fn build(&self, world: &World) {
        for plan in self.floors.iter().filter(|plan| plan.is_there) {
            let (floor, (width, height)) = (get!(tv_floor_create(world.0, s!(plan.id))), plan.size());
            for index in (0..SHIPPED_LAYERS).filter(|layer| plan.has_layer[*layer]) {
                let layer = match index {
                    SPARSE_LAYER => get!(tv_layer_create_sparse(floor, plan.layer_z[index], 0)),
                    _ => get!(tv_layer_create(floor, plan.layer_z[index], width, height)),
                };
                ok!(tv_layer_set_name(layer, s!(plan.layer_names[index])));
            }
        }
        for object in objects().filter(|object| self.has_entity(*object)) {
            world.keyed(&self.floors[object.floor()].id, &self.key(object).unwrap());
        }
    }

    pub fn add_rules(&self, to: &Self, update: tv_update) {
        if self.first_tile != to.first_tile {
            ok!(tv_update_renumber(update, null(), null(), self.first_tile + 1, 10_000, to.first_tile + 1));
        }
        for (old, new) in self.floors.iter().zip(&to.floors) {
            if old.id != new.id {
                ok!(tv_update_rename_floor(update, s!(old.id), s!(new.id)));
            }
            if old.offset != new.offset {
                let (right, down) = (new.offset.0 - old.offset.0, new.offset.1 - old.offset.1);
                ok!(tv_update_shift(update, s!(old.id), null(), right, down));
            }
            for (name, new_name) in
                old.layer_names.iter().zip(&new.layer_names).filter(|(name, new)| name != new)
            {
                ok!(tv_update_rename_layer(update, s!(old.id), s!(name), s!(new_name)));
            }
        }
    }
}

impl Thing {
    pub fn is_fog(self) -> bool {
        matches!(self, Self::Cell { layer: FOG, .. })
    }

    pub fn entity(self) -> Option<Entity> {
        let (Self::Disabled(entity) | Self::Health(entity) | Self::Link(entity)) = self else { return None };
        Some(entity)
    }

    /// The floor whose reset drops an edit to this.
    pub fn reset_with(self) -> Option<usize> {
        let (Self::Cell { floor, .. } | Self::Background(floor)) = self else { return None };
        Some(floor)
    }
}
