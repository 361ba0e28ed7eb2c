-- Update rules, and what a load reports of them.
local support = require("tests.support")
local tv = require("tilevault")

local find_note, same, shipped = support.find_note, support.same, support.shipped
local tests = {}

local function release(build)
    local world = tv.world()
    build(world)
    local snapshot = world:snapshot()
    world:set_baseline(snapshot)
    return world, snapshot
end

function tests.rules_carry_edits_to_a_new_release()
    local old, old_maps = release(function(world)
        local floor = world:create_floor("cave")
        floor:create_layer(0, 4, 4):set_name("rock")
        floor:create_layer(1, 4, 4)
        world:create_keyed_entity("people", "bob")
    end)
    local new, new_maps = release(function(world)
        local floor = world:create_floor("mine")
        floor:create_layer(0, 6, 6):set_name("stone")
        floor:layer(0):set(2, 3, 7)
        floor:create_layer(5, 6, 6)
        world:create_keyed_entity("people", "robert")
    end)
    old:floor("cave"):layer(0):write(0, 1, 2, 1, { 0x101, 2 })
    old:floor("cave"):layer(1):set(0, 0, 30)
    old:set_entity_enabled(old:find_entity("bob"), false)

    local update = tv.update(old:release(), new:release())
    update:rename_floor("cave", "mine")
    update:rename_layer("cave", "rock", "stone")
    update:move_layer("cave", 1, 5)
    update:shift("cave", nil, 1, 2)
    update:set_flip_mask(0x100)
    update:renumber(nil, nil, 1, 2, 11)
    update:rename_key("bob", "robert")
    update:record_objects(old_maps, new_maps)
    update:record_releases(old_maps, new_maps)
    new:add_update(tv.load_update(update:save()))

    local save = old:save(tv.LOW)
    local report, mine = new:load(save), new:floor("mine")
    assert(mine:layer(0):get(1, 3) == 0x10B and mine:layer(5):get(1, 2) == 30)
    assert(not new:entity_enabled(new:find_entity("robert")))
    same(report.conflicts, { { floor = "mine", z = 0, x = 2, y = 3, old_tile = 0, update_tile = 7, player_tile = 12 } })
    same({ report:map_floor("cave"), report:map_tile("cave", nil, 2), report:map_cell("cave", "rock", 0, 0) },
        { "mine", 12, 1, 2 })
    assert(find_note(report, tv.raw.TV_NOTE_CONFLICT).z == 0)
    new:load(save, { on_update = "prefer_update" })
    assert(mine:layer(0):get(2, 3) == 7)
end

function tests.a_record_loads_from_a_file()
    local old, new = tv.world(), shipped()
    old:load_baseline_file("old.tv")
    new:add_update(tv.load_update_file("update.tv"))
    assert(find_note(new:load(old:save(tv.LOW)), tv.raw.TV_NOTE_RULES_APPLIED).count == 1)
    assert(not tv.load_update_file("absent"))
end

function tests.edits_without_a_place_are_set_aside()
    local old, new = tv.world(), shipped()
    old:load_baseline_file("old.tv")
    new:floor("town/square"):layer("walls"):set(0, 0, 99)
    old:load(new:save(tv.LOW))
    assert(find_note(old:list_aside(), tv.raw.TV_NOTE_SET_ASIDE).floor == "town/square")
    old:discard_aside()
    same(old:list_aside().notes, {})
end

return tests
