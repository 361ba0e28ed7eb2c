-- What a map editor said of a map: its objects, properties and pictures.
local root = (...):match("^(.*)_")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local Floor, World = classes.Floor, classes.World

local object_getters = {
    type = raw.tv_property_get_type,
    int = raw.tv_property_get_int,
    float = raw.tv_property_get_float,
    bool = raw.tv_property_get_bool,
    string = raw.tv_property_get_string,
}

local map_getters = {
    type = raw.tv_map_get_type,
    int = raw.tv_map_get_int,
    float = raw.tv_map_get_float,
    bool = raw.tv_map_get_bool,
    string = raw.tv_map_get_string,
}

function World:map_object(entity)
    local id = values.id(entity)
    local place = results.struct("tv_object", raw.tv_object_get, self, id)
    local object = values.fields(place, "tile x y width height rotation")
    object.name = results.string(raw.tv_object_get_name, self, id)
    object.class_name = results.string(raw.tv_object_get_class, self, id)
    object.layer = results.string(raw.tv_object_get_layer, self, id)
    object.properties = {}
    for _, name in ipairs(results.names(raw.tv_property_list, self, id)) do
        object.properties[name] = results.value(object_getters, self, id, name)
    end
    return object
end

local function properties(floor, subject, index)
    local all = {}
    for _, name in ipairs(results.names(raw.tv_map_list_properties, floor, subject, index)) do
        all[name] = results.value(map_getters, floor, subject, index, name)
    end
    return all
end

function Floor:map_properties() return properties(self, raw.TV_SUBJECT_MAP, 0) end
function Floor:tile_properties(tile) return properties(self, raw.TV_SUBJECT_TILE, tile) end
-- `index` is the tileset's place in tilesets(), which starts at 1.
function Floor:tileset_properties(index) return properties(self, raw.TV_SUBJECT_TILESET, index - 1) end

-- Gives the properties of each of the editor's layers, from the bottom up.
function Floor:map_layers()
    local layers = {}
    for i = 1, results.ask("uint32_t", raw.tv_map_count_layers, self) do
        layers[i] = properties(self, raw.TV_SUBJECT_LAYER, i - 1)
    end
    return layers
end

-- Gives the image and the part of it that show a tile. `tileset` is a place in tilesets().
function Floor:picture(tile, time_ms)
    local out = values.struct("tv_picture")
    local image, why = results.try_string(raw.TV_ERROR_NOT_FOUND, raw.tv_map_get_picture, self, tile, time_ms or 0, out)
    if not image then return nil, why end
    local picture = values.fields(out, "x y width height offset_x offset_y")
    picture.image, picture.tileset = image, out.tileset + 1
    picture.flip_x = bit.band(out.flips, raw.TV_FLIP_X) ~= 0
    picture.flip_y = bit.band(out.flips, raw.TV_FLIP_Y) ~= 0
    picture.flip_diagonal = bit.band(out.flips, raw.TV_FLIP_DIAGONAL) ~= 0
    picture.turn_120 = bit.band(out.flips, raw.TV_FLIP_TURN_120) ~= 0
    return picture
end
