-- Calls into the library and back out of it: statuses, errors in callbacks, and who frees a handle.
--
-- An argument that is a table with a `handle` stands for that handle. The table stays alive for the whole call, and
-- so does all that it refers to. An argument that is a string is text, and may hold no NUL.
local ffi = require("ffi")
local raw = require((...):match("^(.*)_") .. "_raw")

-- While an engine that is written in Lua is open, any call may need a page and so call back.
local calls = { open_engines = 0 }

-- The innermost call that is under way. A callback leaves its error there.
local current_call
-- What was collected during a call. It is freed afterwards, as an engine's callback must not use its store.
local postponed = {}

function calls.text(value)
    if type(value) == "string" and value:find("\0", 1, true) then error(("%q holds a NUL"):format(value), 0) end
    return value
end

-- The library would call the engine on the other thread, which a Lua state does not survive.
function calls.refuse_while_engine_is_open()
    if calls.open_engines == 0 then return end
    error("TV_ERROR_CONFLICT: threads cannot share anything while an engine that is written in Lua is open", 0)
end

function calls.pack(...) return { n = select("#", ...), ... } end

-- Gives packed arguments with more at their end.
function calls.append(arguments, ...)
    local longer = calls.pack(unpack(arguments, 1, arguments.n))
    for i = 1, select("#", ...) do longer[arguments.n + i] = select(i, ...) end
    longer.n = arguments.n + select("#", ...)
    return longer
end

-- Gives the call's status, or raises what one of its callbacks raised.
function calls.run(fn, arguments)
    local plain = {}
    for i = 1, arguments.n do
        local argument = arguments[i]
        plain[i] = type(argument) == "table" and argument.handle or calls.text(argument)
    end
    local outer_call, this_call = current_call, {}
    current_call = this_call
    local was_made, status = pcall(fn, unpack(plain, 1, arguments.n))
    current_call = outer_call
    while not current_call and #postponed > 0 do table.remove(postponed)() end
    if this_call.has_failed then error(this_call.reason, 0) end
    if not was_made then error(status, 0) end
    return status
end
-- LuaJIT aborts if compiled code makes a call that calls back.
jit.off(calls.run)

-- Like `run`, for a call on one object that has no callbacks of its own. It can be compiled, and checks no text.
function calls.run_quickly(fn, object, ...)
    if calls.open_engines > 0 then return calls.run(fn, calls.pack(object, ...)) end
    return fn(object.handle, ...)
end

-- Gives true, or false and a message for the status `allowed`. Any other failure is raised.
function calls.check(status, allowed)
    if status == raw.TV_OK then return true end
    local message = ffi.string(raw.tv_status_name(status)) .. ": " .. ffi.string(raw.tv_last_error())
    if status == allowed then return false, message end
    error(message, 0)
end

function calls.try(allowed, fn, ...) return calls.check(calls.run(fn, calls.pack(...)), allowed) end

function calls.call(fn, ...) calls.try(nil, fn, ...) end

-- Makes a call whose last argument receives a new handle, and gives the object that owns it.
-- The handle has its finalizer before the call, so that an error from a callback cannot leak it.
function calls.try_create(allowed, class, fn, ...)
    local guard = ffi.gc(ffi.new("uint64_t[1]"), function(box)
        local handle = box[0]
        -- A finalizer has no caller to give an error to.
        local function free() pcall(calls.call, class._destroy, handle) end
        if current_call then table.insert(postponed, free) else free() end
    end)
    local ok, why = calls.check(calls.run(fn, calls.append(calls.pack(...), guard)), allowed)
    if not ok then return nil, why end
    return setmetatable({ handle = guard[0], _guard = guard }, class)
end

function calls.create(class, fn, ...) return calls.try_create(nil, class, fn, ...) end

-- Does nothing the second time, and nothing to an object that only borrows its handle.
function calls.destroy(object)
    local guard = object._guard
    if not guard then return end
    local handle = guard[0]
    guard[0] = 0
    calls.call(object._destroy, handle)
end

-- Gives an object whose handle belongs to `parent`, which it keeps alive. It passes on a nil and its message.
function calls.child(class, parent, handle, why)
    if not handle then return nil, why end
    return setmetatable({ handle = handle, _parent = parent }, class)
end

-- LuaJIT has few callback slots, so there is one for each type, and `user` is a key to a table called the receiver.
local receivers, last_key = setmetatable({}, { __mode = "v" }), 0

-- Gives the `user` argument of a receiver. Whoever needs the callback must keep the receiver alive.
function calls.user_of(receiver)
    last_key = last_key + 1
    receivers[last_key] = receiver
    return { handle = ffi.cast("void *", last_key), receiver = receiver }
end

-- Makes a C function of work(receiver, ...), which returns a status or nothing.
function calls.callback(ctype, work)
    return ffi.cast(ctype, function(user, ...)
        local ok, result = pcall(work, receivers[tonumber(ffi.cast("uintptr_t", user))], ...)
        if ok then return result or raw.TV_OK end
        if current_call and not current_call.has_failed then
            current_call.has_failed, current_call.reason = true, result
        end
        return raw.TV_ERROR_REFUSED
    end)
end

return calls
