-- Entities, their ids, clusters and chunks, and tracking.
local ffi = require("ffi")
local support = require("tests.support")
local tv = require("tilevault")

local fails, same, shipped = support.fails, support.same, support.shipped
local tests = {}

function tests.equal_ids_are_one_table_key()
    local world = shipped()
    local names = { [world:find_entity("cellar#1")] = "chest", [world:create_entity("camp")] = "guard" }
    collectgarbage()
    for _ = 1, 300 do assert(names[world:entities("camp")[1]] == "guard") end
    for entity, name in pairs(names) do
        world:set("target", entity)
        world:load(world:save(tv.LOW))
        assert(world:get("target") == entity and names[world:get_entity("target")] == name)
        assert(names[tv.entity(tostring(entity))] == name and names[tv.entity(entity + 0)] == name)
        assert(world:entity_state(tostring(entity)) == "loaded" and ffi.istype("tv_entity", entity))
    end
    assert(world:get_entity("absent") == nil and tv.entity("18446744073709551615ULL") == -1ULL)
    fails("not an entity id", tv.entity, "18446744073709551616ULL")
    fails("not an entity id", world.destroy_entity, world, "cellar#1")
    fails("nil is not an entity id", world.destroy_entity, world, nil)
end

function tests.entities_move_and_revert()
    local world = tv.world()
    local hero = world:create_keyed_entity("mine", "hero")
    world:set_baseline(world:snapshot())
    assert(world:entity_key(hero) == "hero" and world:entity_enabled(hero))
    world:move_entity(hero, "town")
    world:set_entity_enabled(hero, false)
    assert(world:entity_cluster(hero) == "town" and not world:entity_enabled(hero))
    world:revert_entity(hero)
    assert(world:entity_cluster(hero) == "mine")
    world:destroy_entity(hero)
    assert(world:entity_state(hero) == "stale" and not world:find_entity("hero"))
    assert(world:revert_keyed_entity("hero") == hero and world:entity_state(hero) == "loaded")
    world:destroy_entity(hero)
    world:revert_cluster("mine")
    same(world:entities("mine"), { hero })
end

function tests.a_part_unloads_and_loads_as_new()
    local world = tv.world()
    local bats = world:create_entities("cave", 3)
    local part = world:save(tv.LOW, nil, { kind = "clusters", clusters = { "cave" }, unload = true })
    same({ world:unloaded_entities("cave"), world:count_entities() }, { bats, 3, 0 })
    assert(world:load(part).kind == "clusters" and world:entity_state(bats[1]) == "loaded")
    local one = world:save(tv.LOW, nil, { kind = "entities", entities = { bats[2] } })
    local report = world:load(one, { as_new = true, cluster = "attic" })
    same({ report:changed_ids(), world:entities("attic") }, { { bats[2] }, { report:map_id(bats[2]) } })
    world:destroy_entities(bats)
    world:drop_cluster("cave")
    same(world:clusters(), { "attic" })
end

function tests.a_chunk_has_an_owner()
    local server, client = tv.world(), tv.world()
    local chunk = server:create_chunk("camp")
    local scout = server:create_entities_in_chunk(chunk, 2)[2]
    assert(tv.chunk_of(scout) == chunk and client:create_chunk("camp", "other", chunk) == chunk)
    client:create_entity_at(scout)
    assert(client:chunk_owner(chunk) == "other")
    client:set_chunk_owner(chunk, "self")
    client:move_chunk(chunk, "road")
    assert(client:chunk_owner(chunk) == "self")
    same({ client:chunks("road"), client:entities("road") }, { { chunk }, { scout } })
    local later = tv.world()
    later:load(server:save(tv.LOW, nil, { kind = "chunks", chunks = { chunk }, owner = "self" }))
    assert(later:count_entities() == 2)
end

function tests.generated_entities_come_back_with_their_edits()
    local world = tv.world()
    local stats = world:register_type("stats", { { "hp", "i32" } })
    local function generate()
        local wolf = world:supply_entity("forest", "forest/wolf")
        stats:supply(wolf, { hp = 5 })
        return wolf
    end
    local wolf = generate()
    assert(stats:get(wolf).hp == 5)
    stats:set(wolf, { hp = 1 })
    world:evict_cluster("forest")
    assert(world:entity_state(wolf) == "unloaded" and generate() == wolf and stats:get(wolf).hp == 1)
end

function tests.tracking_lists_what_happened()
    local world = tv.world()
    local lit, wet = world:register_tag("lit"), world:register_tag("wet")
    world:set_tracking_limit(2)
    local torch = world:create_entity()
    world:advance_tick()
    lit:set(torch)
    same({ world:tick(), world:tracked(0, "created"), world:tracked(1, "created") }, { 1, { torch }, {} })
    same({ world:tracked(1, "added", lit), world:tracked(1, "added", wet) }, { { torch }, {} })
end

return tests
