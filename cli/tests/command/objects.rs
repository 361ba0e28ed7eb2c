//! A packed object, as a game reads it.

use std::ffi::{CStr, c_char};
use std::ptr::{null, null_mut};

use tilevault::*;

use crate::game::{Game, check, get};
use crate::project::Project;

const MAP: &str = r#"<map width="1" height="1" tilewidth="8" tileheight="8"><objectgroup id="1" name="things">
  <object id="1" name="žluť" type="chest" x="1.5" y="2" width="3" height="4" rotation="90"><properties>
    <property name="gold" type="int" value="-25"/><property name="weight" type="float" value="0.5"/>
    <property name="locked" type="bool" value="true"/><property name="key" type="object" value="2"/>
  </properties></object>
  <object id="2" x="0" y="0"/>
</objectgroup></map>"#;

fn text(call: impl FnOnce(*mut c_char, usize, *mut usize) -> tv_status) -> String {
    let mut buffer = [0; 64];
    check(call(buffer.as_mut_ptr(), buffer.len(), null_mut()));
    unsafe { CStr::from_ptr(buffer.as_ptr()) }.to_str().unwrap().to_owned()
}

#[test]
fn a_game_reads_an_objects_place_texts_and_properties() {
    let project = Project::new();
    project.write("a.tmx", MAP).ok("pack a.tmx -o maps.tv");
    let game = Game::start(&project, "maps.tv", &[]);
    let (world, chest, bare) = (game.world, game.entity("a#1").unwrap(), game.entity("a#2").unwrap());
    unsafe {
        let mut place: tv_object = std::mem::zeroed();
        check(tv_object_get(world, chest, &mut place));
        assert_eq!([place.x, place.y, place.width, place.height, place.rotation], [1.5, 2.0, 3.0, 4.0, 90.0]);
        for (entity, expected) in [(chest, ["chest", "žluť", "things"]), (bare, ["", "", "things"])] {
            let getters = [tv_object_get_class, tv_object_get_name, tv_object_get_layer];
            assert_eq!(
                getters.map(|get| text(|buffer, room, length| get(world, entity, buffer, room, length))),
                expected
            );
        }

        let list = get(|out| tv_property_list(world, chest, out));
        let name = |index| CStr::from_ptr(get(|out| tv_names_get(list, index, out)));
        let names = Vec::from_iter((0..get(|out| tv_names_count(list, out))).map(name));
        assert_eq!(names, [c"gold", c"key", c"locked", c"weight"]);
        let types = Vec::from_iter(
            names.iter().map(|name| get(|out| tv_property_get_type(world, chest, name.as_ptr(), out))),
        );
        assert_eq!(types, [TV_VALUE_INT, TV_VALUE_STRING, TV_VALUE_BOOL, TV_VALUE_FLOAT]);
        check(tv_names_destroy(list));

        let [gold, key, locked, weight] = [c"gold", c"key", c"locked", c"weight"].map(CStr::as_ptr);
        assert_eq!(get(|out| tv_property_get_int(world, chest, gold, out)), -25);
        assert_eq!(
            [weight, gold].map(|name| get(|out| tv_property_get_float(world, chest, name, out))),
            [0.5, -25.0]
        );
        assert!(get(|out| tv_property_get_bool(world, chest, locked, out)));
        assert_eq!(
            text(|buffer, room, length| tv_property_get_string(world, chest, key, buffer, room, length)),
            "a#2"
        );

        assert_eq!(tv_property_get_int(world, chest, weight, &mut 0), TV_ERROR_WRONG_TYPE);
        assert_eq!(tv_property_get_int(world, bare, gold, &mut 0), TV_ERROR_NOT_FOUND);
        let spawned = get(|out| tv_entity_create(world, null(), out));
        assert_eq!(tv_object_get(world, spawned, &mut place), TV_ERROR_NOT_FOUND);
    }
}
