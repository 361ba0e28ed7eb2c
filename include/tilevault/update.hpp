// The rules that carry saves from one release of the maps to the next. A null floor or layer means all.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_UPDATE_HPP
#define TILEVAULT_UPDATE_HPP

#include "snapshot.hpp"

namespace tv {

class Update : public detail::Owner<tv_update_destroy> {
public:
    using Owner::Owner;
    static Result<Update> create(uint64_t from_release, uint64_t to_release) {
        return detail::ask<Update>(tv_update_create, from_release, to_release);
    }
    static Result<Update> load(ByteView record) {
        return detail::ask<Update>(tv_update_load, record.data(), record.size());
    }
    static Result<Update> load_file(Text path) { return detail::ask<Update>(tv_update_load_file, path); }
    Result<Bytes> save() const { return detail::collect<Bytes>(tv_update_save, handle_); }

    Status rename_floor(Text floor, Text new_id) { return tv_update_rename_floor(handle_, floor, new_id); }
    Status rename_layer(Text floor, Text layer, Text new_name) {
        return tv_update_rename_layer(handle_, floor, layer, new_name);
    }
    Status move_layer(Text floor, int32_t z, int32_t new_z) { return tv_update_move_layer(handle_, floor, z, new_z); }
    Status shift(Text floor, Text layer, int32_t x, int32_t y) { return tv_update_shift(handle_, floor, layer, x, y); }
    Status renumber(Text floor, Text layer, uint32_t first, uint32_t count, uint32_t new_first) {
        return tv_update_renumber(handle_, floor, layer, first, count, new_first);
    }
    Status rename_key(Text key, Text new_key) { return tv_update_rename_key(handle_, key, new_key); }
    Status set_flip_mask(uint32_t mask) { return tv_update_set_flip_mask(handle_, mask); }
    Status record_objects(const Snapshot &old_release, const Snapshot &new_release) {
        return detail::run(tv_update_record_objects, handle_, old_release.handle(), new_release.handle());
    }
    Status record_releases(const Snapshot &old_release, const Snapshot &new_release) {
        return detail::run(tv_update_record_releases, handle_, old_release.handle(), new_release.handle());
    }
};

}  // namespace tv

#endif
