-- What the tests share. They run in a folder that holds maps.tv, old.tv, update.tv and garden.tv.
local tv = require("tilevault")

local support = {}

function support.read(path)
    local file = assert(io.open(path, "rb"))
    local bytes = file:read("*a")
    file:close()
    return bytes
end

-- Gives a world with the example maps, and the walls of its cellar.
function support.shipped()
    local world = tv.world()
    world:load_baseline_file("maps.tv")
    return world, world:floor("cellar"):layer("walls")
end

function support.fails(expected, ...)
    local ok, why = pcall(...)
    if ok or not why:find(expected, 1, true) then error(("expected %q, got %s"):format(expected, tostring(why)), 2) end
end

local function difference(actual, expected)
    if type(actual) ~= "table" or type(expected) ~= "table" then
        return actual ~= expected and (" is %s, not %s"):format(tostring(actual), tostring(expected))
    end
    for _, side in ipairs({ actual, expected }) do
        for key in pairs(side) do
            local found = difference(actual[key], expected[key])
            if found then return "." .. tostring(key) .. found end
        end
    end
end

-- Compares tables by what they hold.
function support.same(actual, expected)
    local found = difference(actual, expected)
    if found then error("the value" .. found, 2) end
end

function support.cells(...)
    local cells = {}
    for x, y, tile in ... do table.insert(cells, { x, y, tile }) end
    return cells
end

function support.find_note(report, code)
    for _, note in ipairs(report.notes) do
        if note.code == code then return note end
    end
    error("there is no note " .. code, 2)
end

-- An engine that keeps its store in two tables.
local Memory = {}
Memory.__index = Memory

function support.memory_engine() return setmetatable({ pages = {}, roots = {}, reads = 0 }, Memory) end

function Memory:get_page(id)
    self.reads = self.reads + 1
    return self.pages[id]
end

function Memory:put_page(id, bytes) self.pages[id] = bytes end
function Memory:list_roots() return self.roots end
function Memory:exclude() return not self.is_open_elsewhere end
function Memory:close() self.is_closed = true end

function Memory:swap_root(name, expected, root)
    if self.roots[name] ~= expected then return false end
    self.roots[name] = root
    return true
end

function Memory:list_pages(after, most)
    local ids = {}
    for id in pairs(self.pages) do
        if not after or id > after then table.insert(ids, id) end
    end
    table.sort(ids)
    return { unpack(ids, 1, math.min(most, #ids)) }
end

function Memory:delete_pages(ids)
    for _, id in ipairs(ids) do self.pages[id] = nil end
end

return support
