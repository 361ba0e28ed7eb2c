// The plain values that calls take and give.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_VALUES_HPP
#define TILEVAULT_VALUES_HPP

#include <string>
#include <type_traits>
#include <vector>

#include "status.hpp"

namespace tv {

using Bytes = std::vector<uint8_t>;
using Entities = std::vector<tv_entity>;

struct Rect { int32_t x, y; uint32_t width, height; };
struct Size { uint32_t width, height; };
struct Point { int32_t x, y; };
struct Bounds { Point lowest, highest; };
struct Cell { int32_t x, y; uint32_t tile; };

enum class Level : uint32_t { none = TV_LEVEL_NONE, low = TV_LEVEL_LOW, high = TV_LEVEL_HIGH };
enum class Keep : uint32_t { edits = TV_KEEP_EDITS, squares = TV_KEEP_SQUARES };
enum class ChunkOwner : uint32_t { any = TV_OWNER_ANY, self = TV_OWNER_SELF, other = TV_OWNER_OTHER };
enum class EntityState : uint32_t { stale = TV_ENTITY_STALE, loaded = TV_ENTITY_LOADED, unloaded = TV_ENTITY_UNLOADED };

enum class ValueType : uint32_t {
    integer = TV_VALUE_INT,
    floating = TV_VALUE_FLOAT,
    boolean = TV_VALUE_BOOL,
    string = TV_VALUE_STRING,
    bytes = TV_VALUE_BYTES,
};

enum class Tracked : uint32_t {
    created = TV_TRACK_CREATED,
    destroyed = TV_TRACK_DESTROYED,
    added = TV_TRACK_ADDED,
    changed = TV_TRACK_CHANGED,
    removed = TV_TRACK_REMOVED,
};

// A string argument. One with a NUL inside is TV_ERROR_INVALID_UTF8, rather than cut short.
class Text {
public:
    Text(const char *text) : text_(text) {}
    Text(const std::string &text) : text_(text.find('\0') == text.npos ? text.c_str() : "\xff") {}
    operator const char *() const { return text_; }

private:
    const char *text_;
};

// Bytes that belong to something else, such as a Bytes, a std::string or a std::array.
class ByteView {
public:
    ByteView() = default;
    ByteView(const void *first, size_t length) : data_(static_cast<const uint8_t *>(first)), size_(length) {}
    template <class Container, class = std::enable_if_t<sizeof(*std::declval<const Container &>().data()) == 1>>
    ByteView(const Container &bytes) : ByteView(bytes.data(), bytes.size()) {}
    const uint8_t *data() const { return data_; }
    size_t size() const { return size_; }
    const uint8_t *begin() const { return data_; }
    const uint8_t *end() const { return data_ + size_; }

private:
    const uint8_t *data_ = nullptr;
    size_t size_ = 0;
};

// The version of the library that is linked in.
inline const char *version() { return tv_version(); }
inline uint32_t version_number() { return tv_version_number(); }

}  // namespace tv

#endif
