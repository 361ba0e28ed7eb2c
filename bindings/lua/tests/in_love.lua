-- What only LÖVE has: Data, its file system, channels and threads.
local support = require("tests.support")
local tv = require("tilevault")

local fails, read, same, shipped = support.fails, support.read, support.same, support.shipped
local tests = {}

local function data(bytes) return love.data.newByteData(bytes) end

function tests.a_load_takes_what_the_file_system_reads()
    local world, later = shipped(), tv.world()
    world:set("gold", 5)
    assert(love.filesystem.write("maps.tv", read("maps.tv")) and love.filesystem.write("one.sav", world:save(tv.LOW)))
    later:load_baseline(love.filesystem.newFileData("maps.tv"))
    assert(later:load(love.filesystem.read("one.sav")) and later:get("gold") == 5)
    later:reset()
    assert(later:load(love.filesystem.read("data", "one.sav")) and later:get("gold") == 5)
end

function tests.data_goes_wherever_bytes_do()
    local world, walls = shipped()
    local hero, names, loaded = world:create_entity(), world:register_component("name"), nil
    world:set("seed", data("\0\1"))
    names:set(hero, data("Ada"))
    world:register_section("mod", 1, function() return data("on") end, function(bytes) loaded = bytes end)
    world:set_seal_key(data(("k"):rep(32)))
    world:add_update(data(read("update.tv")))
    local report = world:load(data(world:save(tv.LOW, { thumbnail = data("png") })))
    same({ world:get("seed"), names:get(hero), loaded, report.details.thumbnail }, { "\0\1", "Ada", "on", "png" })
    walls:write(0, 0, 2, 1, love.data.pack("data", "=I4I4", 70000, 6))
    assert(love.data.unpack("=I4", walls:read(0, 0, 1, 1, data(4))) == 70000)
    fails("array of 2 by 1", walls.read, walls, 0, 0, 2, 1, data(7))
    fails("not a userdata", world.load, world, love.thread.newChannel())
end

function tests.reports_and_slots_fit_in_a_channel()
    local world, channel = shipped(), love.thread.newChannel()
    world:save_slot(tv.LOW, "menu", "one", { title = "Noc" })
    local report = world:load_slot("menu", "one")
    channel:push({ report, tv.list_slots("menu")[1] })
    for _, copy in ipairs(channel:pop()) do assert(copy.details.title == "Noc") end
    report:destroy()
    report:destroy()
    fails("TV_ERROR_STALE_HANDLE", report.changed_ids, report)
end

function tests.another_thread_reads_a_snapshot_by_the_ids_in_a_channel()
    local world = shipped()
    local chest, snapshot, channel = world:find_entity("cellar#1"), world:snapshot(), love.thread.newChannel()
    local thread = love.thread.newThread([[
        local tv, shared, channel = require("tilevault"), ...
        local view, entity = tv.borrow(shared):view(), channel:pop()
        channel:push({ name = view:map_object(entity).name, entity = tostring(tv.entity(entity)) })
    ]])
    channel:push(tostring(chest))
    thread:start(snapshot:share(), channel)
    thread:wait()
    assert(not thread:getError(), thread:getError())
    local answer = channel:pop()
    assert(answer.name == "old chest" and rawequal(tv.entity(answer.entity), chest))
    assert(snapshot:hash() == world:hash())
    fails("did not come from share", tv.borrow, "world 1ULL")
end

function tests.a_background_save_holds_the_moment_at_which_it_began()
    local world, store = shipped(), tv.open_store("background.db")
    for turn, source in ipairs({ function() return world end, function() return world:snapshot() end }) do
        world:set("turn", turn)
        local job = source():save_in_background(tv.HIGH, { title = "Noc", thumbnail = data("png"), time = 5LL })
        source():save_file_in_background(tv.LOW, "background.sav")
        source():save_slot_in_background(tv.LOW, "background", "auto", nil, { without_backup = true })
        source():save_store_in_background(tv.LOW, store, "auto")
        world:set("turn", 0)
        collectgarbage()
        while not job:is_done() do love.timer.sleep(0.001) end
        tv.wait_for_saves()
        for _, load in ipairs({
            function() return world:load(job:wait()).details.thumbnail == "png" end,
            function() return world:load_file("background.sav") end,
            function() return world:load_slot("background", "auto") end,
            function() return world:load_store(store, "auto") end,
        }) do
            world:reset()
            assert(load() and world:get("turn") == turn)
        end
    end
    local part = world:save_in_background(tv.LOW, nil, { kind = "entities", entities = world:entities() }):wait()
    assert(#world:load(part, { as_new = true }):changed_ids() == 2)
end

function tests.the_last_background_save_wins()
    local world = shipped()
    for turn = 1, 10 do
        world:set("turn", turn)
        world:save_file_in_background(tv.LOW, "latest.sav")
    end
    tv.wait_for_saves()
    assert(world:load_file("latest.sav") and world:get("turn") == 10)
end

function tests.a_background_error_is_raised_once_it_is_waited_for()
    local world = shipped()
    local job = world:save_file_in_background(tv.LOW, "maps.tv/under-a-file")
    fails("TV_ERROR_IO", job.wait, job)
    world:save_in_background(tv.LOW, nil, { flors = {} })
    fails("has no flors", tv.wait_for_saves)
    tv.wait_for_saves()
    local store = tv.open_engine(support.memory_engine())
    fails("threads cannot share", world.save_store_in_background, world, tv.LOW, store, "auto")
    store:close()
end

return tests
