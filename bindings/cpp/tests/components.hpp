// Typed components, columns, events and migrations.
#include "support.hpp"

struct Vector { float x, y; };

struct Monster : Health {
    enum class Mood : uint16_t { calm, angry } mood;
    bool awake;
    char name[12];
    std::array<int8_t, 3> path;
    double heat[2][2];
    std::byte seed[5];
    uint64_t gold;
    tv::EntityLink friends[2];
    tv_entity leader;
    Vector position;
};

static bool is_field(const tv::Field<Monster> &field, uint32_t kind, const Monster &monster, const void *member,
                     uint32_t count) {
    tv_field described = field.describe();
    const void *place = reinterpret_cast<const char *>(&monster) + described.offset;
    return described.kind == kind && place == member && described.count == count;
}

TEST(kinds_offsets_and_counts_follow_from_members) {
    Monster orc{};
    assert(is_field({"hp", &Monster::hp}, TV_FIELD_I32, orc, &orc.hp, 1));
    assert(is_field({"mood", &Monster::mood}, TV_FIELD_U16, orc, &orc.mood, 1));
    assert(is_field({"awake", &Monster::awake}, TV_FIELD_BOOL, orc, &orc.awake, 1));
    assert(is_field({"name", &Monster::name}, TV_FIELD_TEXT, orc, &orc.name, 12));
    assert(is_field({"path", &Monster::path}, TV_FIELD_I8, orc, &orc.path, 3));
    assert(is_field({"heat", &Monster::heat}, TV_FIELD_F64, orc, &orc.heat, 4));
    assert(is_field({"seed", &Monster::seed}, TV_FIELD_BYTES, orc, &orc.seed, 5));
    assert(is_field({"gold", &Monster::gold}, TV_FIELD_U64, orc, &orc.gold, 1));
    assert(is_field({"friends", &Monster::friends}, TV_FIELD_ENTITY, orc, &orc.friends, 2));
    assert(is_field(tv::link_field("leader", &Monster::leader), TV_FIELD_ENTITY, orc, &orc.leader, 1));
    assert(is_field({"y", &Monster::position, &Vector::y}, TV_FIELD_F32, orc, &orc.position.y, 1));
}

TEST(a_new_layout_takes_old_names_and_defaults) {
    struct Stats { float speed = 1.5f; int64_t health = 0; };
    tv::World old = new_world();
    tv_entity hero = old.create_entity().value();
    register_health(old).set(hero, {42}).check();
    auto load_with = [&](const tv::TypeOptions<Stats> &options) {
        tv::World world = new_world();
        auto stats = world.register_type<Stats>("health", {{"speed", &Stats::speed}, {"health", &Stats::health, "hp"}},
                                                options);
        world.load(old.save(tv::Level::low).value()).check();
        return stats.value().get(hero).value();
    };
    assert(load_with({}).health == 42 && load_with({}).speed == 1.5f);
    tv::TypeOptions<Stats> options;
    options.defaults.speed = 3;
    assert(load_with(options).speed == 3);
    options.version = 1;
    options.migrate = [&](const tv::OldValue &stored, Stats &stats) {
        assert(stored.entity == hero && stored.version == 0 && stored.as<double>().code() == TV_ERROR_WRONG_TYPE);
        stats.health = stored.as<Health>().value().hp * 10;
        return TV_OK;
    };
    assert(load_with(options).health == 420);
}

TEST(links_in_a_list_are_repaired) {
    struct Bond { tv::EntityLink other; uint64_t number; };
    tv::World world = new_world();
    auto bonds = world.register_type<std::vector<Bond>>("bonds", {{"other", &Bond::other}, {"number", &Bond::number}});
    tv::Entities pair = world.create_entities("camp", 2).value();
    bonds.value().set(pair[0], {{0, 0}, {pair[1], pair[1]}}).check();
    auto report = world.load(world.save(tv::Level::low, part_of("camp")).value(), load_flags(TV_LOAD_AS_NEW));
    Bond copied = bonds.value().get(report.value().map_id(pair[0]).value()).value().at(1);
    assert(copied.other == report.value().map_id(pair[1]).value() && copied.other != pair[1]);
    assert(copied.number == pair[1]);
}

TEST(a_removed_type_and_a_refused_migration_reach_their_callbacks) {
    tv::World old = new_world(), world = new_world(), strict = new_world();
    tv_entity hero = old.create_entity().value();
    old.register_component<std::string>("title").value().set(hero, "Sir").check();
    tv::Bytes save = old.save(tv::Level::low).value();
    std::string seen;
    world.register_removed_type("title", [&](const tv::OldValue &stored, bool enabled) {
        if (enabled && stored.entity == hero) seen = stored.as<std::string>().value();
    }).check();
    assert(world.load(save) && seen == "Sir");
    auto refuse = [](const tv::OldValue &, tv::Bytes &) { return TV_ERROR_VERSION; };
    assert(strict.register_component<tv::Bytes>("title", 1, {}, refuse));
    assert(strict.load(save).code() == TV_ERROR_REFUSED);
}

TEST(columns_move_many_values) {
    tv::World world = new_world();
    auto health = register_health(world);
    auto names = world.register_component<std::string>("name").value();
    auto tags = world.register_component<tv::Tag>("tag").value();
    tv::Entities bats = world.create_entities("cave", 2).value();
    Health values[] = {{1}, {2}};
    assert(health.write(bats.data(), 2, values) && health.read_column(bats).value().at(1).hp == 2);
    assert(health.write_column(bats, {{3}, {4}}) && health.read(bats.data(), 2, values) && values[1].hp == 4);
    assert(health.write_column(bats, {{3}}).code() == TV_ERROR_INVALID_ARGUMENT);
    std::vector<std::string> texts = {"", std::string(99, 'x')};
    assert(names.write_column(bats, texts) && names.read_column(bats).value() == texts);
    assert(tags.write_column(bats, {{}, {}}) && tags.get(bats[0]) && tags.has(bats[1]).value());
    assert(tags.remove_column(bats) && !tags.has(bats[1]).value() && tags.get(bats[0]).code() == TV_ERROR_NOT_FOUND);
    assert(world.discard_type("name") && names.entities().value().empty());

    assert(world.find_type<int64_t>("health").value().get(bats[0]).code() == TV_ERROR_WRONG_TYPE);
    assert(world.find_type<int8_t>("health").value().read_column(bats).code() == TV_ERROR_WRONG_TYPE);
    assert(health.set_enabled(bats[0], false) && !health.enabled(bats[0]).value() && health.enabled(bats[1]).value());
    assert(health.remove(bats[0]) && health.entities("cave").value() == tv::Entities{bats[1]});
}

TEST(events_wait_for_their_receivers) {
    tv::World world = new_world();
    auto hits = register_health(world);
    auto shouts = world.register_component<std::string>("shout").value();
    assert(hits.subscribe("sound") && hits.send({1}) && hits.send({2}) && hits.receive("sound").value().hp == 1);
    assert(world.load(world.save(tv::Level::low).value()) && hits.count_events("sound").value() == 1);
    assert(hits.receive("sound").value().hp == 2 && hits.receive("sound").code() == TV_ERROR_END);
    assert(hits.unsubscribe("sound") && hits.receive("sound").code() == TV_ERROR_NOT_FOUND);
    assert(shouts.subscribe("log") && shouts.send("Halt!") && shouts.receive("log").value() == "Halt!");
}
