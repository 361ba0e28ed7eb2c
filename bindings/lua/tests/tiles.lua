-- Floors, layers, generated terrain, and what an editor says of a map.
local ffi = require("ffi")
local support = require("tests.support")
local tv = require("tilevault")

local cells, fails, read, same = support.cells, support.fails, support.read, support.same
local shipped = support.shipped
local tests = {}

function tests.floors_have_flags_and_tilesets()
    local world = shipped()
    local attic = world:create_floor("attic")
    assert(not attic:active() and not world:active_floor("attic"))
    attic:set_active(true)
    attic:set_background(4)
    assert(world:active_floor("attic"):background() == 4 and #world:floors() == 3)
    assert(world:floors("active")[#world:floors("active")]:id() == "attic")
    fails("is not one of: all active inactive", world.floors, world, "busy")
    local tileset = { name = "dust", first = 1, count = 6, columns = 3 }
    attic:add_tileset(tileset)
    same(attic:tilesets(), { tileset })
    world:floor("cellar"):destroy()
    assert(not world:floor("cellar"))
    world:revert_floor("cellar")
    assert(#world:floor("cellar"):layers() == 2)
end

function tests.layers_change_cell_by_cell()
    local world, walls = shipped()
    local marks = world:floor("cellar"):create_sparse_layer(9, 7)
    marks:set_name("marks")
    assert(marks:sparse() and not walls:sparse() and marks:empty_tile() == 7 and not marks:bounds())
    assert(marks:name() == "marks" and marks:z() == 9)
    marks:fill(-2, 3, 2, 2, 1)
    marks:remove(-2, 3)
    assert(marks:exchange(-1, 4, 5) == 1 and marks:count() == 3 and marks:contains(-1, 3) and not marks:contains(-2, 3))
    same({ marks:bounds() }, { -2, 3, -1, 4 })
    same(cells(marks:cells()), { { -1, 3, 1 }, { -2, 4, 1 }, { -1, 4, 5 } })
    marks:destroy()
    fails("TV_ERROR_STALE_HANDLE", marks.get, marks, 0, 0)
    walls:clear()
    walls:revert(1, 1, 1, 1)
    walls:resize(3, 2)
    same({ cells(walls:cells()), walls:size() }, { { { 1, 1, 8 } }, 3, 2 })
end

function tests.rectangles_take_each_width_of_tile()
    local layer = tv.world():create_floor("field"):create_layer(0, 4, 4)
    for _, ctype in ipairs({ "uint8_t[5]", "uint16_t[5]", "uint32_t[5]" }) do
        layer:clear()
        layer:write(1, 1, 2, 2, ffi.new(ctype, 1, 2, 9, 3, 4), 3)
        local tiles = layer:read(1, 1, 2, 2, ffi.new(ctype))
        same({ tiles[0], tiles[1], tiles[2], tiles[3], layer:get(2, 2) }, { 1, 2, 3, 4, 4 })
        fails("array of 2 by 2", layer.read, layer, 0, 0, 2, 2, ffi.new(ctype), 4)
    end
    layer:write(0, 0, 2, 1, { 300, 5 })
    assert(layer:read(0, 0, 2, 1)[0] == 300)
    fails("TV_ERROR_DOES_NOT_FIT", layer.read, layer, 0, 0, 1, 1, ffi.new("uint8_t[1]"))
    fails("array of 2 by 2", layer.write, layer, 0, 0, 2, 2, { 1, 2, 3 })
    fails("array of 1 by 1", layer.write, layer, 0, 0, 1, 1, "text")
end

function tests.edits_lie_on_generated_terrain()
    local floor = tv.world():create_floor("wild")
    local layer = floor:create_generated_layer(0)
    local function supply(tile) layer:supply(0, 0, 16, 16, ffi.new("uint32_t[256]", tile)) end
    assert(layer:keep() == "edits" and floor:create_generated_layer(1, "squares"):keep() == "squares")
    assert(layer:needs_supply(0, 0, 16, 16))
    supply(1)
    layer:set(2, 3, 9)
    layer:evict(0, 0, 16, 16)
    fails("TV_ERROR_UNLOADED", layer.get, layer, 0, 0)
    supply(2)
    same(cells(layer:check_terrain(0, 0, 16, 16)), { { 2, 3, 9 } })
    layer:accept_terrain(0, 0, 16, 16)
    same(cells(layer:check_terrain(0, 0, 16, 16)), {})
    layer:pin(0, 0, 16, 16)
    layer:evict(0, 0, 16, 16)
    assert(not layer:needs_supply(0, 0, 16, 16) and layer:get(0, 0) == 2)
end

function tests.a_map_has_objects_properties_and_pictures()
    local world = tv.world()
    world:load_baseline(read("garden.tv"))
    local floor, well = world:floor("garden"), world:map_object(world:find_entity("garden#1"))
    same({ well.name, well.class_name, well.layer, well.x }, { "old well", "well", "things", 16 })
    same(well.properties, { depth = 2.5, dry = false, coins = 3, wish = "rain" })
    assert(floor:map_properties().music == "birds" and floor:map_properties()["@width"] == 2)
    assert(floor:map_layers()[1]["@opacity"] == 0.5 and floor:map_layers()[2]["@name"] == "things")
    assert(floor:tileset_properties(1)["@columns"] == 4 and floor:tile_properties(1).solid == true)
    local picture = floor:picture(0x80000001, 150)
    same({ picture.image, picture.tileset, picture.x, picture.y, picture.width }, { "plants.png", 1, 16, 16, 16 })
    assert(picture.flip_x and not picture.flip_y and floor:picture(1).x == 0 and not floor:picture(0))
end

return tests
