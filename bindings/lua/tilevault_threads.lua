-- Snapshots and stores on other threads, and saves that run on a love.thread.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local values = require(root .. "_values")

local tv, Job, Snapshot, Store, World = classes.tv, classes.Job, classes.Snapshot, classes.Store, classes.World

local shareable = { snapshot = Snapshot, store = Store }

for noun, class in pairs(shareable) do
    -- Gives a string for tv.borrow on another thread. This object still owns the handle, so keep it meanwhile.
    function class:share()
        calls.refuse_while_engine_is_open()
        return noun .. " " .. tostring(self.handle)
    end
end

function tv.borrow(shared)
    local noun, handle = tostring(shared):match("^(%l+) (%d+ULL)$")
    if not shareable[noun] then error(tostring(shared) .. " did not come from share()", 0) end
    return setmetatable({ handle = values.id(handle), _is_borrowed = true }, shareable[noun])
end

local WORKER = [[
local task, previous_turn, turn, outcome = ...
-- Saves take turns, so that an older one never overwrites a newer one.
if previous_turn then previous_turn:demand() end
local ok, result = pcall(function()
    package.path, TILEVAULT_LIBRARY = task.package_path, task.library
    local tv = require(task.module)
    local snapshot, arguments = tv.borrow(task.snapshot), task.arguments
    if task.method == "save_store" then arguments[2] = tv.borrow(arguments[2]) end
    return snapshot[task.method](snapshot, unpack(arguments, 1, arguments.n))
end)
outcome:push({ ok = ok, result = result })
turn:push(true)
]]

-- Copies arguments into what a channel carries: entities become text, and other 64-bit integers numbers.
local function portable(value, is_entity)
    if getmetatable(value) == Store then return value:share() end
    if values.is_64_bit(value) then return is_entity and tostring(values.entity(value)) or tonumber(value) end
    if type(value) ~= "table" then return value end
    local copy = {}
    for key, item in pairs(value) do copy[key] = portable(item, is_entity or key == "entities") end
    return copy
end

-- These jobs are running, or have an error that nobody has seen. They keep their snapshots and stores alive.
local unsettled_jobs, last_turn = {}, nil

local function finish(job)
    if job._outcome then return end
    job._outcome = job._channel:demand()
    job._thread:wait()
    if job._owns_snapshot then job._snapshot:destroy() end
    job._snapshot, job._arguments = nil, nil
    if job._outcome.ok then unsettled_jobs[job] = nil end
end

function Job:is_done()
    if self._channel:getCount() > 0 then finish(self) end
    return self._outcome ~= nil
end

-- Waits for the save, and then returns or raises what the same save would have on this thread.
function Job:wait()
    finish(self)
    unsettled_jobs[self] = nil
    if not self._outcome.ok then error(self._outcome.result, 0) end
    return self._outcome.result
end

-- Waits for all jobs, as a game must in love.quit. It raises an error that no wait() has raised yet.
function tv.wait_for_saves()
    for job in pairs(unsettled_jobs) do finish(job) end
    local failed_job = next(unsettled_jobs)
    if failed_job then failed_job:wait() end
end

local function start(source, method, arguments)
    if not (love and love.thread) then error("a save in the background needs love.thread", 0) end
    for job in pairs(unsettled_jobs) do job:is_done() end
    local owns_snapshot = getmetatable(source) == World
    local snapshot = owns_snapshot and source:snapshot() or source
    local job = setmetatable({ _snapshot = snapshot, _owns_snapshot = owns_snapshot, _arguments = arguments }, Job)
    local task = { module = root, package_path = package.path, library = rawget(_G, "TILEVAULT_LIBRARY") }
    task.snapshot, task.method, task.arguments = snapshot:share(), method, portable(arguments)
    local turn = love.thread.newChannel()
    job._thread, job._channel = love.thread.newThread(WORKER), love.thread.newChannel()
    job._thread:start(task, last_turn or false, turn, job._channel)
    unsettled_jobs[job], last_turn = true, turn
    return job
end

-- Each way to save has a twin, such as save_slot_in_background, that takes the same arguments and gives a job.
for _, method in ipairs({ "save", "save_file", "save_slot", "save_store" }) do
    local function in_background(source, ...) return start(source, method, calls.pack(...)) end
    World[method .. "_in_background"], Snapshot[method .. "_in_background"] = in_background, in_background
end
