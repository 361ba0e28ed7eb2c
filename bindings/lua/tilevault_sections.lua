-- Sections, which hold the game's own state as strings.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local World, call = classes.World, calls.call

local save_callback = calls.callback("tv_section_save_fn", function(section, writer, level)
    call(raw.tv_writer_put_raw, writer, values.bytes((section.save(level))))
end)

local load_callback = calls.callback("tv_section_load_fn", function(section, reader, version)
    section.load(calls.child(classes.Reader, nil, reader):get_raw(), version)
end)

local executor_callback = calls.callback("tv_executor_fn", function(executor, _, id) executor.run(ffi.string(id)) end)

local function register(world, section)
    values.refuse_unknown(section, "id version group save load", "a section")
    local user = calls.user_of({ save = section.save, load = section.load })
    local info = values.struct("tv_section_info", { version = section.version, user = user.handle })
    info.id, info.group = calls.text(section.id), calls.text(section.group)
    info.save, info.load = section.save and save_callback, section.load and load_callback
    call(raw.tv_section_register, world, { handle = info, section = section, user = user })
    world._sections[section.id] = user
end

-- on_save() gives the state as bytes, and on_load(bytes, version) takes it back.
-- It also takes one table with an id, version, group, save and load. That `save` is told the level.
function World:register_section(id, version, on_save, on_load)
    if type(id) == "table" then return register(self, id) end
    register(self, { id = id, version = version, save = on_save and function() return on_save() end, load = on_load })
end

function World:unregister_section(id)
    call(raw.tv_section_unregister, self, id)
    self._sections[id], self._executors[id] = nil, nil
end

-- Calls executor(id) right after the section has loaded. nil unbinds it.
function World:set_executor(id, executor)
    local user = executor and calls.user_of({ run = executor })
    call(raw.tv_section_set_executor, self, id, executor and executor_callback, user)
    self._executors[id] = user
end

function World:set_section(id, version, bytes) call(raw.tv_section_set, self, id, version, values.bytes(bytes)) end
function World:remove_section(id) call(raw.tv_section_remove, self, id) end
function World:sections() return results.names(raw.tv_section_list, self) end

-- Gives the bytes and their version.
function World:get_section(id)
    local version = ffi.new("uint32_t[1]")
    local bytes, why = results.try_string(raw.TV_ERROR_NOT_FOUND, raw.tv_section_get, self, id, version)
    return bytes, why or version[0]
end

-- Gives a table with `version` and `registered`.
function World:find_section(id)
    local version = ffi.new("uint32_t[1]")
    local registered, why = results.find("bool", raw.tv_section_find, self, id, version)
    if why then return nil, why end
    return { version = version[0], registered = registered }
end
