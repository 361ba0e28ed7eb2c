// Worlds, snapshots, undo, variables, writers and readers.
#include <future>

#include "support.hpp"

static_assert(!std::is_copy_constructible_v<tv::Store> && std::is_nothrow_move_constructible_v<tv::Recorder>);
static_assert(std::is_copy_constructible_v<tv::WorldView> && !std::is_constructible_v<tv::World, tv::WorldView>);

TEST(the_library_is_as_new_as_the_header) {
    assert(tv::version_number() >= TV_VERSION && std::stoul(tv::version()) == tv::version_number() / 10000);
    tv::Outcome missing = new_world().floor("attic");
    assert(missing.name() == std::string("TV_ERROR_NOT_FOUND") && missing.message().find("attic") != std::string::npos);
}

TEST(a_worker_reads_and_saves_a_snapshot) {
    tv::World world = shipped();
    tv_entity hero = world.create_entity().value();
    register_health(world).set(hero, {3}).check();
    tv::Snapshot before = world.snapshot().value();
    assert(before.hash().value() == world.hash().value() && before.release().value() == world.release().value());
    auto saved = std::async(std::launch::async, [hero, snapshot = world.snapshot().value()] {
        tv::WorldView view = snapshot.view().value();
        assert(walls(view).get(1, 1).value() == 8);
        assert(view.find_type<Health>("health").value().get(hero).value().hp == 3);
        assert(walls(view).set(1, 1, 2).code() == TV_ERROR_WRONG_HANDLE);
        return snapshot.save_file(tv::Level::low, "worker.sav");
    });
    walls(world).set(1, 1, 2).check();
    assert(world.changes_since(before).value()[0].kind == TV_CHANGE_CELLS);
    assert(world.snapshot().value().changes_since(before).value()[0].x == 1);
    assert(saved.get() && world.load_file("worker.sav") && world.hash().value() == before.hash().value());
    assert(world.reset() && !world.entities("default").value().size());
    assert(world.restore(before) && world.entities("default").value() == tv::Entities{hero});
}

TEST(history_has_a_limit) {
    tv::World world = new_world();
    world.set_history_limit(3).check();
    for (int turn = 1; turn <= 5; ++turn) assert(world.checkpoint() && world.set_int("turn", turn));
    assert(world.undo() && world.undo() && world.redo() && world.get_int("turn").value() == 4);
    assert(world.count_history().value().undo == 2 && world.count_history().value().redo == 1);
    assert(world.clear_history() && world.undo().code() == TV_ERROR_END);
}

TEST(variables_have_types_and_sums) {
    tv::World world = new_world();
    assert(world.set_int("gold", 5) && world.set_baseline(world.snapshot().value()));
    assert(world.set_float("time", 2) && world.set_bool("lit", true) && world.set_string("name", "Ada"));
    assert(world.set_bytes("seed", tv::Bytes{0, 1}) && world.get_bytes("seed").value() == (tv::Bytes{0, 1}));
    assert(world.add_int("gold", 2).value() == 7 && world.add_float("time", 0.5).value() == 2.5);
    assert(world.get_float("time").value() == 2.5 && world.get_bool("lit").value());
    assert(world.get_string("name").value() == "Ada" && world.variable_type("time").value() == tv::ValueType::floating);
    assert(world.revert_variable("gold") && world.get_int("gold").value() == 5);
    assert(world.remove_variable("lit") && joined(world.variables().value()) == "gold name seed time");
}

TEST(a_reader_reads_what_a_writer_wrote) {
    enum class Mood : int16_t { sad = -2 };
    std::tuple written(uint16_t(0x102), Mood::sad, uint8_t(255), 4000000000u, ~uint64_t(0), int8_t(-1), -2, -3LL, 0.5f,
                       0.1, 1.5L, true, std::string("žluť"), tv::Bytes{0, 1});
    tv::OwnedWriter writer = tv::OwnedWriter::create().value();
    std::apply([&](const auto &...fields) { writer.write(fields...); }, written);
    writer.begin_chunk(7, 2);
    writer.write_raw("abc", 3);
    assert(!writer.bytes());
    writer.end_chunk();
    tv::Bytes bytes = writer.bytes().value();
    assert(bytes[0] == 2 && bytes[1] == 1 && bytes[2] == 0xFE && bytes[3] == 0xFF);

    tv::OwnedReader reader = tv::OwnedReader::create(bytes).value();
    decltype(written) read;
    assert(std::apply([&](auto &...fields) { return reader.read(fields...); }, read) && read == written);
    tv::ChunkHead chunk = reader.begin_chunk().value();
    char first = 0;
    assert(chunk.type == 7 && chunk.version == 2 && reader.read_raw(&first, 1) && reader.remaining().value() == 2);
    assert(reader.end_chunk() && reader.read(first).code() == TV_ERROR_OUT_OF_BOUNDS && first == 'a');
}
