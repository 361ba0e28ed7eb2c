-- tilevault for LuaJIT. tilevault.h says what each call does; `raw` has all of it, and takes each `handle`.
-- A failed call raises a string that starts with the status's name. What is not found is nil and a message.
local ffi = require("ffi")
local raw = require((...) .. "_raw")

local tv = { raw = raw, NONE = raw.TV_LEVEL_NONE, LOW = raw.TV_LEVEL_LOW, HIGH = raw.TV_LEVEL_HIGH }

local function class()
    local methods = {}
    methods.__index = methods
    return methods
end
local World, Snapshot, Floor, Layer, Component = class(), class(), class(), class(), class()

local function message(status)
    return ffi.string(raw.tv_status_name(status)) .. ": " .. ffi.string(raw.tv_last_error())
end

-- What a callback raised in the innermost call that is under way, in a table.
local raised

-- Gives false and a message for the status `allow`. Compiled code must not make a call that calls back.
local function try(allow, fn, ...)
    local outer = raised
    raised = nil
    local status = fn(...)
    local own = raised
    raised = outer
    if own then error(own[1], 0) end
    if status == raw.TV_OK then return true end
    if status == allow then return false, message(status) end
    error(message(status), 0)
end
jit.off(try)

local function call(fn, ...) try(nil, fn, ...) end

-- A pointer or a handle keeps nothing alive, so what it stands for is passed to this afterwards.
local function keep() end
jit.off(keep)

local function text(value)
    if type(value) == "string" and value:find("\0", 1, true) then error(("%q holds a NUL"):format(value), 0) end
    return value
end

-- Binds the first arguments of `try`'s function. They may be nil.
local function appending(fn, ...)
    local count, arguments = select("#", ...), { ... }
    return function(allow, ...)
        for i = 1, select("#", ...) do arguments[count + i] = select(i, ...) end
        return try(allow, fn, unpack(arguments, 1, count + select("#", ...)))
    end
end

local function asker(allow)
    return function(ctype, fn, ...)
        local out = ffi.new(ctype .. "[1]")
        local ok, why = appending(fn, ...)(allow, out)
        if not ok then return nil, why end
        return out[0]
    end
end
local ask, find = asker(nil), asker(raw.TV_ERROR_NOT_FOUND)

local function item(struct, fn, ...)
    local out = ffi.new(struct, ffi.sizeof(struct))
    appending(fn, ...)(nil, out)
    return out
end

local function fill(ctype, fn, ...)
    local length, attempt = ffi.new("size_t[1]", 63), appending(fn, ...)
    while true do
        local capacity = tonumber(length[0]) + 1
        local items = ffi.new(ctype, capacity)
        if attempt(raw.TV_ERROR_BUFFER_TOO_SMALL, items, capacity, length) then return items, tonumber(length[0]) end
    end
end

local function ask_string(fn, ...) return ffi.string(fill("uint8_t[?]", fn, ...)) end

local function ask_ids(fn, ...)
    local ids, items, count = {}, fill("uint64_t[?]", fn, ...)
    for i = 1, count do ids[i] = items[i - 1] end
    return ids
end

-- Copies a list into a table, and destroys it.
local function drain(noun, list, convert)
    local all = {}
    for i = 1, tonumber(ask("size_t", raw["tv_" .. noun .. "_count"], list)) do all[i] = convert(list, i - 1) end
    raw["tv_" .. noun .. "_destroy"](list)
    return all
end

local function names(fn, ...)
    return drain("names", ask("tv_names", fn, ...), function(list, index)
        return ffi.string(ask("const char *", raw.tv_names_get, list, index))
    end)
end

-- Copies these fields of a struct into a table.
local function fields(struct, keys)
    local copy = {}
    for key in keys:gmatch("%S+") do
        local value = struct[key]
        if not ffi.istype("const char *", value) then
            copy[key] = tonumber(value)
        elseif value ~= nil then
            copy[key] = ffi.string(value)
        end
    end
    return copy
end

local function owner(methods, handle, destroy)
    local guard = ffi.gc(ffi.new("uint64_t[1]", handle), function(box) destroy(box[0]) end)
    return setmetatable({ handle = handle, _guard = guard }, methods)
end

-- A view keeps its world alive.
local function view(methods, parent, handle, why)
    if not handle then return nil, why end
    return setmetatable({ handle = handle, _parent = parent }, methods)
end

local function views(methods, parent, handles)
    for i, handle in ipairs(handles) do handles[i] = view(methods, parent, handle) end
    return handles
end

-- LuaJIT has few callback slots, so there is one for each type, and `user` is a key to the Lua function.
local receivers, last_key = setmetatable({}, { __mode = "v" }), 0

local function user_of(receiver)
    last_key = last_key + 1
    receivers[last_key] = receiver
    return ffi.cast("void *", last_key)
end

local function callback(ctype, work)
    return ffi.cast(ctype, function(user, ...)
        local ok, why = pcall(work, receivers[tonumber(ffi.cast("uintptr_t", user))], ...)
        if ok then return raw.TV_OK end
        raised = raised or { why }
        return raw.TV_ERROR_REFUSED
    end)
end

local keep_save = callback("tv_write_fn", function(kept, bytes, length) kept[1] = ffi.string(bytes, length) end)

local save_section = callback("tv_section_save_fn", function(section, writer)
    local bytes = section.save()
    call(raw.tv_writer_put_raw, writer, bytes, #bytes)
end)

local load_section = callback("tv_section_load_fn", function(section, reader, version)
    local size = ask("size_t", raw.tv_reader_get_remaining, reader)
    local bytes = ffi.new("uint8_t[?]", size)
    call(raw.tv_reader_get_raw, reader, bytes, size)
    section.load(ffi.string(bytes, size), version)
end)

local function read_details(fn, ...)
    local struct = item("tv_details", fn, ...)
    local details = fields(struct, "title game_version time play_time_ms")
    details.thumbnail, details.pairs = ffi.string(struct.thumbnail, struct.thumbnail_size), {}
    for i = 0, tonumber(struct.pair_count) - 1 do
        details.pairs[ffi.string(struct.keys[i])] = ffi.string(struct.values[i])
    end
    return details
end

local function save(fn, self, level, details, flags, ...)
    local options, struct = ffi.new("tv_save_options", { flags = flags }), ffi.new("tv_details")
    local keys, values = {}, {}
    for key, value in pairs(details and details.pairs or {}) do
        keys[#keys + 1], values[#keys + 1] = text(key), text(value)
    end
    local key_array, value_array = ffi.new("const char *[?]", #keys, keys), ffi.new("const char *[?]", #keys, values)
    if details then
        struct.title, struct.game_version = text(details.title), text(details.game_version)
        struct.keys, struct.values, struct.pair_count = key_array, value_array, #keys
        struct.thumbnail, struct.thumbnail_size = details.thumbnail, #(details.thumbnail or "")
        struct.time, struct.play_time_ms = details.time or 0, details.play_time_ms or 0
        options.details = struct
    end
    call(fn, self.handle, level, options, ...)
    keep(struct, key_array, value_array, details, self)
end

for noun, methods in pairs({ world = World, snapshot = Snapshot }) do
    local prefix = "tv_" .. noun
    function methods:destroy() call(raw[prefix .. "_destroy"], self._guard[0]); self._guard[0] = 0 end
    function methods:save(level, details)
        local kept = {}
        save(raw[prefix .. "_save_to"], self, level, details, 0, keep_save, user_of(kept))
        return kept[1]
    end
    function methods:save_file(level, path, details)
        save(raw[prefix .. "_save_file"], self, level, details, 0, text(path))
    end
    -- `flags` are raw.TV_SAVE_*, such as TV_SAVE_WITHOUT_BACKUP.
    function methods:save_slot(level, folder, name, details, flags)
        save(raw[prefix .. "_save_slot"], self, level, details, flags or 0, text(folder), text(name))
    end
end

local function report(handle, why)
    if not handle then return nil, why end
    local details = read_details(raw.tv_report_get_details, handle)
    local notes = drain("report", handle, function(list, index)
        return fields(item("tv_note", raw.tv_report_get, list, index), "code message floor name count")
    end)
    return { notes = notes, details = details }
end

local function load_options(options) return ffi.new("tv_load_options", options or {}) end

function tv.list_slots(folder)
    return drain("catalog", ask("tv_catalog", raw.tv_slot_list, text(folder)), function(list, index)
        local slot = fields(item("tv_save_info", raw.tv_catalog_get, list, index), "name status message from_backup")
        slot.from_backup, slot.details = slot.from_backup ~= 0, read_details(raw.tv_catalog_get_details, list, index)
        return slot
    end)
end
function tv.delete_slot(folder, name) call(raw.tv_slot_delete, text(folder), text(name)) end

function tv.world()
    local world = owner(World, ask("tv_world", raw.tv_world_create), raw.tv_world_destroy)
    world._sections = {}
    return world
end

function World:set_baseline(snapshot) call(raw.tv_world_set_baseline, self.handle, snapshot.handle); keep(snapshot) end
function World:load_baseline(bytes) call(raw.tv_world_load_baseline, self.handle, bytes, #bytes) end
function World:add_update(record)
    local update = owner(nil, ask("tv_update", raw.tv_update_load, record, #record), raw.tv_update_destroy)
    call(raw.tv_world_add_update, self.handle, update.handle)
    keep(update)
end
function World:load(bytes, options)
    return report(ask("tv_report", raw.tv_world_load, self.handle, bytes, #bytes, load_options(options)))
end
function World:load_file(path, options)
    return report(find("tv_report", raw.tv_world_load_file, self.handle, text(path), load_options(options)))
end
function World:load_slot(folder, name, options)
    return report(find("tv_report", raw.tv_world_load_slot, self.handle, text(folder), text(name), load_options(options)))
end
function World:reset() call(raw.tv_world_reset, self.handle) end
function World:snapshot()
    return owner(Snapshot, ask("tv_snapshot", raw.tv_snapshot_take, self.handle), raw.tv_snapshot_destroy)
end
function World:restore(snapshot) call(raw.tv_world_restore, self.handle, snapshot.handle); keep(snapshot) end
function World:hash() return ask("uint64_t", raw.tv_world_get_hash, self.handle) end
function World:changes_since(snapshot)
    local changes = ask("tv_changes", raw.tv_changes_create_since, snapshot.handle, self.handle)
    keep(snapshot)
    return drain("changes", changes, function(list, index)
        return fields(item("tv_change", raw.tv_changes_get, list, index), "kind floor z x y width height")
    end)
end
function World:checkpoint() call(raw.tv_history_checkpoint, self.handle) end
function World:undo() return (try(raw.TV_ERROR_END, raw.tv_history_undo, self.handle)) end
function World:redo() return (try(raw.TV_ERROR_END, raw.tv_history_redo, self.handle)) end
function World:create_floor(id) return view(Floor, self, ask("tv_floor", raw.tv_floor_create, self.handle, text(id))) end
function World:floor(id) return view(Floor, self, find("tv_floor", raw.tv_floor_find, self.handle, text(id))) end
function World:floors() return views(Floor, self, ask_ids(raw.tv_floor_list, self.handle, raw.TV_FLOORS_ALL)) end

-- An integer that no Lua number holds stays an int64_t.
local function value_of(prefix, ...)
    local kind = find("uint32_t", raw[prefix .. "type"], ...)
    if kind == raw.TV_VALUE_INT then
        local value = ask("int64_t", raw[prefix .. "int"], ...)
        return math.abs(tonumber(value)) < 2 ^ 53 and tonumber(value) or value
    end
    if kind == raw.TV_VALUE_FLOAT then return ask("double", raw[prefix .. "float"], ...) end
    if kind == raw.TV_VALUE_BOOL then return ask("bool", raw[prefix .. "bool"], ...) end
    if kind == raw.TV_VALUE_STRING then return ask_string(raw[prefix .. "string"], ...) end
    return kind and ask_string(raw[prefix .. "bytes"], ...)
end

function World:get(name) return value_of("tv_variable_get_", self.handle, text(name)) end
-- A whole number is stored as an integer, a string as text, and nil removes the variable.
function World:set(name, value)
    local kind = type(value)
    if kind == "nil" then return call(raw.tv_variable_remove, self.handle, text(name)) end
    local whole = kind == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 53 or ffi.istype("int64_t", value)
    local stored = whole and "int" or ({ number = "float", boolean = "bool", string = "string" })[kind]
    if not stored then error("a variable cannot hold a " .. kind, 2) end
    call(raw["tv_variable_set_" .. stored], self.handle, text(name), text(value))
end
function World:set_float(name, value) call(raw.tv_variable_set_float, self.handle, text(name), value) end
function World:set_bytes(name, bytes) call(raw.tv_variable_set_bytes, self.handle, text(name), bytes, #bytes) end
function World:variables() return names(raw.tv_variable_list, self.handle) end

-- on_save() gives the state as a string, and on_load(bytes, version) takes it back.
function World:register_section(id, version, on_save, on_load)
    local section = { id = text(id), save = on_save, load = on_load }
    table.insert(self._sections, section)
    local info = { id = id, version = version, save = save_section, load = load_section, user = user_of(section) }
    call(raw.tv_section_register, self.handle, ffi.new("tv_section_info", info))
end

function World:create_entity(cluster) return ask("tv_entity", raw.tv_entity_create, self.handle, text(cluster)) end
function World:find_entity(key) return find("tv_entity", raw.tv_entity_find, self.handle, text(key)) end
function World:destroy_entity(entity) call(raw.tv_entity_destroy, self.handle, entity) end
function World:entities(cluster) return ask_ids(raw.tv_entity_list, self.handle, text(cluster), raw.TV_ENTITY_LOADED) end
function World:map_object(entity)
    local object = fields(item("tv_object", raw.tv_object_get, self.handle, entity), "tile x y width height rotation")
    object.name = ask_string(raw.tv_object_get_name, self.handle, entity)
    object.class_name = ask_string(raw.tv_object_get_class, self.handle, entity)
    object.properties = {}
    for _, name in ipairs(names(raw.tv_property_list, self.handle, entity)) do
        object.properties[name] = value_of("tv_property_get_", self.handle, entity, name)
    end
    return object
end
-- Values are strings of `size` bytes, or of any length if that is nil. `links` are offsets of entity ids.
function World:register_component(key, size, version, links)
    links = links or {}
    local offsets = ffi.new("uint32_t[?]", #links, links)
    local info = ffi.new("tv_type_info", { key = text(key), size = size, version = version })
    info.shape, info.links, info.link_count = size and raw.TV_SHAPE_FIXED or raw.TV_SHAPE_BYTES, offsets, #links
    local component = view(Component, self, ask("tv_type", raw.tv_type_register, self.handle, info))
    keep(key, offsets)
    return component
end

function Component:set(entity, bytes) call(raw.tv_component_set, self.handle, entity, bytes, #bytes) end
function Component:get(entity)
    if not ask("bool", raw.tv_component_exists, self.handle, entity) then return nil end
    return ask_string(raw.tv_component_get, self.handle, entity)
end
function Component:remove(entity) call(raw.tv_component_remove, self.handle, entity) end
function Component:entities(cluster) return ask_ids(raw.tv_column_list, self.handle, text(cluster)) end

function Floor:id() return ask_string(raw.tv_floor_get_id, self.handle) end
function Floor:active() return ask("bool", raw.tv_floor_get_active, self.handle) end
function Floor:set_active(active) call(raw.tv_floor_set_active, self.handle, active) end
function Floor:create_layer(z, width, height)
    return view(Layer, self, ask("tv_layer", raw.tv_layer_create, self.handle, z, width, height))
end
function Floor:create_sparse_layer(z, empty_tile)
    return view(Layer, self, ask("tv_layer", raw.tv_layer_create_sparse, self.handle, z, empty_tile or 0))
end
function Floor:layer(name_or_z)
    local fn = type(name_or_z) == "string" and raw.tv_layer_find_named or raw.tv_layer_find
    return view(Layer, self, find("tv_layer", fn, self.handle, text(name_or_z)))
end
function Floor:layers() return views(Layer, self, ask_ids(raw.tv_layer_list, self.handle)) end

-- The calls on tiles never call back, so they go straight to the library and can be compiled.
local function check(status)
    if status ~= 0 then error(message(status), 3) end
end
local u32s, i32s = ffi.new("uint32_t[2]"), ffi.new("int32_t[2]")

function Layer:z() return ask("int32_t", raw.tv_layer_get_z, self.handle) end
function Layer:name() return ask_string(raw.tv_layer_get_name, self.handle) end
function Layer:set_name(name) call(raw.tv_layer_set_name, self.handle, text(name)) end
function Layer:size() check(raw.tv_layer_get_size(self.handle, u32s, u32s + 1)); return u32s[0], u32s[1] end
function Layer:get(x, y) check(raw.tv_layer_get(self.handle, x, y, u32s)); return u32s[0] end
function Layer:set(x, y, tile) check(raw.tv_layer_set(self.handle, x, y, tile)) end
function Layer:fill(x, y, width, height, tile) check(raw.tv_layer_fill(self.handle, x, y, width, height, tile)) end

local function rectangle(fn, self, x, y, width, height, tiles)
    if type(tiles) ~= "cdata" or width < 0 or height < 0 or ffi.sizeof(tiles) < 4 * width * height then
        error(("tiles must be a uint32_t array of %d by %d"):format(width, height), 2)
    end
    check(fn(self.handle, x, y, width, height, tiles, 0))
    return tiles
end
-- Gives `tiles`, or a new uint32_t array, filled row by row from index 0.
function Layer:read(x, y, width, height, tiles)
    return rectangle(raw.tv_layer_read, self, x, y, width, height, tiles or ffi.new("uint32_t[?]", width * height))
end
function Layer:write(x, y, width, height, tiles) rectangle(raw.tv_layer_write, self, x, y, width, height, tiles) end

-- for x, y, tile in layer:cells() do
function Layer:cells()
    return function(cursor)
        if raw.tv_cursor_next(cursor.handle, i32s, i32s + 1, u32s) == 0 then return i32s[0], i32s[1], u32s[0] end
    end, owner(nil, ask("tv_cursor", raw.tv_cursor_create, self.handle), raw.tv_cursor_destroy)
end

return tv
