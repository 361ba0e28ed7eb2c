// Built with and without exceptions and RTTI. Takes a folder for its files.
#include <cassert>
#include <cstddef>
#include <cstring>
#include <tilevault.hpp>

static_assert(!std::is_copy_constructible_v<tv::World> && std::is_nothrow_move_constructible_v<tv::World>);
static_assert(!std::is_constructible_v<tv::Floor, tv::Layer> && !std::is_convertible_v<tv::World, tv::Snapshot>);
static_assert(!std::is_convertible_v<uint64_t, tv::Layer>);

static tv::World shipped() {
    tv::World world = tv::World::create().value();
    tv::Floor floor = world.create_floor("věž").value();
    floor.create_layer(0, 8, 4).value().set_name("ground").check();
    floor.create_sparse_layer(5).check();
    world.set_baseline(world.snapshot().value()).check();
    return world;
}

static tv::Layer ground(const tv::World &world) { return world.floor("věž").value().layer("ground").value(); }

static void owners_destroy_once_and_views_go_stale() {
    tv::World first = shipped(), second = shipped();
    tv::Layer of_first = ground(first), of_second = ground(second);
    first = std::move(second);
    assert(of_first.get(0, 0).code() == TV_ERROR_STALE_HANDLE && of_second.get(0, 0));
    { tv::World last = std::move(first); }
    assert(of_second.get(0, 0).code() == TV_ERROR_STALE_HANDLE);
}

static void errors_keep_their_message() {
    tv::World world = shipped();
    auto missing = world.floor("attic");
    assert(world.undo().code() == TV_ERROR_END);
    assert(missing.code() == TV_ERROR_NOT_FOUND && missing.message().find("attic") != std::string::npos);
    assert(world.create_floor(std::string("a\0b", 3)).code() == TV_ERROR_INVALID_UTF8);
}

static void tiles_and_lists() {
    tv::World world = shipped();
    tv::Snapshot before = world.snapshot().value();
    tv::Floor floor = world.floors().value().at(0);
    const uint16_t written[] = {300, 0, 9, 0, 4, 9};
    uint32_t wide[4];
    uint8_t narrow[4];
    ground(world).write({1, 1, 2, 2}, written, 3).check();
    assert(ground(world).read({1, 1, 2, 2}, wide) && wide[0] == 300 && wide[3] == 4);
    assert(ground(world).read({1, 1, 2, 2}, narrow).code() == TV_ERROR_DOES_NOT_FIT);
    assert(floor.id().value() == "věž" && floor.set_active(true) && floor.active().value());
    assert(floor.layers().value().at(1).z().value() == 5 && floor.layer(0).value().name().value() == "ground");
    assert(ground(world).size().value().height == 4);

    std::string seen;
    for (auto [x, y, tile] : ground(world).cells().value()) seen += std::to_string(x + 10 * y + 100 * int(tile)) + " ";
    for (tv_change change : world.changes_since(before).value()) {
        if (change.kind == TV_CHANGE_CELLS) seen += change.floor + std::to_string(change.width);
    }
    assert(seen == "30011 422 věž2");
    assert(world.restore(before) && ground(world).get(1, 1).value() == 0);
}

static void variables_and_history() {
    tv::World world = shipped();
    assert(world.set_int("a", -5) && world.set_float("b", 0.5) && world.checkpoint());
    assert(world.set_bool("c", true) && world.set_string("d", "žluť") && world.remove_variable("a"));
    assert(world.undo() && world.get_int("a").value() == -5 && !world.get_bool("c"));
    assert(world.redo() && world.get_string("d").value() == "žluť" && world.get_float("b").value() == 0.5);
    std::string names;
    for (const char *name : world.variables().value()) names += name;
    assert(names == "bcd" && world.reset() && world.variables().value().size() == 0);
}

static void components() {
    struct Follower { tv_entity leader; int64_t gold; };
    tv::World world = shipped();
    auto followers = world.register_component<Follower>("follower", 1, {offsetof(Follower, leader)}).value();
    tv_entity both[] = {world.create_entity("camp").value(), world.create_entity("camp").value()};
    Follower values[] = {{both[1], 3}, {0, 4}};
    followers.write(both, 2, values).check();
    tv::Bytes save = world.save(tv::Level::low).value();
    assert(followers.set(both[0], {0, 9}) && followers.remove(both[1]) && followers.entities().value().size() == 1);
    assert(world.destroy_entity(both[1]) && world.entities("camp").value().size() == 1);
    assert(world.load(save.data(), save.size()) && followers.get(both[0]).value().leader == both[1]);
    assert(followers.read(both + 1, 1, values) && values[0].gold == 4);
}

static void sections_hooks_and_slots(const std::string &folder) {
    tv::World world = shipped();
    struct { int16_t x; bool lit; std::string name; tv::Bytes bag; } hero{-3, true, "Ada", {1, 0, 2}};
    auto loads = std::make_unique<int>(0);
    int *count = loads.get();
    world.register_section("hero", 2, [&](tv::Writer out) { out.write(hero.x, hero.lit, hero.name, hero.bag); },
        [&](tv::Reader in, uint32_t) { return in.read(hero.x, hero.lit, hero.name, hero.bag); }).check();
    world.add_hook(TV_HOOK_AFTER_LOAD, [loads = std::move(loads)](const tv_hook_info &) { ++*loads; }).check();

    tv_details details{};
    details.title = "Night";
    tv_save_options options{};
    options.details = &details;
    uint64_t hash = world.hash().value();
    world.snapshot().value().save_slot(tv::Level::high, folder, "一", &options).check();
    hero = {};
    tv::World moved = std::move(world);
    assert(moved.load_slot(folder, "一").value().size() == 0 && moved.hash().value() == hash && *count == 1);
    assert(hero.x == -3 && hero.lit && hero.name == "Ada" && hero.bag == (tv::Bytes{1, 0, 2}));

    tv::Catalog slots = tv::list_slots(folder).value();
    assert(slots.size() == 1 && !std::strcmp(slots[0].info.name, "一") && !std::strcmp(slots[0].details.title, "Night"));
    assert(!std::strcmp(moved.load_slot(folder, "一").value().details().value().title, "Night"));
    assert(tv::delete_slot(folder, "一") && tv::list_slots(folder).value().size() == 0);

    moved.save_file(tv::Level::low, folder + "/file").check();
    assert(shipped().load_file(folder + "/file").value()[0].code == TV_NOTE_SECTION_UNKNOWN);
    assert(tv::Update::load_file(folder + "/file").code() == TV_ERROR_WRONG_TYPE);
    moved.add_hook(TV_HOOK_BEFORE_SAVE, [](const tv_hook_info &) { return tv::Status(TV_ERROR_REFUSED); }).check();
    assert(moved.save(tv::Level::low).code() == TV_ERROR_REFUSED);
}

#ifdef __cpp_exceptions
template <class Thrown, class F> static bool throws(F work) {
    try { work(); } catch (const Thrown &) { return true; }
    return false;
}

static void an_exception_refuses_the_load_and_reaches_the_caller() {
    tv::World world = shipped();
    int32_t gold = 13;
    world.register_section("gold", 1, [&](tv::Writer out) { out.write(gold); }, [&](tv::Reader in, uint32_t) {
        in.read(gold).check();
        if (gold == 13) throw 13;
    }).check();
    tv::Bytes save = world.save(tv::Level::low).value();
    gold = 1;
    ground(world).set(0, 0, 7).check();
    assert(throws<int>([&] { (void)world.load(save.data(), save.size()); }));
    assert(gold == 1 && ground(world).get(0, 0).value() == 7 && world.save(tv::Level::low));
    assert(throws<tv::Error>([&] { world.floor("attic").value(); }));
}
#endif

int main(int, char **argv) {
    owners_destroy_once_and_views_go_stale();
    errors_keep_their_message();
    tiles_and_lists();
    variables_and_history();
    components();
    sections_hooks_and_slots(argv[1]);
#ifdef __cpp_exceptions
    an_exception_refuses_the_load_and_reaches_the_caller();
#endif
}
