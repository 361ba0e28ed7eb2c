// Snapshots, the ways in which they and worlds are saved, and the patches between them.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_SNAPSHOT_HPP
#define TILEVAULT_SNAPSHOT_HPP

#include "store.hpp"
#include "world_view.hpp"

namespace tv {

namespace detail {

template <class Base, auto to_callback, auto to_file, auto to_slot, auto to_store> class Saveable : public Base {
public:
    using Base::Base;
    Result<Bytes> save(Level level, const SaveArgument &options = {}) const {
        return written(to_callback, this->handle_, uint32_t(level), options);
    }
    // Calls write(ByteView) once with the whole save, and so makes no copy of it.
    template <class Write> Status save_to(Level level, Write write, const SaveArgument &options = {}) const {
        return detail::run(to_callback, this->handle_, uint32_t(level), options, &write_to<Write>, &write);
    }
    Status save_file(Level level, Text path, const SaveArgument &options = {}) const {
        return detail::run(to_file, this->handle_, uint32_t(level), options, path);
    }
    Status save_slot(Level level, Text folder, Text name, const SaveArgument &options = {}) const {
        return detail::run(to_slot, this->handle_, uint32_t(level), options, folder, name);
    }
    Status save_store(Level level, const Store &store, Text name, const SaveArgument &options = {}) const {
        return detail::run(to_store, this->handle_, uint32_t(level), options, store.handle(), name);
    }
};

}  // namespace detail

// Move one to a worker thread to save in the background.
class Snapshot : public detail::Saveable<detail::Owner<tv_snapshot_destroy>, tv_snapshot_save_to, tv_snapshot_save_file,
                                         tv_snapshot_save_slot, tv_snapshot_save_store> {
public:
    using Saveable::Saveable;
    Result<uint64_t> hash() const { return detail::ask<uint64_t>(tv_snapshot_get_hash, handle_); }
    Result<uint64_t> release() const { return detail::ask<uint64_t>(tv_snapshot_get_release, handle_); }
    // The view is stale once this snapshot is gone.
    Result<WorldView> view() const { return detail::ask<WorldView>(tv_snapshot_get_view, handle_); }
    Result<Changes> changes_since(const Snapshot &from) const {
        return detail::ask<Changes>(tv_changes_create, from.handle(), handle_);
    }
};

// With TV_SAVE_CATCH_UP, `from` may be {}.
inline Result<Bytes> make_patch(const Snapshot &from, const Snapshot &to, Level level,
                                const detail::SaveArgument &options = {}) {
    return detail::written(tv_patch_save_to, from.handle(), to.handle(), uint32_t(level), options);
}

}  // namespace tv

#endif
