//! Random games over releases that shuffle, reuse and drop their objects' keys, against a plain model.
//!
//! The model knows each object by a number that no release shows. Whatever way the game takes through the releases,
//! with or without records, an edit must be on its own object in each release that has it, and on no other.

use crate::support::game_seeds;
use std::collections::{BTreeMap, BTreeSet};
use tilevault::*;

const OBJECTS: usize = 10;
const RELEASES: usize = 4;

struct Release {
    /// The key of each object that it has.
    keys: BTreeMap<usize, String>,
    maps: Snapshot,
}

fn generate(random: &mut fastrand::Rng, tile: u32) -> Release {
    let mut present = Vec::from_iter((0..OBJECTS).filter(|_| random.u8(..5) > 0));
    random.shuffle(&mut present);
    let keys =
        BTreeMap::from_iter(present.iter().zip(1..).map(|(number, id)| (*number, format!("cave#{id}"))));
    let world = World::new().unwrap();
    world.create_floor("cave").unwrap().create_layer(0, 4, 4).unwrap().set(0, 0, tile).unwrap();
    for (number, key) in &keys {
        let mut object = Object::default();
        (object.class, object.name) = ("chest".into(), format!("chest {number}"));
        object.x = *number as f64 * 16.0;
        match random.u8(..6) {
            0 => object.y = f64::from(random.u8(1..)),
            1 => object.properties.extend([("gold".into(), Value::Int(random.i64(..)))]),
            _ => {}
        }
        // One release may move an object that another changes, and no likeness survives both.
        if number % 2 == 0 {
            object.y = 0.0;
        } else {
            object.properties.clear();
        }
        world.create_object("cave", key, &object).unwrap();
    }
    Release { keys, maps: world.snapshot().unwrap() }
}

fn record(old: &Release, new: &Release) -> Update {
    let mut update = Update::new(old.maps.release(), new.maps.release());
    for (number, key) in &old.keys {
        update.rename_key(key, new.keys.get(number).map(String::as_str)).unwrap();
    }
    update.add_rule(Rule::new(Action::Renumber { first: 900, count: 1, to: 901 })).unwrap();
    update.record_objects(&old.maps, &new.maps).unwrap();
    Update::load(&update.save().unwrap()).unwrap()
}

struct Game<'a> {
    release: &'a Release,
    world: World,
    gold: Typed<u32>,
    target: Typed<Entity>,
}

impl<'a> Game<'a> {
    fn start(release: &'a Release, records: &[Option<Update>]) -> Self {
        let world = World::new().unwrap();
        let gold = world.register("gold").unwrap();
        let target = world.register_type(TypeInfo::of::<Entity>("target").link(0)).unwrap().typed().unwrap();
        world.load_baseline(&release.maps.save(Level::Low).unwrap()).unwrap();
        records.iter().flatten().for_each(|record| world.add_update(record).unwrap());
        Self { release, world, gold, target }
    }

    fn entity(&self, number: usize) -> Option<Entity> {
        self.world.find_entity(self.release.keys.get(&number)?).optional().unwrap()
    }
}

#[derive(Default)]
struct Model {
    destroyed: BTreeSet<usize>,
    gold: BTreeMap<usize, u32>,
    hero_target: Option<usize>,
}

impl Model {
    fn check(&self, game: &Game, hero: Entity, log: &str) {
        for number in game.release.keys.keys() {
            let entity = game.entity(*number);
            assert_eq!(entity.is_none(), self.destroyed.contains(number), "object {number}; {log}");
            if let Some(entity) = entity {
                assert_eq!(game.world.presence(entity).unwrap(), Presence::Loaded, "object {number}; {log}");
                let gold = game.gold.get(entity).optional().unwrap();
                assert_eq!(gold, self.gold.get(number).copied(), "gold of {number}; {log}");
            }
        }
        if let Some(number) = self.hero_target {
            let target = game.target.get(hero).unwrap();
            let living =
                Some(target).filter(|target| game.world.presence(*target).unwrap() == Presence::Loaded);
            assert_eq!(living, game.entity(number), "the link to {number}; {log}");
        }
    }
}

fn play(seed: u64) {
    let random = &mut fastrand::Rng::with_seed(seed);
    let mut tile = 1;
    let mut releases = Vec::new();
    for _ in 0..RELEASES {
        tile += u32::from(random.bool());
        releases.push(generate(random, tile));
    }
    // A record declares an object gone for good, so one that comes back later needs a step without a record.
    let can_be_recorded = |step: usize| {
        let comes_back =
            |number| releases[step + 1..].iter().any(|later: &Release| later.keys.contains_key(number));
        releases[step]
            .keys
            .keys()
            .all(|number| releases[step + 1].keys.contains_key(number) || !comes_back(number))
    };
    let records = Vec::from_iter((0..RELEASES - 1).map(|step| {
        (can_be_recorded(step) && random.u8(..4) > 0).then(|| record(&releases[step], &releases[step + 1]))
    }));

    let mut game = Game::start(&releases[0], &[]);
    let hero = game.world.create_entity("party").unwrap();
    let (mut model, mut log) = (Model::default(), format!("game {seed}:"));
    for _ in 0..30 {
        let number = random.usize(..OBJECTS);
        match (random.u8(..8), game.entity(number)) {
            (0, Some(entity)) => {
                game.world.destroy_entity(entity).unwrap();
                model.destroyed.insert(number);
                log += &format!(" destroy {number},");
            }
            (1..=3, Some(entity)) => {
                game.gold.set(entity, *model.gold.entry(number).insert_entry(random.u32(..)).get()).unwrap();
                log += &format!(" gold {number},");
            }
            (4, Some(entity)) => {
                game.target.set(hero, entity).unwrap();
                model.hero_target = Some(number);
                log += &format!(" link {number},");
            }
            (5.., _) => {
                let level = [Level::None, Level::Low, Level::High][random.usize(..3)];
                let unloading = SaveOptions::new(level).kind(SaveKind::Clusters).clusters(["cave"]).unload();
                let part = (random.u8(..3) == 0).then(|| game.world.save(unloading).unwrap());
                let save = game.world.save(level).unwrap();
                let index = random.usize(..RELEASES);
                log += &format!(" release {index}{},", if part.is_some() { " with a part" } else { "" });
                game = Game::start(&releases[index], &records[..index]);
                for bytes in [save].iter().chain(&part) {
                    game.world.load(bytes).unwrap();
                }
            }
            _ => {}
        }
        let steps = Vec::from_iter(records.iter().map(Option::is_some));
        model.check(&game, hero, &format!("{log} records {steps:?}"));
    }
}

#[test]
fn an_edit_stays_on_its_object_through_any_releases() {
    game_seeds(300).for_each(play);
}
