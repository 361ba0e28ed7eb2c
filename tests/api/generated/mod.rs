//! Generated worlds.

mod changed_generator;
mod entities;
mod entity_saves;
mod saves;
mod terrain;
mod updates;

use crate::support::*;

pub const KEEPS: [u32; 2] = [TV_KEEP_EDITS, TV_KEEP_SQUARES];
pub const ROCK: u32 = 1;
pub const AIR: u32 = 2;
pub const TORCH: u32 = 9;
const REGION: Area = (0, 0, 32, 32);
pub const PLANE: Area = (i32::MIN, i32::MIN, u32::MAX, u32::MAX);

/// Left, top, width and height.
pub type Area = (i32, i32, u32, u32);

/// The cells of an area that lie in the plane, row by row.
pub fn cells_in((left, top, width, height): Area) -> impl Iterator<Item = (i32, i32)> {
    let along = |first: i32, count: u32| (0..count).filter_map(move |step| first.checked_add_unsigned(step));
    along(top, height).flat_map(move |y| along(left, width).map(move |x| (x, y)))
}

/// A generated layer.
#[derive(Clone, Copy)]
pub struct Land(pub tv_layer);

impl World {
    /// Adds a floor with a generated layer at z 0.
    pub fn add_land(&self, floor: &str, keep: u32) -> Land {
        Land(get!(tv_layer_create_generated(get!(tv_floor_create(self.0, s!(floor))), 0, keep)))
    }

    pub fn land(&self, floor: &str) -> Land {
        Land(self.layer(floor, 0))
    }

    pub fn supply(&self, cluster: &str, key: &str, components: &[(tv_type, u8)]) -> tv_entity {
        let entity = get!(tv_entity_supply(self.0, s!(cluster), s!(key)));
        for (of_type, value) in components {
            ok!(tv_component_supply(*of_type, entity, user(value), 1));
        }
        entity
    }

    pub fn evict(&self, cluster: &str) {
        ok!(tv_cluster_evict(self.0, s!(cluster)));
    }

    pub fn byte_type(&self, key: &str) -> tv_type {
        self.register(key, TV_SHAPE_FIXED, 1, &[])
    }

    /// The floor and the area of each change to cells.
    pub fn changed_since(&self, snapshot: &Snapshot) -> Vec<(String, Area)> {
        let list = get!(tv_changes_create_since(snapshot.0, self.0));
        let all =
            (0..get!(tv_changes_count(list))).map(|index| -> tv_change { get!(tv_changes_get(list, index)) });
        let of_cells = all.filter(|change| change.kind == TV_CHANGE_CELLS);
        let changes = of_cells.map(|it| (string(it.floor), (it.x, it.y, it.width, it.height))).collect();
        ok!(tv_changes_destroy(list));
        changes
    }

    fn reload(&self, level: u32) {
        self.load(&self.save(level));
    }
}

impl Land {
    pub fn supply_with(self, area @ (x, y, width, height): Area, tile: impl Fn(i32, i32) -> u32) {
        let tiles = Vec::from_iter(cells_in(area).map(|(x, y)| tile(x, y)));
        assert_eq!(tiles.len(), (width * height) as usize);
        ok!(tv_layer_supply(self.0, x, y, width, height, tiles.as_ptr(), 0));
    }

    pub fn supply(self, area: Area, tile: u32) -> Self {
        self.supply_with(area, |_, _| tile);
        self
    }

    pub fn evict(self, (x, y, width, height): Area) {
        ok!(tv_layer_evict(self.0, x, y, width, height));
    }

    pub fn needs(self, (x, y, width, height): Area) -> bool {
        get!(tv_layer_needs_supply(self.0, x, y, width, height))
    }

    pub fn pin(self, (x, y, width, height): Area) {
        ok!(tv_layer_pin(self.0, x, y, width, height));
    }

    pub fn revert(self, (x, y, width, height): Area) {
        ok!(tv_layer_revert(self.0, x, y, width, height));
    }

    pub fn accept(self, (x, y, width, height): Area) {
        ok!(tv_layer_accept_terrain(self.0, x, y, width, height));
    }

    /// The edits that lie on other terrain than they were made on.
    pub fn doubtful(self, (x, y, width, height): Area) -> Vec<(i32, i32, u32)> {
        let cursor = get!(tv_layer_check_terrain(self.0, x, y, width, height));
        let (mut cells, (mut x, mut y, mut tile)) = (Vec::new(), (0, 0, 0));
        while call!(tv_cursor_next(cursor, &mut x, &mut y, &mut tile)) == TV_OK {
            cells.push((x, y, tile));
        }
        ok!(tv_cursor_destroy(cursor));
        cells
    }

    /// `None` where it is neither supplied nor kept whole.
    pub fn get(self, x: i32, y: i32) -> Option<u32> {
        let mut tile = 0;
        let status = call!(tv_layer_get(self.0, x, y, &mut tile));
        assert!([TV_OK, TV_ERROR_UNLOADED].contains(&status), "{}", last_error());
        (status == TV_OK).then_some(tile)
    }

    pub fn set(self, x: i32, y: i32, tile: u32) {
        ok!(tv_layer_set(self.0, x, y, tile));
    }

    pub fn count(self) -> u64 {
        get!(tv_layer_count(self.0))
    }
}

/// A world without a baseline, whose floor "land" has a region of rock.
fn rocky(keep: u32) -> (World, Land) {
    let world = World::new();
    let land = world.add_land("land", keep).supply(REGION, ROCK);
    (world, land)
}

pub fn byte(of_type: tv_type, entity: tv_entity) -> Option<u8> {
    value(of_type, entity).map(|bytes| bytes[0])
}
