//! A running build of one release, whose things are read and written by their lasting numbers.

use super::releases::{Entity, Release, Thing, Value};
use crate::support::*;

/// Each version of the health type stores its values this much higher.
const VERSION_STEP: u64 = 1 << 20;

pub struct Build {
    pub world: World,
    pub release: Release,
    health: tv_type,
    link: tv_type,
}

unsafe extern "C" fn migrate(
    new_version: *mut c_void,
    _: tv_entity,
    version: u32,
    value: *const c_void,
    _: usize,
    out: tv_writer,
) -> tv_status {
    let steps = new_version.addr() as u64 - u64::from(version);
    tv_writer_put_u64(out, unsafe { *value.cast::<u64>() } + steps * VERSION_STEP)
}

impl Build {
    pub fn new(release: &Release) -> Self {
        let (world, version) = (World::new(), release.health_version);
        let user = std::ptr::without_provenance_mut(version as usize);
        let info = tv_type_info {
            key: c"health".as_ptr(),
            size: 8,
            version,
            migrate: Some(migrate),
            user,
            ..zeroed()
        };
        let (health, link) =
            (get!(tv_type_register(world.0, &info)), world.register("link", TV_SHAPE_FIXED, 8, &[0]));
        Self { world, release: release.clone(), health, link }
    }

    /// `None` if it is destroyed, or not there.
    pub fn id(&self, entity: Entity) -> Option<tv_entity> {
        let mut id = if let Entity::Spawned { id, .. } = entity { id } else { 0 };
        if let Some(key) = self.release.key(entity) {
            call!(tv_entity_find(self.world.0, s!(key), &mut id));
        }
        Some(id).filter(|id| self.world.state_of(*id) != TV_ENTITY_STALE)
    }

    pub fn is_loaded(&self, entity: Entity) -> bool {
        self.id(entity).is_some_and(|id| self.world.state_of(id) == TV_ENTITY_LOADED)
    }

    pub fn floor(&self, floor: usize) -> tv_floor {
        self.world.floor(&self.release.floors[floor].id)
    }

    pub fn layer(&self, floor: usize, layer: usize) -> Option<tv_layer> {
        let (name, mut found) = (self.release.floors[floor].layer_name(layer), 0);
        (call!(tv_layer_find_named(self.floor(floor), s!(name), &mut found)) == TV_OK).then_some(found)
    }

    pub fn place(&self, floor: usize, x: i32, y: i32) -> (i32, i32) {
        let (right, down) = self.release.floors[floor].offset;
        (x + right, y + down)
    }

    /// The number in which the release stores a value, or 0 for nothing.
    pub fn stored(&self, thing: Thing, value: Value) -> u64 {
        match (thing, value) {
            (_, Value::Nothing) => 0,
            (_, Value::Target(target)) => self.id(target).unwrap(),
            (Thing::Cell { .. } | Thing::Background(_), _) => {
                value.number() + u64::from(self.release.first_tile)
            }
            (Thing::Health(_), _) => value.number() + u64::from(self.release.health_version) * VERSION_STEP,
            _ => value.number(),
        }
    }

    pub fn read(&self, thing: Thing) -> u64 {
        let component = |of_type, entity| {
            value(of_type, self.id(entity).unwrap())
                .map_or(0, |bytes| u64::from_le_bytes(bytes.try_into().unwrap()))
        };
        match thing {
            Thing::Cell { floor, layer, x, y } => {
                let (x, y) = self.place(floor, x, y);
                let tile: u32 = get!(tv_layer_get(self.layer(floor, layer).unwrap(), x, y));
                tile.into()
            }
            Thing::Background(floor) => u32::into(get!(tv_floor_get_background(self.floor(floor)))),
            Thing::Active(floor) => bool::into(get!(tv_floor_get_active(self.floor(floor)))),
            Thing::Variable(number) => {
                let mut value = 0;
                call!(tv_variable_get_int(self.world.0, s!(number.to_string()), &mut value));
                value as u64
            }
            Thing::Disabled(entity) => {
                let is_enabled: bool = get!(tv_entity_get_enabled(self.world.0, self.id(entity).unwrap()));
                (!is_enabled).into()
            }
            Thing::Health(entity) => component(self.health, entity),
            Thing::Link(entity) => component(self.link, entity),
        }
    }

    /// It gives false for a cell that is outside its layer.
    pub fn write(&self, thing: Thing, value: Value) -> bool {
        let (world, stored) = (self.world.0, self.stored(thing, value));
        let component = |of_type, entity| match (stored, self.id(entity).unwrap()) {
            (0, id) => ok!(tv_component_remove(of_type, id)),
            (_, id) => put(of_type, id, &stored.to_le_bytes()),
        };
        match thing {
            Thing::Cell { floor, layer, x, y } => {
                let ((x, y), layer) = (self.place(floor, x, y), self.layer(floor, layer).unwrap());
                // Single cells and rectangles are written by different code.
                if (x + y) % 2 == 0 {
                    ok!(tv_layer_fill(layer, x, y, 1, 1, stored as u32));
                }
                return tv_layer_set(layer, x, y, stored as u32) == TV_OK;
            }
            Thing::Background(floor) => ok!(tv_floor_set_background(self.floor(floor), stored as u32)),
            Thing::Active(floor) => ok!(tv_floor_set_active(self.floor(floor), stored != 0)),
            Thing::Variable(number) if stored == 0 => ok!(tv_variable_remove(world, s!(number.to_string()))),
            Thing::Variable(number) => ok!(tv_variable_set_int(world, s!(number.to_string()), stored as i64)),
            Thing::Disabled(entity) => {
                ok!(tv_entity_set_enabled(world, self.id(entity).unwrap(), stored == 0))
            }
            Thing::Health(entity) => component(self.health, entity),
            Thing::Link(entity) => component(self.link, entity),
        }
        true
    }
}
