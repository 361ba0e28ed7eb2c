// Floors, their tileset tables, and what a map editor says of them.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_FLOOR_HPP
#define TILEVAULT_FLOOR_HPP

#include "layer.hpp"
#include "properties.hpp"

namespace tv {

struct Tileset {
    std::string name;
    uint32_t first, count, columns;
};

// The part of an image that shows a tile.
struct TilePicture : tv_picture {
    std::string image;
};

class Floor : public detail::View {
public:
    using View::View;
    Status destroy() const { return detail::run(tv_floor_destroy, handle_); }
    Result<std::string> id() const { return detail::collect<std::string>(tv_floor_get_id, handle_); }
    Result<bool> active() const { return detail::ask<bool>(tv_floor_get_active, handle_); }
    Status set_active(bool active) const { return detail::run(tv_floor_set_active, handle_, active); }
    Result<uint32_t> background() const { return detail::ask<uint32_t>(tv_floor_get_background, handle_); }
    Status set_background(uint32_t tile) const { return detail::run(tv_floor_set_background, handle_, tile); }

    Result<Layer> create_layer(int32_t z, uint32_t width, uint32_t height) const {
        return detail::ask<Layer>(tv_layer_create, handle_, z, width, height);
    }
    Result<Layer> create_sparse_layer(int32_t z, uint32_t empty_tile = 0) const {
        return detail::ask<Layer>(tv_layer_create_sparse, handle_, z, empty_tile);
    }
    Result<Layer> create_generated_layer(int32_t z, Keep keep = Keep::edits) const {
        return detail::ask<Layer>(tv_layer_create_generated, handle_, z, uint32_t(keep));
    }
    Result<Layer> layer(int32_t z) const { return detail::ask<Layer>(tv_layer_find, handle_, z); }
    Result<Layer> layer(Text name) const { return detail::ask<Layer>(tv_layer_find_named, handle_, name); }
    Result<std::vector<Layer>> layers() const { return detail::views<Layer>(tv_layer_list, handle_); }

    Status add_tileset(const Tileset &tileset) const {
        tv_tileset row{sizeof row, tileset.first, tileset.count, tileset.columns, 0};
        return detail::run(tv_floor_add_tileset, handle_, Text(tileset.name), &row);
    }
    Result<std::vector<Tileset>> tilesets() const {
        auto names = detail::ask<Names>(tv_floor_list_tilesets, handle_);
        if (!names) return {names, {}};
        std::vector<Tileset> all;
        for (const char *name : names.value()) {
            auto row = detail::ask<tv_tileset>(tv_floor_get_tileset, handle_, all.size());
            if (!row) return {row, {}};
            all.push_back({name, row.value().first, row.value().count, row.value().columns});
        }
        return {TV_OK, std::move(all)};
    }

    // These are for floors that a map editor made.
    Result<uint32_t> count_map_layers() const { return detail::ask<uint32_t>(tv_map_count_layers, handle_); }
    MapProperties map_properties() const { return properties(TV_SUBJECT_MAP, 0); }
    MapProperties map_layer_properties(uint32_t index) const { return properties(TV_SUBJECT_LAYER, index); }
    MapProperties tileset_properties(uint32_t index) const { return properties(TV_SUBJECT_TILESET, index); }
    MapProperties tile_properties(uint32_t tile) const { return properties(TV_SUBJECT_TILE, tile); }
    Result<TilePicture> picture(uint32_t tile, uint64_t time_ms = 0) const {
        auto part = detail::sized<tv_picture>();
        auto image = detail::collect<std::string>(tv_map_get_picture, handle_, tile, time_ms, &part);
        return {image, {part, image.value_or({})}};
    }

private:
    MapProperties properties(uint32_t subject, uint32_t index) const {
        return MapProperties({handle_, subject, index});
    }
};

}  // namespace tv

#endif
