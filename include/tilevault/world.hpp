// The live state of a game. What only reads it is in WorldView, and saving is in Saveable.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_WORLD_HPP
#define TILEVAULT_WORLD_HPP

#include "replay.hpp"
#include "types.hpp"
#include "update.hpp"

namespace tv {

struct HistoryCount { size_t undo, redo; };

struct SectionData {
    uint32_t version;
    Bytes bytes;
};

struct SectionState {
    uint32_t version;
    bool registered;
};

// Names a hook, so that it can be removed.
struct HookId {
    tv_hook_fn call = nullptr;
    void *user = nullptr;
};

class World : public detail::Saveable<detail::Owner<tv_world_destroy, WorldView>, tv_world_save_to, tv_world_save_file,
                                      tv_world_save_slot, tv_world_save_store> {
    using LoadArgument = detail::LoadArgument;

public:
    using Saveable::Saveable;
    static Result<World> create() { return detail::ask<World>(tv_world_create); }

    // The baseline, snapshots and undo.
    Status set_baseline(const Snapshot &shipped) { return run(tv_world_set_baseline, shipped.handle()); }
    Status load_baseline(const uint8_t *bytes, size_t length) { return run(tv_world_load_baseline, bytes, length); }
    Status load_baseline(ByteView maps) { return load_baseline(maps.data(), maps.size()); }
    Status load_baseline_file(Text path) { return run(tv_world_load_baseline_file, path); }
    Result<uint64_t> release() const { return ask<uint64_t>(tv_world_get_release); }
    Status reset() { return run(tv_world_reset); }
    Status restore(const Snapshot &snapshot) { return run(tv_world_restore, snapshot.handle()); }
    Result<Snapshot> snapshot() const { return ask<Snapshot>(tv_snapshot_take); }
    Result<uint64_t> hash() const { return ask<uint64_t>(tv_world_get_hash); }
    Result<Changes> changes_since(const Snapshot &from) const {
        return detail::ask<Changes>(tv_changes_create_since, from.handle(), handle_);
    }
    Status checkpoint() { return run(tv_history_checkpoint); }
    Status undo() { return run(tv_history_undo); }
    Status redo() { return run(tv_history_redo); }
    Result<HistoryCount> count_history() const { return detail::ask_pair<HistoryCount>(tv_history_count, handle_); }
    Status set_history_limit(size_t limit) { return run(tv_history_set_limit, limit); }
    Status clear_history() { return run(tv_history_clear); }

    // Loading.
    Result<Report> load(const uint8_t *bytes, size_t length, const LoadArgument &options = {}) {
        return ask<Report>(tv_world_load, bytes, length, options);
    }
    Result<Report> load(ByteView bytes, const LoadArgument &options = {}) {
        return load(bytes.data(), bytes.size(), options);
    }
    Result<Report> load_file(Text path, const LoadArgument &options = {}) {
        return ask<Report>(tv_world_load_file, path, options);
    }
    Result<Report> load_slot(Text folder, Text name, const LoadArgument &options = {}) {
        return ask<Report>(tv_world_load_slot, folder, name, options);
    }
    Result<Report> load_store(const Store &store, Text name, const LoadArgument &options = {}) {
        return ask<Report>(tv_world_load_store, store.handle(), name, options);
    }
    Result<Report> discard_damaged() { return ask<Report>(tv_world_discard_damaged); }
    // An empty key removes it. flags are TV_SEAL_*.
    Status set_seal_key(ByteView key, uint32_t flags = 0) {
        return run(tv_world_set_seal_key, key.data(), key.size(), flags);
    }

    // Updates, patches and replays.
    Status add_update(const Update &update) { return run(tv_world_add_update, update.handle()); }
    Result<Report> list_aside() const { return ask<Report>(tv_world_list_aside); }
    Status discard_aside(Text floor_id = nullptr) { return run(tv_world_discard_aside, floor_id); }
    Status apply_patch(ByteView patch, const LoadArgument &options = {}) {
        return run(tv_world_apply_patch, patch.data(), patch.size(), options);
    }
    Result<Replay> load_replay(ByteView bytes, const LoadArgument &options = {}) const {
        return ask<Replay>(tv_replay_load, bytes.data(), bytes.size(), options);
    }
    Result<Replay> load_replay_file(Text path, const LoadArgument &options = {}) const {
        return ask<Replay>(tv_replay_load_file, path, options);
    }
    Status seek(const Replay &replay, uint64_t step) { return run(tv_world_seek_replay, replay.handle(), step); }

    // Floors and variables.
    Result<Floor> create_floor(Text id) { return ask<Floor>(tv_floor_create, id); }
    Status revert_floor(Text id) { return run(tv_floor_revert, id); }
    Status set_int(Text name, int64_t value) { return run(tv_variable_set_int, name, value); }
    Status set_float(Text name, double value) { return run(tv_variable_set_float, name, value); }
    Status set_bool(Text name, bool value) { return run(tv_variable_set_bool, name, value); }
    Status set_string(Text name, Text value) { return run(tv_variable_set_string, name, value); }
    Status set_bytes(Text name, ByteView value) { return run(tv_variable_set_bytes, name, value.data(), value.size()); }
    Result<int64_t> add_int(Text name, int64_t amount) { return ask<int64_t>(tv_variable_add_int, name, amount); }
    Result<double> add_float(Text name, double amount) { return ask<double>(tv_variable_add_float, name, amount); }
    Status remove_variable(Text name) { return run(tv_variable_remove, name); }
    Status revert_variable(Text name) { return run(tv_variable_revert, name); }

    // Entities and clusters.
    Result<tv_entity> create_entity(Text cluster = nullptr) { return ask<tv_entity>(tv_entity_create, cluster); }
    Result<Entities> create_entities(Text cluster, size_t count) {
        return create_many(tv_entity_create_many, cluster, count);
    }
    Result<tv_entity> create_keyed_entity(Text cluster, Text key) {
        return ask<tv_entity>(tv_entity_create_keyed, cluster, key);
    }
    Result<tv_entity> supply_entity(Text cluster, Text key) { return ask<tv_entity>(tv_entity_supply, cluster, key); }
    Status destroy_entity(tv_entity entity) { return run(tv_entity_destroy, entity); }
    Status destroy_entities(const Entities &ids) { return run(tv_entity_destroy_many, ids.data(), ids.size()); }
    Status move_entity(tv_entity entity, Text cluster) { return run(tv_entity_set_cluster, entity, cluster); }
    Status set_entity_enabled(tv_entity entity, bool enabled) { return run(tv_entity_set_enabled, entity, enabled); }
    Status revert_entity(tv_entity entity) { return run(tv_entity_revert, entity); }
    Result<tv_entity> revert_keyed_entity(Text key) { return ask<tv_entity>(tv_entity_revert_keyed, key); }
    Status drop_cluster(Text cluster) { return run(tv_cluster_drop, cluster); }
    Status evict_cluster(Text cluster) { return run(tv_cluster_evict, cluster); }
    Status revert_cluster(Text cluster) { return run(tv_cluster_revert, cluster); }

    // Chunks of entities.
    Result<uint32_t> create_chunk(Text cluster, ChunkOwner owner = ChunkOwner::self, uint32_t chunk = TV_CHUNK_ANY) {
        return ask<uint32_t>(tv_chunk_create, cluster, chunk, uint32_t(owner));
    }
    Status set_chunk_owner(uint32_t chunk, ChunkOwner owner) { return run(tv_chunk_set_owner, chunk, uint32_t(owner)); }
    Status move_chunk(uint32_t chunk, Text cluster) { return run(tv_chunk_set_cluster, chunk, cluster); }
    Result<Entities> create_entities_in_chunk(uint32_t chunk, size_t count) {
        return create_many(tv_entity_create_in_chunk, chunk, count);
    }
    Status create_entity_at(tv_entity entity) { return run(tv_entity_create_at, entity); }

    // Registers a type with named fields, as in register_type<Stats>("stats", {{"hp", &Stats::hp}}).
    template <class T>
    Result<Component<T>> register_type(Text key, const std::vector<Field<ElementOf<T>>> &fields,
                                       const TypeOptions<T> &options = {}) {
        std::vector<tv_field> described;
        for (const auto &field : fields) described.push_back(field.describe());
        tv_type_info info = detail::describe_type<T>(key, options.version);
        detail::add_migration<T>(info, options.migrate, callbacks_);
        return ask<Component<T>>(tv_type_register_described, &info, described.data(), described.size(),
                                 std::addressof(options.defaults));
    }
    // Registers a type that is saved as its bytes, so give it no padding. links are the offsets of its entities.
    template <class T>
    Result<Component<T>> register_component(Text key, uint32_t version = 0, const std::vector<uint32_t> &links = {},
                                            Migration<T> migrate = {}) {
        tv_type_info info = detail::describe_type<T>(key, version);
        detail::add_migration<T>(info, std::move(migrate), callbacks_);
        info.links = links.data();
        info.link_count = links.size();
        return ask<Component<T>>(tv_type_register, &info);
    }
    // Loads call take(const OldValue &, bool enabled) for each value of a type that the game has dropped.
    template <class Take> Status register_removed_type(Text key, Take take) {
        tv_removed_fn call = [](void *user, tv_entity entity, uint32_t stored, const void *value, size_t size,
                                bool enabled) {
            return detail::call_back(*static_cast<Take *>(user), OldValue{entity, stored, {value, size}}, enabled);
        };
        return run(tv_type_register_removed, key, call, callbacks_.keep(std::move(take)));
    }
    Status discard_type(Text key) { return run(tv_type_discard, key); }

    // Tracking.
    Status set_tracking_limit(uint32_t ticks) { return run(tv_tracking_set_limit, ticks); }
    Status advance_tick() { return run(tv_tracking_advance); }
    Result<uint64_t> tick() const { return ask<uint64_t>(tv_tracking_get_tick); }
    // Without a Component, any counts.
    Result<Entities> tracked(uint64_t since, Tracked what, const detail::View &component = {}) const {
        return collect<Entities>(tv_tracking_list, since, uint32_t(what), component.handle());
    }

    // Calls save(Writer), or save(Writer, Level) if only that can be called, and load(Reader, uint32_t version).
    template <class Save, class Load>
    Status register_section(Text id, uint32_t version, Save save, Load load, Text group = nullptr) {
        using Both = std::pair<Save, Load>;
        tv_section_info info = describe_section(id, version, group);
        info.user = callbacks_.keep(Both(std::move(save), std::move(load)));
        info.save = [](void *user, tv_writer writer, [[maybe_unused]] uint32_t level) {
            Save &kept = static_cast<Both *>(user)->first;
            if constexpr (std::is_invocable_v<Save &, Writer>) return detail::call_back(kept, Writer(writer));
            else return detail::call_back(kept, Writer(writer), Level(level));
        };
        info.load = [](void *user, tv_reader reader, uint32_t stored) {
            return detail::call_back(static_cast<Both *>(user)->second, Reader(reader), stored);
        };
        return run(tv_section_register, &info);
    }
    // For a section whose bytes the game sets and gets itself.
    Status register_section(Text id, uint32_t version, Text group = nullptr) {
        tv_section_info info = describe_section(id, version, group);
        return run(tv_section_register, &info);
    }
    Status unregister_section(Text id) { return run(tv_section_unregister, id); }
    // Calls execute() right after the section has loaded. It cannot refuse the load.
    template <class Execute> Status set_executor(Text id, Execute execute) {
        static_assert(std::is_void_v<std::invoke_result_t<Execute &>>, "an executor has no result");
        tv_executor_fn call = [](void *user, tv_world, const char *) {
            detail::call_back(*static_cast<Execute *>(user));
        };
        return run(tv_section_set_executor, id, call, callbacks_.keep(std::move(execute)));
    }
    Status remove_executor(Text id) { return run(tv_section_set_executor, id, nullptr, nullptr); }
    Status set_section(Text id, uint32_t version, ByteView bytes) {
        return run(tv_section_set, id, version, bytes.data(), bytes.size());
    }
    Result<SectionData> get_section(Text id) const {
        uint32_t stored = 0;
        auto bytes = collect<Bytes>(tv_section_get, id, &stored);
        return {bytes, {stored, bytes.value_or({})}};
    }
    Result<SectionState> find_section(Text id) const {
        return detail::ask_pair<SectionState>(tv_section_find, handle_, id);
    }
    Status remove_section(Text id) { return run(tv_section_remove, id); }
    Result<Names> sections() const { return ask<Names>(tv_section_list); }

    // Calls hook(const tv_hook_info &) at the TV_HOOK_* moments. `added` receives what remove_hook takes.
    template <class Hook> Status add_hook(uint32_t moments, Hook hook, HookId *added = nullptr) {
        tv_hook_fn call = [](void *user, const tv_hook_info *info) {
            return detail::call_back(*static_cast<Hook *>(user), *info);
        };
        HookId id{call, callbacks_.keep(std::move(hook))};
        Status status = run(tv_hook_add, moments, id.call, id.user);
        if (status && added) *added = id;
        return status;
    }
    Status remove_hook(HookId id) { return run(tv_hook_remove, id.call, id.user); }

private:
    template <class Call, class Where> Result<Entities> create_many(Call call, Where where, size_t count) {
        Entities made(count);
        tv_status status = run(call, where, made.data(), count);
        return {status, std::move(made)};
    }
    static tv_section_info describe_section(Text id, uint32_t version, Text group) {
        auto info = detail::sized<tv_section_info>();
        info.id = id;
        info.version = version;
        info.group = group;
        return info;
    }

    // One that is removed stays here too, as another thread may still be running it.
    detail::Callbacks callbacks_;
};

}  // namespace tv

#endif
