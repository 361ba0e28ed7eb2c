-- Worlds, their baseline and snapshots, change lists, and undo.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Snapshot, World = classes.tv, classes.Snapshot, classes.World
local ask, call = results.ask, calls.call

-- Gives the library's version as text, and as the number that TV_VERSION is for the header.
function tv.version() return ffi.string(raw.tv_version()), raw.tv_version_number() end

function tv.world()
    local world = calls.create(World, raw.tv_world_create)
    -- These keep the receivers of callbacks alive, and say how each type's values are laid out.
    world._sections, world._executors, world._callbacks, world._codecs = {}, {}, {}, {}
    return world
end

function World:set_baseline(snapshot) call(raw.tv_world_set_baseline, self, snapshot) end
function World:load_baseline(bytes) call(raw.tv_world_load_baseline, self, values.bytes(bytes)) end
function World:load_baseline_file(path) call(raw.tv_world_load_baseline_file, self, path) end
function World:reset() call(raw.tv_world_reset, self) end
function World:restore(snapshot) call(raw.tv_world_restore, self, snapshot) end
function World:hash() return ask("uint64_t", raw.tv_world_get_hash, self) end
function World:release() return ask("uint64_t", raw.tv_world_get_release, self) end

function World:snapshot()
    local snapshot = calls.create(Snapshot, raw.tv_snapshot_take, self)
    snapshot._codecs = self._codecs
    return snapshot
end

function Snapshot:hash() return ask("uint64_t", raw.tv_snapshot_get_hash, self) end
function Snapshot:release() return ask("uint64_t", raw.tv_snapshot_get_release, self) end

-- Gives a read-only world.
function Snapshot:view()
    local view = calls.child(World, self, ask("tv_world", raw.tv_snapshot_get_view, self))
    view._codecs = self._codecs or {}
    return view
end

local function list_changes(fn, from, to)
    local list = calls.create(classes.Changes, fn, from, to)
    local changes = results.items(list, raw.tv_changes_count, function(index)
        local change = results.struct("tv_change", raw.tv_changes_get, list, index)
        return values.fields(change, "kind floor z x y width height")
    end)
    list:destroy()
    return changes
end

function World:changes_since(snapshot) return list_changes(raw.tv_changes_create_since, snapshot, self) end
function Snapshot:changes_since(earlier) return list_changes(raw.tv_changes_create, earlier, self) end

function World:checkpoint() call(raw.tv_history_checkpoint, self) end
-- These two give false if no step is left.
function World:undo() return (calls.try(raw.TV_ERROR_END, raw.tv_history_undo, self)) end
function World:redo() return (calls.try(raw.TV_ERROR_END, raw.tv_history_redo, self)) end
-- Gives how many steps can be undone, and how many redone.
function World:count_history() return results.two_numbers("size_t", raw.tv_history_count, self) end
function World:set_history_limit(limit) call(raw.tv_history_set_limit, self, limit) end
function World:clear_history() call(raw.tv_history_clear, self) end
