// What can be read both of a live world and of a snapshot's view.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_WORLD_VIEW_HPP
#define TILEVAULT_WORLD_VIEW_HPP

#include "component.hpp"
#include "floor.hpp"

namespace tv {

struct EntityCount { uint64_t all, loaded; };

// An object from a map editor.
struct MapObject : tv_object {
    std::string name, class_name, layer;
};

class WorldView : public detail::View {
public:
    using View::View;
    Result<Floor> floor(Text id) const { return ask<Floor>(tv_floor_find, id); }
    Result<Floor> active_floor(Text id) const { return ask<Floor>(tv_floor_find_active, id); }
    Result<std::vector<Floor>> floors(uint32_t which = TV_FLOORS_ALL) const {
        return detail::views<Floor>(tv_floor_list, handle_, which);
    }

    Result<int64_t> get_int(Text name) const { return ask<int64_t>(tv_variable_get_int, name); }
    Result<double> get_float(Text name) const { return ask<double>(tv_variable_get_float, name); }
    Result<bool> get_bool(Text name) const { return ask<bool>(tv_variable_get_bool, name); }
    Result<std::string> get_string(Text name) const { return collect<std::string>(tv_variable_get_string, name); }
    Result<Bytes> get_bytes(Text name) const { return collect<Bytes>(tv_variable_get_bytes, name); }
    Result<ValueType> variable_type(Text name) const { return ask<ValueType>(tv_variable_get_type, name); }
    Result<Names> variables() const { return ask<Names>(tv_variable_list); }

    Result<tv_entity> find_entity(Text key) const { return ask<tv_entity>(tv_entity_find, key); }
    Result<EntityState> entity_state(tv_entity entity) const { return ask<EntityState>(tv_entity_get_state, entity); }
    Result<std::string> entity_key(tv_entity entity) const { return collect<std::string>(tv_entity_get_key, entity); }
    Result<std::string> entity_cluster(tv_entity entity) const {
        return collect<std::string>(tv_entity_get_cluster, entity);
    }
    Result<bool> entity_enabled(tv_entity entity) const { return ask<bool>(tv_entity_get_enabled, entity); }
    Result<EntityCount> count_entities() const { return detail::ask_pair<EntityCount>(tv_entity_count, handle_); }
    Result<Entities> entities(Text cluster = nullptr, EntityState state = EntityState::loaded) const {
        return collect<Entities>(tv_entity_list, cluster, uint32_t(state));
    }
    Result<Names> clusters() const { return ask<Names>(tv_cluster_list); }
    Result<std::vector<uint32_t>> chunks(Text cluster = nullptr) const {
        return collect<std::vector<uint32_t>>(tv_chunk_list, cluster);
    }
    Result<ChunkOwner> chunk_owner(uint32_t chunk) const { return ask<ChunkOwner>(tv_chunk_get_owner, chunk); }

    // T must be what the type was registered with.
    template <class T> Result<Component<T>> find_type(Text key) const { return ask<Component<T>>(tv_type_find, key); }

    Result<MapObject> map_object(tv_entity entity) const {
        auto place = ask<tv_object>(tv_object_get, entity);
        if (!place) return {place, {}};
        auto name = collect<std::string>(tv_object_get_name, entity);
        if (!name) return {name, {}};
        auto class_name = collect<std::string>(tv_object_get_class, entity);
        if (!class_name) return {class_name, {}};
        auto layer = collect<std::string>(tv_object_get_layer, entity);
        return {layer, {place.value(), name.value(), class_name.value(), layer.value_or({})}};
    }
    ObjectProperties object_properties(tv_entity entity) const { return ObjectProperties({handle_, entity}); }

protected:
    // These make a call whose first argument is this world.
    template <class Call, class... Args> tv_status run(Call call, const Args &...args) const {
        return detail::run(call, handle_, args...);
    }
    template <class T, class Call, class... Args> Result<T> ask(Call call, const Args &...args) const {
        return detail::ask<T>(call, handle_, args...);
    }
    template <class List, class Call, class... Args> Result<List> collect(Call call, const Args &...args) const {
        return detail::collect<List>(call, handle_, args...);
    }
};

inline Result<uint32_t> chunk_of(tv_entity entity) { return detail::ask<uint32_t>(tv_entity_get_chunk, entity); }

}  // namespace tv

#endif
