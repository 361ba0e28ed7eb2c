// Sections and hooks, and how their failures reach the caller.
#include "support.hpp"

TEST(a_section_has_a_group_and_an_executor) {
    tv::World world = new_world();
    std::string log;
    auto save = [](tv::Writer out, tv::Level level) {
        out.write(std::string(level == tv::Level::high ? "high" : "low"));
    };
    auto load = [&](tv::Reader in, uint32_t) { return in.read(log); };
    assert(world.register_section("quests", 2, save, load, "story") && world.register_section("keys", 1));
    assert(world.set_section("keys", 1, tv::Bytes{1}) && world.set_executor("quests", [&] { log += "!"; }));
    tv::SaveOptions story;
    story.kind = tv::Kind::sections;
    story.group = "story";
    tv::Bytes part = world.save(tv::Level::high, story).value();
    assert(world.set_section("keys", 1, tv::Bytes{2}) && world.load(part) && log == "high!");
    assert(world.remove_executor("quests") && world.load(part) && log == "high");
    tv::SectionData keys = world.get_section("keys").value();
    assert(keys.version == 1 && keys.bytes == tv::Bytes{2} && joined(world.sections().value()) == "quests keys");
    assert(world.find_section("quests").value().registered && world.unregister_section("quests"));
    assert(!world.find_section("quests").value().registered && world.find_section("quests").value().version == 2);
    assert(world.remove_section("quests") && world.get_section("quests").code() == TV_ERROR_NOT_FOUND);
}

TEST(a_hook_runs_until_it_is_removed) {
    tv::World world = new_world();
    tv::HookId id;
    world.add_hook(TV_HOOK_BEFORE_SAVE, [](const tv_hook_info &) { return TV_ERROR_BUSY; }, &id).check();
    assert(world.save(tv::Level::low).code() == TV_ERROR_REFUSED);
    assert(world.remove_hook(id) && world.save(tv::Level::low) && world.remove_hook(id).code() == TV_ERROR_NOT_FOUND);
}

#ifdef __cpp_exceptions
TEST(an_exception_from_any_callback_reaches_the_caller) {
    tv::World old = new_world();
    register_health(old).set(old.create_entity().value(), {1}).check();
    old.set_section("mod", 1, {}).check();
    tv::Bytes save = old.save(tv::Level::low).value();
    auto fail = [](auto &&...) { throw 13; };
    auto fail_to_migrate = [](const tv::OldValue &, Health &) -> tv::Status { throw 13; };
    auto load_throws = [&](auto prepare) {
        tv::World world = new_world();
        prepare(world).check();
        return throws<int>([&] { return world.load(save); });
    };
    assert(load_throws([&](tv::World &world) { return world.add_hook(TV_HOOK_AFTER_LOAD, fail); }));
    assert(load_throws([&](tv::World &world) { return world.register_removed_type("health", fail); }));
    assert(load_throws([&](tv::World &world) {
        return world.register_component<Health>("health", 1, {}, fail_to_migrate);
    }));
    assert(load_throws([&](tv::World &world) {
        world.register_section("mod", 1, [](tv::Writer) {}, [](tv::Reader, uint32_t) {}).check();
        return world.set_executor("mod", fail);
    }));
    assert(throws<int>([&] { return old.save_to(tv::Level::low, fail); }));
    tv::Recorder recorder = tv::Recorder::create_to(tv::Level::low, fail).value();
    assert(throws<int>([&] { return recorder.add(old.snapshot().value()); }));
}
#endif
