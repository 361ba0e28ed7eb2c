//! The releases of one game, as they were shipped.

use super::build::Build;
use super::releases::{RELEASES, Release, Thing, map_things, objects, things_of};
use crate::support::*;
use fastrand::Rng;

pub struct History {
    pub releases: Vec<Release>,
    /// Whether each build has the records that lead back to it from the later releases.
    pub has_reverse_records: bool,
    baselines: Vec<Snapshot>,
    floors: Vec<Vec<PlainFloor>>,
    /// Each leads from the release of its index to the next.
    forward: Vec<tv_update>,
    /// Each leads to the release of its index from the next.
    reverse: Vec<tv_update>,
}

impl History {
    pub fn generate(random: &mut Rng) -> Self {
        let mut releases = vec![Release::first(random)];
        (1..RELEASES).for_each(|index| releases.push(releases[index - 1].next(index, random)));
        let (mut baselines, mut floors) = (Vec::new(), Vec::new());
        for (index, release) in releases.iter().enumerate() {
            let build = Build::new(release);
            release.build(&build.world);
            build.world.add_layer("title screen", 0, "", (1, 1), 1 + index as u32);
            let things = map_things().chain(objects().flat_map(things_of));
            for thing in things.filter(|thing| release.has(*thing) && !thing.is_fog()) {
                assert!(build.write(thing, release.shipped(thing)));
            }
            baselines.push(build.world.snapshot());
            floors.push(build.world.floors());
        }
        let record = |from: usize, to: usize| {
            let [old, new] = [from, to].map(|index| baselines[index].0);
            let update = get!(tv_update_create(
                get!(tv_snapshot_get_release(old)),
                get!(tv_snapshot_get_release(new))
            ));
            releases[from].add_rules(&releases[to], update);
            ok!(tv_update_record_releases(update, old, new));
            update
        };
        let forward = (1..RELEASES).map(|index| record(index - 1, index)).collect();
        let reverse = (1..RELEASES).map(|index| record(index, index - 1)).collect();
        Self { releases, has_reverse_records: random.bool(), baselines, floors, forward, reverse }
    }

    pub fn start(&self, index: usize) -> Build {
        let build = Build::new(&self.releases[index]);
        let world = build.world.0;
        ok!(tv_world_set_baseline(world, self.baselines[index].0) | tv_world_reset(world));
        let reverse = self.reverse[index..].iter().filter(|_| self.has_reverse_records);
        self.forward[..index]
            .iter()
            .chain(reverse)
            .for_each(|update| ok!(tv_world_add_update(world, *update)));
        build
    }

    /// Whether two releases ship a floor differently, its active flag aside.
    pub fn changes_floor(&self, floor: usize, from: usize, to: usize) -> bool {
        let [old, new] = [from, to].map(|index| {
            let shipped =
                self.floors[index].iter().find(|plain| plain.id == self.releases[index].floors[floor].id);
            shipped.map(|plain| PlainFloor { active: false, ..plain.clone() })
        });
        old != new
    }

    /// Whether the records between two releases show that a cell was changed.
    pub fn records_change(&self, cell: Thing, from: usize, to: usize) -> bool {
        let path: Vec<usize> = if from < to { (from..=to).collect() } else { (to..=from).rev().collect() };
        let pairs = path.windows(2).map(|pair| (&self.releases[pair[0]], &self.releases[pair[1]]));
        let mut changes = pairs
            .filter(|(old, new)| old.has(cell) && new.has(cell) && old.shipped(cell) != new.shipped(cell));
        changes.next().is_some_and(|(old, _)| old.shipped(cell) != self.releases[to].shipped(cell))
    }

    /// Whether no other floor has this one's id in any release.
    pub fn id_is_unique(&self, floor: usize) -> bool {
        let ids = |floor: usize| self.releases.iter().map(move |release| &release.floors[floor].id);
        (0..self.releases[0].floors.len())
            .all(|other| other == floor || ids(other).all(|id| ids(floor).all(|own| own != id)))
    }
}

impl Drop for History {
    fn drop(&mut self) {
        self.forward.iter().chain(&self.reverse).for_each(|update| _ = tv_update_destroy(*update));
    }
}
