-- What the library tells of saves: a load's report, and a catalog for a load menu.
local ffi = require("ffi")
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local Report, reports = classes.Report, {}

-- Keeps cdata out of sight of `pairs`, so that the table can still go into a LÖVE channel or a serializer.
local function with_hidden(visible, hidden) return setmetatable(visible, { __index = hidden }) end

local function read_details(fn, ...)
    local struct = results.struct("tv_details", fn, ...)
    local details = values.fields(struct, "title game_version time play_time_ms")
    details.thumbnail, details.pairs = ffi.string(struct.thumbnail, struct.thumbnail_size), {}
    for i = 0, tonumber(struct.pair_count) - 1 do
        details.pairs[ffi.string(struct.keys[i])] = ffi.string(struct.values[i])
    end
    return details
end

-- Makes a call that gives a report, which has a kind, level, details, notes and conflicts.
function reports.try_report(allowed, fn, ...)
    local owner, why = calls.try_create(allowed, Report, fn, ...)
    if not owner then return nil, why end
    local report = with_hidden({}, owner)
    local kind, level = results.two_numbers("uint32_t", raw.tv_report_get_kind, report)
    report.kind, report.level = values.kinds.names[kind], level
    report.details = read_details(raw.tv_report_get_details, report)
    report.notes = results.items(report, raw.tv_report_count, function(index)
        local struct = results.struct("tv_note", raw.tv_report_get, report, index)
        local note = values.fields(struct, "code message floor name count")
        note.z = struct.has_z ~= 0 and struct.z or nil
        return note
    end)
    report.conflicts = results.items(report, raw.tv_report_count_conflicts, function(index)
        local struct = results.struct("tv_conflict", raw.tv_report_get_conflict, report, index)
        return values.fields(struct, "floor z x y old_tile update_tile player_tile")
    end)
    return report
end

function reports.report(fn, ...) return reports.try_report(nil, fn, ...) end

-- Lists the saved ids of the entities that have another id now.
function Report:changed_ids() return results.entities(raw.tv_report_list_ids, self) end
function Report:map_id(saved) return results.entity(raw.tv_report_map_id, self, values.id(saved)) end

function Report:map_floor(floor)
    return results.try_string(raw.TV_ERROR_NOT_FOUND, raw.tv_report_map_floor, self, floor)
end

function Report:map_cell(floor, layer, x, y)
    return results.several(raw.TV_ERROR_NOT_FOUND, 2, "int32_t", raw.tv_report_map_cell, self, floor, layer, x, y)
end

function Report:map_tile(floor, layer, tile)
    return results.find("uint32_t", raw.tv_report_map_tile, self, floor, layer, tile)
end

-- Makes a call that gives a catalog, and gives a table for each of its saves.
function reports.catalog(fn, ...)
    local catalog = calls.create(classes.Catalog, fn, ...)
    local saves = results.items(catalog, raw.tv_catalog_count, function(index)
        local struct = results.struct("tv_save_info", raw.tv_catalog_get, catalog, index)
        local save = values.fields(struct, "name status message level size", "from_backup is_sealed")
        save.kind = values.kinds.names[struct.kind]
        save.details = read_details(raw.tv_catalog_get_details, catalog, index)
        return with_hidden(save, { release = struct.release })
    end)
    catalog:destroy()
    return saves
end

return reports
