-- Sections and hooks, and how their errors reach the caller.
local support = require("tests.support")
local tv = require("tilevault")

local fails, same = support.fails, support.same
local tests = {}

function tests.a_section_has_a_group_and_an_executor()
    local world, log = tv.world(), {}
    world:register_section({
        id = "quests", version = 2, group = "story",
        save = function(level) return "level " .. level end,
        load = function(bytes, version) table.insert(log, bytes .. " of " .. version) end,
    })
    world:register_section("keys", 1)
    world:set_section("keys", 1, "wasd")
    world:set_executor("quests", function(id) table.insert(log, id) end)
    collectgarbage()
    local part = world:save(tv.HIGH, nil, { kind = "sections", group = "story" })
    world:set_section("keys", 1, "hjkl")
    world:load(part)
    world:set_executor("quests", nil)
    world:load(part)
    same(log, { "level 2 of 2", "quests", "level 2 of 2" })
    same({ world:sections(), world:get_section("keys") }, { { "quests", "keys" }, "hjkl", 1 })
    world:unregister_section("quests")
    same(world:find_section("quests"), { version = 2, registered = false })
    world:remove_section("quests")
    assert(not world:find_section("quests") and not world:get_section("quests"))
end

function tests.hooks_run_until_they_are_removed()
    local world, log = tv.world(), {}
    local hero = world:create_entity()
    local hook = world:add_hook({ "entity_save", "after_load" }, function(info) table.insert(log, info) end)
    world:load(world:save(tv.LOW))
    hook:remove()
    world:save(tv.LOW)
    same(log, {
        { moment = "entity_save", kind = "world", status = 0, as_new = false, entity = hero },
        { moment = "after_load", kind = "world", status = 0, as_new = false },
    })
    fails("TV_ERROR_NOT_FOUND", hook.remove, hook)
    world:add_hook("before_save", function() return false end)
    collectgarbage()
    fails("TV_ERROR_REFUSED", world.save, world, tv.LOW)
end

function tests.an_error_reaches_the_caller_as_it_was_raised()
    local world, reason = tv.world(), {}
    local save = world:save(tv.LOW)
    local hook = world:add_hook("after_load", function() error(reason) end)
    assert(select(2, pcall(world.load, world, save)) == reason)
    hook:remove()
    world:register_section("mod", 1, function() return "" end, function() end)
    world:set_executor("mod", function() error("no executor today") end)
    fails("no executor today", world.load, world, world:save(tv.LOW))
end

function tests.an_error_that_a_callback_catches_goes_no_further()
    local world, other, runs = tv.world(), tv.world(), 0
    other:add_hook("before_save", function() error("inner") end)
    world:add_hook("before_save", function()
        fails("inner", other.save, other, tv.LOW)
        runs = runs + 1
    end)
    assert(world:save(tv.LOW) and runs == 1)
end

function tests.a_callback_cannot_yield()
    local world = tv.world()
    world:add_hook("before_save", function() coroutine.yield() end)
    local ok, why = coroutine.resume(coroutine.create(world.save), world, tv.LOW)
    assert(not ok and why:find("yield"))
end

return tests
