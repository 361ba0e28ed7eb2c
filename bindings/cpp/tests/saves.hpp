// Saves, slots, seals, patches and replays.
#include "support.hpp"

TEST(a_slot_has_details) {
    tv::World world = shipped();
    tv::SaveOptions options;
    options.details = tv::Details{"Noc", "2.1", {{"a", "1"}, {"b", "2"}}, {7, 8}, 5, 6};
    assert(walls(world).set(1, 1, 2) && world.save_slot(tv::Level::high, "slots", "one", options));
    tv::Catalog catalog = tv::list_slots("slots").value();
    tv_details details = catalog[0].details;
    assert(std::string(details.title) + details.game_version + details.keys[1] + details.values[1] == "Noc2.1b2");
    assert(details.thumbnail_size == 2 && details.time == 5 && details.play_time_ms == 6);
    world.reset().check();
    tv::Report preview = world.load_slot("slots", "one", load_flags(TV_LOAD_PREVIEW)).value();
    assert(preview.level().value() == tv::Level::high && preview.details().value().time == 5);
    assert(walls(world).get(1, 1).value() == 8 && world.load_slot("slots", "one"));
    assert(walls(world).get(1, 1).value() == 2);
    assert(tv::delete_slot("slots", "one") && world.load_slot("slots", "one").code() == TV_ERROR_NOT_FOUND);
}

TEST(options_pick_floors_and_set_limits) {
    tv::World world = shipped(), later = new_world();
    tv::SaveOptions options;
    options.flags = TV_SAVE_STANDALONE;
    world.save_to(tv::Level::low, [&](tv::ByteView maps) { return later.load_baseline(maps); }, options).check();
    options = {};
    options.kind = tv::Kind::floors;
    options.floors = {"cellar"};
    assert(walls(world).set(1, 1, 2) && world.set_int("gold", 5));
    assert(later.load(world.save(tv::Level::low, options).value()));
    assert(walls(later).get(1, 1).value() == 2 && !later.get_int("gold"));
    options.floors = {std::string("cellar\0", 7)};
    assert(world.save(tv::Level::low, options).code() == TV_ERROR_INVALID_UTF8);
    tv::LoadOptions limits;
    limits.max_floors = 1;
    assert(world.load_file("maps.tv", limits).code() == TV_ERROR_TOO_LARGE);
}

TEST(a_seal_needs_its_key) {
    tv::World world = shipped();
    std::array<uint8_t, TV_SEAL_KEY_BYTES> key{1, 2, 3};
    tv::Bytes unsealed = world.save(tv::Level::low).value();
    world.set_seal_key(key).check();
    tv::Bytes sealed = world.save(tv::Level::low).value();
    assert(tv::describe_save(sealed).value()[0].info.is_sealed && world.load(unsealed).code() == TV_ERROR_BAD_SEAL);
    assert(world.set_seal_key(key, TV_SEAL_ALLOW_UNSEALED) && world.load(unsealed) && world.load(sealed));
    assert(world.set_seal_key({}) && world.load(sealed).code() == TV_ERROR_BAD_SEAL);
}

TEST(a_patch_carries_changes_within_its_scope) {
    tv::World server = shipped(), client = shipped();
    tv::Snapshot before = server.snapshot().value();
    walls(server).fill({0, 0, 8, 6}, 5).check();
    tv::SaveOptions corner;
    corner.kind = tv::Kind::floors;
    corner.areas = {{"cellar", {0, 0, 2, 2}}};
    tv::Bytes patch = tv::make_patch(before, server.snapshot().value(), tv::Level::low, corner).value();
    assert(client.apply_patch(patch) && walls(client).get(1, 1).value() == 5 && walls(client).get(2, 2).value() == 0);
    assert(client.apply_patch(patch).code() == TV_ERROR_OUT_OF_SYNC);

    tv_entity hero = server.create_entity().value();
    assert(register_health(server).set(hero, {3}));
    assert(server.register_component<tv::Tag>("secret").value().set(hero, {}));
    tv::SaveOptions catch_up;
    catch_up.flags = TV_SAVE_CATCH_UP;
    catch_up.types = {"health"};
    client.apply_patch(tv::make_patch({}, server.snapshot().value(), tv::Level::low, catch_up).value()).check();
    assert(register_health(client).get(hero).value().hp == 3);
    assert(!client.register_component<tv::Tag>("secret").value().has(hero).value());
}

TEST(each_recorder_makes_a_replay) {
    tv::World world = shipped();
    tv::Bytes streamed;
    auto append = [&](tv::ByteView step) { streamed.insert(streamed.end(), step.begin(), step.end()); };
    tv::Recorder recorders[] = {tv::Recorder::create(tv::Level::low, 10).value(),
                                tv::Recorder::create_file(tv::Level::low, "live.tvr").value(),
                                tv::Recorder::create_to(tv::Level::low, append).value()};
    for (uint8_t turn = 0; turn < 3; ++turn) {
        world.set_int("turn", turn).check();
        for (tv::Recorder &recorder : recorders) recorder.add(world.snapshot().value(), tv::Bytes{turn}).check();
    }
    recorders[0].save_file("kept.tvr").check();
    tv::Replay replays[] = {world.load_replay(streamed).value(), world.load_replay_file("live.tvr").value(),
                            world.load_replay_file("kept.tvr").value()};
    for (const tv::Replay &replay : replays) {
        assert(world.reset() && world.seek(replay, 1) && world.get_int("turn").value() == 1);
        assert(replay.info().value().last_step == 2 && replay.data(2).value() == tv::Bytes{2});
    }
    assert(replays[0].find_difference(replays[1]).code() == TV_ERROR_NOT_FOUND);
    assert(recorders[0].add(world.snapshot().value()) && world.reset() && recorders[2].add(world.snapshot().value()));
    tv::Replay kept = world.load_replay(recorders[0].save().value()).value();
    assert(kept.find_difference(world.load_replay(streamed).value()).value() == 3);
}
