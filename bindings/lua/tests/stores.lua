-- Stores in a file, and in an engine that is written in Lua.
local ffi = require("ffi")
local support = require("tests.support")
local tv = require("tilevault")

local fails, shipped = support.fails, support.shipped
local tests = {}

function tests.a_store_keeps_named_saves()
    assert(not tv.open_store("saves.db", { must_exist = true }))
    local store, world = tv.open_store("saves.db"), shipped()
    store:set_seal_key(("k"):rep(32))
    world:set("gold", 5)
    world:save_store(tv.LOW, store, "a", { title = "First" })
    world:snapshot():save_store(tv.LOW, store, "b")
    store:copy("a", "c")
    store:import("d", store:export("a"))
    store:delete("a")
    store:verify("d")
    fails("TV_ERROR_NOT_FOUND", store.verify, store, "a")
    local saves = store:list()
    assert(#saves == 3 and saves[2].name == "c" and saves[2].details.title == "First" and saves[2].is_sealed)
    world:reset()
    assert(not world:load_store(store, "a") and world:load_store(store, "d") and world:get("gold") == 5)
    assert(tv.borrow(store:share()):list()[1].name == "b")
    store:close()
    fails("TV_ERROR_STALE_HANDLE", store.list, store)
end

-- Gives a world whose one edit has left memory for the store, and the layer that has it.
local function paged_world(store)
    local world = tv.world()
    local layer = world:create_floor("wild"):create_generated_layer(0, "squares")
    layer:supply(0, 0, 64, 64, ffi.new("uint32_t[4096]", 1))
    layer:set(1, 1, 9)
    layer:evict(0, 0, 64, 64)
    world:save_store(tv.LOW, store, "auto")
    return world, layer
end

function tests.a_compiled_loop_may_come_to_need_a_page()
    local function read_corner(layer)
        local sum = 0
        for _ = 1, 500 do sum = sum + layer:get(1, 1) end
        return sum
    end
    assert(read_corner(select(2, shipped())) == 8 * 500)
    local engine = support.memory_engine()
    local store = tv.open_engine(engine)
    local world, layer = paged_world(store)
    local reads = engine.reads
    store:close()
    collectgarbage()
    assert(read_corner(layer) == 9 * 500 and engine.reads > reads and not engine.is_closed)
    world:destroy()
    assert(engine.is_closed)
end

function tests.an_engine_is_reclaimed_and_collected()
    local engine = support.memory_engine()
    local function use_store()
        local store = tv.open_engine(engine)
        paged_world(store):destroy()
        store:delete("auto")
        engine.is_open_elsewhere = true
        fails("TV_ERROR_CONFLICT", store.reclaim, store, 1)
        engine.is_open_elsewhere = false
        assert(next(engine.pages))
        repeat until store:reclaim(1)
        assert(not next(engine.pages))
        fails("threads cannot share", store.share, store)
    end
    use_store()
    collectgarbage()
    assert(engine.is_closed)
end

function tests.an_engine_fails_with_an_error_or_a_status()
    local engine, world = support.memory_engine(), shipped()
    local store = tv.open_engine(engine)
    function engine.put_page() return nil, tv.raw.TV_ERROR_DISK_FULL end
    fails("TV_ERROR_DISK_FULL", world.save_store, world, tv.LOW, store, "auto")
    function engine.put_page() error("the cloud is away") end
    fails("the cloud is away", world.save_store, world, tv.LOW, store, "auto")
    store:close()
    fails("TV_ERROR_NULL_POINTER", tv.open_engine, {})
end

function tests.a_damaged_page_can_be_given_up()
    local engine = support.memory_engine()
    local store = tv.open_engine(engine)
    local world, layer = paged_world(store)
    function engine.get_page() error("unreadable") end
    fails("unreadable", layer.get, layer, 1, 1)
    function engine.get_page() return "rubbish" end
    fails("TV_ERROR_DAMAGED", layer.get, layer, 1, 1)
    assert(world:discard_damaged().notes[1].code == tv.raw.TV_NOTE_PAGE_DAMAGED and layer:count() == 0)
    world:destroy()
    store:close()
end

return tests
