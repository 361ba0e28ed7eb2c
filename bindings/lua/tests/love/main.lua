-- Runs all tests, and fails if the binding has a function that nothing called.
require("tilevault")

local uncalled = {}
for class_name, class in pairs(require("tilevault_classes")) do
    for name, method in pairs(class) do
        -- The plain destroy is one function, so it is enough that some class uses it.
        if type(method) == "function" and method ~= require("tilevault_calls").destroy then
            local label = class_name .. "." .. name
            uncalled[label] = true
            class[name] = function(...)
                uncalled[label] = nil
                return method(...)
            end
        end
    end
end

require("tests.run")
for label in pairs(uncalled) do io.stderr:write("no test calls ", label, "\n") end
love.event.quit(next(uncalled) and 1 or 0)
