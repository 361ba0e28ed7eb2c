// What the library is told of a type: its shape, fields and defaults, and how its old values are migrated.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_TYPES_HPP
#define TILEVAULT_TYPES_HPP

#include <functional>
#include <vector>

#include "component.hpp"
#include "fields.hpp"

namespace tv {

// A value as a save has it. Its bytes are valid until the callback returns.
struct OldValue {
    // 0 for an event.
    tv_entity entity;
    uint32_t version;
    ByteView bytes;
    template <class Old> Result<Old> as() const { return detail::Codec<Old>::decode(bytes); }
};

// Fills in the value that takes an older version's place.
template <class T> using Migration = std::function<Status(const OldValue &old, T &migrated)>;

// The struct that has a type's fields: T itself, or the element of a std::vector.
template <class T> using ElementOf = typename detail::Codec<T>::Element;

template <class T> struct TypeOptions {
    uint32_t version = 0;
    // New fields are taken from this, so default member initialisers serve as defaults.
    ElementOf<T> defaults{};
    Migration<T> migrate;
};

namespace detail {

template <class T>
tv_status migrate(void *user, tv_entity entity, uint32_t version, const void *value, size_t size, tv_writer out) {
    return call_back([&]() -> Status {
        T migrated{};
        Status status = (*static_cast<Migration<T> *>(user))({entity, version, {value, size}}, migrated);
        if (!status) return status;
        ByteView bytes = Codec<T>::encode(migrated);
        return tv_writer_put_raw(out, bytes.data(), bytes.size());
    });
}

template <class T> tv_type_info describe_type(Text key, uint32_t version) {
    auto info = sized<tv_type_info>();
    info.key = key;
    info.shape = Codec<T>::shape;
    info.size = Codec<T>::size;
    info.version = version;
    return info;
}

template <class T> void add_migration(tv_type_info &info, Migration<T> migration, Callbacks &callbacks) {
    if (!migration) return;
    info.migrate = migrate<T>;
    info.user = callbacks.keep(std::move(migration));
}

}  // namespace detail

}  // namespace tv

#endif
