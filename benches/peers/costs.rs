//! Jobs at two sizes. Ten times the work must take about ten times as long.

mod game;
mod parts;
mod playing;
mod setting_up;
mod updating;

use crate::report::Goal::AtMost;
use crate::report::{Report, Table, bytes, duration, figure};
use std::time::{Duration, Instant};

/// What is counted, how many of them the smaller job has, and the seconds that a job with a given count takes.
type Case = (&'static str, usize, fn(usize) -> f64);

const CASES: &[Case] = &[
    ("Checkpoints, each with an event for a slow receiver", 3000, playing::events_for_slow_receiver),
    ("Checkpoints, each with an event read from a backlog", 3000, playing::events_from_backlog),
    ("Checkpoints, each with a tracked entity, in one tick", 3000, playing::tracked_entities),
    ("Steps of undo, taken, undone and redone", 1000, playing::long_history),
    ("Receivers that each read ten events", 1000, playing::receivers),
    ("Floors, each edited and followed by the world's hash", 1000, playing::hashes),
    ("Hashes, with an unchanged section of 100 bytes for each", 1000, playing::hashes_beside_section),
    ("Variables set, saved and loaded", 1000, playing::variables),
    ("Sections registered", 1000, setting_up::sections),
    ("Sections with callbacks, saved and loaded", 1000, setting_up::sections_with_callbacks),
    ("Types registered and used", 400, setting_up::types),
    ("Hooks added and removed", 1000, setting_up::hooks),
    ("Entities saved, with as many hooks for other moments", 1000, setting_up::idle_hooks),
    ("Update records added", 1000, setting_up::records),
    ("Floors created and destroyed", 1000, setting_up::floors),
    ("Layers of one floor created, saved and loaded", 400, setting_up::layers),
    ("Floor renames in a load", 1000, updating::floor_renames),
    ("Renumbering rules in a load, with as many cells", 1000, updating::renumberings_of_cells),
    ("Renumbering rules in a load, with as many floors", 1000, updating::renumberings_of_floors),
    ("Key renames in a load", 1000, updating::key_renames),
    ("Records with their old releases in a load", 100, updating::old_releases),
    ("The same, where each shifts and renumbers", 100, updating::old_releases_with_rules),
    ("The same, where each changes another floor", 100, updating::old_releases_of_other_floors),
    ("Clusters unloaded and loaded", 1000, parts::clusters),
    ("Parts loaded whose floor is set aside", 1000, parts::floors_set_aside),
    ("Parts loaded whose entity is set aside", 1000, parts::entities_set_aside),
    ("Parts saved while as many are set aside", 1000, parts::saved_beside_aside),
    ("Entities reverted while as many parts are set aside", 1000, parts::reverted_beside_aside),
    ("Parts of ten entities loaded after their floors were renamed", 200, parts::after_renames),
    ("Parts of ten objects loaded after their keys changed, with no record", 200, parts::found_by_likeness),
    ("Parts of one floor loaded through a record with the old release", 200, parts::through_old_release),
];

/// The best times of the smaller and the larger job, which take turns.
fn best_times(count: usize, job: fn(usize) -> f64) -> [f64; 2] {
    let (mut best, start) = ([f64::MAX; 2], Instant::now());
    while start.elapsed() < Duration::from_millis(400) {
        best = [best[0].min(job(count)), best[1].min(job(10 * count))];
    }
    best
}

pub fn costs(report: &mut Report) {
    let mut table = Table::new("Ten times the work", "Work | Count at 1× | 1× | 10× | Ratio");
    let mut worst: f64 = 0.0;
    for &(name, count, job) in CASES {
        let [small, large] = best_times(count, job);
        worst = worst.max(large / small);
        table.row(name, [bytes(count), duration(small), duration(large), figure(large / small)]);
    }
    report.add(table);
    report.target("Time for ten times the work, worst", AtMost(15.0), worst);
}
