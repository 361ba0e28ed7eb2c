-- Hooks, which run around saves, loads, snapshots and restores.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local values = require(root .. "_values")

local Hook, World = classes.Hook, classes.World

local moments = values.enum("TV_HOOK_",
    "before_save after_save before_load after_load entity_save entity_loaded before_snapshot after_restore")

local hook_callback = calls.callback("tv_hook_fn", function(hook, struct)
    local info = values.fields(struct, "status", "as_new")
    info.moment, info.kind = moments.names[struct.moment], values.kinds.names[struct.kind]
    info.entity = struct.entity ~= 0 and values.entity(struct.entity) or nil
    if hook.run(info) == false then return raw.TV_ERROR_REFUSED end
end)

-- `when` is a moment such as "before_save", or a list of them. run(info) is told the moment, kind, status, as_new
-- and entity. Before the work, it may return false to cancel it. The hook stays until its remove() is called.
function World:add_hook(when, run)
    local mask = 0
    for _, moment in ipairs(type(when) == "table" and when or { when }) do
        mask = bit.bor(mask, moments.number(moment))
    end
    local user = calls.user_of({ run = run })
    calls.call(raw.tv_hook_add, self, mask, hook_callback, user)
    self._callbacks[user] = true
    return setmetatable({ _world = self, _user = user }, Hook)
end

function Hook:remove()
    calls.call(raw.tv_hook_remove, self._world, hook_callback, self._user)
    self._world._callbacks[self._user] = nil
end
