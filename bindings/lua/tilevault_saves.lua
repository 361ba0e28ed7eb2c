-- Saves as bytes, files and slots, and patches. tilevault_options.lua says what `details` and `settings` hold.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local options = require(root .. "_options")
local raw = require(root .. "_raw")
local reports = require(root .. "_reports")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Snapshot, World = classes.tv, classes.Snapshot, classes.World
local call, for_load, for_save = calls.call, options.for_load, options.for_save

local function add_saving(class, to_callback, to_file, to_slot)
    function class:save(level, details, settings)
        return results.written(to_callback, self, level, for_save(details, settings))
    end
    function class:save_file(level, path, details, settings)
        call(to_file, self, level, for_save(details, settings), path)
    end
    function class:save_slot(level, folder, name, details, settings)
        call(to_slot, self, level, for_save(details, settings), folder, name)
    end
end

add_saving(World, raw.tv_world_save_to, raw.tv_world_save_file, raw.tv_world_save_slot)
add_saving(Snapshot, raw.tv_snapshot_save_to, raw.tv_snapshot_save_file, raw.tv_snapshot_save_slot)

function World:load(bytes, settings)
    local save, length = values.bytes(bytes)
    return reports.report(raw.tv_world_load, self, save, length, for_load(settings))
end

function World:load_file(path, settings)
    return reports.try_report(raw.TV_ERROR_NOT_FOUND, raw.tv_world_load_file, self, path, for_load(settings))
end

function World:load_slot(folder, name, settings)
    return reports.try_report(raw.TV_ERROR_NOT_FOUND, raw.tv_world_load_slot, self, folder, name, for_load(settings))
end

function World:set_seal_key(key, settings) call(raw.tv_world_set_seal_key, self, options.for_seal(key, settings)) end

function tv.list_slots(folder) return reports.catalog(raw.tv_slot_list, folder) end
function tv.delete_slot(folder, name) call(raw.tv_slot_delete, folder, name) end
function tv.describe_save(bytes) return reports.catalog(raw.tv_save_describe, values.bytes(bytes))[1] end

-- Gives the patch between two snapshots. With `catch_up = true`, `from` may be nil.
function tv.patch(from, to, level, settings)
    return results.written(raw.tv_patch_save_to, from or 0, to, level, for_save(nil, settings))
end

function World:apply_patch(bytes, settings)
    local patch, length = values.bytes(bytes)
    call(raw.tv_world_apply_patch, self, patch, length, for_load(settings))
end
