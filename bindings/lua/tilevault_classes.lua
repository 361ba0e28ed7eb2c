-- The module's table, and the classes that the other files fill with methods.
local root = (...):match("^(.*)_")
local calls, raw = require(root .. "_calls"), require(root .. "_raw")

local function class()
    local methods = {}
    methods.__index = methods
    return methods
end

-- An object of such a class frees its handle when it is collected, or earlier with destroy().
local function owning_class(destroy)
    local methods = class()
    methods._destroy, methods.destroy = destroy, calls.destroy
    return methods
end

return {
    tv = { raw = raw, NONE = raw.TV_LEVEL_NONE, LOW = raw.TV_LEVEL_LOW, HIGH = raw.TV_LEVEL_HIGH },

    Component = class(),
    Floor = class(),
    Hook = class(),
    Job = class(),
    Layer = class(),
    Layout = class(),

    Catalog = owning_class(raw.tv_catalog_destroy),
    Changes = owning_class(raw.tv_changes_destroy),
    Cursor = owning_class(raw.tv_cursor_destroy),
    Names = owning_class(raw.tv_names_destroy),
    Reader = owning_class(raw.tv_reader_destroy),
    Recorder = owning_class(raw.tv_recorder_destroy),
    Replay = owning_class(raw.tv_replay_destroy),
    Report = owning_class(raw.tv_report_destroy),
    Snapshot = owning_class(raw.tv_snapshot_destroy),
    Store = owning_class(raw.tv_store_close),
    Update = owning_class(raw.tv_update_destroy),
    World = owning_class(raw.tv_world_destroy),
    Writer = owning_class(raw.tv_writer_destroy),
}
