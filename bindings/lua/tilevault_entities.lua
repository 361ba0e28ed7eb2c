-- Entities, their clusters and chunks, and the tracking of their changes.
local root = (...):match("^(.*)_")
local calls = require(root .. "_calls")
local classes = require(root .. "_classes")
local raw = require(root .. "_raw")
local results = require(root .. "_results")
local values = require(root .. "_values")

local tv, World = classes.tv, classes.World
local ask, call, id = results.ask, calls.call, values.id

local states = values.enum("TV_ENTITY_", "stale loaded unloaded")
local happenings = values.enum("TV_TRACK_", "created destroyed added changed removed")

-- Gives the id that serves as a table key, for one from tostring(id), an FFI struct or a raw call.
tv.entity = values.entity

function World:create_entity(cluster) return results.entity(raw.tv_entity_create, self, cluster) end

function World:create_keyed_entity(cluster, key)
    return results.entity(raw.tv_entity_create_keyed, self, cluster, key)
end

function World:create_entities(cluster, count)
    return results.new_entities(count, raw.tv_entity_create_many, self, cluster)
end

function World:find_entity(key)
    local found, why = results.find("tv_entity", raw.tv_entity_find, self, key)
    if not found then return nil, why end
    return values.entity(found)
end

function World:destroy_entity(entity) call(raw.tv_entity_destroy, self, id(entity)) end
function World:destroy_entities(entities) call(raw.tv_entity_destroy_many, self, values.ids(entities)) end
function World:entity_key(entity) return results.string(raw.tv_entity_get_key, self, id(entity)) end
function World:entity_cluster(entity) return results.string(raw.tv_entity_get_cluster, self, id(entity)) end
function World:move_entity(entity, cluster) call(raw.tv_entity_set_cluster, self, id(entity), cluster) end
function World:entity_enabled(entity) return ask("bool", raw.tv_entity_get_enabled, self, id(entity)) end
function World:set_entity_enabled(entity, enabled) call(raw.tv_entity_set_enabled, self, id(entity), enabled) end
-- Gives "stale", "loaded" or "unloaded".
function World:entity_state(entity) return states.names[ask("uint32_t", raw.tv_entity_get_state, self, id(entity))] end
-- Gives how many there are, and how many of them are loaded.
function World:count_entities() return results.two_numbers("uint64_t", raw.tv_entity_count, self) end
function World:entities(cluster) return results.entities(raw.tv_entity_list, self, cluster, raw.TV_ENTITY_LOADED) end

function World:unloaded_entities(cluster)
    return results.entities(raw.tv_entity_list, self, cluster, raw.TV_ENTITY_UNLOADED)
end

function World:supply_entity(cluster, key) return results.entity(raw.tv_entity_supply, self, cluster, key) end
function World:revert_entity(entity) call(raw.tv_entity_revert, self, id(entity)) end
function World:revert_keyed_entity(key) return results.entity(raw.tv_entity_revert_keyed, self, key) end

function World:clusters() return results.names(raw.tv_cluster_list, self) end
function World:drop_cluster(cluster) call(raw.tv_cluster_drop, self, cluster) end
function World:evict_cluster(cluster) call(raw.tv_cluster_evict, self, cluster) end
function World:revert_cluster(cluster) call(raw.tv_cluster_revert, self, cluster) end

-- A chunk's owner is "self" or "other". Without a number, the chunk gets any that is free.
function World:create_chunk(cluster, owner, chunk)
    local owner_number = values.owners.number(owner or "self")
    return ask("uint32_t", raw.tv_chunk_create, self, cluster, chunk or raw.TV_CHUNK_ANY, owner_number)
end

function tv.chunk_of(entity) return ask("uint32_t", raw.tv_entity_get_chunk, id(entity)) end
function World:chunks(cluster) return results.numbers(raw.tv_chunk_list, self, cluster) end
function World:chunk_owner(chunk) return values.owners.names[ask("uint32_t", raw.tv_chunk_get_owner, self, chunk)] end
function World:set_chunk_owner(chunk, owner) call(raw.tv_chunk_set_owner, self, chunk, values.owners.number(owner)) end
function World:move_chunk(chunk, cluster) call(raw.tv_chunk_set_cluster, self, chunk, cluster) end
function World:create_entity_at(entity) call(raw.tv_entity_create_at, self, id(entity)) end

function World:create_entities_in_chunk(chunk, count)
    return results.new_entities(count, raw.tv_entity_create_in_chunk, self, chunk)
end

function World:set_tracking_limit(ticks) call(raw.tv_tracking_set_limit, self, ticks) end
function World:advance_tick() call(raw.tv_tracking_advance, self) end
function World:tick() return results.number("uint64_t", raw.tv_tracking_get_tick, self) end

-- `what` is "created", "destroyed", "added", "changed" or "removed". Without a component, any counts.
function World:tracked(since, what, component)
    return results.entities(raw.tv_tracking_list, self, since, happenings.number(what), component or 0)
end
