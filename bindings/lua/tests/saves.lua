-- Saves, slots, seals, patches and replays.
local support = require("tests.support")
local tv = require("tilevault")

local fails, read, same, shipped = support.fails, support.read, support.same, support.shipped
local tests = {}

function tests.a_slot_has_details_and_may_lack_a_backup()
    local world, walls = shipped()
    local details = { title = "Noc", game_version = "2", pairs = { a = "1" }, thumbnail = "\0" }
    details.time, details.play_time_ms = 5, 6
    walls:set(1, 1, 2)
    world:snapshot():save_slot(tv.HIGH, "slots", "one", details)
    local slot = tv.list_slots("slots")[1]
    same({ slot.details, slot.kind, slot.level, slot.is_sealed }, { details, "world", tv.HIGH, false })
    assert(slot.release == world:release() and slot.size == #read("slots/one.tvs"))
    for _, settings in ipairs({ { without_backup = true }, tv.raw.TV_SAVE_WITHOUT_BACKUP }) do
        world:save_slot(tv.LOW, "slots", "one")
        assert(read("slots/one.tvs.bak"))
        world:save_slot(tv.LOW, "slots", "one", nil, settings)
        assert(io.open("slots/one.tvs.bak") == nil)
    end
    local later = shipped()
    assert(later:load_slot("slots", "one", { preview = true }).level == tv.LOW and later:hash() ~= world:hash())
    assert(later:load_slot("slots", "one") and later:hash() == world:hash())
    tv.delete_slot("slots", "one")
    assert(not later:load_slot("slots", "one"))
end

function tests.worlds_and_snapshots_save_alike()
    local world, walls = shipped()
    walls:set(1, 1, 2)
    world:save_file(tv.HIGH, "world.sav")
    world:snapshot():save_file(tv.HIGH, "snapshot.sav")
    same({ read("world.sav"), read("snapshot.sav") }, { world:snapshot():save(tv.HIGH), world:save(tv.HIGH) })
    local part = world:save(tv.LOW, nil, { kind = "floors", floors = { "cellar" } })
    world:reset()
    assert(world:load(part).kind == "floors" and walls:get(1, 1) == 2)
    fails("has no flors", world.save, world, tv.LOW, nil, { flors = {} })
    fails("NUL", world.save, world, tv.LOW, nil, { kind = "floors", floors = { "cellar\0" } })
    fails("TV_ERROR_TOO_LARGE", world.load_file, world, "maps.tv", { max_floors = 1 })
    fails("not a nil", world.load, world, nil, "no such file")
end

function tests.a_seal_needs_its_key()
    local world, key = shipped(), ("k"):rep(32)
    local unsealed = world:save(tv.LOW)
    world:set_seal_key(key)
    local sealed = world:save(tv.LOW)
    assert(tv.describe_save(sealed).is_sealed)
    fails("TV_ERROR_BAD_SEAL", world.load, world, unsealed)
    world:set_seal_key(key, { allow_unsealed = true })
    assert(world:load(unsealed) and world:load(sealed))
    world:set_seal_key(nil)
    fails("TV_ERROR_BAD_SEAL", world.load, world, sealed)
end

function tests.a_patch_carries_changes_within_its_scope()
    local server, server_walls = shipped()
    local client, walls = shipped()
    local before = server:snapshot()
    server_walls:fill(0, 0, 8, 6, 5)
    local area = { floor = "cellar", x = 0, y = 0, width = 2, height = 2 }
    local patch = tv.patch(before, server:snapshot(), tv.LOW, { kind = "floors", areas = { area } })
    client:apply_patch(patch)
    assert(walls:get(1, 1) == 5 and walls:get(2, 2) == 0)
    fails("TV_ERROR_OUT_OF_SYNC", client.apply_patch, client, patch)
    local hero, lit = server:create_entity(), client:register_tag("lit")
    server:register_tag("lit"):set(hero)
    server:register_tag("secret"):set(hero)
    client:apply_patch(tv.patch(nil, server:snapshot(), tv.LOW, { catch_up = true, types = { "lit" } }))
    assert(walls:get(2, 2) == 5 and lit:has(hero) and not client:register_tag("secret"):has(hero))
end

function tests.each_recorder_makes_a_replay()
    local world, pieces = shipped(), {}
    local recorders = {
        tv.recorder(tv.LOW, 10),
        tv.recorder_to_file(tv.LOW, "live.tvr", { standalone = true }),
        tv.recorder_to(tv.LOW, function(bytes) table.insert(pieces, bytes) end),
    }
    for turn = 0, 2 do
        collectgarbage()
        world:set("turn", turn)
        for _, recorder in ipairs(recorders) do recorder:add(world:snapshot(), "key " .. turn) end
    end
    recorders[1]:save_file("kept.tvr")
    local whole, live = world:load_replay(table.concat(pieces)), world:load_replay_file("live.tvr")
    for _, replay in ipairs({ whole, live, world:load_replay_file("kept.tvr") }) do
        world:reset()
        world:seek(replay, 1)
        same({ world:get("turn"), replay:data(2), replay:info().last_step }, { 1, "key 2", 2 })
    end
    assert(whole:info().needs_baseline and not live:info().needs_baseline and not whole:find_difference(live))
    recorders[1]:add(world:snapshot())
    world:set("turn", 9)
    recorders[3]:add(world:snapshot())
    assert(world:load_replay(recorders[1]:save()):find_difference(world:load_replay(table.concat(pieces))) == 3)
    fails("no room", function() tv.recorder_to(tv.LOW, function() error("no room") end):add(world:snapshot()) end)
end

return tests
