// Recorders, and the replays that they make.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_REPLAY_HPP
#define TILEVAULT_REPLAY_HPP

#include "snapshot.hpp"

namespace tv {

class Recorder : public detail::Owner<tv_recorder_destroy> {
public:
    using Owner::Owner;
    // Keeps the last `steps` in memory.
    static Result<Recorder> create(Level level, size_t steps, const detail::SaveArgument &options = {}) {
        return detail::ask<Recorder>(tv_recorder_create, uint32_t(level), options, steps);
    }
    static Result<Recorder> create_file(Level level, Text path, const detail::SaveArgument &options = {}) {
        return detail::ask<Recorder>(tv_recorder_create_file, uint32_t(level), options, path);
    }
    // Calls write(ByteView) for each step.
    template <class Write>
    static Result<Recorder> create_to(Level level, Write write, const detail::SaveArgument &options = {}) {
        detail::Callbacks callbacks;
        void *user = callbacks.keep(std::move(write));
        tv_write_fn call = detail::write_to<Write>;
        auto made = detail::ask<Recorder>(tv_recorder_create_to, uint32_t(level), options, call, user);
        if (made) made.value().callbacks_ = std::move(callbacks);
        return made;
    }

    Status add(const Snapshot &snapshot, ByteView data = {}) {
        return detail::run(tv_recorder_add, handle_, snapshot.handle(), data.data(), data.size());
    }
    Result<Bytes> save() const { return detail::written(tv_recorder_save_to, handle_); }
    Status save_file(Text path) const { return detail::run(tv_recorder_save_file, handle_, path); }

private:
    detail::Callbacks callbacks_;
};

// A World loads one, and seeks in it.
class Replay : public detail::Owner<tv_replay_destroy> {
public:
    using Owner::Owner;
    Result<tv_replay_info> info() const { return detail::ask<tv_replay_info>(tv_replay_get_info, handle_); }
    Result<Bytes> data(uint64_t step) const { return detail::collect<Bytes>(tv_replay_get_data, handle_, step); }
    Result<uint64_t> find_difference(const Replay &other) const {
        return detail::ask<uint64_t>(tv_replay_find_difference, handle_, other.handle());
    }
};

}  // namespace tv

#endif
