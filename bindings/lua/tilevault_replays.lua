-- Recorders, and the replays that they make. A recorder's `settings` may have `standalone = true`.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local options = require(root .. "_options")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, Recorder, Replay, World = classes.tv, classes.Recorder, classes.Replay, classes.World
local call, for_load, for_save = calls.call, options.for_load, options.for_save

-- Keeps the last `steps` in memory.
function tv.recorder(level, steps, settings)
    return calls.create(Recorder, raw.tv_recorder_create, level, for_save(nil, settings), steps)
end

function tv.recorder_to_file(level, path, settings)
    return calls.create(Recorder, raw.tv_recorder_create_file, level, for_save(nil, settings), path)
end

-- Calls write(bytes) for each step.
function tv.recorder_to(level, write, settings)
    local callback, user = results.write_callback, calls.user_of({ write = write })
    local recorder = calls.create(Recorder, raw.tv_recorder_create_to, level, for_save(nil, settings), callback, user)
    recorder._user = user
    return recorder
end

function Recorder:add(snapshot, bytes) call(raw.tv_recorder_add, self, snapshot, values.bytes(bytes or "")) end
function Recorder:save() return results.written(raw.tv_recorder_save_to, self) end
function Recorder:save_file(path) call(raw.tv_recorder_save_file, self, path) end

function World:load_replay(bytes, settings)
    local replay, length = values.bytes(bytes)
    return calls.create(Replay, raw.tv_replay_load, self, replay, length, for_load(settings))
end

function World:load_replay_file(path, settings)
    return calls.try_create(raw.TV_ERROR_NOT_FOUND, Replay, raw.tv_replay_load_file, self, path, for_load(settings))
end

function World:seek(replay, step) call(raw.tv_world_seek_replay, self, replay, step) end

function Replay:info()
    local struct = results.struct("tv_replay_info", raw.tv_replay_get_info, self)
    return values.fields(struct, "first_step last_step key_frames size unread_bytes", "needs_baseline is_sealed")
end

function Replay:data(step) return results.string(raw.tv_replay_get_data, self, step) end

-- Gives the first step at which the two differ, or nil.
function Replay:find_difference(other)
    local step = results.find("uint64_t", raw.tv_replay_find_difference, self, other)
    return step and tonumber(step)
end
