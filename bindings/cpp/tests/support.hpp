// What the tests share. They run in a folder that holds maps.tv, old.tv, update.tv and garden.tv.
#pragma once

#include <cassert>
#include <tilevault.hpp>

inline std::vector<void (*)()> all_tests;

#define TEST(name)                                                            \
    static void name();                                                       \
    [[maybe_unused]] static auto name##_entry = all_tests.emplace_back(name); \
    static void name()

inline tv::World new_world() { return tv::World::create().value(); }

inline tv::World shipped(const char *maps = "maps.tv") {
    tv::World world = new_world();
    world.load_baseline_file(maps).check();
    return world;
}

inline tv::Layer walls(const tv::WorldView &world) { return world.floor("cellar").value().layer("walls").value(); }

inline std::string joined(const tv::Names &names) {
    std::string text;
    for (const char *name : names) text += (text.empty() ? "" : " ") + std::string(name);
    return text;
}

inline std::string joined(tv::Cells cells) {
    std::string text;
    for (auto [x, y, tile] : cells) {
        text += std::to_string(x) + "," + std::to_string(y) + "=" + std::to_string(tile) + " ";
    }
    return text;
}

inline tv::SaveOptions part_of(const char *cluster, uint32_t flags = 0) {
    tv::SaveOptions options;
    options.kind = tv::Kind::clusters;
    options.clusters = {cluster};
    options.flags = flags;
    return options;
}

inline tv::LoadOptions load_flags(uint32_t flags) {
    tv::LoadOptions options;
    options.flags = flags;
    return options;
}

struct Health { int32_t hp; };

inline tv::Component<Health> register_health(tv::World &world) {
    return world.register_type<Health>("health", {{"hp", &Health::hp}}).value();
}

#ifdef __cpp_exceptions
template <class Thrown, class Work> bool throws(Work work) {
    try {
        (void)work();
    } catch (const Thrown &) {
        return true;
    }
    return false;
}
#endif
