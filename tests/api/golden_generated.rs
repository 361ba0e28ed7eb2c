//! The golden files with generated layers and entities.

use tilevault::{Keep, Layer, Level, Rect, Typed, World};

use crate::golden::golden;

const REGION: Rect = Rect::new(-32, -32, 64, 64);
const BASE: Rect = Rect::new(14, -2, 4, 3);

/// `tests/decoder/test_generated.py` has this generator too.
fn terrain(x: i32, y: i32) -> u32 {
    (x + 2 * y).rem_euclid(5) as u32 + 1
}

fn supply(layer: Layer, generator: impl Fn(i32, i32) -> u32) -> Layer {
    let cells = (-32..32).flat_map(|y| (-32..32).map(move |x| (x, y)));
    layer.supply(REGION, &Vec::from_iter(cells.map(|(x, y)| generator(x, y)))).unwrap();
    layer
}

struct Game {
    world: World,
    gold: Typed<u32>,
    lock: Typed<u8>,
}

impl Game {
    fn new() -> Self {
        let world = World::new().unwrap();
        Self { gold: world.register("gold").unwrap(), lock: world.register("lock").unwrap(), world }
    }

    /// What `generated.tv` holds: a baseline with edits and pins of its own.
    fn release() -> Self {
        let game = Self::new();
        let land = game.world.create_floor("land").unwrap();
        let surface = supply(land.create_generated_layer(0, Keep::Edits).unwrap(), terrain);
        surface.fill(Rect::new(0, 0, 3, 1), 20).unwrap();
        surface.pin(Rect::new(-20, 5, 2, 2)).unwrap();
        supply(land.create_generated_layer(1, Keep::Squares).unwrap(), terrain).set(-1, -1, 21).unwrap();
        game.world.set_baseline(&game.world.snapshot().unwrap()).unwrap();
        game
    }

    fn loaded(name: &str) -> Self {
        let game = Self::new();
        game.world.load_baseline(&golden("generated.tv")).unwrap();
        assert_eq!(game.world.load(&golden(name)).unwrap().notes().len(), 0, "{name}");
        game
    }

    fn layer(&self, floor: &str, z: i32) -> Layer {
        self.world.floor(floor).unwrap().layer(z).unwrap()
    }

    fn supply_entities(&self, gold: u32) -> [tilevault::Entity; 5] {
        ["chest", "tree", "troll", "mule", "trap"].map(|key| {
            let entity = self.world.supply_entity("0,0", key).unwrap();
            self.gold.supply(entity, gold).unwrap();
            self.lock.supply(entity, 1).unwrap();
            entity
        })
    }
}

/// What `generated-LEVEL.sav` holds.
fn played() -> Game {
    let game = Game::release();
    let (surface, caves) = (game.layer("land", 0), game.layer("land", 1));
    surface.fill(Rect::new(-18, -17, 4, 2), 0).unwrap();
    surface.set(1, 0, terrain(1, 0)).unwrap();
    surface.remove(-20, 5).unwrap();
    surface.set(15, 0, 30).unwrap();
    surface.pin(BASE).unwrap();
    caves.set(-2, -1, 31).unwrap();
    caves.set(20, 20, 0).unwrap();
    let dungeon = game.world.create_floor("dungeon").unwrap();
    supply(dungeon.create_generated_layer(0, Keep::Edits).unwrap(), terrain).set(7, -7, 32).unwrap();
    dungeon.create_layer(1, 2, 2).unwrap().set(1, 1, 33).unwrap();

    let [chest, _, troll, mule, trap] = game.supply_entities(50);
    game.gold.set(chest, 0).unwrap();
    game.lock.remove(chest).unwrap();
    game.world.destroy_entity(troll).unwrap();
    game.world.set_entity_cluster(mule, "party").unwrap();
    game.world.set_entity_enabled(trap, false).unwrap();
    game
}

/// What `generated-packed.tv` holds: enough new cells for the packed codec, which leaves out the generated layer.
fn beside_a_large_layer() -> World {
    let world = World::new().unwrap();
    let floor = world.create_floor("land").unwrap();
    supply(floor.create_generated_layer(0, Keep::Edits).unwrap(), terrain).set(3, 4, 0).unwrap();
    floor.create_layer(1, 256, 256).unwrap().fill(Rect::new(0, 0, 256, 256), 1).unwrap();
    world
}

const SAVES: [&str; 3] = ["generated-none.sav", "generated-low.sav", "generated-high.sav"];

#[test]
fn edits_and_pins_load_as_they_were_saved() {
    for name in SAVES {
        let game = Game::loaded(name);
        assert_eq!(game.world.hash().unwrap(), played().world.hash().unwrap(), "{name}");
        let (surface, caves) = (game.layer("land", 0), game.layer("land", 1));
        assert!(!surface.needs_supply(BASE).unwrap() && surface.needs_supply(REGION).unwrap());
        assert_eq!(supply(surface, terrain).check_terrain(REGION).unwrap().count(), 0, "{name}");

        [surface, caves].into_iter().for_each(|layer| _ = supply(layer, |_, _| 9));
        let tiles = [(-18, -17), (0, 0), (1, 0), (-20, 5), (15, 0), (16, 0)].map(|(x, y)| surface.get(x, y));
        assert_eq!(tiles.map(Result::unwrap), [0, 20, 9, 9, 30, terrain(16, 0)], "{name}");
        assert_eq!(surface.check_terrain(REGION).unwrap().count(), 8 + 2, "{name}");
        let tiles = [(-1, -1), (-2, -1), (20, 20), (21, 20), (0, 0)].map(|(x, y)| caves.get(x, y));
        assert_eq!(tiles.map(Result::unwrap), [21, 31, 0, terrain(21, 20), 9], "{name}");
    }
}

#[test]
fn the_edits_to_generated_entities_lie_on_what_is_supplied() {
    for name in SAVES {
        let game = Game::loaded(name);
        let [chest, tree, troll, mule, trap] = game.supply_entities(70);
        assert_eq!([chest, tree, mule, trap].map(|entity| game.gold.get(entity).unwrap()), [0, 70, 50, 70]);
        assert!(game.lock.get(chest).is_err() && game.gold.get(troll).is_err());
        assert_eq!(game.world.loaded_entities(Some("party")).unwrap(), [mule]);
        assert!(!game.world.is_entity_enabled(trap).unwrap());
    }
}

#[test]
fn a_generated_layer_loads_beside_packed_ones() {
    let world = World::new().unwrap();
    world.load(&golden("generated-packed.tv")).unwrap();
    assert_eq!(world.hash().unwrap(), beside_a_large_layer().hash().unwrap());
}

/// The model codec reads past its last byte. If other bytes lie there, about one of these saves in 100 goes wrong.
#[test]
fn any_pins_and_edits_survive_a_save_at_high() {
    for step in 0..3000 {
        let world = World::new().unwrap();
        let layer = world.create_floor("land").unwrap().create_generated_layer(0, Keep::Edits).unwrap();
        supply(layer, terrain).set(step % 30, step / 30 % 30, 7 + step as u32).unwrap();
        layer.pin(Rect::new(-step % 23, -9, 1 + step as u32 % 7, 2)).unwrap();
        let hash = world.hash().unwrap();
        world.load(&world.save(Level::High).unwrap()).unwrap();
        assert_eq!(world.hash().unwrap(), hash, "{step}");
    }
}
