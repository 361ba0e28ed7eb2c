-- With these off, LÖVE needs no display and no sound card.
function love.conf(settings)
    settings.identity, settings.window = "tilevault", false
    for _, name in ipairs({ "audio", "graphics", "joystick", "sound", "video", "window" }) do
        settings.modules[name] = false
    end
end
