//! The golden store. It is opened only as a copy, so that its file is never written again.

use tilevault::{Field, FieldKind, Keep, Layer, LoadOptions, Rect, SealKey, Store, TypeInfo, Typed, World};

use crate::golden::golden;

/// More than a leaf of an index holds.
const REGIONS: i32 = 140;

struct Game {
    world: World,
    gold: Typed<u32>,
}

impl Game {
    fn new() -> Self {
        let (world, gold) = (World::new().unwrap(), TypeInfo::of::<u32>("gold"));
        let gold = world.register_type(gold.field(Field::new("coins", FieldKind::U32, 0))).unwrap();
        Self { gold: gold.typed().unwrap(), world }
    }

    /// What `store/maps.tv` holds. It ships a cell in the first region of the surface, so that one has no page.
    fn release() -> Self {
        let game = Self::new();
        let land = game.world.create_floor("land").unwrap();
        visit(land.create_generated_layer(0, Keep::Edits).unwrap(), 0, 0, |layer| layer.set(3, 3, 20));
        land.create_generated_layer(1, Keep::Squares).unwrap().set_name(Some("caves")).unwrap();
        game.world.create_floor("sea").unwrap().create_generated_layer(0, Keep::Edits).unwrap();
        game.world.create_floor("town").unwrap().create_layer(0, 4, 4).unwrap();
        game.world.create_floor("keep").unwrap().create_layer(0, 4, 4).unwrap();
        game.gold.set(game.world.create_keyed_entity("keep", "king").unwrap(), 900).unwrap();
        game.world.set_baseline(&game.world.snapshot().unwrap()).unwrap();
        game
    }

    fn layer(&self, floor: &str, z: i32) -> Layer {
        self.world.floor(floor).unwrap().layer(z).unwrap()
    }

    fn supply_entities(&self) -> [tilevault::Entity; 3] {
        ["chest", "troll", "mule"].map(|key| {
            let entity = self.world.supply_entity("0,0", key).unwrap();
            self.gold.supply(entity, 50).map(|()| entity).unwrap()
        })
    }

    /// Up to the save `low`.
    fn play(&self) {
        let Self { world, gold } = self;
        for region in 0..REGIONS {
            let (x, y) = ((region % 14 - 7) * 64, (region / 14 - 5) * 64);
            visit(self.layer("land", 0), x, y, |layer| layer.set(x + 1, y + 2, 100 + region as u32));
        }
        visit(self.layer("land", 0), 64, 0, |layer| layer.pin(Rect::new(70, 4, 2, 2)));
        visit(self.layer("land", 1), -16, 64, |layer| layer.set(-3, 70, 0));
        visit(self.layer("sea", 0), i32::MIN, i32::MAX - 15, |layer| layer.set(i32::MIN, i32::MAX, 8));
        let dungeon = world.create_floor("dungeon").unwrap().create_generated_layer(-1, Keep::Edits).unwrap();
        visit(dungeon, 0, -16, |layer| layer.set(7, -7, 32));
        self.layer("keep", 0).set(1, 1, 33).unwrap();

        let [chest, troll, mule] = self.supply_entities();
        gold.set(chest, 0).unwrap();
        world.destroy_entity(troll).unwrap();
        world.set_entity_cluster(mule, "party").unwrap();
        gold.set(world.find_entity("king").unwrap(), 800).unwrap();
        for (cluster, coins) in [("0,0", 1), ("party", 2), ("town", 3)] {
            gold.set(world.create_entity(cluster).unwrap(), coins).unwrap();
        }
        ["0,0", "town"].into_iter().for_each(|cluster| world.evict_cluster(cluster).unwrap());

        // Long enough for a head of several pieces.
        let diary = String::from_iter((0..4000u32).map(|day| format!("{} steps; ", day * day % 9973)));
        world.set_variable("diary", diary.as_str()).unwrap();
    }

    /// From there to the save `high`.
    fn play_on(&self) {
        visit(self.layer("land", 0), 64, 0, |layer| layer.fill(Rect::new(66, 8, 3, 2), 41));
        visit(self.layer("land", 0), -64, 0, |layer| layer.remove(-63, 2));
        visit(self.layer("land", 1), 128, 0, |layer| layer.set(130, 1, 0));
        self.gold.set(self.world.find_entity("mule").unwrap(), 60).unwrap();
        self.world.set_variable("won", true).unwrap();
    }
}

/// Supplies the square at a corner for the time of an edit.
fn visit<R>(layer: Layer, x: i32, y: i32, edit: impl FnOnce(Layer) -> tilevault::Result<R>) -> R {
    let square = Rect::new(x, y, 16, 16);
    layer.supply(square, &std::array::from_fn::<_, 256, _>(|cell| cell as u32 / 64 + 1)).unwrap();
    let result = edit(layer).unwrap();
    layer.evict(square).unwrap();
    result
}

fn opened(file: &str) -> (tempfile::TempDir, Store, Game) {
    let (folder, game) = (tempfile::tempdir().unwrap(), Game::new());
    let path = folder.path().join("world.db");
    std::fs::write(&path, golden(file)).unwrap();
    game.world.load_baseline(&golden("store/maps.tv")).unwrap();
    (folder, Store::open(path.to_str().unwrap()).unwrap(), game)
}

#[test]
fn both_saves_load_as_they_were_saved() {
    let ((_folder, store, game), expected) = (opened("store/world.db"), Game::release());
    for (name, play) in [("low", Game::play as fn(&Game)), ("high", Game::play_on)] {
        play(&expected);
        assert_eq!(store.verify(name).unwrap().len(), 0, "{name}");
        assert_eq!(
            game.world.load_store(&store, name, &LoadOptions::new()).unwrap().notes().len(),
            0,
            "{name}"
        );
        // The first hash comes from the directory's totals, and the second from the pages.
        assert_eq!(game.world.hash().unwrap(), expected.world.hash().unwrap(), "{name}");
        game.world.load(&store.export(name).unwrap()).unwrap();
        assert_eq!(game.world.hash().unwrap(), expected.world.hash().unwrap(), "{name}");
    }
}

#[test]
fn a_game_goes_on_from_the_older_save() {
    let (_folder, store, game) = opened("store/world.db");
    let load =
        |name| game.world.load_store(&store, name, &LoadOptions::new()).and_then(|_| game.world.hash());
    let expected = load("high").unwrap();
    load("low").unwrap();
    assert_eq!(game.world.loaded_entities(None).unwrap().len(), 3, "the king and the party");
    game.play_on();
    game.world.save_store(&store, "again", tilevault::Level::Low).unwrap();
    assert_eq!(load("again").unwrap(), expected);

    assert_eq!(visit(game.layer("land", 0), -448, -320, |layer| layer.get(-447, -318)), 100);
    let [chest, troll, mule] = game.supply_entities();
    assert_eq!([chest, troll, mule].map(|entity| game.gold.get(entity).ok()), [Some(0), None, Some(60)]);
}

#[test]
fn the_sealed_save_loads_as_it_was_saved() {
    let ((_folder, store, game), expected) = (opened("sealed/world.db"), Game::release());
    expected.play();
    store.set_seal_key(Some(SealKey::new([crate::sealing::KEY; 32]).unwrap()));
    assert_eq!(store.verify("low").unwrap().len(), 0);
    game.world.load_store(&store, "low", &LoadOptions::new()).unwrap();
    assert_eq!(game.world.hash().unwrap(), expected.world.hash().unwrap());
}
