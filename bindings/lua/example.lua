local tv = require("tilevault")

local folder, diggers = arg[1] or "saves", ""
local world = tv.world()
world:register_section("diggers", 1,
    function() return diggers end,
    function(saved) diggers = saved end)
local ground = world:create_floor("mine"):create_layer(0, 64, 64)
ground:fill(0, 0, 64, 64, 1)
local stats = world:register_type("stats", { { "hp", "i32" }, { "speed", "f32" } })
local hero = world:create_keyed_entity("mine", "hero")
stats:set(hero, { hp = 10, speed = 1 })
world:set_baseline(world:snapshot())

local report = world:load_slot(folder, "auto")
for _, note in ipairs(report and report.notes or {}) do print(note.message) end
local depth = world:get("depth") or 0
ground:set(0, depth, 2)
world:set("depth", depth + 1)
diggers = diggers .. " lua"
local now = stats:get(hero)
now.hp, now.speed = now.hp - 1, now.speed * 1.5
stats:set(hero, now)
world:save_slot(tv.HIGH, folder, "auto")

local shaft = ground:read(0, 0, 1, 3)
print(("%d%d%d dug by%s, hp %d, speed %g"):format(shaft[0], shaft[1], shaft[2], diggers, now.hp, now.speed))
