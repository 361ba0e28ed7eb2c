-- Worlds, snapshots, undo and variables.
local support = require("tests.support")
local tv = require("tilevault")

local fails, same, shipped = support.fails, support.same, support.shipped
local tests = {}

function tests.the_library_is_as_new_as_the_declarations()
    local text, number = tv.version()
    assert(text:match("^%d+%.%d+%.%d+") and number >= tv.raw.TV_VERSION)
end

function tests.a_world_lives_through_a_call_on_it()
    local function abandoned()
        local world = tv.world()
        world:register_section("gc", 1, function() collectgarbage(); collectgarbage(); return "" end, print)
        return world
    end
    assert(tv.describe_save(abandoned():save(tv.LOW)).status == 0)
end

function tests.a_view_shows_its_snapshot()
    local world, walls = shipped()
    local stats, hero = world:register_type("stats", { { "hp", "i32" } }), world:create_entity()
    stats:set(hero, { hp = 3 })
    local snapshot = world:snapshot()
    assert(snapshot:hash() == world:hash() and snapshot:release() == world:release())
    walls:set(1, 1, 2)
    stats:set(hero, { hp = 4 })
    local view = snapshot:view()
    assert(view:floor("cellar"):layer("walls"):get(1, 1) == 8 and view:find_type("stats"):get(hero).hp == 3)
    fails("TV_ERROR_WRONG_HANDLE", view.set, view, "gold", 1)
    local change = { kind = tv.raw.TV_CHANGE_CELLS, floor = "cellar", z = 1, x = 1, y = 1, width = 1, height = 1 }
    same(world:changes_since(snapshot), { change })
    same(world:snapshot():changes_since(snapshot), { change })
    world:restore(snapshot)
    assert(walls:get(1, 1) == 8)
    snapshot:destroy()
    fails("TV_ERROR_STALE_HANDLE", view.floors, view)
end

function tests.history_has_a_limit()
    local world = shipped()
    world:set_history_limit(2)
    for turn = 1, 4 do
        world:checkpoint()
        world:set("turn", turn)
    end
    assert(world:undo() and world:undo() and not world:undo() and world:redo() and world:get("turn") == 3)
    same({ world:count_history() }, { 1, 1 })
    world:clear_history()
    same({ world:count_history() }, { 0, 0 })
    world:reset()
    assert(world:get("turn") == nil)
end

function tests.variables_have_types_and_sums()
    local world = tv.world()
    world:set("gold", 5)
    world:set_baseline(world:snapshot())
    world:set_float("time", 2)
    world:set_bytes("seed", "\0\1")
    assert(world:add_int("gold", 2) == 7 and world:add_float("time", 0.5) == 2.5 and world:get("seed") == "\0\1")
    assert(world:variable_type("time") == "float" and world:variable_type("absent") == nil)
    fails("TV_ERROR_DOES_NOT_FIT", world.add_int, world, "gold", 0.5)
    world:revert_variable("gold")
    assert(world:get("gold") == 5)
    same(world:variables(), { "gold", "seed", "time" })
end

function tests.a_reader_reads_what_a_writer_wrote()
    local numbers = { u8 = 255, u16 = 65535, u32 = 2 ^ 32 - 1, u64 = -1ULL, f32 = 0.5, f64 = 0.1 }
    numbers.i8, numbers.i16, numbers.i32, numbers.i64 = -128, -32768, -2 ^ 31, -2 ^ 40
    local writer = tv.writer()
    for kind, number in pairs(numbers) do writer["put_" .. kind](writer, number) end
    fails("u8 cannot hold 256", writer.put_u8, writer, 256)
    fails("u64 cannot hold -1", writer.put_u64, writer, -1)
    writer:begin_chunk(7, 2)
    writer:put_string("žluť")
    writer:put_bytes("\0\1")
    writer:put_raw("abc")
    writer:end_chunk()
    local reader = tv.reader(writer:bytes())
    for kind, number in pairs(numbers) do same(reader["get_" .. kind](reader), number) end
    same({ reader:begin_chunk() }, { 7, 2 })
    same({ reader:get_string(), reader:get_bytes(), reader:get_raw(1), reader:remaining() }, { "žluť", "\0\1", "a", 2 })
    reader:end_chunk()
    assert(not reader:begin_chunk())
    fails("TV_ERROR_OUT_OF_BOUNDS", reader.get_u8, reader)
end

return tests
