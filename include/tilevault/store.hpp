// Stores, which hold many named saves in one place.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_STORE_HPP
#define TILEVAULT_STORE_HPP

#include <memory>

#include "engine.hpp"
#include "lists.hpp"

namespace tv {

class Store : public detail::Owner<tv_store_close> {
public:
    using Owner::Owner;
    // flags are TV_STORE_*, and name picks one of a PostgreSQL database's stores.
    static Result<Store> open(Text location, uint32_t flags = 0, Text name = nullptr) {
        tv_store_options options{sizeof options, name, flags, 0};
        return detail::ask<Store>(tv_store_open, location, &options);
    }
    // The engine is deleted once no store, world or snapshot needs it, which may be after this Store is gone.
    static Result<Store> open_engine(std::unique_ptr<StoreEngine> engine) {
        if (!engine) return {Status(TV_ERROR_NULL_POINTER, "the engine is null"), {}};
        tv_store_engine table = detail::engine::table(engine.get());
        auto store = detail::ask<Store>(tv_store_open_engine, &table);
        if (store) (void)engine.release();
        return store;
    }
    // Unlike the destructor, this tells of a failure.
    Status close() { return detail::run(tv_store_close, std::exchange(handle_, 0)); }

    Result<Catalog> list() const { return detail::ask<Catalog>(tv_store_list, handle_); }
    Status copy(Text name, Text new_name) const { return detail::run(tv_store_copy, handle_, name, new_name); }
    Result<Bytes> export_save(Text name) const { return detail::written(tv_store_export_to, handle_, name); }
    Status import_save(Text name, ByteView save) const {
        return detail::run(tv_store_import, handle_, name, save.data(), save.size());
    }
    Status verify(Text name) const { return detail::run(tv_store_verify, handle_, name); }
    Status delete_save(Text name) const { return detail::run(tv_store_delete, handle_, name); }
    // Does one step, and gives true once nothing is left to do.
    Result<bool> reclaim(size_t most_pages) const { return detail::ask<bool>(tv_store_reclaim, handle_, most_pages); }
    // An empty key removes it. flags are TV_SEAL_*.
    Status set_seal_key(ByteView key, uint32_t flags = 0) const {
        return detail::run(tv_store_set_seal_key, handle_, key.data(), key.size(), flags);
    }
};

}  // namespace tv

#endif
