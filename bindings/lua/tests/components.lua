-- Typed components, columns, events and migrations.
local ffi = require("ffi")
local support = require("tests.support")
local tv = require("tilevault")

local fails, same = support.fails, support.same
local tests = {}

local function world_with(fields, settings)
    local world = tv.world()
    return world, world:register_type("stats", fields, settings)
end

function tests.each_kind_of_field_survives_a_save()
    local value = { i8 = -1, i16 = -300, i32 = -2 ^ 31, i64 = -2 ^ 40, u8 = 255, u16 = 65535, u32 = 2 ^ 31 }
    value.u64, value.f32, value.f64, value.bool = -1ULL, 0.5, 0.1, true
    local fields = { { "name", "text", count = 4 }, { "seed", "bytes", count = 2 }, { "int", "i16", count = 2 } }
    for kind in pairs(value) do table.insert(fields, { kind, kind }) end
    value.name, value.seed, value.int = "Anna", "\0\1", { 4, -5 }
    local world, stats = world_with(fields)
    local later, later_stats = world_with(fields)
    local hero = world:create_entity()
    stats:set(hero, value)
    later:load(world:save(tv.HIGH))
    same(later_stats:get(hero), value)
    assert(later_stats:get_struct(hero).int[1] == -5)
end

function tests.a_wrong_value_or_declaration_is_refused()
    local world, stats = world_with({ { "hp", "u8" }, { "name", "text", count = 2 }, { "path", "i8", count = 1 } })
    local hero = world:create_entity()
    for why, value in pairs({
        ["hp cannot hold 256"] = { hp = 256 },
        ["hp cannot hold 1.5"] = { hp = 1.5 },
        ["no field hq"] = { hq = 1 },
        ["name has room for 2"] = { name = "Ada" },
        ["path takes a table"] = { path = 1 },
        ["its type's own struct"] = ffi.new("int[1]"),
    }) do
        fails(why, stats.set, stats, hero, value)
    end
    assert(not stats:has(hero) and stats:get(hero) == nil and stats:get_struct(hero) == nil)
    fails("a name and a kind", tv.layout, { { "hp", "int" } })
    fails("needs a count", tv.layout, { { "name", "text" } })
    fails("has no defualt", tv.layout, { { "hp", "i8", defualt = 1 } })
    fails("two fields", tv.layout, { { "hp", "i8" }, { "hp", "i8" } })
    fails("fields are a list", tv.layout, { hp = "i8" })
end

function tests.a_new_layout_takes_old_names_and_defaults()
    local old, old_stats = world_with({ { "hp", "i16" } })
    local hero = old:create_entity()
    old_stats:set(hero, { hp = 42 })
    local new, stats = world_with({ { "speed", "f32", default = 1.5 }, { "health", "i32", old_name = "hp" } })
    new:load(old:save(tv.LOW))
    same(stats:get(hero), { health = 42, speed = 1.5 })
    stats:set(hero, stats.layout:new({ health = 1 }))
    same(stats:get(hero), { health = 1, speed = 1.5 })
end

function tests.links_are_repaired()
    local world, bonds = world_with({ { "friends", "entity", count = 2 } }, { list = true })
    local pair = world:create_entities("camp", 2)
    bonds:set(pair[1], { { friends = pair }, { friends = { pair[2] } } })
    fails("is a list", bonds.set, bonds, pair[1], { friends = pair })
    fails("TV_ERROR_WRONG_TYPE", bonds.get_struct, bonds, pair[1])
    local report = world:load(world:save(tv.LOW, nil, { kind = "clusters", clusters = { "camp" } }), { as_new = true })
    local first, second = report:map_id(pair[1]), report:map_id(pair[2])
    same(bonds:get(first), { { friends = { first, second } }, { friends = { second, 0 } } })
    assert(first ~= pair[1] and rawequal(bonds:get(first)[1].friends[1], first))
end

function tests.old_versions_and_removed_types_go_through_callbacks()
    local old_layout = tv.layout({ { "percent", "u8" } })
    local old, old_stats = world_with(old_layout)
    local hero = old:create_entity()
    old_stats:set(hero, { percent = 50 })
    old:register_component("title"):set(hero, "Sir")
    local save, seen = old:save(tv.LOW), nil
    local new, stats = world_with({ { "share", "f32" } }, { version = 1, migrate = function(bytes, version, entity)
        assert(version == 0 and entity == hero)
        return { share = old_layout:decode(bytes).percent / 100 }
    end })
    new:register_removed_type("title", function(...) seen = { ... } end)
    collectgarbage()
    new:load(save)
    same({ stats:get(hero), seen }, { { share = 0.5 }, { "Sir", 0, hero, true } })
    local failing = world_with({ { "share", "f32" } }, { version = 1, migrate = function() error("too old") end })
    fails("too old", failing.load, failing, save)
end

function tests.columns_move_many_values()
    local world, stats = world_with({ { "hp", "i32" } })
    local bats = world:create_entities("cave", 2)
    local tag, names = world:register_tag("tag"), world:register_component("name")
    stats:write_column(bats, { { hp = 1 }, { hp = 2 } })
    local structs = stats:read_structs(bats)
    structs[1].hp = structs[1].hp + 5
    stats:write_structs(bats, structs)
    same(stats:read_column(bats), { { hp = 1 }, { hp = 7 } })
    fails("array of 2", stats.read_structs, stats, bats, stats.layout.array_type(1))
    fails("array of 2", stats.write_structs, stats, bats, ffi.new("double[9]"))
    fails("2 values", stats.write_column, stats, bats, { {} })
    names:write_column(bats, { "", ("x"):rep(99) })
    tag:write_column(bats)
    same({ names:read_column(bats), tag:get(bats[1]) }, { { "", ("x"):rep(99) }, true })
    stats:set_enabled(bats[1], false)
    assert(not stats:enabled(bats[1]) and stats:enabled(bats[2]))
    stats:remove(bats[1])
    tag:remove_column(bats)
    world:discard_type("name")
    same({ stats:entities("cave"), tag:entities(), names:entities() }, { { bats[2] }, {}, {} })
    assert(world:find_type("stats", { { "life", "i32" } }):get(bats[2]).life == 7 and not world:find_type("absent"))
end

function tests.events_wait_for_their_receivers()
    local world, hits = world_with({ { "damage", "i32" } })
    hits:subscribe("sound")
    for damage = 1, 3 do hits:send({ damage = damage }) end
    assert(hits:receive("sound").damage == 1)
    world:load(world:save(tv.LOW))
    local damages = { count = hits:count_events("sound") }
    for hit in hits:events("sound") do table.insert(damages, hit.damage) end
    same(damages, { 2, 3, count = 2 })
    hits:unsubscribe("sound")
    fails("TV_ERROR_NOT_FOUND", hits.receive, hits, "sound")
end

return tests
