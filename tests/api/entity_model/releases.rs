//! Generated releases of one game. Fields, clusters and entities have lasting numbers, which each release names
//! and lays out in its own way.

use crate::support::*;
use fastrand::Rng;

pub const RELEASES: usize = 4;
/// The first clusters are those of the floors.
pub const FLOORS: usize = 3;
pub const CLUSTERS: usize = 5;
/// The field that holds a link. Its value is 0, or its target's number plus one.
pub const LINK: usize = 4;
/// Whether the component is disabled. It merges like a field.
pub const FLAG: usize = 5;
/// Few values, so that a release often ships the very one that the player set.
pub const VALUES: u64 = 3;
/// Each floor has a row of this many cells.
pub const CELLS: usize = 3;
/// The entities below this number are in every release, and are what links lead to.
pub const TARGETS: u64 = 4;

pub type Stats = [u64; FLAG + 1];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Looks {
    pub cluster: usize,
    pub is_disabled: bool,
    pub stats: Option<Stats>,
}

#[derive(Clone, Debug)]
struct FieldPlan {
    number: usize,
    kind: &'static str,
    is_renamed: bool,
    padding: usize,
}

#[derive(Clone, Debug)]
pub struct Release {
    fields: Vec<FieldPlan>,
    pub defaults: Stats,
    pub clusters: [String; CLUSTERS],
    /// Those with odd numbers have keys.
    pub entities: Vec<Option<Looks>>,
    /// The cells of each floor, and last a variable.
    pub numbers: [u64; FLOORS * CELLS + 1],
}

pub fn random_value(field: usize, random: &mut Rng) -> u64 {
    match field {
        LINK => random.u64(0..=TARGETS),
        FLAG => random.u64(0..2),
        _ => random.u64(0..VALUES),
    }
}

fn random_stats(random: &mut Rng) -> Stats {
    std::array::from_fn(|field| random_value(field, random))
}

fn random_field(number: usize, random: &mut Rng) -> FieldPlan {
    let kind = random.choice(["u8", "i16", "u32", "i64", "f32", "f64"]).unwrap();
    let kind = if number == LINK { "entity" } else { kind };
    FieldPlan { number, kind, is_renamed: false, padding: random.usize(0..2) }
}

impl Release {
    fn first(count: usize, random: &mut Rng) -> Self {
        let fields = [0, 1, LINK].map(|number| random_field(number, random)).into();
        let looks = |_| {
            let stats = Some(random_stats(random));
            Some(Looks { cluster: random.usize(0..FLOORS), is_disabled: false, stats })
        };
        Self {
            fields,
            defaults: Stats::default(),
            clusters: std::array::from_fn(|cluster| format!("place {cluster}")),
            entities: (0..count).map(looks).collect(),
            numbers: Default::default(),
        }
    }

    fn next(&self, index: usize, changes_maps: bool, random: &mut Rng) -> Self {
        let mut next = self.clone();
        if random.u8(0..4) > 0 {
            next.change_layout(random);
        }
        if changes_maps {
            match (random.u8(0..4), random.usize(0..FLOORS)) {
                (0, floor) => next.clusters.swap(floor, (floor + 1) % FLOORS),
                (1 | 2, floor) => next.clusters[floor] = format!("new place {index}"),
                _ => {}
            }
            next.numbers = next.numbers.map(|_| random.u64(0..VALUES));
        }
        for (number, entity) in next.entities.iter_mut().enumerate() {
            let mut looks = entity.unwrap_or(Looks { cluster: 0, is_disabled: false, stats: None });
            match random.u8(0..16) {
                0 | 1 => looks.cluster = random.usize(0..FLOORS),
                2 => looks.is_disabled ^= true,
                3 => looks.stats = None,
                4..12 => looks.stats = Some(random_stats(random)),
                _ => {}
            }
            let is_left_out = number % 2 == 1 && number >= TARGETS as usize && random.u8(0..5) == 0;
            *entity = (!is_left_out).then_some(looks);
        }
        next
    }

    fn change_layout(&mut self, random: &mut Rng) {
        for field in &mut self.fields {
            let is_renamed = field.is_renamed || random.u8(0..4) == 0;
            *field = FieldPlan { is_renamed, ..random_field(field.number, random) };
        }
        let added = random.usize(0..LINK);
        if !self.has_field(added) {
            self.fields.push(random_field(added, random));
        }
        random.shuffle(&mut self.fields);
        self.defaults[..LINK].fill_with(|| random.u64(0..VALUES));
    }

    pub fn has_field(&self, number: usize) -> bool {
        number == FLAG || self.fields.iter().any(|field| field.number == number)
    }

    /// The fields that this release lacks are 0.
    pub fn narrowed(&self, stats: Stats) -> Stats {
        std::array::from_fn(|field| if self.has_field(field) { stats[field] } else { 0 })
    }

    pub fn shipped(&self, entity: usize) -> Option<Looks> {
        let looks = (*self.entities.get(entity)?)?;
        Some(Looks { stats: looks.stats.map(|stats| self.narrowed(stats)), ..looks })
    }

    pub fn key(&self, entity: usize) -> Option<String> {
        (entity % 2 == 1).then(|| format!("{}#{entity}", self.clusters[entity % FLOORS]))
    }

    pub fn layout(&self) -> Layout {
        let word = |FieldPlan { number, kind, is_renamed, padding }: &FieldPlan| {
            let new_name = if *is_renamed { format!(">new{number}") } else { String::new() };
            format!("field{number}{new_name}:{kind}={} {padding} ", self.defaults[*number])
        };
        layout(&String::from_iter(self.fields.iter().map(word)))
    }

    pub fn words(&self, stats: Stats, id_of: impl Fn(usize) -> tv_entity) -> String {
        let word = |field: &FieldPlan| match stats[field.number] {
            target @ 1.. if field.number == LINK => id_of(target as usize - 1).to_string(),
            value => value.to_string(),
        };
        Vec::from_iter(self.fields.iter().map(word)).join(" ")
    }

    /// Gives the baseline, and the id of each entity.
    fn build(&self, title: u32) -> (Snapshot, Vec<tv_entity>) {
        let world = World::new();
        let described = self.layout().register(&world, "stats");
        world.add_layer("title screen", 0, "", (1, 1), title);
        for (index, number) in self.numbers[..FLOORS * CELLS].iter().enumerate() {
            let (floor, x) = (&self.clusters[index / CELLS], index % CELLS);
            if x == 0 {
                world.add_layer(floor, 0, "", (CELLS as u32, 1), 0);
            }
            world.set(floor, 0, (x as i32, 0), *number as u32);
        }
        ok!(tv_variable_set_int(world.0, s!("day"), self.numbers[FLOORS * CELLS] as i64));
        let create = |entity| match (self.key(entity), self.shipped(entity)) {
            (_, None) => 0,
            (Some(key), Some(looks)) => world.keyed(&self.clusters[looks.cluster], &key),
            // These keep their ids from release to release, so the baseline has moves of its own.
            (None, Some(_)) => world.spawn(&self.clusters[entity % FLOORS], 1)[0],
        };
        let ids = Vec::from_iter((0..self.entities.len()).map(create));
        for (id, looks) in
            ids.iter().enumerate().filter_map(|(entity, id)| Some((*id, self.shipped(entity)?)))
        {
            world.move_to(id, &self.clusters[looks.cluster]);
            ok!(tv_entity_set_enabled(world.0, id, !looks.is_disabled));
            if let Some(stats) = looks.stats {
                described.set(id, &self.words(stats, |target| ids[target]));
                ok!(tv_component_set_enabled(described.handle, id, stats[FLAG] == 0));
            }
        }
        (world.snapshot(), ids)
    }
}

pub struct History {
    pub releases: Vec<Release>,
    /// For each release its baseline, and the ids of what it ships.
    pub builds: Vec<(Snapshot, Vec<tv_entity>)>,
    /// If not, all releases have the same maps and there are no records.
    changes_maps: bool,
}

impl History {
    pub fn generate(entities: usize, random: &mut Rng) -> Self {
        let (mut releases, changes_maps) = (vec![Release::first(entities, random)], random.u8(0..4) > 0);
        (1..RELEASES).for_each(|index| releases.push(releases[index - 1].next(index, changes_maps, random)));
        let build = |(release, index): (&Release, u32)| release.build(index * u32::from(changes_maps));
        Self { builds: releases.iter().zip(0..).map(build).collect(), releases, changes_maps }
    }

    /// A new game, with the records that lead to its release from both sides. Its type is not yet registered.
    pub fn start(&self, index: usize) -> World {
        let world = World::starting_from(&self.builds[index].0);
        for from in (0..RELEASES).filter(|from| *from != index && self.changes_maps) {
            let to = if from < index { from + 1 } else { from - 1 };
            let [old, new] = [from, to].map(|index| get!(tv_snapshot_get_release(self.builds[index].0.0)));
            let update = get!(tv_update_create(old, new));
            let names = self.releases[from].clusters.iter().zip(&self.releases[to].clusters);
            for (old, new) in names.filter(|(old, new)| old != new) {
                ok!(tv_update_rename_floor(update, s!(old), s!(new)));
            }
            ok!(tv_world_add_update(world.0, update) | tv_update_destroy(update));
        }
        world
    }
}
