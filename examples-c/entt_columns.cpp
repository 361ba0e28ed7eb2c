// EnTT keeps the entities. They go into tilevault by whole columns before a save, and come back after a load.
#include <cstdio>
#include <cstdlib>
#include <unordered_map>
#include <vector>

#include <entt/entity/registry.hpp>

#include "tilevault.h"

struct Position {
    float x, y;
};
struct Health {
    int32_t points;
};
// EnTT's ids differ from run to run. This one lasts, so it is also the one to store in links.
struct Saved {
    tv_entity id;
};

static void require(bool holds, const char *what) {
    if (holds) return;
    std::fprintf(stderr, "%s\n", what);
    std::exit(1);
}

static void check(tv_status status) { require(status == TV_OK, tv_last_error()); }

// Asks a call that fills a list for its length, and then for the list.
template <class List> static std::vector<tv_entity> ids_from(List list) {
    size_t count = 0;
    list(nullptr, 0, &count);
    std::vector<tv_entity> ids(count);
    check(list(ids.data(), ids.size(), &count));
    return ids;
}

class Game {
public:
    entt::registry registry;

    Game() {
        check(tv_world_create(&world));
        position = register_type<Position>("position");
        health = register_type<Health>("health");
        registry.on_destroy<Saved>().connect<&Game::forget>(*this);
    }
    ~Game() { tv_world_destroy(world); }

    entt::entity spawn() {
        const entt::entity entity = registry.create();
        check(tv_entity_create(world, nullptr, &registry.emplace<Saved>(entity).id));
        return entity;
    }

    void save(const char *path) {
        write_column<Position>(position);
        write_column<Health>(health);
        check(tv_world_save_file(world, TV_LEVEL_LOW, nullptr, path));
    }

    void load(const char *path) {
        check(tv_world_load_file(world, path, nullptr, nullptr));
        registry.on_destroy<Saved>().disconnect(this);
        registry.clear();
        registry.on_destroy<Saved>().connect<&Game::forget>(*this);

        Entities entities;
        const auto all = [&](auto... list) { return tv_entity_list(world, nullptr, TV_ENTITY_LOADED, list...); };
        for (const tv_entity id : ids_from(all)) registry.emplace<Saved>(entities[id] = registry.create(), id);
        read_column<Position>(position, entities);
        read_column<Health>(health, entities);
    }

private:
    using Entities = std::unordered_map<tv_entity, entt::entity>;

    tv_world world;
    tv_type position, health;

    void forget(entt::registry &, entt::entity entity) {
        check(tv_entity_destroy(world, registry.get<Saved>(entity).id));
    }

    template <class Component> tv_type register_type(const char *key) {
        tv_type_info info{};
        tv_type type;
        info.struct_size = sizeof info;
        info.key = key;
        info.size = sizeof(Component);
        check(tv_type_register(world, &info, &type));
        return type;
    }

    template <class Component> void write_column(tv_type type) {
        std::vector<tv_entity> with, without;
        std::vector<Component> values;
        for (const auto [entity, saved] : registry.view<Saved>().each()) {
            const Component *value = registry.try_get<Component>(entity);
            (value ? with : without).push_back(saved.id);
            if (value) values.push_back(*value);
        }
        check(tv_column_write(type, with.data(), with.size(), values.data(), 0));
        check(tv_column_remove(type, without.data(), without.size()));
    }

    template <class Component> void read_column(tv_type type, const Entities &entities) {
        const auto ids = ids_from([&](auto... list) { return tv_column_list(type, nullptr, list...); });
        std::vector<Component> values(ids.size());
        std::vector<entt::entity> owners;
        for (const tv_entity id : ids) owners.push_back(entities.at(id));
        check(tv_column_read(type, ids.data(), ids.size(), values.data(), 0));
        registry.insert<Component>(owners.begin(), owners.end(), values.begin());
    }
};

int main() {
    constexpr int COUNT = 10000;
    Game first, second;
    std::vector<entt::entity> herd;
    for (int i = 0; i < COUNT; i++) {
        herd.push_back(first.spawn());
        first.registry.emplace<Position>(herd[i], float(i), float(-i));
        if (i % 2 == 0) first.registry.emplace<Health>(herd[i], i);
    }
    first.save("herd.sav");
    first.registry.destroy(herd[1]);
    first.registry.remove<Health>(herd[2]);
    first.save("herd.sav");

    second.registry.emplace<Health>(second.spawn(), -1); // A load leaves nothing of the game before.
    second.load("herd.sav");
    require(second.registry.view<Saved>().size() == COUNT - 1, "the entities differ");
    require(second.registry.view<Position>().size() == COUNT - 1, "the positions differ");
    require(second.registry.view<Health>().size() == COUNT / 2 - 1, "the health differs");
    for (const auto [entity, place, health] : second.registry.view<Position, Health>().each()) {
        require(place.x == float(health.points) && place.y == -place.x, "a component is on the wrong entity");
    }
    std::printf("%d entities went through a save and are back in EnTT\n", COUNT - 1);
    return std::remove("herd.sav");
}
