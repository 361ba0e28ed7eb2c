// Update rules, and what a load reports of them.
#include "support.hpp"

TEST(rules_carry_edits_to_a_new_release) {
    tv::World old = new_world(), world = new_world();
    tv::Floor cave = old.create_floor("cave").value(), mine = world.create_floor("mine").value();
    tv::Layer rock = cave.create_layer(0, 4, 4).value(), stone = mine.create_layer(0, 6, 6).value();
    tv::Layer old_roof = cave.create_layer(1, 4, 4).value(), roof = mine.create_layer(5, 6, 6).value();
    tv_entity bob = old.create_keyed_entity("people", "bob").value();
    tv_entity robert = world.create_keyed_entity("people", "robert").value();
    assert(rock.set_name("rock") && stone.set_name("stone") && stone.set(2, 3, 7));
    tv::Snapshot old_maps = old.snapshot().value(), new_maps = world.snapshot().value();
    assert(old.set_baseline(old_maps) && world.set_baseline(new_maps));
    assert(rock.set(0, 1, 0x101) && rock.set(1, 1, 2) && old_roof.set(0, 0, 30) && old.set_entity_enabled(bob, false));

    tv::Update update = tv::Update::create(old.release().value(), world.release().value()).value();
    assert(update.rename_floor("cave", "mine") && update.rename_layer("cave", "rock", "stone"));
    assert(update.move_layer("cave", 1, 5) && update.shift("cave", nullptr, 1, 2));
    assert(update.rename_key("bob", "robert"));
    assert(update.set_flip_mask(0x100) && update.renumber(nullptr, nullptr, 1, 2, 11));
    assert(update.record_objects(old_maps, new_maps) && update.record_releases(old_maps, new_maps));
    world.add_update(tv::Update::load(update.save().value()).value()).check();

    tv::Bytes save = old.save(tv::Level::low).value();
    tv::Report report = world.load(save).value();
    assert(stone.get(1, 3).value() == 0x10B && roof.get(1, 2).value() == 30 && !world.entity_enabled(robert).value());
    tv_conflict conflict = report.conflicts().value().at(0);
    assert(conflict.x == 2 && conflict.y == 3 && conflict.update_tile == 7 && conflict.player_tile == 12);
    tv::Point corner = report.map_cell("cave", "rock", 0, 0).value();
    assert(corner.x == 1 && corner.y == 2 && report.map_floor("cave").value() == "mine");
    assert(report.map_tile("cave", nullptr, 2).value() == 12);
    tv::LoadOptions options;
    options.on_update = tv::OnUpdate::prefer_update;
    assert(world.load(save, options) && stone.get(2, 3).value() == 7);
}

TEST(a_record_loads_from_a_file) {
    tv::World world = shipped();
    world.add_update(tv::Update::load_file("update.tv").value()).check();
    uint64_t applied = 0;
    for (tv_note note : world.load(shipped("old.tv").save(tv::Level::low).value()).value()) {
        if (note.code == TV_NOTE_RULES_APPLIED) applied += note.count;
    }
    assert(applied == 1);
}

TEST(edits_without_a_place_are_set_aside) {
    tv::World old = shipped("old.tv"), world = shipped();
    world.floor("town/square").value().layer("walls").value().set(0, 0, 99).check();
    assert(old.load(world.save(tv::Level::low).value()) && old.list_aside().value()[0].code == TV_NOTE_SET_ASIDE);
    assert(old.discard_aside() && old.list_aside().value().size() == 0);
}
