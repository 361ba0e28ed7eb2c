// Prints the bytes of an EnTT snapshot of the entity case, and the best seconds to save and to load it.
// Prints nothing where EnTT is not installed.
#if __has_include(<entt/entity/snapshot.hpp>)
#include <entt/entity/registry.hpp>
#include <entt/entity/snapshot.hpp>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstring>
#include <vector>

struct Position {
    float x, y, z;
};
struct Velocity {
    float x, y, z;
};
struct Health {
    int now, most;
};
struct Tag {};

struct Writer {
    char *at;
    template <class T> void operator()(const T &value) {
        std::memcpy(at, &value, sizeof value);
        at += sizeof value;
    }
};

struct Reader {
    const char *at;
    template <class T> void operator()(T &value) {
        std::memcpy(&value, at, sizeof value);
        at += sizeof value;
    }
};

template <class... Types, class Snapshot, class Archive> double time_types(Snapshot snapshot, Archive &archive) {
    auto start = std::chrono::steady_clock::now();
    (snapshot.template get<Types>(archive), ...);
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

template <class Snapshot, class Archive> double time_all(Snapshot snapshot, Archive &archive) {
    return time_types<entt::entity, Position, Velocity, Health, Tag>(std::move(snapshot), archive);
}

int main() {
    entt::registry registry;
    for (int number = 0; number < 1000000; number++) {
        auto entity = registry.create();
        registry.emplace<Position>(entity, float(number), 1.f, 2.f);
        if (number % 2 == 0) registry.emplace<Velocity>(entity, 1.f, float(number), 2.f);
        if (number % 3 == 0) registry.emplace<Health>(entity, number, 100);
        if (number % 10 == 0) registry.emplace<Tag>(entity);
    }
    std::vector<char> buffer(64 << 20);
    double save = 1e9, load = 1e9;
    Writer writer{};
    for (int round = 0; round < 10; round++) {
        writer.at = buffer.data();
        save = std::min(save, time_all(entt::snapshot{registry}, writer));
        entt::registry loaded;
        Reader reader{buffer.data()};
        load = std::min(load, time_all(entt::snapshot_loader{loaded}, reader));
        if (reader.at != writer.at || loaded.storage<Health>().size() != registry.storage<Health>().size()) return 1;
    }
    std::printf("%td %g %g\n", writer.at - buffer.data(), save, load);
}
#else
int main() {}
#endif
