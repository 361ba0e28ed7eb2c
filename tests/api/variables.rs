//! Variables.

use crate::support::*;

fn game() -> World {
    World::shipped(|world| {
        (0..1000).for_each(|flag| ok!(tv_variable_set_bool(world.0, s!(format!("flag {flag}")), false)));
    })
}

#[test]
fn each_type_is_saved_and_only_where_it_differs_from_the_baseline() {
    let world = game();
    ok!(tv_variable_set_int(world.0, s!("gold"), i64::MIN));
    ok!(tv_variable_set_float(world.0, s!("drift"), -0.0));
    ok!(tv_variable_set_string(world.0, s!("名"), s!("žluť")));
    ok!(tv_variable_set_bytes(world.0, s!("seed"), [0u8, 255].as_ptr().cast(), 2));
    ok!(tv_variable_set_bool(world.0, s!("flag 7"), true));
    ok!(tv_variable_remove(world.0, s!("flag 8")));
    for (level, other) in [(TV_LEVEL_NONE, World::new()), (TV_LEVEL_LOW, game()), (TV_LEVEL_HIGH, game())] {
        let save = world.save(level);
        assert!(level == TV_LEVEL_NONE || save.len() < 130);
        other.load(&save);
        assert_eq!(i64::MIN, get!(tv_variable_get_int(other.0, s!("gold"))));
        assert_eq!((-0f64).to_bits(), f64::to_bits(get!(tv_variable_get_float(other.0, s!("drift")))));
        assert_eq!("žluť", text!(tv_variable_get_string(other.0, s!("名"))));
        assert_eq!(list!(u8, tv_variable_get_bytes(other.0, s!("seed"))), [0, 255]);
        assert_eq!(
            [true, false],
            ["flag 7", "flag 9"].map(|name| -> bool { get!(tv_variable_get_bool(other.0, s!(name))) })
        );
        fails!(TV_ERROR_NOT_FOUND, tv_variable_get_bool(other.0, s!("flag 8"), &mut false), "flag 8");
        assert_eq!(TV_VALUE_BYTES, get!(tv_variable_get_type(other.0, s!("seed"))));
        assert_eq!(names(get!(tv_variable_list(other.0)))[..2], ["drift", "flag 0"]);
    }
}

#[test]
fn adding_starts_from_zero_and_neither_overflows_nor_converts() {
    let world = World::new();
    assert_eq!(3, get!(tv_variable_add_int(world.0, s!("keys"), 3)));
    assert_eq!(0.5, get!(tv_variable_add_float(world.0, s!("time"), 0.5)));
    fails!(TV_ERROR_DOES_NOT_FIT, tv_variable_add_int(world.0, s!("keys"), i64::MAX, null_mut()), "keys");
    fails!(TV_ERROR_WRONG_TYPE, tv_variable_add_int(world.0, s!("time"), 1, null_mut()), "time", "float");
    assert_eq!(2, get!(tv_variable_add_int(world.0, s!("keys"), -1)));
}
