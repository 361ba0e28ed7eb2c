// A type's values as components, columns and events.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_COMPONENT_HPP
#define TILEVAULT_COMPONENT_HPP

#include <cstring>
#include <string>
#include <type_traits>
#include <vector>

#include "calls.hpp"

namespace tv {

// The value of a type that has no bytes.
struct Tag {};

namespace detail {

inline Status wrong_size() { return {TV_ERROR_WRONG_TYPE, "the stored value does not have the size of this C++ type"}; }

// How a C++ type lies in bytes. This one is a fixed value.
template <class T> struct Codec {
    static_assert(std::is_trivially_copyable_v<T>, "a component is saved as its bytes");
    using Element = T;
    static constexpr uint32_t shape = TV_SHAPE_FIXED, size = uint32_t(sizeof(T));
    static ByteView encode(const T &value) { return {std::addressof(value), sizeof value}; }
    static Result<T> decode(ByteView bytes) {
        T value{};
        if (bytes.size() != size) return {wrong_size(), value};
        std::memcpy(static_cast<void *>(std::addressof(value)), bytes.data(), size);
        return {TV_OK, value};
    }
};

template <> struct Codec<Tag> {
    using Element = Tag;
    static constexpr uint32_t shape = TV_SHAPE_TAG, size = 0;
    static ByteView encode(Tag) { return {}; }
    static Result<Tag> decode(ByteView bytes) { return {bytes.size() == 0 ? Status() : wrong_size(), {}}; }
};

template <class T> struct Codec<std::vector<T>> {
    using Element = T;
    static constexpr uint32_t shape = TV_SHAPE_LIST, size = Codec<T>::size;
    static_assert(Codec<T>::shape == TV_SHAPE_FIXED, "a list's elements are fixed values");
    static ByteView encode(const std::vector<T> &list) { return {list.data(), list.size() * size}; }
    static Result<std::vector<T>> decode(ByteView bytes) {
        if (bytes.size() % size != 0) return {wrong_size(), {}};
        std::vector<T> list(bytes.size() / size);
        if (!list.empty()) std::memcpy(static_cast<void *>(list.data()), bytes.data(), bytes.size());
        return {TV_OK, std::move(list)};
    }
};

template <class Container> struct BytesCodec {
    using Element = uint8_t;
    static constexpr uint32_t shape = TV_SHAPE_BYTES, size = 0;
    static ByteView encode(const Container &bytes) { return bytes; }
    static Result<Container> decode(ByteView bytes) { return {TV_OK, Container(bytes.begin(), bytes.end())}; }
};

template <> struct Codec<Bytes> : BytesCodec<Bytes> {};
template <> struct Codec<std::string> : BytesCodec<std::string> {};

}  // namespace detail

// T is a trivially copyable value, a std::vector of them for a list, Bytes or std::string for any bytes, or Tag.
template <class T> class Component : public detail::View {
    using Codec = detail::Codec<T>;

public:
    using View::View;
    Status set(tv_entity entity, const T &value) const { return put(value, tv_component_set, entity); }
    Status supply(tv_entity entity, const T &value) const { return put(value, tv_component_supply, entity); }
    Result<T> get(tv_entity entity) const { return take(tv_component_get, entity); }
    Result<bool> has(tv_entity entity) const { return detail::ask<bool>(tv_component_exists, handle_, entity); }
    Status remove(tv_entity entity) const { return detail::run(tv_component_remove, handle_, entity); }
    Result<bool> enabled(tv_entity entity) const {
        return detail::ask<bool>(tv_component_get_enabled, handle_, entity);
    }
    Status set_enabled(tv_entity entity, bool enabled) const {
        return detail::run(tv_component_set_enabled, handle_, entity, enabled);
    }
    Result<Entities> entities(Text cluster = nullptr) const {
        return detail::collect<Entities>(tv_column_list, handle_, cluster);
    }

    // These two copy fixed values straight from and to an array.
    Status write(const tv_entity *ids, size_t count, const T *values) const {
        return detail::run(tv_column_write, handle_, ids, count, values, stride());
    }
    Status read(const tv_entity *ids, size_t count, T *values) const {
        return detail::run(tv_column_read, handle_, ids, count, values, stride());
    }

    // These are for any shape.
    Status write_column(const Entities &ids, const std::vector<T> &values) const {
        if (ids.size() != values.size()) return {TV_ERROR_INVALID_ARGUMENT, "there must be a value for each entity"};
        std::vector<uint32_t> sizes;
        Bytes packed;
        for (const T &value : values) {
            ByteView bytes = Codec::encode(value);
            sizes.push_back(uint32_t(bytes.size()));
            packed.insert(packed.end(), bytes.begin(), bytes.end());
        }
        return detail::run(tv_column_write_packed, handle_, ids.data(), ids.size(), sizes.data(), packed.data(),
                           packed.size());
    }
    Result<std::vector<T>> read_column(const Entities &ids) const {
        std::vector<uint32_t> sizes(ids.size());
        auto packed = detail::collect<Bytes>(tv_column_read_packed, handle_, ids.data(), ids.size(), sizes.data());
        if (!packed) return {packed, {}};
        std::vector<T> values;
        const uint8_t *next = packed.value().data();
        for (uint32_t size : sizes) {
            Result<T> value = Codec::decode({next, size});
            if (!value) return {value, {}};
            values.push_back(std::move(value).value());
            next += size;
        }
        return {TV_OK, std::move(values)};
    }
    Status remove_column(const Entities &ids) const {
        return detail::run(tv_column_remove, handle_, ids.data(), ids.size());
    }

    Status send(const T &event) const { return put(event, tv_event_send); }
    Status subscribe(Text receiver) const { return detail::run(tv_event_subscribe, handle_, receiver); }
    Status unsubscribe(Text receiver) const { return detail::run(tv_event_unsubscribe, handle_, receiver); }
    Result<T> receive(Text receiver) const { return take(tv_event_receive, receiver); }
    Result<size_t> count_events(Text receiver) const { return detail::ask<size_t>(tv_event_count, handle_, receiver); }

private:
    static constexpr size_t stride() {
        static_assert(Codec::shape == TV_SHAPE_FIXED, "for this shape, use write_column and read_column");
        return Codec::size;
    }
    template <class Call, class... Args> Status put(const T &value, Call call, Args... args) const {
        ByteView bytes = Codec::encode(value);
        return detail::run(call, handle_, args..., bytes.data(), bytes.size());
    }
    template <class Call, class Whose> Result<T> take(Call call, Whose whose) const {
        if constexpr (Codec::shape == TV_SHAPE_FIXED) {
            // A fixed value needs no allocation, and only one call.
            T value{};
            size_t length = 0;
            tv_status status = detail::run(call, handle_, whose, std::addressof(value), sizeof value, &length);
            if (status == TV_OK && length != sizeof value) return {detail::wrong_size(), T{}};
            return {status, value};
        } else {
            auto bytes = detail::collect<Bytes>(call, handle_, whose);
            if (!bytes) return {bytes, T{}};
            return Codec::decode(bytes.value());
        }
    }
};

}  // namespace tv

#endif
