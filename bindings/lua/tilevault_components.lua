-- Types, and their values as components, columns and events.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local layouts = require(root .. "_layouts")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Component, World = classes.tv, classes.Component, classes.World
local ask, call, id = results.ask, calls.call, values.id

tv.layout = layouts.of

-- A codec has a type's shape and size, and turns its values into bytes and back.
local function bytes_codec(size, is_list)
    local shape = size and (is_list and raw.TV_SHAPE_LIST or raw.TV_SHAPE_FIXED) or raw.TV_SHAPE_BYTES
    return { shape = shape, size = size, encode = values.to_string, decode = tostring }
end

local tag_codec = { shape = raw.TV_SHAPE_TAG, encode = function() return "" end, decode = function() return true end }

local function fields_codec(fields, is_list)
    local layout = layouts.of(fields)
    local codec = { shape = is_list and raw.TV_SHAPE_LIST or raw.TV_SHAPE_FIXED, size = layout.size, layout = layout }
    function codec.encode(value)
        if not is_list then return layout:encode(value) end
        if type(value) ~= "table" or #value == 0 and next(value) then error("this type's value is a list", 0) end
        local elements = {}
        for i, element in ipairs(value) do elements[i] = layout:encode(element) end
        return table.concat(elements)
    end
    function codec.decode(bytes)
        if not is_list then return layout:decode(bytes) end
        local elements = {}
        for start = 1, #bytes, layout.size do
            table.insert(elements, layout:decode(bytes:sub(start, start + layout.size - 1)))
        end
        return elements
    end
    return codec
end

local function component_of(world, codec, handle)
    local component = calls.child(Component, world, handle)
    component._codec, component.layout = codec, codec.layout
    return component
end

local function entity_or_nil(entity) return entity ~= 0 and values.entity(entity) or nil end

local migrate_callback = calls.callback("tv_migrate_fn", function(receiver, entity, version, value, size, writer)
    local migrated = receiver.migrate(ffi.string(value, size), version, entity_or_nil(entity))
    call(raw.tv_writer_put_raw, writer, values.bytes(receiver.codec.encode(migrated)))
end)

local removed_callback = calls.callback("tv_removed_fn", function(receiver, entity, version, value, size, enabled)
    receiver.take(ffi.string(value, size), version, entity_or_nil(entity), enabled)
end)

local function register(world, key, codec, settings)
    values.refuse_unknown(settings, "version list links migrate", "a type")
    local links, link_count = values.array("uint32_t", settings.links)
    local user = calls.user_of({ migrate = settings.migrate, codec = codec })
    local info = values.struct("tv_type_info", { key = calls.text(key), shape = codec.shape, size = codec.size })
    info.version, info.links, info.link_count = settings.version or 0, links.handle, link_count
    info.migrate, info.user = settings.migrate and migrate_callback, user.handle
    local argument = { handle = info, key = key, links = links, user = user }
    local handle
    if codec.layout then
        handle = ask("tv_type", raw.tv_type_register_described, world, argument, layouts.describe(codec.layout))
    else
        handle = ask("tv_type", raw.tv_type_register, world, argument)
    end
    world._callbacks[user], world._codecs[key] = true, codec
    return component_of(world, codec, handle)
end

-- Values are tables or FFI structs with these fields; see tilevault_layouts.lua. `settings` may have a `version`,
-- `list = true` for any number of them, and migrate(bytes, version, entity), which gives an older value's successor.
function World:register_type(key, fields, settings)
    settings = settings or {}
    return register(self, key, fields_codec(fields, settings.list), settings)
end

-- The value is true.
function World:register_tag(key, settings) return register(self, key, tag_codec, settings or {}) end

-- Values are strings of `size` bytes, or of any length if that is nil. `links` are offsets of entity ids.
-- `settings` may have `list` and `migrate`, as for register_type.
function World:register_component(key, size, version, links, settings)
    local all_settings = { version = version, links = links }
    for name, value in pairs(settings or {}) do all_settings[name] = value end
    return register(self, key, bytes_codec(size, all_settings.list), all_settings)
end

-- Loads call take(bytes, version, entity, enabled) for each value. An event has no entity.
function World:register_removed_type(key, take)
    local user = calls.user_of({ take = take })
    call(raw.tv_type_register_removed, self, key, removed_callback, user)
    self._callbacks[user] = true
end

-- Another thread does not know the declaration, so there it gives strings unless it is given the fields again.
function World:find_type(key, fields, settings)
    local handle, why = results.find("tv_type", raw.tv_type_find, self, key)
    if not handle then return nil, why end
    local codec = fields and fields_codec(fields, settings and settings.list) or self._codecs[key] or bytes_codec()
    return component_of(self, codec, handle)
end

function World:discard_type(key) call(raw.tv_type_discard, self, key) end

local function encoded(component, value) return values.bytes(component._codec.encode(value)) end

local function stored_bytes(component, entity)
    return (results.try_string(raw.TV_ERROR_NOT_FOUND, raw.tv_component_get, component, id(entity)))
end

local function fixed_layout(component)
    if component.layout and component._codec.shape == raw.TV_SHAPE_FIXED then return component.layout end
    error("TV_ERROR_WRONG_TYPE: only a type that has fields and is no list has a struct", 0)
end

function Component:set(entity, value) call(raw.tv_component_set, self, id(entity), encoded(self, value)) end
function Component:supply(entity, value) call(raw.tv_component_supply, self, id(entity), encoded(self, value)) end
function Component:has(entity) return ask("bool", raw.tv_component_exists, self, id(entity)) end
function Component:remove(entity) call(raw.tv_component_remove, self, id(entity)) end
function Component:enabled(entity) return ask("bool", raw.tv_component_get_enabled, self, id(entity)) end
function Component:set_enabled(entity, enabled) call(raw.tv_component_set_enabled, self, id(entity), enabled) end
function Component:entities(cluster) return results.entities(raw.tv_column_list, self, cluster) end
function Component:remove_column(entities) call(raw.tv_column_remove, self, values.ids(entities)) end

-- These two give a copy, or nil if the entity lacks the component.
function Component:get(entity)
    local bytes = stored_bytes(self, entity)
    return bytes and self._codec.decode(bytes)
end

function Component:get_struct(entity)
    local layout, bytes = fixed_layout(self), stored_bytes(self, entity)
    return bytes and layout:decode_struct(bytes)
end

-- Gives a list with each entity's value.
function Component:read_column(entities)
    local ids, count = values.ids(entities)
    local sizes = ffi.new("uint32_t[?]", count)
    local bytes = results.string(raw.tv_column_read_packed, self, ids, count, sizes)
    local column, offset = {}, 0
    for i = 1, count do
        column[i] = self._codec.decode(bytes:sub(offset + 1, offset + sizes[i - 1]))
        offset = offset + sizes[i - 1]
    end
    return column
end

-- Takes a list with each entity's value. A tag needs none.
function Component:write_column(entities, column)
    local ids, count = values.ids(entities)
    if self._codec ~= tag_codec and #column ~= count then error(("there must be %d values"):format(count), 0) end
    local sizes, parts = ffi.new("uint32_t[?]", count), {}
    for i = 1, count do
        parts[i] = self._codec.encode(column and column[i])
        sizes[i - 1] = #parts[i]
    end
    call(raw.tv_column_write_packed, self, ids, count, sizes, values.bytes(table.concat(parts)))
end

local function move_structs(fn, component, entities, structs)
    local layout, ids, count = fixed_layout(component), values.ids(entities)
    local is_array = type(structs) == "cdata" and ffi.istype(layout.ctype, structs + 0)
    if not is_array or ffi.sizeof(structs) < count * layout.size then
        error(("structs must be an array of %d of this type's own"):format(count), 0)
    end
    call(fn, component, ids, count, structs, layout.size)
    return structs
end

-- Gives `structs`, or a new FFI array, filled from index 0. This pair is the fast way to many components.
function Component:read_structs(entities, structs)
    return move_structs(raw.tv_column_read, self, entities, structs or fixed_layout(self).array_type(#entities))
end

function Component:write_structs(entities, structs) move_structs(raw.tv_column_write, self, entities, structs) end

function Component:send(value) call(raw.tv_event_send, self, encoded(self, value)) end
function Component:subscribe(receiver) call(raw.tv_event_subscribe, self, receiver) end
function Component:unsubscribe(receiver) call(raw.tv_event_unsubscribe, self, receiver) end
function Component:count_events(receiver) return results.number("size_t", raw.tv_event_count, self, receiver) end

-- Gives the next event, or nil.
function Component:receive(receiver)
    local bytes = results.try_string(raw.TV_ERROR_END, raw.tv_event_receive, self, receiver)
    return bytes and self._codec.decode(bytes)
end

-- for event in type:events(receiver) do
function Component:events(receiver)
    return function() return self:receive(receiver) end
end
