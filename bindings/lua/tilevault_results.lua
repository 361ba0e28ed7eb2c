-- Makes the calls that give results through their last arguments, and returns those results.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls, classes, raw = require(root .. "_calls"), require(root .. "_classes"), require(root .. "_raw")
local values = require(root .. "_values")

local results = {}

-- Gives `count` results of one type, or nil and a message for the status `allowed`.
function results.several(allowed, count, ctype, fn, ...)
    local out, arguments = ffi.new(ctype .. "[?]", count), calls.pack(...)
    for i = 1, count do arguments[arguments.n + i] = out + (i - 1) end
    arguments.n = arguments.n + count
    local ok, why = calls.check(calls.run(fn, arguments), allowed)
    if not ok then return nil, why end
    local found = {}
    for i = 1, count do found[i] = out[i - 1] end
    return unpack(found, 1, count)
end

function results.ask(ctype, fn, ...) return results.several(nil, 1, ctype, fn, ...) end

function results.find(ctype, fn, ...) return results.several(raw.TV_ERROR_NOT_FOUND, 1, ctype, fn, ...) end

function results.number(ctype, fn, ...) return tonumber(results.ask(ctype, fn, ...)) end

function results.two_numbers(ctype, fn, ...)
    local first, second = results.several(nil, 2, ctype, fn, ...)
    return tonumber(first), tonumber(second)
end

function results.entity(fn, ...) return values.entity(results.ask("tv_entity", fn, ...)) end

function results.struct(ctype, fn, ...)
    local out = values.struct(ctype)
    calls.check(calls.run(fn, calls.append(calls.pack(...), out)))
    return out
end

-- Another thread may grow the result between two calls, hence the loop.
local function fill(allowed, ctype, fn, ...)
    local length = ffi.new("size_t[1]", 63)
    while true do
        local capacity = tonumber(length[0]) + 1
        local items = ffi.new(ctype .. "[?]", capacity)
        local status = calls.run(fn, calls.append(calls.pack(...), items, capacity, length))
        if status ~= raw.TV_ERROR_BUFFER_TOO_SMALL then
            local ok, why = calls.check(status, allowed)
            if not ok then return nil, why end
            return items, tonumber(length[0])
        end
    end
end

function results.try_string(allowed, fn, ...)
    local bytes, length_or_why = fill(allowed, "uint8_t", fn, ...)
    if not bytes then return nil, length_or_why end
    return ffi.string(bytes, length_or_why)
end

function results.string(fn, ...) return results.try_string(nil, fn, ...) end

local function to_list(convert, items, count)
    local list = {}
    for i = 1, count do list[i] = convert(items[i - 1]) end
    return list
end

function results.numbers(fn, ...) return to_list(tonumber, fill(nil, "uint32_t", fn, ...)) end

function results.entities(fn, ...) return to_list(values.entity, fill(nil, "tv_entity", fn, ...)) end

-- For a call that makes `count` entities.
function results.new_entities(count, fn, ...)
    local ids = ffi.new("tv_entity[?]", count)
    calls.check(calls.run(fn, calls.append(calls.pack(...), ids, count)))
    return to_list(values.entity, ids, count)
end

function results.children(class, fn, parent, ...)
    local function child(handle) return calls.child(class, parent, handle) end
    return to_list(child, fill(nil, "uint64_t", fn, parent, ...))
end

-- Gives read(index) for each index of one of the library's lists.
function results.items(list, count_fn, read)
    local items = {}
    for i = 1, results.number("size_t", count_fn, list) do items[i] = read(i - 1) end
    return items
end

function results.names(fn, ...)
    local list = calls.create(classes.Names, fn, ...)
    local names = results.items(list, raw.tv_names_count, function(index)
        return ffi.string(results.ask("const char *", raw.tv_names_get, list, index))
    end)
    list:destroy()
    return names
end

-- Calls receiver.write(bytes).
results.write_callback = calls.callback("tv_write_fn", function(receiver, bytes, length)
    receiver.write(ffi.string(bytes, length))
end)

-- For a call that hands its bytes to a callback.
function results.written(fn, ...)
    local written
    local user = calls.user_of({ write = function(bytes) written = bytes end })
    calls.check(calls.run(fn, calls.append(calls.pack(...), results.write_callback, user)))
    return written
end

-- Reads a variable or a property of any type, with the functions in `getters`. One that is not there is nil.
function results.value(getters, ...)
    local kind = results.find("uint32_t", getters.type, ...)
    if kind == raw.TV_VALUE_INT then return values.narrow(results.ask("int64_t", getters.int, ...)) end
    if kind == raw.TV_VALUE_FLOAT then return results.ask("double", getters.float, ...) end
    if kind == raw.TV_VALUE_BOOL then return results.ask("bool", getters.bool, ...) end
    if kind == raw.TV_VALUE_STRING then return results.string(getters.string, ...) end
    return kind and results.string(getters.bytes, ...)
end

return results
