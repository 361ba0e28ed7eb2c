//! Saves that describe their types' fields or their maps. The last byte of an input chooses the game that reads one.

use crate::framing::to_save;
use crate::game::{FIELDS, limits};
use tilevault::FieldKind::*;
use tilevault::*;
use tilevault_cli::inspect::export;

const KINDS: [FieldKind; 14] = [I8, I16, I32, I64, U8, U16, U32, U64, F32, F64, Bool, Entity, Text, Bytes];
/// The golden files' types, and some of their fields.
const TYPES: [(&str, Form, [&str; 2]); 4] = [
    ("stats", Form::Fixed, ["speed", "health"]),
    ("bag", Form::List, ["count", "item"]),
    ("hit", Form::Fixed, ["damage", "new"]),
    ("every", Form::Fixed, ["i8", "f64"]),
];

/// Each field is two of one kind, so every stored value must be converted.
fn register(world: &World, kind: FieldKind) {
    for (key, form, [first, second]) in TYPES {
        let info = TypeInfo::new(key, form, 32).version(3);
        let fields = [Field::new(first, kind, 0), Field::new(second, kind, 16)];
        let _ = world.register_type(fields.into_iter().fold(info, |info, field| info.field(field.count(2))));
    }
}

fn draw(info: &MapInfo) {
    for (first, tileset) in &info.tilesets {
        for number in tileset.tiles.keys().copied().chain([0, 1, 9, u32::MAX >> 4]) {
            for (flips, time_ms) in [(0, 0), (0xa000_0000, 350), (0x1000_0000, u64::MAX)] {
                let tile = first.wrapping_add(number) | flips;
                let _ = (info.picture(tile, time_ms), info.properties_of(Subject::Tile(tile)));
            }
        }
    }
}

/// Gives whether it was loaded.
pub fn described(input: &[u8]) -> bool {
    let Some((&choice, input)) = input.split_last() else { return false };
    let (save, kind) = (to_save(input), KINDS.get(usize::from(choice % 16)).copied());
    let new_game = |registers: bool| {
        let world = World::new().unwrap();
        if choice & 16 != 0 {
            world.load_baseline(FIELDS).unwrap();
        }
        kind.into_iter().filter(|_| registers).for_each(|kind| register(&world, kind));
        world
    };
    let registers_first = choice & 32 != 0;
    let world = new_game(registers_first);
    let before = world.hash().unwrap();
    if world.load_with(&save, &LoadOptions::new().limits(limits())).is_err() {
        assert_eq!(world.hash().unwrap(), before, "the world changed");
        return false;
    }
    kind.into_iter().filter(|_| !registers_first).for_each(|kind| register(&world, kind));
    world
        .floors()
        .unwrap()
        .into_iter()
        .filter_map(|floor| floor.map_info().ok())
        .for_each(|info| draw(&info));
    export::to_json(&save).unwrap();
    export::to_json(&world.save(SaveOptions::new(Level::Low).standalone().with_map_info()).unwrap()).unwrap();
    true
}
