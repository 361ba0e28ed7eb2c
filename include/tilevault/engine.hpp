// The game's own storage for a store.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_ENGINE_HPP
#define TILEVAULT_ENGINE_HPP

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "streams.hpp"

namespace tv {

using PageId = std::array<uint8_t, TV_PAGE_ID_BYTES>;

// tv_store_engine in tilevault.h has the contract, also for threads. The destructor stands for its `close`.
class StoreEngine {
public:
    virtual ~StoreEngine() = default;
    virtual Status get_page(const PageId &id, Bytes &bytes) = 0;
    virtual Status put_page(const PageId &id, ByteView bytes) = 0;
    virtual Status list_roots(std::map<std::string, PageId> &roots) = 0;
    virtual Status swap_root(const std::string &name, std::optional<PageId> expected, std::optional<PageId> root) = 0;

    // Only a game that reclaims needs these two.
    virtual Status list_pages(std::optional<PageId> /*after*/, size_t /*most*/, std::vector<PageId> & /*ids*/) {
        return TV_ERROR_REFUSED;
    }
    virtual Status delete_pages(const std::vector<PageId> & /*ids*/) { return TV_ERROR_REFUSED; }
    // Only a store that several processes open needs this.
    virtual Status exclude(bool /*excludes*/) { return TV_OK; }
};

// The C functions that lead to a StoreEngine's methods.
namespace detail::engine {

inline StoreEngine &of(void *user) { return *static_cast<StoreEngine *>(user); }

inline PageId id_at(const uint8_t *bytes) {
    PageId id;
    std::copy_n(bytes, id.size(), id.begin());
    return id;
}

inline std::optional<PageId> optional_id_at(const uint8_t *bytes) {
    if (!bytes) return std::nullopt;
    return id_at(bytes);
}

inline tv_status get_page(void *user, const uint8_t *id, tv_writer out) {
    return call_back([&] {
        Bytes bytes;
        Status status = of(user).get_page(id_at(id), bytes);
        Writer(out).write_raw(bytes.data(), bytes.size());
        return status;
    });
}

inline tv_status put_page(void *user, const uint8_t *id, const uint8_t *bytes, size_t length) {
    return call_back([&] { return of(user).put_page(id_at(id), {bytes, length}); });
}

inline tv_status list_roots(void *user, tv_writer out) {
    return call_back([&] {
        std::map<std::string, PageId> roots;
        Status status = of(user).list_roots(roots);
        for (const auto &[name, id] : roots) {
            Writer(out).write(name);
            Writer(out).write_raw(id.data(), id.size());
        }
        return status;
    });
}

inline tv_status swap_root(void *user, const char *name, const uint8_t *expected, const uint8_t *root) {
    return call_back([&] { return of(user).swap_root(name, optional_id_at(expected), optional_id_at(root)); });
}

inline tv_status list_pages(void *user, const uint8_t *after, size_t most, tv_writer out) {
    return call_back([&] {
        std::vector<PageId> ids;
        Status status = of(user).list_pages(optional_id_at(after), most, ids);
        for (const PageId &id : ids) Writer(out).write_raw(id.data(), id.size());
        return status;
    });
}

inline tv_status delete_pages(void *user, const uint8_t *first, size_t count) {
    return call_back([&] {
        std::vector<PageId> ids;
        for (size_t index = 0; index < count; ++index) ids.push_back(id_at(first + index * TV_PAGE_ID_BYTES));
        return of(user).delete_pages(ids);
    });
}

inline tv_status exclude(void *user, bool excludes) {
    return call_back([&] { return of(user).exclude(excludes); });
}

inline void close(void *user) { delete &of(user); }

inline tv_store_engine table(StoreEngine *user) {
    return {sizeof(tv_store_engine), user, get_page, put_page, list_roots, swap_root, list_pages, delete_pages,
            exclude, close};
}

}  // namespace detail::engine

}  // namespace tv

#endif
