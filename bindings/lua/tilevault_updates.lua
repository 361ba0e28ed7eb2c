-- The rules that carry saves from one release of the maps to the next. A nil floor or layer means all.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local reports = require(root .. "_reports")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Update, World = classes.tv, classes.Update, classes.World
local call = calls.call

function tv.update(from_release, to_release)
    return calls.create(Update, raw.tv_update_create, from_release, to_release)
end

function tv.load_update(bytes) return calls.create(Update, raw.tv_update_load, values.bytes(bytes)) end

function tv.load_update_file(path)
    return calls.try_create(raw.TV_ERROR_NOT_FOUND, Update, raw.tv_update_load_file, path)
end

function Update:save() return results.string(raw.tv_update_save, self) end
function Update:rename_floor(floor, new_id) call(raw.tv_update_rename_floor, self, floor, new_id) end
function Update:rename_layer(floor, layer, new_name) call(raw.tv_update_rename_layer, self, floor, layer, new_name) end
function Update:move_layer(floor, z, new_z) call(raw.tv_update_move_layer, self, floor, z, new_z) end
function Update:shift(floor, layer, x, y) call(raw.tv_update_shift, self, floor, layer, x, y) end
function Update:rename_key(key, new_key) call(raw.tv_update_rename_key, self, key, new_key) end
function Update:set_flip_mask(mask) call(raw.tv_update_set_flip_mask, self, mask) end
-- These two take snapshots of the two releases.
function Update:record_objects(old, new) call(raw.tv_update_record_objects, self, old, new) end
function Update:record_releases(old, new) call(raw.tv_update_record_releases, self, old, new) end

function Update:renumber(floor, layer, first, count, new_first)
    call(raw.tv_update_renumber, self, floor, layer, first, count, new_first)
end

-- Takes an update, or the bytes of its record.
function World:add_update(update)
    call(raw.tv_world_add_update, self, getmetatable(update) == Update and update or tv.load_update(update))
end

function World:list_aside() return reports.report(raw.tv_world_list_aside, self) end
function World:discard_aside(floor) call(raw.tv_world_discard_aside, self, floor) end
