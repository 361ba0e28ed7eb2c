//! The patches of a tick, beside a copy of the whole state.

use crate::api::{Snapshot, check, get, options};
use crate::measure::{race, time};
use crate::realm::{ENTITIES_PER_FLOOR, Entities, FLOORS, Realm, SIDE, set_pair, wander};
use crate::report::Goal::{AtLeast, AtMost};
use crate::report::{Report, Table, bytes, duration, figure};
use fastrand::Rng;
use std::ptr::null;
use tilevault::*;

/// A time is the mean of so many ticks in a row, each of which touches other places.
const TICKS: usize = 40;

#[derive(Clone, Copy)]
struct Tick {
    cells: usize,
    components: usize,
    /// Whether a component gets eight random bytes. If not, its entity takes a step.
    is_noise: bool,
    /// Whether the patch is limited to what one player sees.
    is_scoped: bool,
}

const ONE_CELL: Tick = Tick { cells: 1, components: 0, is_noise: false, is_scoped: false };
const STEPS: Tick = Tick { cells: 10, components: 50, ..ONE_CELL };
const NOISE: Tick = Tick { is_noise: true, ..STEPS };
const TENFOLD: Tick = Tick { cells: 100, components: 500, ..STEPS };
const SCOPED: Tick = Tick { is_scoped: true, ..STEPS };

/// The means for a tick. The times are seconds.
#[derive(Clone, Copy, Default)]
struct Cost {
    bytes: f64,
    editing: f64,
    making: f64,
    applying: f64,
}

impl Cost {
    fn total(self) -> f64 {
        self.making + self.applying
    }
}

/// A host, and a client that follows it.
struct Session {
    host: Realm,
    client: Realm,
    sent: Snapshot,
    random: Rng,
    turn: i64,
    buffer: Vec<u8>,
}

impl Session {
    fn new(floors: usize, entities: Entities) -> Self {
        let [host, client] = [(); 2].map(|()| Realm::new(floors, entities));
        assert_eq!(host.world.hash(), client.world.hash());
        let sent = host.world.snapshot();
        Self { host, client, sent, random: Rng::with_seed(5), turn: 0, buffer: vec![0; 1 << 16] }
    }

    fn edit(&mut self, tick: Tick) {
        let Self { host, random, .. } = self;
        // A fifth of what happens is on the floor that a scope shows.
        let floor = |number: usize, random: &mut Rng| match tick.is_scoped && number.is_multiple_of(5) {
            true => &host.floors[0],
            false => &host.floors[random.usize(..host.floors.len())],
        };
        for number in 0..tick.cells {
            let layer = floor(number, random).layers[random.usize(..4)];
            let [x, y] = [(); 2].map(|()| random.u32(..SIDE) as i32);
            check(tv_layer_set(layer, x, y, random.u32(1..4000)));
        }
        for number in 0..tick.components {
            let entity = floor(number, random).entities[random.usize(..ENTITIES_PER_FLOOR)];
            match tick.is_noise {
                true => set_pair(host.position, entity, [random.u32(..), random.u32(..)]),
                false => wander(host.position, entity, random),
            }
        }
        if tick.components > 0 {
            self.turn += 1;
            host.set_turn(self.turn);
        }
    }

    /// Takes a snapshot, makes the patch to it, and frees the one before. It gives the patch's length.
    fn make(&mut self, is_scoped: bool) -> usize {
        let floor = self.host.floors[0].id.as_ptr();
        let area = tv_area { struct_size: size_of::<tv_area>(), floor, x: 70, y: 80, width: 64, height: 36 };
        let struct_size = size_of::<tv_save_options_v1_1>();
        let base =
            tv_save_options { struct_size, clusters: &floor, cluster_count: 1, ..options(TV_KIND_WORLD) };
        let scope = tv_save_options_v1_1 { base, areas: &area, area_count: 1, types: null(), type_count: 0 };
        let scope = if is_scoped { (&raw const scope).cast() } else { null() };
        let before = std::mem::replace(&mut self.sent, self.host.world.snapshot());
        let (buffer, capacity) = (self.buffer.as_mut_ptr(), self.buffer.len());
        get(|out| unsafe { tv_patch_save(before.0, self.sent.0, TV_LEVEL_LOW, scope, buffer, capacity, out) })
    }

    fn play(&mut self, tick: Tick) -> Cost {
        let (mut cost, share) = (Cost::default(), 1.0 / TICKS as f64);
        for _ in 0..TICKS {
            let (mut length, mut hashes) = (0, [0; 2]);
            cost.editing += share * time(|| self.edit(tick));
            cost.making += share
                * time(|| {
                    length = self.make(tick.is_scoped);
                    hashes[0] = if tick.is_scoped { 0 } else { self.host.world.hash() };
                });
            cost.applying += share
                * time(|| {
                    let client = &self.client.world;
                    check(unsafe { tv_world_apply_patch(client.0, self.buffer.as_ptr(), length, null()) });
                    hashes[1] = if tick.is_scoped { 0 } else { client.hash() };
                });
            assert_eq!(hashes[0], hashes[1]);
            cost.bytes += share * length as f64;
        }
        cost
    }

    /// A runner that keeps its best row of ticks in `best`.
    fn runner(&mut self, tick: Tick, best: &mut Option<Cost>) -> impl FnMut() -> f64 {
        move || {
            let cost = self.play(tick);
            *best = best.filter(|best| best.total() < cost.total()).or(Some(cost));
            cost.total()
        }
    }
}

/// The seconds for the world's hash after an edit to one cell.
fn hash_after_an_edit(session: &mut Session) -> f64 {
    let mut once = || {
        session.edit(ONE_CELL);
        time(|| session.host.world.hash())
    };
    (0..TICKS).map(|_| once()).sum::<f64>() / TICKS as f64
}

pub fn patches(report: &mut Report) {
    let columns = "Tick | Bytes | The edits | Making | Applying | memcpy | Speed to memcpy \
                   | Bytes in ten times the world | Time in ten times the world";
    let mut table = Table::new("Patches in 20 million tiles and 100,000 entities", columns);
    let mut hashes = Table::new("The world's hash after one edit", "Floors | Time");
    for (entities, who) in [(Entities::Spawned, "spawned"), (Entities::Keyed, "keyed")] {
        let [mut small, mut large] = [FLOORS, 10 * FLOORS].map(|floors| Session::new(floors, entities));
        let state = vec![1u8; small.host.raw_bytes()];
        let mut copy = state.clone();
        let mut memcpy = || time(|| std::hint::black_box(&mut copy).copy_from_slice(&state));
        let mut measure = |name: &str, tick| {
            let mut best = [None; 2];
            let [in_small, in_large] = &mut best;
            let [copying, ..] =
                race([&mut memcpy, &mut small.runner(tick, in_small), &mut large.runner(tick, in_large)]);
            let [cost, larger] = best.map(Option::unwrap);
            let (speed, growth) = (copying / cost.total(), larger.total() / cost.total());
            let times = [cost.editing, cost.making, cost.applying, copying].map(duration);
            let ratios = [speed, larger.bytes, growth].map(figure);
            table.row(name, [figure(cost.bytes)].into_iter().chain(times).chain(ratios));
            (cost.bytes, speed, growth)
        };

        if entities == Entities::Spawned {
            report.target("Bytes of a patch of one cell", AtMost(64.0), measure("One cell", ONE_CELL).0);
        }
        let steps = measure(&format!("Steps, {who}"), STEPS);
        measure(&format!("Ten times the steps, {who}"), TENFOLD);
        let noise = measure(&format!("Random bytes, {who}"), NOISE);
        // The client's world differs from the host's after this.
        measure(&format!("Steps with a scope, {who}"), SCOPED);
        let goal = AtMost(900.0);
        report.target(&format!("Bytes of a tick in which {who} entities take steps"), goal, steps.0);
        report.target(&format!("Bytes of a tick in which {who} entities get random bytes"), goal, noise.0);
        let what = format!("Speed of a tick's patch to copying the state, with {who} entities, worst");
        report.target(&what, AtLeast(100.0), steps.1.min(noise.1));
        let what = format!("Its time in ten times the world, with {who} entities, worst");
        report.target(&what, AtMost(1.5), steps.2.max(noise.2));

        if entities == Entities::Spawned {
            let times =
                race([&mut || hash_after_an_edit(&mut small), &mut || hash_after_an_edit(&mut large)]);
            hashes.row(&FLOORS.to_string(), [duration(times[0])]);
            hashes.row(&bytes(10 * FLOORS), [duration(times[1])]);
            report.target(
                "A hash after one edit, with ten times the floors",
                AtMost(1.5),
                times[1] / times[0],
            );
        }
    }
    report.add(table);
    report.add(hashes);
}
