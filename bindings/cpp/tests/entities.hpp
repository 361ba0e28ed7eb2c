// Entities, their clusters and chunks, and tracking.
#include "support.hpp"

TEST(entities_move_and_revert) {
    tv::World world = new_world();
    tv_entity hero = world.create_keyed_entity("mine", "hero").value();
    assert(world.set_baseline(world.snapshot().value()) && world.entity_key(hero).value() == "hero");
    assert(world.move_entity(hero, "town") && world.entity_cluster(hero).value() == "town");
    assert(world.set_entity_enabled(hero, false) && !world.entity_enabled(hero).value());
    assert(world.revert_entity(hero) && world.entity_cluster(hero).value() == "mine");
    assert(world.destroy_entity(hero) && world.entity_state(hero).value() == tv::EntityState::stale);
    assert(world.revert_keyed_entity("hero").value() == hero && world.destroy_entity(hero));
    assert(world.revert_cluster("mine") && world.entities("mine").value() == tv::Entities{hero});
}

TEST(a_part_unloads_and_loads_as_new) {
    tv::World world = new_world();
    tv::Entities bats = world.create_entities("cave", 3).value();
    tv::Bytes part = world.save(tv::Level::low, part_of("cave", TV_SAVE_UNLOAD)).value();
    assert(world.entities("cave", tv::EntityState::unloaded).value() == bats);
    assert(world.count_entities().value().all == 3 && world.count_entities().value().loaded == 0);
    assert(world.load(part).value().kind().value() == tv::Kind::clusters);

    tv::SaveOptions one_bat;
    one_bat.kind = tv::Kind::entities;
    one_bat.entities = {bats[1]};
    tv::LoadOptions into_attic = load_flags(TV_LOAD_AS_NEW);
    into_attic.cluster = "attic";
    tv::Report report = world.load(world.save(tv::Level::low, one_bat).value(), into_attic).value();
    assert(report.changed_ids().value() == one_bat.entities);
    assert(world.entities("attic").value() == tv::Entities{report.map_id(bats[1]).value()});
    assert(world.destroy_entities(bats) && world.drop_cluster("cave") && joined(world.clusters().value()) == "attic");
}

TEST(a_chunk_has_an_owner) {
    tv::World server = new_world(), client = new_world(), later = new_world();
    uint32_t chunk = server.create_chunk("camp", tv::ChunkOwner::self, 7).value();
    tv_entity scout = server.create_entities_in_chunk(chunk, 2).value().at(1);
    assert(tv::chunk_of(scout).value() == 7 && client.create_chunk("camp", tv::ChunkOwner::other, chunk));
    assert(client.create_entity_at(scout) && client.chunk_owner(chunk).value() == tv::ChunkOwner::other);
    assert(client.set_chunk_owner(chunk, tv::ChunkOwner::self) && client.create_entities_in_chunk(chunk, 1));
    assert(client.move_chunk(chunk, "road") && client.chunks("road").value() == std::vector<uint32_t>{7});
    tv::SaveOptions options;
    options.kind = tv::Kind::chunks;
    options.chunks = {chunk};
    assert(later.load(server.save(tv::Level::low, options).value()) && later.count_entities().value().all == 2);
    options.owner = tv::ChunkOwner::other;
    later = new_world();
    assert(later.load(server.save(tv::Level::low, options).value()) && later.count_entities().value().loaded == 0);
}

TEST(generated_entities_come_back_with_their_edits) {
    tv::World world = new_world();
    auto health = register_health(world);
    auto generate = [&] {
        tv_entity made = world.supply_entity("forest", "forest/wolf").value();
        health.supply(made, {5}).check();
        return made;
    };
    tv_entity wolf = generate();
    assert(health.get(wolf).value().hp == 5 && health.set(wolf, {1}) && world.evict_cluster("forest"));
    assert(world.entity_state(wolf).value() == tv::EntityState::unloaded);
    assert(generate() == wolf && health.get(wolf).value().hp == 1);
}

TEST(tracking_lists_what_happened) {
    tv::World world = new_world();
    auto lit = world.register_component<tv::Tag>("lit").value();
    world.set_tracking_limit(2).check();
    tv::Entities torch = {world.create_entity().value()};
    assert(world.advance_tick() && world.tick().value() == 1 && lit.set(torch[0], {}));
    assert(world.tracked(0, tv::Tracked::created).value() == torch);
    assert(world.tracked(1, tv::Tracked::created).value().empty());
    assert(world.tracked(1, tv::Tracked::added, lit).value() == torch);
    assert(world.tracked(1, tv::Tracked::added, register_health(world)).value().empty());
}
