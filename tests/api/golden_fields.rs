//! The golden files with described types, moved entities and dropped chunks.

use std::mem::offset_of;

use bytemuck::{Pod, Zeroable};
use tilevault::{
    Entity, Field, FieldKind, Form, Level, NoteCode, Presence, SaveKind, SaveOptions, TypeInfo, Typed, World,
};

use crate::golden::golden;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Stats {
    hp: i32,
    speed: f32,
}

const SHIPPED: Stats = Stats { hp: 42, speed: 0.1 };

struct Game {
    world: World,
    stats: Typed<Stats>,
}

/// A field of each kind with a value at its edge. There are 16, so the bit of the enabled flag needs a third byte.
fn every_kind(link: u64) -> (TypeInfo, Vec<u8>) {
    use FieldKind::*;
    let floats = [f32::NAN, f32::NEG_INFINITY, f32::MAX, -0.0].map(f32::to_le_bytes);
    let fields: [(&str, FieldKind, &[u8]); 16] = [
        ("i8", I8, &[0x80]),
        ("i16", I16, &i16::MIN.to_le_bytes()),
        ("i32", I32, &i32::MIN.to_le_bytes()),
        ("i64", I64, &i64::MIN.to_le_bytes()),
        ("u8", U8, &[1, 2, 255]),
        ("u16", U16, &[255; 2]),
        ("u32", U32, &[255; 4]),
        ("u64", U64, &[255; 8]),
        ("exact", U64, &((1u64 << 53) - 1).to_le_bytes()),
        ("f32", F32, floats.as_flattened()),
        ("f64", F64, &0.1f64.to_le_bytes()),
        ("bool", Bool, &[1]),
        ("entity", Entity, &link.to_le_bytes()),
        ("žluť", Text, "kůň\0\0".as_bytes()),
        ("latin", Text, b"caf\xe9"),
        ("bytes", Bytes, &[0, 1, 2]),
    ];
    // The first byte is in no field.
    let (mut described, mut value) = (Vec::new(), vec![0]);
    for (name, kind, bytes) in fields {
        described.push(Field::new(name, kind, value.len()).count(bytes.len() / kind.size()));
        value.extend(bytes);
    }
    let info = TypeInfo::new("every", Form::Fixed, value.len() as u32).version(3);
    (described.into_iter().fold(info, TypeInfo::field), value)
}

impl Game {
    fn new() -> Self {
        let world = World::new().unwrap();
        let stats = TypeInfo::of::<Stats>("stats")
            .field(Field::new("hp", FieldKind::I32, offset_of!(Stats, hp)).old_name("health"))
            .field(Field::new("speed", FieldKind::F32, offset_of!(Stats, speed)));
        let bag = TypeInfo::list_of::<[u16; 2]>("bag")
            .field(Field::new("item", FieldKind::U16, 0))
            .field(Field::new("count", FieldKind::U16, 2));
        let hit = TypeInfo::of::<i16>("hit").field(Field::new("damage", FieldKind::I16, 0));
        let stats = world.register_type(stats).unwrap().typed().unwrap();
        for info in [bag, every_kind(0).0] {
            world.register_type(info).unwrap();
        }
        world.register_type(hit).unwrap().subscribe("log").unwrap();
        Self { world, stats }
    }

    /// What `fields.tv` holds, if the stats are [`SHIPPED`]. It has a dropped chunk and a moved entity of its own.
    fn release(stats: Stats) -> Self {
        let game = Self::new();
        let world = &game.world;
        for floor in ["cellar", "attic"] {
            world.create_floor(floor).unwrap();
        }
        let mut entities = world.create_entities("cellar", 3).unwrap();
        entities.extend(["rat", "guard"].map(|key| world.create_keyed_entity("cellar", key).unwrap()));
        entities.into_iter().for_each(|entity| game.stats.set(entity, stats).unwrap());
        game.bag().set(game.find("rat"), &[[7, 1]]).unwrap();
        world.find_type("every").unwrap().set_bytes(game.find("guard"), &every_kind(0).1).unwrap();
        world.set_entity_cluster(game.find("guard"), "attic").unwrap();
        game.visit_and_drop("scaffold");
        world.set_baseline(&world.snapshot().unwrap()).unwrap();
        game
    }

    fn loaded(name: &str) -> Self {
        let game = Self::new();
        game.world.load_baseline(&golden("fields.tv")).unwrap();
        let report = game.world.load(&golden(name)).unwrap();
        assert!(report.notes().iter().all(|note| note.code == NoteCode::Unloaded), "{:?}", report.notes());
        game
    }

    fn find(&self, key: &str) -> Entity {
        self.world.find_entity(key).unwrap()
    }

    fn bag(&self) -> Typed<[[u16; 2]]> {
        self.world.find_type("bag").unwrap().typed_list().unwrap()
    }

    fn visit_and_drop(&self, cluster: &str) -> Entity {
        let entity = self.world.create_entity(cluster).unwrap();
        self.world.destroy_entity(entity).unwrap();
        self.world.drop_cluster(cluster).unwrap();
        entity
    }

    fn bats(&self) -> [Entity; 3] {
        self.world.loaded_entities(Some("cellar")).unwrap()[..3].try_into().unwrap()
    }
}

fn edited() -> (Game, [Entity; 3]) {
    let game = Game::release(SHIPPED);
    let (world, bats, rat) = (&game.world, game.bats(), game.find("rat"));
    game.stats.set(rat, Stats { hp: 41, ..SHIPPED }).unwrap();
    game.stats.set(bats[0], Stats { speed: 2.5, ..SHIPPED }).unwrap();
    world.find_type("stats").unwrap().set_enabled(bats[2], false).unwrap();
    game.bag().set(rat, &[[7, 2], [9, 1]]).unwrap();
    let every = world.find_type("every").unwrap();
    every.set_bytes(game.find("guard"), &every_kind(rat.to_bits()).1).unwrap();
    every.set_enabled(game.find("guard"), false).unwrap();
    // The baseline lacks these two, so they have no edited fields.
    every.set_bytes(bats[1], &every_kind(bats[0].to_bits()).1).unwrap();
    game.stats.set(world.create_entity("attic").unwrap(), Stats { hp: -1, speed: 0.0 }).unwrap();
    world.find_type("hit").unwrap().typed().unwrap().send(-3i16).unwrap();
    (game, bats)
}

/// A bat and the rat have gone to the attic and are unloaded into the part, and the guard is back home.
fn moved() -> (Game, [Entity; 2], Vec<u8>) {
    let game = Game::release(SHIPPED);
    let movers = [game.bats()[1], game.find("rat")];
    movers.into_iter().for_each(|entity| game.world.set_entity_cluster(entity, "attic").unwrap());
    game.world.set_entity_cluster(game.find("guard"), "cellar").unwrap();
    let attic = SaveOptions::new(Level::Low).kind(SaveKind::Clusters).clusters(["attic"]);
    let part = game.world.save(attic.unload()).unwrap();
    (game, movers, part)
}

/// Two more chunks are dropped, which are not next to the baseline's.
fn dropped() -> (Game, [Entity; 2]) {
    let game = Game::release(SHIPPED);
    game.world.create_entity("camp").unwrap();
    let gone = ["cave 1", "cave 2"].map(|cluster| game.visit_and_drop(cluster));
    (game, gone)
}

fn at_each_level(name: &str) -> [String; 3] {
    ["none", "low", "high"].map(|level| format!("{name}-{level}.sav"))
}

#[test]
fn described_values_load_as_they_were_saved() {
    let (expected, bats) = edited();
    for name in at_each_level("fields") {
        let game = Game::loaded(&name);
        assert_eq!(game.world.hash().unwrap(), expected.world.hash().unwrap(), "{name}");
        assert_eq!(game.stats.get(game.find("rat")).unwrap(), Stats { hp: 41, ..SHIPPED });
        assert_eq!(game.stats.get(bats[0]).unwrap(), Stats { speed: 2.5, ..SHIPPED });
        assert_eq!(game.bag().get(game.find("rat")).unwrap(), [[7, 2], [9, 1]]);
        let hit = game.world.find_type("hit").unwrap().typed().unwrap();
        assert_eq!(hit.receive("log").unwrap(), Some(-3i16));
    }
}

#[test]
fn only_the_edited_fields_hold_in_another_release() {
    for name in at_each_level("fields") {
        let game = Game::release(Stats { hp: 50, speed: 9.0 });
        let bats = game.bats();
        game.world.load(&golden(&name)).unwrap();
        let stats = [game.find("rat"), bats[0], bats[2]].map(|entity| game.stats.get(entity).unwrap());
        assert_eq!(stats.map(|stats| (stats.hp, stats.speed)), [(41, 9.0), (50, 2.5), (50, 9.0)], "{name}");
        assert!(!game.world.find_type("stats").unwrap().is_enabled(bats[2]).unwrap());
    }
}

#[test]
fn an_unloaded_entity_is_in_the_cluster_that_it_moved_to() {
    let (expected, movers, _) = moved();
    for name in at_each_level("moved") {
        let game = Game::loaded(&name);
        let world = &game.world;
        assert_eq!(world.hash().unwrap(), expected.world.hash().unwrap(), "{name}");
        assert_eq!(world.unloaded_entities(Some("attic")).unwrap(), movers);
        assert_eq!(&*world.entity_cluster(game.find("guard")).unwrap(), "cellar");
        assert_eq!(world.load(&golden("moved-part-low.sav")).unwrap().notes().len(), 0);
        assert_eq!(world.loaded_entities(Some("attic")).unwrap(), movers);
        assert_eq!(movers.map(|entity| game.stats.get(entity).unwrap()), [SHIPPED; 2]);
    }
}

#[test]
fn the_numbers_of_dropped_chunks_are_not_used_again() {
    let (expected, gone) = dropped();
    for name in at_each_level("dropped") {
        let world = Game::loaded(&name).world;
        assert_eq!(world.hash().unwrap(), expected.world.hash().unwrap(), "{name}");
        assert_eq!(world.create_entity("cave 1").unwrap().chunk().unwrap(), gone[1].chunk().unwrap() + 1);
        assert_eq!(gone.map(|entity| world.presence(entity).unwrap()), [Presence::Stale; 2]);
    }
}
