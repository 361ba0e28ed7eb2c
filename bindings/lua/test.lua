-- Runs in a folder that holds maps.tv and update.tv.
local ffi, tv = require("ffi"), require("tilevault")

local function read(path) return assert(io.open(path, "rb")):read("*a") end

local function shipped()
    local world = tv.world()
    world:load_baseline(read("maps.tv"))
    return world
end

local function fails(expected, ...)
    local ok, why = pcall(...)
    assert(not ok and why:find(expected, 1, true), why)
end

do -- A layer keeps its world, until it is dropped or the world is destroyed.
    local layer = shipped():floor("cellar"):layer("walls")
    collectgarbage()
    assert(layer:get(1, 1) == 8 and layer:name() == "walls" and select(2, layer:size()) == 6)
    local handle = layer.handle
    layer = nil
    collectgarbage()
    assert(tv.raw.tv_layer_set(handle, 0, 0, 1) == tv.raw.TV_ERROR_STALE_HANDLE)
    local world = shipped()
    layer = world:floor("cellar"):layers()[1]
    world:destroy()
    world:destroy()
    fails("TV_ERROR_STALE_HANDLE", layer.get, layer, 0, 0)
end

do -- Bad input is refused.
    local world = shipped()
    local layer = world:floor("cellar"):layer("walls")
    assert(select(2, world:floor("attic")):find("attic") and not world:load_file("absent"))
    fails("NUL", world.floor, world, "cellar\0")
    fails("array of 2 by 2", layer.read, layer, 0, 0, 2, 2, ffi.new("uint32_t[3]"))
    fails("cannot hold a table", world.set, world, "list", {})
    fails("TV_ERROR_DAMAGED", world.load, world, "nonsense")
end

do -- Tiles and changes.
    local world = shipped()
    local layer = world:create_floor("věž"):create_sparse_layer(3)
    local before, seen = world:snapshot(), {}
    layer:write(-2, 0, 2, 2, ffi.new("uint32_t[4]", 300, 0, 0, 0x80000001))
    for x, y, tile in layer:cells() do seen[#seen + 1] = x .. " " .. y .. " " .. tile end
    assert(table.concat(seen, ", ") == "-2 0 300, -1 1 2147483649")
    local change = world:changes_since(before)[1]
    assert(change.kind == tv.raw.TV_CHANGE_CELLS and change.floor == "věž" and change.x == -2 and change.width == 2)
    world:restore(before)
    assert(layer:get(-2, 0) == 0 and world:floors()[3]:id() == "věž")
end

do -- Variables keep their values.
    local values = { a = -5, b = 0.5, c = false, d = ("ž"):rep(99), e = 0x7FFFFFFFFFFFFFFFLL, f = 1e300 }
    local world, later = shipped(), shipped()
    for name, value in pairs(values) do world:set(name, value) end
    world:set_bytes("g", "\0\255")
    world:checkpoint()
    world:set("a", nil)
    assert(world:undo() and not world:undo())
    later:load(world:save(tv.LOW))
    for name, value in pairs(values) do assert(later:get(name) == value, name) end
    assert(later:get("g") == "\0\255" and table.concat(later:variables()) == "abcdefg" and later:hash() == world:hash())
    assert(world:redo() and world:get("a") == nil)
end

do -- Entities, map objects and updates.
    local world = shipped()
    local chest = world:find_entity("cellar#1")
    local object = world:map_object(chest)
    assert(object.class_name == "chest" and object.x == 96 and object.properties.gold == 25)
    local guards, guard = world:register_component("guards", 8, 1, { 0 }), world:create_entity("camp")
    local link = ffi.string(ffi.new("tv_entity[1]", chest), 8)
    guards:set(guard, link)
    world:save_file(tv.HIGH, "file")
    world:destroy_entity(guard)
    assert(#guards:entities() == 0 and world:load_file("file"))
    assert(world:entities("camp")[1] == guard and guards:get(guard) == link)
    guards:remove(guard)
    assert(guards:get(guard) == nil)
    world:add_update(read("update.tv"))
    fails("TV_ERROR_DUPLICATE", world.add_update, world, read("update.tv"))
end

do -- Slots and reports.
    local world, later = shipped(), shipped()
    world:register_section("mod", 1, function() collectgarbage(); return "on" end, function() end)
    world:save_slot(tv.HIGH, "存档", "一", { title = "Noc", pairs = { ["ž"] = "1", b = "2" }, thumbnail = "\0\1", time = 5 })
    local slot = tv.list_slots("存档")[1]
    assert(slot.name == "一" and slot.status == 0 and slot.details.pairs["ž"] == "1" and slot.details.pairs.b == "2")
    local report = later:load_slot("存档", "一", { flags = tv.raw.TV_LOAD_PREVIEW })
    assert(report.details.title == "Noc" and report.details.thumbnail == "\0\1" and report.details.time == 5)
    assert(report.notes[1].name == "mod" and report.notes[1].floor == nil and later:hash() == shipped():hash())
    world:save_slot(tv.LOW, "存档", "一", nil, tv.raw.TV_SAVE_WITHOUT_BACKUP)
    assert(io.open("存档/一.tvs.bak") == nil)
    tv.delete_slot("存档", "一")
    assert(#tv.list_slots("存档") == 0)
end

do -- An error refuses the load and reaches the caller, also from a coroutine.
    local world, gold = shipped(), "cursed"
    world:register_section("gold", 1, function() return gold end, function(saved)
        gold = saved
        assert(saved ~= "cursed", "a curse")
    end)
    local save = world:save(tv.LOW)
    gold = "fine"
    coroutine.wrap(fails)("a curse", world.load, world, save)
    assert(gold == "fine")
end

do -- A loop that is compiled before its calls start to call back, with more sections than LuaJIT has callbacks.
    local world, saved = shipped(), 0
    for _ = 1, 2000 do world:checkpoint() end
    for i = 1, 2000 do world:register_section("mod " .. i, 1, function() saved = saved + 1; return "" end, print) end
    saved = 0
    world:checkpoint()
    assert(saved == 2000)
end
