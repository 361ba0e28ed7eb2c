#include <iostream>
#include <tilevault.hpp>

struct Stats {
    int32_t hp;
    float speed;
};

int main(int, char **argv) {
    std::string folder = argv[1] ? argv[1] : "saves", diggers;
    tv::World world = tv::World::create().value();
    world.register_section("diggers", 1,
        [&](tv::Writer out) { out.write_raw(diggers.data(), diggers.size()); },
        [&](tv::Reader in, uint32_t) {
            diggers.resize(in.remaining().value());
            return in.read_raw(diggers.data(), diggers.size());
        }).check();
    tv::Layer ground = world.create_floor("mine").value().create_layer(0, 64, 64).value();
    ground.fill({0, 0, 64, 64}, 1).check();
    auto stats = world.register_type<Stats>("stats", {{"hp", &Stats::hp}, {"speed", &Stats::speed}}).value();
    tv_entity hero = world.create_keyed_entity("mine", "hero").value();
    stats.set(hero, {10, 1.0f}).check();
    world.set_baseline(world.snapshot().value()).check();

    auto loaded = world.load_slot(folder, "auto");
    if (loaded.code() != TV_ERROR_NOT_FOUND) {
        for (tv_note note : loaded.value()) std::cout << note.message << "\n";
    }
    auto depth = int32_t(world.get_int("depth").value_or(0));
    ground.set(0, depth, 2).check();
    world.set_int("depth", depth + 1).check();
    diggers += " cpp";
    Stats now = stats.get(hero).value();
    now.hp -= 1;
    now.speed *= 1.5f;
    stats.set(hero, now).check();
    world.save_slot(tv::Level::high, folder, "auto").check();

    uint8_t shaft[3];
    ground.read({0, 0, 1, 3}, shaft).check();
    std::cout << +shaft[0] << +shaft[1] << +shaft[2] << " dug by" << diggers;
    std::cout << ", hp " << now.hp << ", speed " << now.speed << "\n";
}
