//! Saves a `bevy_ecs` world, and restores it into a fresh one. Run it with `cargo run` in this folder.

use bevy_ecs::prelude::{Component, Entity, Resource, With, World};
use bytemuck::{Pod, Zeroable};
use std::collections::{HashMap, HashSet};
use std::mem::offset_of;
use tilevault::{Field, FieldKind, Level, Result, TypeInfo, Typed};

#[derive(Component, Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
struct Stats {
    hp: i32,
    speed: f32,
}

#[derive(Component)]
struct Hunts(Entity);

/// Bevy's ids mean nothing in another run, so a saved link holds tilevault's id.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct SavedHunts {
    prey: tilevault::Entity,
}

#[derive(Resource)]
struct Day(i64);

/// Marks an entity as one to save, and holds the id that it has in every save.
#[derive(Component, Clone, Copy)]
struct Saved(tilevault::Entity);

/// The tilevault world that mirrors the game's.
struct Vault {
    world: tilevault::World,
    stats: Typed<Stats>,
    hunts: Typed<SavedHunts>,
}

impl Vault {
    fn new() -> Result<Self> {
        let world = tilevault::World::new()?;
        // With named fields, old saves still load after a struct has changed.
        let stats = TypeInfo::of::<Stats>("stats")
            .field(Field::new("hp", FieldKind::I32, offset_of!(Stats, hp)))
            .field(Field::new("speed", FieldKind::F32, offset_of!(Stats, speed)));
        let prey = Field::new("prey", FieldKind::Entity, offset_of!(SavedHunts, prey));
        let hunts = TypeInfo::of::<SavedHunts>("hunts").field(prey);
        Ok(Self {
            stats: world.register_type(stats)?.typed()?,
            hunts: world.register_type(hunts)?.typed()?,
            world,
        })
    }

    fn new_id(&self) -> Result<Saved> {
        self.world.create_entity("forest").map(Saved)
    }

    fn save(&self, game: &mut World) -> Result<Vec<u8>> {
        // What the game has despawned must leave the mirror too, or a load would bring it back.
        let alive: HashSet<_> = game.query::<&Saved>().iter(game).map(|saved| saved.0).collect();
        let mut despawned = self.world.loaded_entities(None)?;
        despawned.retain(|id| !alive.contains(id));
        self.world.destroy_entities(&despawned)?;

        let mut query = game.query::<(&Saved, Option<&Stats>, Option<&Hunts>)>();
        for (&Saved(id), stats, hunts) in query.iter(game) {
            mirror(self.stats, id, stats.copied())?;
            // A link to a despawned entity is left out.
            let prey = hunts.and_then(|hunts| game.get::<Saved>(hunts.0));
            mirror(self.hunts, id, prey.map(|prey| SavedHunts { prey: prey.0 }))?;
        }
        self.world.set_variable("day", game.resource::<Day>().0)?;
        self.world.save(Level::High)
    }

    fn load(&self, save: &[u8]) -> Result<World> {
        self.world.load(save)?;
        let mut game = World::new();
        // All entities come first, so that each link finds its target.
        let ids = self.world.loaded_entities(None)?;
        let spawned: HashMap<_, _> = ids.into_iter().map(|id| (id, game.spawn(Saved(id)).id())).collect();

        for id in self.stats.entities(None)? {
            game.entity_mut(spawned[&id]).insert(self.stats.get(id)?);
        }
        for id in self.hunts.entities(None)? {
            if let Some(&prey) = spawned.get(&self.hunts.get(id)?.prey) {
                game.entity_mut(spawned[&id]).insert(Hunts(prey));
            }
        }
        game.insert_resource(Day(self.world.variable("day")?));
        Ok(game)
    }
}

fn mirror<T: Pod>(component: Typed<T>, id: tilevault::Entity, value: Option<T>) -> Result {
    match value {
        Some(value) => component.set(id, value),
        None => component.remove(id),
    }
}

/// Each animal's stats and those of its prey, by rising hp. Unlike Bevy's ids, this compares across worlds.
fn animals(game: &mut World) -> Vec<(Stats, Option<Stats>)> {
    let mut query = game.query_filtered::<(&Stats, Option<&Hunts>), With<Saved>>();
    let stats_of_prey = |hunts: &Hunts| *game.get::<Stats>(hunts.0).expect("the prey is alive");
    let mut found: Vec<_> =
        query.iter(game).map(|(stats, hunts)| (*stats, hunts.map(stats_of_prey))).collect();
    found.sort_by_key(|(stats, _)| stats.hp);
    found
}

const HARE: Stats = Stats { hp: 2, speed: 3.0 };
const FOX: Stats = Stats { hp: 5, speed: 2.5 };
const DEER: Stats = Stats { hp: 8, speed: 2.0 };
const WOLF: Stats = Stats { hp: 12, speed: 1.5 };

fn main() -> Result {
    let (vault, mut game) = (Vault::new()?, World::new());
    let hare = game.spawn((vault.new_id()?, HARE)).id();
    let deer = game.spawn((vault.new_id()?, DEER)).id();
    game.spawn((vault.new_id()?, FOX, Hunts(hare)));
    game.spawn((vault.new_id()?, WOLF, Hunts(deer)));
    game.insert_resource(Day(1));
    let first_save = vault.save(&mut game)?;

    let hurt_deer = Stats { hp: 6, ..DEER };
    game.entity_mut(deer).insert(hurt_deer);
    game.despawn(hare);
    game.resource_mut::<Day>().0 += 1;
    let second_save = vault.save(&mut game)?;

    // A new vault stands for the next run of the game.
    let vault = Vault::new()?;
    let mut restored = vault.load(&first_save)?;
    assert_eq!(animals(&mut restored), [(HARE, None), (FOX, Some(HARE)), (DEER, None), (WOLF, Some(DEER))]);
    assert_eq!(restored.resource::<Day>().0, 1);

    let mut restored = vault.load(&second_save)?;
    assert_eq!(animals(&mut restored), [(FOX, None), (hurt_deer, None), (WOLF, Some(hurt_deer))]);
    assert_eq!(restored.resource::<Day>().0, 2);

    println!("Restored both saves, of {} and {} bytes.", first_save.len(), second_save.len());
    Ok(())
}
