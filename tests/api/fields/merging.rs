//! Shipped entities across updates, whose described components merge field by field.

use crate::support::*;

/// A release that ships one entity with a key and one without, both with the same value.
struct Release {
    world: World,
    stats: Described,
    ids: [tv_entity; 2],
}

impl Release {
    fn of(layout: Layout, shipped: &str) -> Self {
        let world = World::new();
        let (stats, ids) =
            (layout.register(&world, "stats"), [world.keyed("a", "orc"), world.spawn("a", 1)[0]]);
        let release = Self { world, stats, ids };
        if !shipped.is_empty() {
            release.set(shipped);
        }
        ok!(tv_world_set_baseline(release.world.0, release.world.snapshot().0));
        release
    }

    fn new(shipped: &str) -> Self {
        Self::of(layout("hp:i16 speed:u8"), shipped)
    }

    fn set(&self, words: &str) -> &Self {
        self.ids.iter().for_each(|id| self.stats.set(*id, words));
        self
    }

    fn then(&self, next: Self) -> Self {
        next.world.load(&self.world.save(TV_LEVEL_LOW));
        next
    }

    fn get(&self) -> String {
        assert_eq!(self.stats.get(self.ids[0]), self.stats.get(self.ids[1]));
        self.stats.get(self.ids[0])
    }

    fn enabled(&self) -> [bool; 2] {
        self.ids.map(|id| get!(tv_component_get_enabled(self.stats.handle, id)))
    }
}

#[test]
fn the_players_damage_stays_and_the_updates_speed_arrives_at_every_level() {
    let old = Release::new("10 1");
    old.set("4 1");
    for level in [TV_LEVEL_LOW, TV_LEVEL_HIGH, TV_LEVEL_NONE] {
        let new = Release::of(layout("armour:u8=1 speed:f32 hp>health:i32"), "6 2.5 20");
        new.world.load(&old.world.save(level));
        assert_eq!(new.get(), "6 2.5 4", "level {level}");
        assert_eq!(new.then(Release::new("10 1")).world.hash(), old.world.hash());
    }
}

#[test]
fn an_edited_field_holds_through_a_release_that_agrees_with_it() {
    let agreeing = Release::new("10 1").set("4 1").then(Release::new("4 2"));
    assert_eq!(agreeing.then(Release::new("4 2")).then(Release::new("30 3")).get(), "4 3");
    assert_eq!(agreeing.set("4 9").then(Release::new("30 3")).get(), "4 9");
    assert_eq!(agreeing.set("4 2").then(Release::new("30 3")).get(), "4 3");
}

#[test]
fn a_field_that_is_written_back_to_the_baselines_value_is_no_edit() {
    assert_eq!(Release::new("10 1").set("4 5").set("10 5").then(Release::new("30 3")).get(), "30 5");
    let agreeing = Release::new("10 1").set("4 1").then(Release::new("4 2"));
    assert_eq!(agreeing.set("3 2").set("4 2").then(Release::new("30 3")).get(), "30 3");
}

#[test]
fn the_enabled_flag_merges_like_a_field() {
    let old = Release::new("10 1");
    old.ids.iter().for_each(|id| ok!(tv_component_set_enabled(old.stats.handle, *id, false)));
    let new = old.then(Release::new("20 2"));
    assert_eq!((new.get(), new.enabled()), ("20 2".into(), [false; 2]));
}

#[test]
fn an_unloaded_part_merges_by_field_when_it_is_loaded_in_a_later_release() {
    let old = Release::new("10 1");
    let part = old.set("4 1").world.unload("a");
    let new = old.then(Release::of(layout("speed:u8 hp:i32"), "2 4"));
    new.world.load(&part);
    assert_eq!((new.get(), new.then(Release::new("30 3")).get()), ("2 4".into(), "4 3".into()));
}

#[test]
fn lists_added_components_and_migrated_types_merge_whole() {
    let list = |shipped| Release::of(layout("hp:i16 speed:u8").list(), shipped);
    assert_eq!(list("10 1").set("4 1").then(list("20 2")).get(), "4 1");
    assert_eq!(Release::new("").set("4 0").then(Release::new("20 2")).get(), "4 0");
    let mut migrating = layout("hp:u8 speed:u8").version(1);
    migrating.info.migrate = Some(super::double_first_byte);
    assert_eq!(Release::new("10 1").set("4 1").then(Release::of(migrating, "20 2")).get(), "8 77");
}

#[test]
fn a_save_with_no_description_merges_whole() {
    let old = World::shipped(|world| {
        put(world.register("stats", TV_SHAPE_FIXED, 3, &[]), world.keyed("a", "orc"), &[10, 0, 1]);
    });
    put(old.type_named("stats"), old.find("orc"), &[4, 0, 1]);
    let new = Release::new("20 2");
    new.world.load(&old.save(TV_LEVEL_LOW));
    assert_eq!(new.stats.get(new.ids[0]), "4 1");
}

#[test]
fn only_an_edited_field_has_to_fit() {
    let narrow = || Release::of(layout("hp:i8 speed:u8"), "100 1");
    let old = Release::new("1000 1");
    for flags in [TV_LOAD_PREVIEW, 0] {
        ok!(narrow().world.try_load(&old.set("1000 5").world.save(TV_LEVEL_LOW), load_flags(flags)));
        let save = old.set("999 5").world.save(TV_LEVEL_LOW);
        fails!(TV_ERROR_DOES_NOT_FIT, narrow().world.try_load(&save, load_flags(flags)), "hp", "999");
    }
    assert_eq!(old.set("1000 5").then(narrow()).get(), "100 5");
}

#[test]
fn a_baseline_in_an_older_layout_is_converted_and_its_saves_still_load() {
    let old = Release::new("10 1");
    let baseline = old.world.snapshot();
    old.set("4 1");
    let world = World::starting_from(&baseline);
    let stats = layout("speed:u16 mana:u8=7 hp:i32").register(&world, "stats");
    assert_eq!(stats.get(old.ids[0]), "1 7 10");
    world.load(&old.world.save(TV_LEVEL_LOW));
    assert_eq!(old.ids.map(|id| stats.get(id)), ["1 7 4"; 2]);
    let next = Release::of(stats.layout.clone(), "2 8 20");
    next.world.load(&world.save(TV_LEVEL_LOW));
    assert_eq!(next.get(), "2 8 4");
}

#[test]
fn a_value_that_a_later_one_replaces_in_a_column_write_is_no_change() {
    for ticks in [0, 2] {
        let agreeing = Release::new("10 1").set("4 1").then(Release::new("4 2"));
        let (ids, values) = ([agreeing.ids; 2].concat(), agreeing.stats.layout.encode("9 2 9 2 4 2 4 2"));
        ok!(tv_tracking_set_limit(agreeing.world.0, ticks));
        ok!(tv_column_write(agreeing.stats.handle, ids.as_ptr(), 4, values.as_ptr().cast(), 0));
        if ticks > 0 {
            assert_eq!(list!(u64, tv_tracking_list(agreeing.world.0, 0, TV_TRACK_CHANGED, 0)), [0; 0]);
        }
        assert_eq!(agreeing.then(Release::new("30 3")).get(), "4 3");
    }
}
