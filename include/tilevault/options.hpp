// The options of saves and loads. A call takes these structs, or a pointer to the C struct of the same meaning.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_OPTIONS_HPP
#define TILEVAULT_OPTIONS_HPP

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "calls.hpp"

namespace tv {

enum class Kind : uint32_t {
    world = TV_KIND_WORLD,
    floors = TV_KIND_FLOORS,
    clusters = TV_KIND_CLUSTERS,
    chunks = TV_KIND_CHUNKS,
    entities = TV_KIND_ENTITIES,
    ids = TV_KIND_IDS,
    events = TV_KIND_EVENTS,
    sections = TV_KIND_SECTIONS,
    update = TV_KIND_UPDATE,
};

enum class OnUpdate : uint32_t {
    merge = TV_ON_UPDATE_MERGE,
    reset_floors = TV_ON_UPDATE_RESET_FLOORS,
    refuse = TV_ON_UPDATE_REFUSE,
    prefer_update = TV_ON_UPDATE_PREFER_UPDATE,
};

struct Details {
    std::string title, game_version;
    std::map<std::string, std::string> pairs;
    Bytes thumbnail;
    int64_t time = 0;
    uint64_t play_time_ms = 0;
};

struct Area {
    std::string floor;
    Rect rect;
};

struct SaveOptions {
    Kind kind = Kind::world;
    // TV_SAVE_* flags.
    uint32_t flags = 0;
    std::optional<Details> details;
    std::vector<std::string> floors, clusters, types;
    std::vector<uint32_t> chunks;
    Entities entities;
    std::vector<Area> areas;
    std::string group;
    ChunkOwner owner = ChunkOwner::any;
};

struct LoadOptions {
    // TV_LOAD_* flags.
    uint32_t flags = 0;
    OnUpdate on_update = OnUpdate::merge;
    std::string cluster;
    uint64_t max_decoded_bytes = 0, max_layer_cells = 0, max_floors = 0, max_entities = 0;
};

namespace detail {

inline const char *text_or_null(const std::string &text) { return text.empty() ? Text(nullptr) : Text(text); }

// Builds the C struct for one call. It points into itself and into the options, so it cannot be copied.
class SaveArgument {
public:
    SaveArgument(const tv_save_options *given = nullptr) : pointer_(given) {}
    SaveArgument(const SaveOptions &given) : pointer_(&options_) {
        options_.kind = uint32_t(given.kind);
        options_.flags = given.flags;
        options_.group = text_or_null(given.group);
        options_.owner = uint32_t(given.owner);
        if (given.details) add_details(*given.details);
        for (const std::string &floor : given.floors) floors_.push_back(Text(floor));
        for (const std::string &cluster : given.clusters) clusters_.push_back(Text(cluster));
        for (const std::string &type : given.types) types_.push_back(Text(type));
        for (const auto &[floor, rect] : given.areas) {
            areas_.push_back({sizeof(tv_area), Text(floor), rect.x, rect.y, rect.width, rect.height});
        }
        point_to(floors_, options_.floors, options_.floor_count);
        point_to(clusters_, options_.clusters, options_.cluster_count);
        point_to(types_, options_.types, options_.type_count);
        point_to(areas_, options_.areas, options_.area_count);
        point_to(given.chunks, options_.chunks, options_.chunk_count);
        point_to(given.entities, options_.entities, options_.entity_count);
    }
    SaveArgument(const SaveArgument &) = delete;
    operator const tv_save_options *() const { return pointer_; }

private:
    template <class List, class Pointer> static void point_to(const List &list, Pointer &first, size_t &count) {
        first = list.empty() ? nullptr : list.data();
        count = list.size();
    }
    void add_details(const Details &given) {
        details_.title = Text(given.title);
        details_.game_version = Text(given.game_version);
        details_.time = given.time;
        details_.play_time_ms = given.play_time_ms;
        for (const auto &[key, value] : given.pairs) {
            keys_.push_back(Text(key));
            values_.push_back(Text(value));
        }
        point_to(keys_, details_.keys, details_.pair_count);
        point_to(values_, details_.values, details_.pair_count);
        point_to(given.thumbnail, details_.thumbnail, details_.thumbnail_size);
        options_.details = &details_;
    }

    tv_save_options options_ = sized<tv_save_options>();
    tv_details details_ = sized<tv_details>();
    std::vector<const char *> floors_, clusters_, types_, keys_, values_;
    std::vector<tv_area> areas_;
    const tv_save_options *pointer_;
};

// Like SaveArgument, for a load.
class LoadArgument {
public:
    LoadArgument(const tv_load_options *given = nullptr) : pointer_(given) {}
    LoadArgument(const LoadOptions &given) : pointer_(&options_) {
        options_.flags = given.flags;
        options_.on_update = uint32_t(given.on_update);
        options_.cluster = text_or_null(given.cluster);
        options_.max_decoded_bytes = given.max_decoded_bytes;
        options_.max_layer_cells = given.max_layer_cells;
        options_.max_floors = given.max_floors;
        options_.max_entities = given.max_entities;
    }
    LoadArgument(const LoadArgument &) = delete;
    operator const tv_load_options *() const { return pointer_; }

private:
    tv_load_options options_ = sized<tv_load_options>();
    const tv_load_options *pointer_;
};

}  // namespace detail

}  // namespace tv

#endif
