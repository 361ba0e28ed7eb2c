-- Stores in the game's own storage. An engine is a table with these methods, in which a page's id is 20 bytes:
--
--   get_page(id)                     gives the bytes, or nil
--   put_page(id, bytes)
--   list_roots()                     gives a table from each name to its root's id
--   swap_root(name, expected, root)  gives true, or false if the name's root is not `expected`; both may be nil
--   list_pages(after, most)          gives a list of ids; this and the methods below may be left out
--   delete_pages(ids)
--   exclude(excludes)                gives false if another process has the store open
--   close()
--
-- tv_store_engine in tilevault.h has the whole contract. A method fails by raising an error, or by returning nil and
-- a status such as raw.TV_ERROR_DISK_FULL.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local values = require(root .. "_values")

local ID_BYTES = raw.TV_PAGE_ID_BYTES

-- An engine may outlive its store's object, so it is kept here until the library closes it.
local open_receivers = {} -- luacheck: ignore 241

local function id_at(pointer) return pointer ~= nil and ffi.string(pointer, ID_BYTES) or nil end

local function put_raw(writer, bytes) calls.call(raw.tv_writer_put_raw, writer, values.bytes(bytes)) end

local function failure(result, status) return not result and type(status) == "number" and status or nil end

local callbacks = {}

callbacks.get_page = calls.callback("tv_get_page_fn", function(receiver, id, writer)
    local bytes, status = receiver.engine:get_page(id_at(id))
    if not bytes then return failure(bytes, status) or raw.TV_ERROR_NOT_FOUND end
    put_raw(writer, bytes)
end)

callbacks.put_page = calls.callback("tv_put_page_fn", function(receiver, id, bytes, length)
    return failure(receiver.engine:put_page(id_at(id), ffi.string(bytes, length)))
end)

callbacks.list_roots = calls.callback("tv_list_roots_fn", function(receiver, writer)
    local roots, status = receiver.engine:list_roots()
    if failure(roots, status) then return status end
    for name, root_id in pairs(roots) do
        calls.call(raw.tv_writer_put_string, writer, name)
        put_raw(writer, root_id)
    end
end)

callbacks.swap_root = calls.callback("tv_swap_root_fn", function(receiver, name, expected, root_id)
    local swapped, status = receiver.engine:swap_root(ffi.string(name), id_at(expected), id_at(root_id))
    if not swapped then return failure(swapped, status) or raw.TV_ERROR_CONFLICT end
end)

callbacks.list_pages = calls.callback("tv_list_pages_fn", function(receiver, after, most, writer)
    local ids, status = receiver.engine:list_pages(id_at(after), tonumber(most))
    if failure(ids, status) then return status end
    put_raw(writer, table.concat(ids))
end)

callbacks.delete_pages = calls.callback("tv_delete_pages_fn", function(receiver, first_id, count)
    local ids = {}
    for i = 1, tonumber(count) do ids[i] = id_at(first_id + (i - 1) * ID_BYTES) end
    return failure(receiver.engine:delete_pages(ids))
end)

callbacks.exclude = calls.callback("tv_exclude_fn", function(receiver, excludes)
    local granted, status = receiver.engine:exclude(excludes)
    return failure(granted, status) or granted == false and raw.TV_ERROR_CONFLICT or nil
end)

local close_callback = calls.callback("tv_close_fn", function(receiver)
    open_receivers[receiver], calls.open_engines = nil, calls.open_engines - 1
    if receiver.engine.close then receiver.engine:close() end
end)

function classes.tv.open_engine(engine)
    local user = calls.user_of({ engine = engine })
    local struct = values.struct("tv_store_engine", { user = user.handle, close = close_callback })
    for name, callback in pairs(callbacks) do struct[name] = engine[name] and callback end
    local store = calls.create(classes.Store, raw.tv_store_open_engine, { handle = struct, user = user })
    open_receivers[user.receiver], calls.open_engines = true, calls.open_engines + 1
    return store
end
