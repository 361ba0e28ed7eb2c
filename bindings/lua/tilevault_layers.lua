-- Layers and their tiles, also those that a generator supplies.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local Layer = classes.Layer
local ask, call, check, run_quickly = results.ask, calls.call, calls.check, calls.run_quickly

function Layer:destroy() call(raw.tv_layer_destroy, self) end
function Layer:z() return ask("int32_t", raw.tv_layer_get_z, self) end
function Layer:name() return results.string(raw.tv_layer_get_name, self) end
function Layer:set_name(name) call(raw.tv_layer_set_name, self, name) end
function Layer:sparse() return ask("bool", raw.tv_layer_get_sparse, self) end
function Layer:empty_tile() return ask("uint32_t", raw.tv_layer_get_empty_tile, self) end
function Layer:resize(width, height) call(raw.tv_layer_resize, self, width, height) end
function Layer:count() return results.number("uint64_t", raw.tv_layer_count, self) end
function Layer:clear() call(raw.tv_layer_clear, self) end
function Layer:revert(x, y, width, height) call(raw.tv_layer_revert, self, x, y, width, height) end
-- Gives the lowest x and y of the filled cells, and the highest.
function Layer:bounds() return results.several(raw.TV_ERROR_NOT_FOUND, 4, "int32_t", raw.tv_layer_get_bounds, self) end

-- The calls on single cells run in a game's inner loops, so they share their room for results.
local first_out, second_out, flag_out = ffi.new("uint32_t[1]"), ffi.new("uint32_t[1]"), ffi.new("bool[1]")
local x_out, y_out = ffi.new("int32_t[1]"), ffi.new("int32_t[1]")

function Layer:size()
    check(run_quickly(raw.tv_layer_get_size, self, first_out, second_out))
    return first_out[0], second_out[0]
end

function Layer:get(x, y)
    check(run_quickly(raw.tv_layer_get, self, x, y, first_out))
    return first_out[0]
end

function Layer:exchange(x, y, tile)
    check(run_quickly(raw.tv_layer_exchange, self, x, y, tile, first_out))
    return first_out[0]
end

function Layer:contains(x, y)
    check(run_quickly(raw.tv_layer_contains, self, x, y, flag_out))
    return flag_out[0]
end

function Layer:set(x, y, tile) check(run_quickly(raw.tv_layer_set, self, x, y, tile)) end
function Layer:remove(x, y) check(run_quickly(raw.tv_layer_remove, self, x, y)) end

function Layer:fill(x, y, width, height, tile)
    check(run_quickly(raw.tv_layer_fill, self, x, y, width, height, tile))
end

local function next_cell(cursor)
    local status = run_quickly(raw.tv_cursor_next, cursor, x_out, y_out, first_out)
    if check(status, raw.TV_ERROR_END) then return x_out[0], y_out[0], first_out[0] end
end

-- for x, y, tile in layer:cells() do
function Layer:cells() return next_cell, calls.create(classes.Cursor, raw.tv_cursor_create, self) end

-- The calls on rectangles, by the bytes of a tile.
local readers = { [1] = raw.tv_layer_read_u8, [2] = raw.tv_layer_read_u16, [4] = raw.tv_layer_read }
local writers = { [1] = raw.tv_layer_write_u8, [2] = raw.tv_layer_write_u16, [4] = raw.tv_layer_write }
local suppliers = { [4] = raw.tv_layer_supply }

local u8_pointer, u16_pointer = ffi.typeof("uint8_t *"), ffi.typeof("uint16_t *")
local u32_array = ffi.typeof("uint32_t[?]")

-- Gives where the tiles are, the bytes of each, and the bytes of all.
local function measure(tiles)
    if values.is_love_data(tiles) then
        return tiles.getFFIPointer and tiles:getFFIPointer() or tiles:getPointer(), 4, tiles:getSize()
    end
    if type(tiles) ~= "cdata" then return nil, 4, 0 end
    local first = tiles + 0
    local tile_size = ffi.istype(u8_pointer, first) and 1 or ffi.istype(u16_pointer, first) and 2 or 4
    return tiles, tile_size, ffi.sizeof(tiles)
end

local function move_rectangle(functions, layer, x, y, width, height, tiles, stride)
    local pointer, tile_size, size = measure(tiles)
    stride = math.floor(stride or 0)
    local needed = (height - 1) * math.max(stride, width) + width
    local fits = width >= 0 and height >= 0 and stride >= 0 and size >= needed * tile_size
    if not (pointer and fits and functions[tile_size]) then
        error(("tiles must be a uint32_t array of %d by %d"):format(width, height), 0)
    end
    check(run_quickly(functions[tile_size], layer, x, y, width, height, pointer, stride))
    return tiles
end

local function as_array(tiles)
    if type(tiles) ~= "table" then return tiles end
    return values.array("uint32_t", tiles).handle
end

-- Gives `tiles`, or a new uint32_t array, filled row by row from index 0.
-- `tiles` is an FFI array of uint32_t, uint16_t or uint8_t, or a LÖVE Data with four bytes for each tile.
function Layer:read(x, y, width, height, tiles, stride)
    tiles = tiles or u32_array(height * math.max(width, stride or 0))
    return move_rectangle(readers, self, x, y, width, height, tiles, stride)
end

-- Takes what read() does, or a Lua list.
function Layer:write(x, y, width, height, tiles, stride)
    move_rectangle(writers, self, x, y, width, height, as_array(tiles), stride)
end

-- Takes what write() does, but only with four bytes for each tile.
function Layer:supply(x, y, width, height, tiles, stride)
    move_rectangle(suppliers, self, x, y, width, height, as_array(tiles), stride)
end

function Layer:keep() return values.keeps.names[ask("uint32_t", raw.tv_layer_get_keep, self)] end
function Layer:evict(x, y, width, height) call(raw.tv_layer_evict, self, x, y, width, height) end
function Layer:pin(x, y, width, height) call(raw.tv_layer_pin, self, x, y, width, height) end
function Layer:accept_terrain(x, y, width, height) call(raw.tv_layer_accept_terrain, self, x, y, width, height) end

function Layer:needs_supply(x, y, width, height)
    return ask("bool", raw.tv_layer_needs_supply, self, x, y, width, height)
end

-- Like cells(), for the edits that lie on other terrain than they were made on.
function Layer:check_terrain(x, y, width, height)
    return next_cell, calls.create(classes.Cursor, raw.tv_layer_check_terrain, self, x, y, width, height)
end
