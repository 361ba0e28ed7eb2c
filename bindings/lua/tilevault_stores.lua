-- Stores, which hold many named saves in one place.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local options = require(root .. "_options")
local raw = require(root .. "_raw")
local reports = require(root .. "_reports")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Snapshot, Store, World = classes.tv, classes.Snapshot, classes.Store, classes.World
local call = calls.call

-- `settings` may have `must_exist = true`, and the `name` of a store in PostgreSQL.
function tv.open_store(location, settings)
    settings = settings or {}
    values.refuse_unknown(settings, "name must_exist", "a store's options")
    local struct = values.struct("tv_store_options", { name = calls.text(settings.name) })
    struct.flags = settings.must_exist and raw.TV_STORE_MUST_EXIST or 0
    local allowed = settings.must_exist and raw.TV_ERROR_NOT_FOUND
    return calls.try_create(allowed, Store, raw.tv_store_open, location, { handle = struct, settings = settings })
end

Store.close = Store.destroy
function Store:list() return reports.catalog(raw.tv_store_list, self) end
function Store:copy(name, new_name) call(raw.tv_store_copy, self, name, new_name) end
function Store:export(name) return results.written(raw.tv_store_export_to, self, name) end
function Store:import(name, bytes) call(raw.tv_store_import, self, name, values.bytes(bytes)) end
function Store:verify(name) call(raw.tv_store_verify, self, name) end
function Store:delete(name) call(raw.tv_store_delete, self, name) end
-- Does one step, and gives true once nothing is left to do.
function Store:reclaim(most_pages) return results.ask("bool", raw.tv_store_reclaim, self, most_pages) end
function Store:set_seal_key(key, settings) call(raw.tv_store_set_seal_key, self, options.for_seal(key, settings)) end

function World:save_store(level, store, name, details, settings)
    call(raw.tv_world_save_store, self, level, options.for_save(details, settings), store, name)
end

function Snapshot:save_store(level, store, name, details, settings)
    -- The world on the other thread would come to need this thread's engine for its pages.
    if self._is_borrowed then calls.refuse_while_engine_is_open() end
    call(raw.tv_snapshot_save_store, self, level, options.for_save(details, settings), store, name)
end

function World:load_store(store, name, settings)
    local load_options = options.for_load(settings)
    return reports.try_report(raw.TV_ERROR_NOT_FOUND, raw.tv_world_load_store, self, store, name, load_options)
end

function World:discard_damaged() return reports.report(raw.tv_world_discard_damaged, self) end
