-- Floors, their tileset tables, and the making and finding of their layers.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local Floor, Layer, World = classes.Floor, classes.Layer, classes.World
local ask, call, child, find = results.ask, calls.call, calls.child, results.find

local floor_filters = values.enum("TV_FLOORS_", "all active inactive")

function World:create_floor(id) return child(Floor, self, ask("tv_floor", raw.tv_floor_create, self, id)) end
function World:floor(id) return child(Floor, self, find("tv_floor", raw.tv_floor_find, self, id)) end
function World:active_floor(id) return child(Floor, self, find("tv_floor", raw.tv_floor_find_active, self, id)) end
-- `which` is "all", "active" or "inactive".
function World:floors(which) return results.children(Floor, raw.tv_floor_list, self, floor_filters.number(which)) end
function World:revert_floor(id) call(raw.tv_floor_revert, self, id) end

function Floor:destroy() call(raw.tv_floor_destroy, self) end
function Floor:id() return results.string(raw.tv_floor_get_id, self) end
function Floor:active() return ask("bool", raw.tv_floor_get_active, self) end
function Floor:set_active(active) call(raw.tv_floor_set_active, self, active) end
function Floor:background() return ask("uint32_t", raw.tv_floor_get_background, self) end
function Floor:set_background(tile) call(raw.tv_floor_set_background, self, tile) end

-- `tileset` has a name, first, count and columns, like the rows that tilesets() gives.
function Floor:add_tileset(tileset)
    local row = values.struct("tv_tileset", { first = tileset.first, count = tileset.count, columns = tileset.columns })
    call(raw.tv_floor_add_tileset, self, tileset.name, row)
end

function Floor:tilesets()
    local tilesets = {}
    for i, name in ipairs(results.names(raw.tv_floor_list_tilesets, self)) do
        local row = results.struct("tv_tileset", raw.tv_floor_get_tileset, self, i - 1)
        tilesets[i] = values.fields(row, "first count columns")
        tilesets[i].name = name
    end
    return tilesets
end

function Floor:create_layer(z, width, height)
    return child(Layer, self, ask("tv_layer", raw.tv_layer_create, self, z, width, height))
end

function Floor:create_sparse_layer(z, empty_tile)
    return child(Layer, self, ask("tv_layer", raw.tv_layer_create_sparse, self, z, empty_tile or 0))
end

-- `keep` is "edits" or "squares".
function Floor:create_generated_layer(z, keep)
    return child(Layer, self, ask("tv_layer", raw.tv_layer_create_generated, self, z, values.keeps.number(keep)))
end

function Floor:layer(name_or_z)
    local fn = type(name_or_z) == "string" and raw.tv_layer_find_named or raw.tv_layer_find
    return child(Layer, self, find("tv_layer", fn, self, name_or_z))
end

function Floor:layers() return results.children(Layer, raw.tv_layer_list, self) end
