-- A world's variables.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local World, call = classes.World, calls.call

local getters = {
    type = raw.tv_variable_get_type,
    int = raw.tv_variable_get_int,
    float = raw.tv_variable_get_float,
    bool = raw.tv_variable_get_bool,
    string = raw.tv_variable_get_string,
    bytes = raw.tv_variable_get_bytes,
}

local setters = {
    number = raw.tv_variable_set_float,
    boolean = raw.tv_variable_set_bool,
    string = raw.tv_variable_set_string,
}

local value_types = values.enum("TV_VALUE_", "int float bool string bytes")

local function is_integer(value)
    return values.is_64_bit(value) or type(value) == "number" and value % 1 == 0 and math.abs(value) < 2 ^ 53
end

function World:get(name) return results.value(getters, self, name) end

-- An id is stored as an integer, and this gives it back as the id that serves as a table key.
function World:get_entity(name)
    local stored = results.find("int64_t", raw.tv_variable_get_int, self, name)
    return stored and values.entity(stored)
end

-- A whole number or an id is stored as an integer, a string as text, and a LÖVE Data as bytes. nil removes it.
function World:set(name, value)
    if type(value) == "nil" then return call(raw.tv_variable_remove, self, name) end
    if values.is_love_data(value) then return self:set_bytes(name, value) end
    local setter = is_integer(value) and raw.tv_variable_set_int or setters[type(value)]
    if not setter then error("a variable cannot hold a " .. type(value), 2) end
    call(setter, self, name, value)
end

function World:set_float(name, value) call(raw.tv_variable_set_float, self, name, value) end
function World:set_bytes(name, bytes) call(raw.tv_variable_set_bytes, self, name, values.bytes(bytes)) end
function World:variables() return results.names(raw.tv_variable_list, self) end
function World:revert_variable(name) call(raw.tv_variable_revert, self, name) end

-- Gives "int", "float", "bool", "string" or "bytes", or nil if there is no such variable.
function World:variable_type(name) return value_types.names[results.find("uint32_t", getters.type, self, name)] end

-- These two give the sum.
function World:add_int(name, amount)
    local whole = values.checked_integer("int64_t", amount, "an integer")
    return values.narrow(results.ask("int64_t", raw.tv_variable_add_int, self, name, whole))
end

function World:add_float(name, amount) return results.ask("double", raw.tv_variable_add_float, self, name, amount) end
