-- Turns tables of details and options into the structs that saves and loads take.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local raw = require(root .. "_raw")
local values = require(root .. "_values")

local options = {}

local save_flags =
    "active_floors_only without_events without_sections standalone unload without_backup smallest catch_up"
local save_fields = "flags kind floors clusters chunks entities group owner areas types"
local update_policies = values.enum("TV_ON_UPDATE_", "merge reset_floors refuse prefer_update")

-- Joins given.flags with the flags that `given` names, such as `unload = true` for TV_SAVE_UNLOAD.
local function flags_of(given, prefix, names)
    local flags = given.flags or 0
    for name in names:gmatch("%S+") do
        if given[name] then flags = bit.bor(flags, raw[prefix .. name:upper()]) end
    end
    return flags
end

local function details_argument(details)
    local keys, texts = {}, {}
    for key, text in pairs(details.pairs or {}) do
        table.insert(keys, key)
        table.insert(texts, text)
    end
    local key_array, text_array = values.array("const char *", keys), values.array("const char *", texts)
    local thumbnail = values.to_string(details.thumbnail or "")
    local struct = values.struct("tv_details", { time = details.time, play_time_ms = details.play_time_ms })
    struct.title, struct.game_version = calls.text(details.title), calls.text(details.game_version)
    struct.keys, struct.values, struct.pair_count = key_array.handle, text_array.handle, #keys
    struct.thumbnail, struct.thumbnail_size = thumbnail, #thumbnail
    return { handle = struct, kept = { details.title, details.game_version, key_array, text_array, thumbnail } }
end

local function area_struct(area)
    values.refuse_unknown(area, "floor x y width height", "an area")
    calls.text(area.floor)
    return values.struct("tv_area", area)
end

-- `details` may have a title, game_version, pairs, thumbnail, time and play_time_ms.
-- `given` has the fields and the flags of tv_save_options by name, or is a number of raw.TV_SAVE_* flags.
function options.for_save(details, given)
    given = type(given) == "number" and { flags = given } or given or {}
    values.refuse_unknown(given, save_fields .. " " .. save_flags, "a save's options")
    local struct = values.struct("tv_save_options", { flags = flags_of(given, "TV_SAVE_", save_flags) })
    local argument = { handle = struct, given = given, details = details and details_argument(details) }
    local function array(ctype, list, convert)
        local kept, count = values.array(ctype, list, convert)
        table.insert(argument, kept)
        return kept.handle, count
    end
    struct.kind, struct.owner = values.kinds.number(given.kind), values.owners.number(given.owner)
    struct.details = details and argument.details.handle or nil
    struct.group = calls.text(given.group)
    struct.floors, struct.floor_count = array("const char *", given.floors)
    struct.clusters, struct.cluster_count = array("const char *", given.clusters)
    struct.chunks, struct.chunk_count = array("uint32_t", given.chunks)
    struct.entities, struct.entity_count = array("tv_entity", given.entities, values.id)
    struct.areas, struct.area_count = array("tv_area", given.areas, area_struct)
    struct.types, struct.type_count = array("const char *", given.types)
    return argument
end

-- `given` has the fields and the flags of tv_load_options by name, or is that struct.
function options.for_load(given)
    if type(given) == "cdata" then return given end
    -- love.filesystem.read gives a size after the bytes, which lands here.
    if not given or type(given) == "number" then return nil end
    local struct = values.struct("tv_load_options", {
        cluster = calls.text(given.cluster),
        flags = flags_of(given, "TV_LOAD_", "preview as_new replace"),
        on_update = update_policies.number(given.on_update),
        max_decoded_bytes = given.max_decoded_bytes,
        max_layer_cells = given.max_layer_cells,
        max_floors = given.max_floors,
        max_entities = given.max_entities,
    })
    return { handle = struct, given = given }
end

-- Gives the arguments for a seal key, or for none. `given` may have `allow_unsealed = true`.
function options.for_seal(key, given)
    given = type(given) == "table" and given or {}
    values.refuse_unknown(given, "allow_unsealed", "a seal key's options")
    local flags = flags_of(given, "TV_SEAL_", "allow_unsealed")
    if key == nil then return nil, 0, flags end
    local bytes, length = values.bytes(key)
    return bytes, length, flags
end

return options
