// Layers and their tiles, also those that a generator supplies.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_LAYER_HPP
#define TILEVAULT_LAYER_HPP

#include "calls.hpp"

namespace tv {

// Some of a layer's cells, for one pass.
class Cells : public detail::Owner<tv_cursor_destroy> {
public:
    using Owner::Owner;
    // After the last cell, it gives TV_ERROR_END.
    Result<Cell> next() { return next_of(handle_); }

    // Any other failure than the end is treated as by check().
    struct Iterator {
        tv_cursor cursor;
        Cell cell;
        Cell operator*() const { return cell; }
        Iterator &operator++() {
            Result<Cell> found = next_of(cursor);
            if (found.code() == TV_ERROR_END) cursor = 0;
            else cell = found.value();
            return *this;
        }
        bool operator!=(const Iterator &other) const { return cursor != other.cursor; }
    };
    Iterator begin() { return handle_ ? ++Iterator{handle_, {}} : end(); }
    Iterator end() { return {}; }

private:
    static Result<Cell> next_of(tv_cursor cursor) {
        Cell cell{};
        tv_status status = detail::run(tv_cursor_next, cursor, &cell.x, &cell.y, &cell.tile);
        return {status, cell};
    }
};

class Layer : public detail::View {
public:
    using View::View;
    Status destroy() const { return detail::run(tv_layer_destroy, handle_); }
    Result<int32_t> z() const { return detail::ask<int32_t>(tv_layer_get_z, handle_); }
    Result<std::string> name() const { return detail::collect<std::string>(tv_layer_get_name, handle_); }
    Status set_name(Text name) const { return detail::run(tv_layer_set_name, handle_, name); }
    Result<bool> sparse() const { return detail::ask<bool>(tv_layer_get_sparse, handle_); }
    Result<uint32_t> empty_tile() const { return detail::ask<uint32_t>(tv_layer_get_empty_tile, handle_); }
    Result<Size> size() const { return detail::ask_pair<Size>(tv_layer_get_size, handle_); }
    Status resize(uint32_t width, uint32_t height) const {
        return detail::run(tv_layer_resize, handle_, width, height);
    }

    Result<uint32_t> get(int32_t x, int32_t y) const { return detail::ask<uint32_t>(tv_layer_get, handle_, x, y); }
    Status set(int32_t x, int32_t y, uint32_t tile) const { return detail::run(tv_layer_set, handle_, x, y, tile); }
    Result<uint32_t> exchange(int32_t x, int32_t y, uint32_t tile) const {
        return detail::ask<uint32_t>(tv_layer_exchange, handle_, x, y, tile);
    }
    Status remove(int32_t x, int32_t y) const { return detail::run(tv_layer_remove, handle_, x, y); }
    Result<bool> contains(int32_t x, int32_t y) const { return detail::ask<bool>(tv_layer_contains, handle_, x, y); }
    Result<uint64_t> count() const { return detail::ask<uint64_t>(tv_layer_count, handle_); }
    Result<Bounds> bounds() const {
        Point low{}, high{};
        tv_status status = detail::run(tv_layer_get_bounds, handle_, &low.x, &low.y, &high.x, &high.y);
        return {status, {low, high}};
    }
    Result<Cells> cells() const { return detail::ask<Cells>(tv_cursor_create, handle_); }
    Status clear() const { return detail::run(tv_layer_clear, handle_); }
    Status fill(Rect rect, uint32_t tile) const { return run_on(rect, tv_layer_fill, tile); }
    Status revert(Rect rect) const { return run_on(rect, tv_layer_revert); }

    // Tile is uint32_t, uint16_t or uint8_t.
    template <class Tile> Status read(Rect rect, Tile *tiles, size_t stride = 0) const {
        auto call = detail::pick<Copy<Tile>>(tv_layer_read, tv_layer_read_u16, tv_layer_read_u8);
        return run_on(rect, call, tiles, stride);
    }
    template <class Tile> Status write(Rect rect, const Tile *tiles, size_t stride = 0) const {
        auto call = detail::pick<Copy<const Tile>>(tv_layer_write, tv_layer_write_u16, tv_layer_write_u8);
        return run_on(rect, call, tiles, stride);
    }

    // These are for generated layers.
    Result<Keep> keep() const { return detail::ask<Keep>(tv_layer_get_keep, handle_); }
    Status supply(Rect rect, const uint32_t *tiles, size_t stride = 0) const {
        return run_on(rect, tv_layer_supply, tiles, stride);
    }
    Status evict(Rect rect) const { return run_on(rect, tv_layer_evict); }
    Status pin(Rect rect) const { return run_on(rect, tv_layer_pin); }
    Result<bool> needs_supply(Rect rect) const { return ask_of<bool>(rect, tv_layer_needs_supply); }
    Result<Cells> check_terrain(Rect rect) const { return ask_of<Cells>(rect, tv_layer_check_terrain); }
    Status accept_terrain(Rect rect) const { return run_on(rect, tv_layer_accept_terrain); }

private:
    template <class Tile> using Copy = tv_status(tv_layer, int32_t, int32_t, uint32_t, uint32_t, Tile *, size_t);

    template <class Call, class... Args> tv_status run_on(Rect rect, Call call, Args... args) const {
        return detail::run(call, handle_, rect.x, rect.y, rect.width, rect.height, args...);
    }
    template <class T, class Call> Result<T> ask_of(Rect rect, Call call) const {
        return detail::ask<T>(call, handle_, rect.x, rect.y, rect.width, rect.height);
    }
};

}  // namespace tv

#endif
