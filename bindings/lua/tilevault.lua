-- tilevault for LuaJIT and LÖVE. tilevault.h says what each call does; `raw` has all of it, and takes each `handle`.
-- A failed call raises a string that starts with the status's name. What is not found is nil and a message.
local root = ...

-- Each of these adds its functions to the module, and its methods to the classes.
require(root .. "_world")
require(root .. "_floors")
require(root .. "_layers")
require(root .. "_maps")
require(root .. "_variables")
require(root .. "_entities")
require(root .. "_components")
require(root .. "_sections")
require(root .. "_streams")
require(root .. "_hooks")
require(root .. "_saves")
require(root .. "_stores")
require(root .. "_engines")
require(root .. "_replays")
require(root .. "_updates")
require(root .. "_threads")

return require(root .. "_classes").tv
