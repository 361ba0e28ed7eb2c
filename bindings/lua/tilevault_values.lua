-- Turns Lua values into the library's, and back: bytes, numbers, entity ids, constants and structs.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls, raw = require(root .. "_calls"), require(root .. "_raw")

local values = {}
local int64, uint64 = ffi.typeof("int64_t"), ffi.typeof("uint64_t")

function values.is_love_data(value)
    return type(value) == "userdata" and value.typeOf ~= nil and value:typeOf("Data")
end

function values.to_string(bytes)
    if values.is_love_data(bytes) then return bytes:getString() end
    if type(bytes) ~= "string" then error("bytes must be a string or a LÖVE Data, not a " .. type(bytes), 0) end
    return bytes
end

-- Gives the two arguments that stand for bytes: where they are, and how many.
function values.bytes(bytes)
    local copy = values.to_string(bytes)
    return { handle = copy }, #copy
end

function values.is_64_bit(value)
    return type(value) == "cdata" and (ffi.istype(int64, value) or ffi.istype(uint64, value))
end

-- An integer that no Lua number holds stays 64-bit cdata.
function values.narrow(integer)
    local number = tonumber(integer)
    return math.abs(number) < 2 ^ 53 and number or integer
end

-- The FFI would wrap or round a number that does not fit, and so save another one.
function values.checked_integer(ctype, value, what)
    if values.is_64_bit(value) or type(value) == "number" and value % 1 == 0 then
        local stored = ffi.new(ctype, value)
        if tonumber(stored) == tonumber(value) then return stored end
    end
    error(("TV_ERROR_DOES_NOT_FIT: %s cannot hold %s"):format(what, tostring(value)), 0)
end

-- Takes an id as cdata, as a number, or as the text that tostring makes of it.
function values.id(entity)
    if values.is_64_bit(entity) then return entity end
    if type(entity) == "number" then return int64(entity) end
    local digits = type(entity) == "string" and entity:match("^(%d+)ULL$")
    local id = uint64(0)
    for digit in (digits or ""):gmatch(".") do id = id * 10 + tonumber(digit) end
    if not digits or tostring(id) ~= entity then error(tostring(entity) .. " is not an entity id", 0) end
    return id
end

-- Tables tell cdata apart by address, so each id in use has one object.
local known_entities, id_box = setmetatable({}, { __mode = "v" }), ffi.new("uint64_t[1]")

function values.entity(id)
    id_box[0] = values.id(id)
    local key = ffi.string(id_box, 8)
    local entity = known_entities[key] or id_box[0]
    known_entities[key] = entity
    return entity
end

-- Gives a C array of a list, which keeps the list's strings alive, and its length. A nil list is NULL.
function values.array(ctype, list, convert)
    if list == nil then return {}, 0 end
    if type(list) ~= "table" then error("a list must be a table, not a " .. type(list), 0) end
    local array = ffi.new(ctype .. "[?]", #list)
    for i = 1, #list do array[i - 1] = (convert or calls.text)(list[i]) end
    return { handle = array, list = list }, #list
end

function values.ids(entities) return values.array("tv_entity", entities or {}, values.id) end

-- Names a family of constants: the "loaded" of the prefix "TV_ENTITY_" is TV_ENTITY_LOADED.
function values.enum(prefix, names)
    local enum, numbers = { names = {} }, {}
    for name in names:gmatch("%S+") do
        numbers[name] = raw[prefix .. name:upper()]
        enum.names[numbers[name]] = name
    end
    function enum.number(name)
        if name == nil or type(name) == "number" then return name or 0 end
        return numbers[name] or error(("%s is not one of: %s"):format(tostring(name), names), 0)
    end
    return enum
end

values.kinds = values.enum("TV_KIND_", "world floors clusters chunks entities ids events sections update")
values.keeps = values.enum("TV_KEEP_", "edits squares")
values.owners = values.enum("TV_OWNER_", "any self other")

-- A misspelt name would otherwise be ignored.
function values.refuse_unknown(given, known, what)
    for key in pairs(given) do
        if not (" " .. known .. " "):find(" " .. tostring(key) .. " ", 1, true) then
            error(("%s has no %s"):format(what, tostring(key)), 0)
        end
    end
end

function values.struct(ctype, fields)
    local struct = ffi.new(ctype, fields or {})
    struct.struct_size = ffi.sizeof(ctype)
    return struct
end

-- Copies these fields of a struct into a table, with those named in `flags` as booleans.
function values.fields(struct, names, flags)
    local copy = {}
    for name in names:gmatch("%S+") do
        local value = struct[name]
        if not ffi.istype("const char *", value) then
            copy[name] = tonumber(value)
        elseif value ~= nil then
            copy[name] = ffi.string(value)
        end
    end
    for name in (flags or ""):gmatch("%S+") do copy[name] = struct[name] ~= 0 end
    return copy
end

return values
