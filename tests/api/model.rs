//! Random operations against a plain model.

use crate::support::*;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq)]
struct Entity {
    cluster: String,
    enabled: bool,
    /// By index into `TYPES`, with whether each is enabled.
    components: BTreeMap<usize, (Vec<u8>, bool)>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Model {
    floors: Vec<PlainFloor>,
    variables: BTreeMap<String, i64>,
    sections: BTreeMap<String, Vec<u8>>,
    entities: BTreeMap<tv_entity, Entity>,
}

const TYPES: [(&str, u32, u32); 4] =
    [("t", TV_SHAPE_TAG, 0), ("f", TV_SHAPE_FIXED, 2), ("l", TV_SHAPE_LIST, 2), ("b", TV_SHAPE_BYTES, 0)];

struct Game {
    world: World,
    types: [tv_type; 4],
    model: Model,
    random: Rng,
    baseline: Option<Snapshot>,
    snapshots: Vec<(Snapshot, Model)>,
    saves: Vec<(Vec<u8>, Model)>,
    undo: Vec<Model>,
    redo: Vec<Model>,
}

impl Game {
    fn observe(&self) -> Model {
        let world = self.world.0;
        let component = |id, index: usize| {
            Some((
                index,
                (value(self.types[index], id)?, get!(tv_component_get_enabled(self.types[index], id))),
            ))
        };
        let entity = |id| Entity {
            cluster: text!(tv_entity_get_cluster(world, id)),
            enabled: get!(tv_entity_get_enabled(world, id)),
            components: (0..4).filter_map(|index| component(id, index)).collect(),
        };
        let variable = |name: String| (name.clone(), get!(tv_variable_get_int(world, s!(name))));
        let section = |id: String| (id.clone(), list!(u8, tv_section_get(world, s!(id), null_mut())));
        Model {
            floors: self.world.floors(),
            variables: names(get!(tv_variable_list(world))).into_iter().map(variable).collect(),
            sections: names(get!(tv_section_list(world))).into_iter().map(section).collect(),
            entities: list!(u64, tv_entity_list(world, null(), TV_ENTITY_LOADED))
                .into_iter()
                .map(|id| (id, entity(id)))
                .collect(),
        }
    }

    fn name(&mut self) -> String {
        self.random.char('a'..='e').into()
    }

    fn edit_floor(&mut self) {
        let (id, tile) = (self.name(), self.random.u32(0..3));
        let Some(index) = self.model.floors.iter().position(|floor| floor.id == id) else {
            ok!(tv_floor_create(self.world.0, s!(id), &mut 0));
            return self.model.floors.push(PlainFloor { id, ..PlainFloor::default() });
        };
        let (floor, plain) = (self.world.floor(&id), &mut self.model.floors[index]);
        match self.random.u8(0..40) {
            0 => ok!(tv_floor_destroy((floor, self.model.floors.remove(index)).0)),
            1 | 2 => ok!(tv_floor_set_background(floor, (tile, plain.background = tile).0)),
            3 | 4 => ok!(tv_floor_set_active(floor, (tile > 0, plain.active = tile > 0).0)),
            _ => edit_layer(floor, &mut plain.layers, &mut self.random),
        }
    }

    fn edit_values(&mut self) {
        let (name, number, world) = (self.name(), self.random.u8(0..3), self.world.0);
        match self.random.u8(0..4) {
            0 => ok!(tv_variable_remove(world, s!((&name, self.model.variables.remove(&name)).0))),
            1 => ok!(tv_section_remove(world, s!((&name, self.model.sections.remove(&name)).0))),
            2 => {
                ok!(tv_variable_set_int(world, s!(name), number.into()));
                self.model.variables.insert(name, number.into());
            }
            _ => {
                ok!(tv_section_set(world, s!(name), 1, (&raw const number).cast(), 1));
                self.model.sections.insert(name, vec![number]);
            }
        }
    }

    fn create_entities(&mut self) {
        let (cluster, mut keyed) = (self.random.char('x'..='y').to_string(), 0);
        let ids = match self.random.u8(0..40) {
            0 => self.world.spawn(&cluster, 260),
            1..15
                if call!(tv_entity_create_keyed(self.world.0, s!(cluster), s!(self.name()), &mut keyed))
                    == TV_OK =>
            {
                vec![keyed]
            }
            _ => self.world.spawn(&cluster, 2),
        };
        for id in ids {
            assert!(
                self.model
                    .entities
                    .insert(id, Entity { cluster: cluster.clone(), enabled: true, ..Entity::default() })
                    .is_none()
            );
        }
    }

    fn edit_entity(&mut self) {
        let ids = Vec::from_iter(self.model.entities.keys().copied());
        let few = ids.iter().take(6).chain(ids.iter().rev().take(6)).copied();
        let Some(id) = self.random.choice(Vec::from_iter(few)) else { return };
        let (index, flag, entity) =
            (self.random.usize(0..4), self.random.bool(), self.model.entities.get_mut(&id).unwrap());
        match self.random.u8(0..12) {
            0 => ok!(tv_entity_destroy(self.world.0, (id, self.model.entities.remove(&id)).0)),
            1 => ok!(tv_entity_set_enabled(self.world.0, id, (flag, entity.enabled = flag).0)),
            2 | 3 => ok!(tv_component_remove(self.types[index], (id, entity.components.remove(&index)).0)),
            4 | 5 if entity.components.contains_key(&index) => {
                ok!(tv_component_set_enabled(self.types[index], id, flag));
                entity.components.get_mut(&index).unwrap().1 = flag;
            }
            6 => {
                let cluster = CString::new(&*entity.cluster).unwrap();
                self.world.load(&crate::parts::cluster_part(
                    &self.world,
                    self.random.u32(0..3),
                    &cluster,
                    TV_SAVE_UNLOAD,
                ));
            }
            _ => {
                let bytes =
                    vec![flag.into(); [0, 2, 2 * self.random.usize(0..3), self.random.usize(0..5)][index]];
                put(self.types[index], id, &bytes);
                entity.components.entry(index).or_insert((vec![], true)).0 = bytes;
            }
        }
    }

    fn travel(&mut self) {
        let (world, level) = (self.world.0, self.random.u32(0..3));
        match self.random.u8(0..9) {
            0 => self.snapshots.push((self.world.snapshot(), self.model.clone())),
            1 => self.saves.push((self.checked_save(level), self.model.clone())),
            2 => {
                let Some((snapshot, model)) = self.random.choice(&self.snapshots) else { return };
                ok!(tv_world_restore(world, snapshot.0));
                self.model = model.clone();
            }
            3 => {
                let Some((save, model)) = self.random.choice(&self.saves) else { return };
                self.world.load(save);
                (self.model, self.undo, self.redo) = (model.clone(), vec![], vec![]);
            }
            4 | 5 => {
                ok!(tv_history_checkpoint(world));
                self.undo.push(self.model.clone());
                self.redo.clear();
            }
            6 if !self.undo.is_empty() => {
                ok!(tv_history_undo(world));
                self.redo.push(std::mem::replace(&mut self.model, self.undo.pop().unwrap()));
            }
            7 if !self.redo.is_empty() => {
                ok!(tv_history_redo(world));
                self.undo.push(std::mem::replace(&mut self.model, self.redo.pop().unwrap()));
            }
            8 if self.baseline.is_none() && !self.snapshots.is_empty() => {
                let (baseline, _) = self.snapshots.swap_remove(self.random.usize(..self.snapshots.len()));
                ok!(tv_world_set_baseline(world, baseline.0));
                self.baseline = Some(baseline);
            }
            _ => {}
        }
    }

    /// Also checks that the bytes follow from the state alone, and not from how it came about.
    fn checked_save(&self, level: u32) -> Vec<u8> {
        let (save, copy) = (self.world.save(level), World::new());
        copy.load(&self.world.save_with(TV_LEVEL_LOW, save_flags(TV_SAVE_STANDALONE)));
        list!(u64, tv_floor_list(copy.0, TV_FLOORS_ALL))
            .into_iter()
            .for_each(|floor| ok!(tv_floor_destroy(floor)));
        copy.add_floors(&self.model.floors);
        let unshared = copy.snapshot();
        self.baseline.iter().for_each(|baseline| ok!(tv_world_set_baseline(copy.0, baseline.0)));
        assert!(copy.hash() == self.world.hash() && copy.save(level) == save);
        ok!(tv_world_restore(copy.0, unshared.0));
        assert!(copy.save(level) == save);
        save
    }
}

fn edit_layer(floor: tv_floor, layers: &mut BTreeMap<i32, PlainLayer>, random: &mut Rng) {
    let (z, tile, (width, height)) =
        (random.i32(-1..2), random.u32(0..3), (random.u32(0..40), random.u32(0..40)));
    let taken = BTreeSet::from_iter(layers.values().map(|layer| layer.name.clone()));
    let Some(plain) = layers.get_mut(&z) else {
        let sparse = random.u8(0..3) == 0;
        ok!(if sparse {
            tv_layer_create_sparse(floor, z, tile, &mut 0)
        } else {
            tv_layer_create(floor, z, width, height, &mut 0)
        });
        let dense = Tiles::Dense { width, height, tiles: vec![0; (width * height) as usize] };
        let tiles = if sparse { Tiles::Sparse { empty: tile, cells: BTreeMap::new() } } else { dense };
        return drop(layers.insert(z, PlainLayer { name: String::new(), tiles }));
    };
    let (layer, x, y) = (get!(tv_layer_find(floor, z)), random.i32(-20..40), random.i32(-20..40));
    let rect = (0..height as i32).flat_map(|row| (0..width as i32).map(move |column| (x + column, y + row)));
    match (random.u8(0..16), &plain.tiles) {
        (0, _) => ok!(tv_layer_destroy((layer, layers.remove(&z)).0)),
        (1 | 2, _) => {
            let name = random.char('p'..='r').to_string();
            if taken.contains(&name) {
                ok!(tv_layer_set_name(layer, null()));
                plain.name.clear();
            } else {
                ok!(tv_layer_set_name(layer, s!(name)));
                plain.name = name;
            }
        }
        (3, Tiles::Dense { .. }) => {
            ok!(tv_layer_resize(layer, width, height));
            let tiles = rect.map(|(cell_x, cell_y)| get(&plain.tiles, (cell_x - x, cell_y - y))).collect();
            plain.tiles = Tiles::Dense { width, height, tiles };
        }
        (4 | 5, _) => {
            ok!(tv_layer_fill(layer, x, y, width, height, tile));
            rect.for_each(|cell| _ = set(&mut plain.tiles, cell, tile));
        }
        (6 | 7, _) => {
            let tiles = Vec::from_iter(rect.clone().map(|_| random.u32(0..3) << (tile * 15)));
            ok!(tv_layer_write(layer, x, y, width, height, tiles.as_ptr(), 0));
            rect.zip(tiles).for_each(|(cell, tile)| _ = set(&mut plain.tiles, cell, tile));
        }
        (8, tiles) => {
            let mut read = vec![77; (width * height) as usize];
            ok!(tv_layer_read(layer, x, y, width, height, read.as_mut_ptr(), 0));
            assert!(rect.map(|cell| get(tiles, cell)).eq(read));
            assert_eq!(cells_of(layer).len() as u64, get!(tv_layer_count(layer)));
        }
        _ => assert_eq!(
            tv_layer_set(layer, x, y, tile) == TV_OK,
            set(&mut plain.tiles, (x, y), tile).is_some()
        ),
    }
}

fn index(width: u32, height: u32, (x, y): (i32, i32)) -> Option<usize> {
    ((x as u32) < width && (y as u32) < height).then(|| (y * width as i32 + x) as usize)
}

fn get(tiles: &Tiles, cell: (i32, i32)) -> u32 {
    match tiles {
        Tiles::Dense { width, height, tiles } => index(*width, *height, cell).map_or(0, |index| tiles[index]),
        Tiles::Sparse { empty, cells } => *cells.get(&cell).unwrap_or(empty),
    }
}

fn set(tiles: &mut Tiles, cell: (i32, i32), tile: u32) -> Option<()> {
    match tiles {
        Tiles::Dense { width, height, tiles } => tiles[index(*width, *height, cell)?] = tile,
        Tiles::Sparse { empty, cells } if tile == *empty => drop(cells.remove(&cell)),
        Tiles::Sparse { cells, .. } => drop(cells.insert(cell, tile)),
    }
    Some(())
}

#[test]
fn random_operations_match_a_plain_model() {
    let seeds = std::env::var("TILEVAULT_SEEDS").map_or(30, |count| count.parse().unwrap());
    for seed in 0..seeds {
        let world = World::new();
        ok!(tv_history_set_limit(world.0, 1000));
        let types = TYPES.map(|(key, shape, size)| world.register(key, shape, size, &[]));
        let (model, baseline, snapshots, saves, undo, redo) = Default::default();
        let mut game = Game {
            world,
            types,
            model,
            random: Rng::with_seed(seed),
            baseline,
            snapshots,
            saves,
            undo,
            redo,
        };
        for step in 0..600 {
            match game.random.u8(0..20) {
                0..9 => game.edit_floor(),
                9 | 10 => game.edit_values(),
                11 => game.create_entities(),
                12..17 => game.edit_entity(),
                _ if step > 60 => game.travel(),
                _ => {}
            }
            assert!(step % 5 != 0 || game.observe() == game.model, "seed {seed}, step {step}");
        }
    }
}
