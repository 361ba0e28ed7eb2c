//! Named fields, moves and reverts, at a usual size and at ten times that.

use crate::measure::time;
use crate::report::{Report, Table, bytes, duration, figure};
use tilevault::{Entity, Field, FieldKind, Level, TypeInfo, Typed, World};

const USUAL: usize = 20_000;

/// From a count to seconds.
type Work = fn(usize) -> f64;

/// The first release has hp and speed. The next swaps the two, makes every entity faster, and adds a field.
fn release(is_next: bool, count: usize, is_keyed: bool) -> (World, Typed<[u32; 3]>, Vec<Entity>) {
    let world = World::new().unwrap();
    let names: &[_] = if is_next { &["speed", "hp", "mana"] } else { &["hp", "speed"] };
    let fields = names.iter().enumerate().map(|(at, name)| Field::new(name, FieldKind::U32, 4 * at));
    let info = fields.fold(TypeInfo::of::<[u32; 3]>("stats"), TypeInfo::field);
    let stats = world.register_type(info).unwrap().typed().unwrap();
    let create = |number| match is_keyed {
        true => world.create_keyed_entity("town", &format!("town#{number}")).unwrap(),
        false => world.create_entity("town").unwrap(),
    };
    let entities: Vec<_> = (0..count).map(create).collect();
    stats.write(&entities, &vec![if is_next { [9, 100, 5] } else { [100, 7, 0] }; count]).unwrap();
    world.set_baseline(&world.snapshot().unwrap()).unwrap();
    (world, stats, entities)
}

fn hurt(stats: Typed<[u32; 3]>, entities: &[Entity]) {
    let values: Vec<_> = (0..entities.len() as u32).map(|number| [number % 97, 7, 0]).collect();
    stats.write(entities, &values).unwrap();
}

/// The seconds to save entities whose hp has changed, and to load that save in the next release.
fn update(count: usize, is_keyed: bool, is_shipped: bool) -> [f64; 2] {
    let shipped = if is_shipped { count } else { 0 };
    let (world, stats, mut entities) = release(false, shipped, is_keyed);
    entities.extend(world.create_entities("town", count - shipped).unwrap());
    hurt(stats, &entities);
    let mut save = Vec::new();
    let saving = time(|| save = world.save(Level::Low).unwrap());
    let (next, stats, _) = release(true, shipped, is_keyed);
    let loading = time(|| next.load(&save).unwrap());
    assert_eq!(stats.get(entities[5]).unwrap(), if is_shipped { [9, 5, 5] } else { [7, 5, 0] });
    [saving, loading]
}

fn moving(count: usize) -> f64 {
    let (world, _, entities) = release(false, count, false);
    let floors = ["cellar", "attic", "roof"].into_iter().cycle();
    time(|| {
        entities
            .iter()
            .zip(floors)
            .for_each(|(entity, floor)| world.set_entity_cluster(*entity, floor).unwrap())
    })
}

fn reverting(count: usize) -> f64 {
    let (world, stats, entities) = release(false, count, false);
    hurt(stats, &entities);
    time(|| world.revert_cluster("town").unwrap())
}

/// The seconds to fill, empty and drop clusters, and the bytes of the save afterwards.
fn dropping(count: usize) -> (f64, usize) {
    let (world, ..) = release(false, 0, false);
    let seconds = time(|| {
        for name in (0..count).map(|number| format!("floor{number}")) {
            world.destroy_entities(&world.create_entities(&name, 5).unwrap()).unwrap();
            world.drop_cluster(&name).unwrap();
        }
    });
    (seconds, world.save(Level::Low).unwrap().len())
}

pub fn fields(report: &mut Report) {
    let mut table = Table::new("Fields, moves and reverts", "Work | 20,000 | 200,000 | Ratio");
    let dropped = format!(
        "Filling and dropping clusters, which leave a save of {} bytes",
        bytes(dropping(10 * USUAL).1)
    );
    let cases: [(&str, Work); 8] = [
        ("Saving edited fields of shipped entities", |count| update(count, false, true)[0]),
        ("The same, with keys", |count| update(count, true, true)[0]),
        ("Merging them into another release and layout", |count| update(count, false, true)[1]),
        ("The same, with keys", |count| update(count, true, true)[1]),
        ("Loading spawned entities into another layout", |count| update(count, false, false)[1]),
        ("Moving entities one by one", moving),
        ("Reverting a cluster's entities", reverting),
        (&dropped, |count| dropping(count).0),
    ];
    for (name, work) in cases {
        let [usual, tenfold] =
            [USUAL, 10 * USUAL].map(|count| (0..3).map(|_| work(count)).fold(f64::MAX, f64::min));
        table.row(name, [duration(usual), duration(tenfold), figure(tenfold / usual)]);
    }
    report.add(table);
}
