-- Runs the tests that need only LuaJIT, and in LÖVE those that need it too.
local suites = { "worlds", "tiles", "entities", "components", "callbacks", "saves", "stores", "updates" }
if love then table.insert(suites, "in_love") end

local failures = 0
for _, suite in ipairs(suites) do
    for name, test in pairs(require("tests." .. suite)) do
        local ok, why = xpcall(test, debug.traceback)
        if not ok then
            failures = failures + 1
            io.stderr:write(("%s.%s: %s\n"):format(suite, name, why))
        end
        collectgarbage()
    end
end
assert(failures == 0, failures .. " tests failed")
