// tilevault for C++17. It needs neither exceptions nor RTTI. tilevault.h says what each call does.
// SPDX-License-Identifier: MIT OR Apache-2.0.
//
// Errors     A call gives a Status or a Result<T>. check() and value() throw tv::Error on a failure, or abort if
//            exceptions are off.
// Ownership  World, Snapshot, Update and the lists own their handle and are move-only. Floor, Layer, Component,
//            Writer and Reader are copyable views. handle() serves the C calls that have no method here.
// Callbacks  They return void or a Status, and live as long as their World. An exception from one refuses the
//            work, and is thrown again once the library has returned. Add them from one thread at a time.

#ifndef TILEVAULT_HPP
#define TILEVAULT_HPP

#include <cstdio>
#include <cstdlib>
#include <exception>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "tilevault.h"

#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
#define TV_DETAIL_EXCEPTIONS
#endif

namespace tv {

using Bytes = std::vector<uint8_t>;
enum class Level : uint32_t { none = TV_LEVEL_NONE, low = TV_LEVEL_LOW, high = TV_LEVEL_HIGH };
struct Rect { int32_t x, y; uint32_t width, height; };
struct Size { uint32_t width, height; };
struct Cell { int32_t x, y; uint32_t tile; };
struct Slot { tv_save_info info; tv_details details; };

struct Error : std::runtime_error {
    Error(tv_status code, const std::string &message) : std::runtime_error(message), status(code) {}
    tv_status status;
};

class [[nodiscard]] Status {
public:
    Status(tv_status code = TV_OK) : code_(code) { if (code != TV_OK) message_ = tv_last_error(); }
    explicit operator bool() const { return code_ == TV_OK; }
    tv_status code() const { return code_; }
    const std::string &message() const { return message_; }
    void check() const {
        if (code_ == TV_OK) return;
#ifdef TV_DETAIL_EXCEPTIONS
        throw Error(code_, message_);
#else
        std::fprintf(stderr, "%s: %s\n", tv_status_name(code_), message_.c_str());
        std::abort();
#endif
    }

private:
    tv_status code_;
    std::string message_;
};

template <class T> class [[nodiscard]] Result : public Status {
public:
    Result(tv_status code, T value) : Status(code), value_(std::move(value)) {}
    T &value() & { check(); return value_; }
    const T &value() const & { check(); return value_; }
    // By value, so that a range-for over a temporary's value does not dangle.
    T value() && { check(); return std::move(value_); }
    T value_or(T other) const { return *this ? value_ : other; }

private:
    T value_;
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

namespace detail {

template <class T> T sized() { T made{}; made.struct_size = sizeof made; return made; }

template <class T, class Raw = T, class Call, class... Args> Result<T> ask(Call call, Args... args) {
    Raw raw{};
    if constexpr (std::is_class_v<Raw>) raw = sized<Raw>();
    tv_status status = call(args..., &raw);
    return {status, T(raw)};
}

// Another thread may grow the result between two calls, hence the loop.
template <class List, class Call, class... Args> Result<List> collect(Call call, Args... args) {
    List list;
    size_t length = 0;
    tv_status status;
    do {
        list.resize(length + 1);
        status = call(args..., list.data(), list.size(), &length);
    } while (status == TV_ERROR_BUFFER_TOO_SMALL);
    list.resize(length);
    return {status, std::move(list)};
}

template <class T, class Call, class... Args> Result<std::vector<T>> views(Call call, Args... args) {
    auto handles = collect<std::vector<uint64_t>>(call, args...);
    if (!handles) return {handles.code(), {}};
    return {TV_OK, std::vector<T>(handles.value().begin(), handles.value().end())};
}

// Where a callback leaves its exception for the innermost call that is under way.
inline thread_local std::exception_ptr *thrown = nullptr;

template <class Call, class... Args> tv_status with_callbacks(Call call, Args... args) {
    std::exception_ptr own, *outer = std::exchange(thrown, &own);
    tv_status status = call(args...);
    thrown = outer;
    if (own) std::rethrow_exception(own);
    return status;
}

template <class F, class... Args> tv_status call_back(F &&callback, Args &&...args) noexcept {
    using Returned = std::invoke_result_t<F, Args...>;
    static_assert(!std::is_same_v<Returned, bool>, "return void or a tv::Status: true would mean an error");
#ifdef TV_DETAIL_EXCEPTIONS
    try {
#endif
        if constexpr (std::is_void_v<Returned>) return callback(std::forward<Args>(args)...), TV_OK;
        else return Status(callback(std::forward<Args>(args)...)).code();
#ifdef TV_DETAIL_EXCEPTIONS
    } catch (...) {
        if (thrown && !*thrown) *thrown = std::current_exception();
        return TV_ERROR_REFUSED;
    }
#endif
}

class View {
public:
    View() = default;
    explicit View(uint64_t handle) : handle_(handle) {}
    uint64_t handle() const { return handle_; }

protected:
    uint64_t handle_ = 0;
};

template <auto destroy> class Owner : protected View {
public:
    Owner() = default;
    explicit Owner(uint64_t adopted) : View(adopted) {}
    Owner(Owner &&other) noexcept : View(std::exchange(other.handle_, 0)) {}
    Owner &operator=(Owner &&other) noexcept {
        destroy(std::exchange(handle_, std::exchange(other.handle_, 0)));
        return *this;
    }
    ~Owner() { destroy(handle_); }
    using View::handle;
};

// The items' strings live as long as the list.
template <class Item, auto count, auto get, auto destroy> class List : public Owner<destroy> {
public:
    using Owner<destroy>::Owner;
    struct Iterator {
        const List *list;
        size_t index;
        Item operator*() const { return (*list)[index]; }
        Iterator &operator++() { ++index; return *this; }
        bool operator!=(const Iterator &other) const { return index != other.index; }
    };
    size_t size() const { return this->handle_ ? ask<size_t>(count, this->handle_).value() : 0; }
    Item operator[](size_t index) const {
        Item item{};
        if constexpr (std::is_class_v<Item> && !std::is_same_v<Item, Slot>) item = sized<Item>();
        Status(get(this->handle_, index, &item)).check();
        return item;
    }
    Iterator begin() const { return {this, 0}; }
    Iterator end() const { return {this, size()}; }
};

inline tv_status get_slot(tv_catalog catalog, size_t index, Slot *slot) {
    *slot = {sized<tv_save_info>(), sized<tv_details>()};
    tv_status status = tv_catalog_get(catalog, index, &slot->info);
    return status != TV_OK ? status : tv_catalog_get_details(catalog, index, &slot->details);
}

template <auto destroy, auto to_callback, auto to_file, auto to_slot> class Saveable : public Owner<destroy> {
public:
    using Owner<destroy>::Owner;
    Result<Bytes> save(Level level, const tv_save_options *options = nullptr) const {
        Bytes bytes;
        tv_write_fn keep = [](void *user, const uint8_t *from, size_t length) {
            return call_back([&] { static_cast<Bytes *>(user)->assign(from, from + length); });
        };
        tv_status status = with_callbacks(to_callback, this->handle_, uint32_t(level), options, keep, &bytes);
        return {status, std::move(bytes)};
    }
    Status save_file(Level level, Text path, const tv_save_options *options = nullptr) const {
        return with_callbacks(to_file, this->handle_, uint32_t(level), options, path);
    }
    Status save_slot(Level level, Text folder, Text name, const tv_save_options *options = nullptr) const {
        return with_callbacks(to_slot, this->handle_, uint32_t(level), options, folder, name);
    }
};

// The one of these functions that can be called with Args.
template <class... Args, class Call, class... Others> auto pick(Call call, [[maybe_unused]] Others... others) {
    if constexpr (std::is_invocable_v<Call, Args...>) return call;
    else return pick<Args...>(others...);
}

}  // namespace detail

using Names = detail::List<const char *, tv_names_count, tv_names_get, tv_names_destroy>;
using Changes = detail::List<tv_change, tv_changes_count, tv_changes_get, tv_changes_destroy>;
using Catalog = detail::List<Slot, tv_catalog_count, detail::get_slot, tv_catalog_destroy>;

// A load's notes.
class Report : public detail::List<tv_note, tv_report_count, tv_report_get, tv_report_destroy> {
public:
    using List::List;
    Result<tv_details> details() const { return detail::ask<tv_details>(tv_report_get_details, handle_); }
};

inline Result<Catalog> list_slots(Text folder) { return detail::ask<Catalog, tv_catalog>(tv_slot_list, folder); }
inline Status delete_slot(Text folder, Text name) { return tv_slot_delete(folder, name); }

// A layer's filled cells, for one pass.
class Cells : public detail::Owner<tv_cursor_destroy> {
public:
    using Owner::Owner;
    struct Iterator {
        tv_cursor cursor;
        Cell cell;
        Cell operator*() const { return cell; }
        Iterator &operator++() {
            if (tv_cursor_next(cursor, &cell.x, &cell.y, &cell.tile) != TV_OK) cursor = 0;
            return *this;
        }
        bool operator!=(const Iterator &other) const { return cursor != other.cursor; }
    };
    Iterator begin() { return ++Iterator{handle_, {}}; }
    Iterator end() { return {}; }
};

class Layer : public detail::View {
public:
    using View::View;
    Result<int32_t> z() const { return detail::ask<int32_t>(tv_layer_get_z, handle_); }
    Result<std::string> name() const { return detail::collect<std::string>(tv_layer_get_name, handle_); }
    Status set_name(Text name) const { return tv_layer_set_name(handle_, name); }
    Result<Size> size() const {
        Size size{};
        tv_status status = tv_layer_get_size(handle_, &size.width, &size.height);
        return {status, size};
    }
    Result<uint32_t> get(int32_t x, int32_t y) const { return detail::ask<uint32_t>(tv_layer_get, handle_, x, y); }
    Status set(int32_t x, int32_t y, uint32_t tile) const { return tv_layer_set(handle_, x, y, tile); }
    Status fill(Rect r, uint32_t tile) const { return tv_layer_fill(handle_, r.x, r.y, r.width, r.height, tile); }
    Result<Cells> cells() const { return detail::ask<Cells, tv_cursor>(tv_cursor_create, handle_); }

    // Tile is uint32_t, uint16_t or uint8_t.
    template <class Tile> Status read(Rect r, Tile *tiles, size_t stride = 0) const {
        auto call = detail::pick<tv_layer, int, int, int, int, Tile *, size_t>(
            tv_layer_read, tv_layer_read_u16, tv_layer_read_u8);
        return call(handle_, r.x, r.y, r.width, r.height, tiles, stride);
    }
    template <class Tile> Status write(Rect r, const Tile *tiles, size_t stride = 0) const {
        auto call = detail::pick<tv_layer, int, int, int, int, Tile *, size_t>(
            tv_layer_write, tv_layer_write_u16, tv_layer_write_u8);
        return call(handle_, r.x, r.y, r.width, r.height, tiles, stride);
    }
};

class Floor : public detail::View {
public:
    using View::View;
    Result<std::string> id() const { return detail::collect<std::string>(tv_floor_get_id, handle_); }
    Result<bool> active() const { return detail::ask<bool>(tv_floor_get_active, handle_); }
    Status set_active(bool active) const { return tv_floor_set_active(handle_, active); }
    Result<Layer> create_layer(int32_t z, uint32_t width, uint32_t height) const {
        return detail::ask<Layer, tv_layer>(tv_layer_create, handle_, z, width, height);
    }
    Result<Layer> create_sparse_layer(int32_t z, uint32_t empty_tile = 0) const {
        return detail::ask<Layer, tv_layer>(tv_layer_create_sparse, handle_, z, empty_tile);
    }
    Result<Layer> layer(int32_t z) const { return detail::ask<Layer, tv_layer>(tv_layer_find, handle_, z); }
    Result<Layer> layer(Text name) const { return detail::ask<Layer, tv_layer>(tv_layer_find_named, handle_, name); }
    Result<std::vector<Layer>> layers() const { return detail::views<Layer>(tv_layer_list, handle_); }
};

// Fields are numbers, enums, std::string and Bytes, laid out as by tv_writer_put_*. Use fixed-width integers.
class Writer : public detail::View {
public:
    using View::View;
    // A failure fails the save, so it needs no checking.
    template <class... Fields> void write(const Fields &...fields) const { (put(fields), ...); }
    // With no length in front, unlike a field.
    void write_raw(const void *bytes, size_t length) const { tv_writer_put_raw(handle_, bytes, length); }

private:
    void put(const std::string &text) const { tv_writer_put_string(handle_, Text(text)); }
    void put(const Bytes &bytes) const { tv_writer_put_bytes(handle_, bytes.data(), bytes.size()); }
    template <class T> void put(const T &number) const {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>, "a field is a number, std::string or Bytes");
        tv_writer_put_raw(handle_, &number, sizeof number);
    }
};

class Reader : public detail::View {
public:
    using View::View;
    // Stops at the first failure.
    template <class... Fields> Status read(Fields &...fields) const {
        Status status;
        (void)(... && (status = take(fields)));
        return status;
    }
    Result<size_t> remaining() const { return detail::ask<size_t>(tv_reader_get_remaining, handle_); }
    Status read_raw(void *buffer, size_t length) const { return tv_reader_get_raw(handle_, buffer, length); }

private:
    template <class T> static Status keep(Result<T> result, T &field) {
        if (result) field = std::move(result).value();
        return result.code();
    }
    Status take(std::string &text) const { return keep(detail::collect<std::string>(tv_reader_get_string, handle_), text); }
    Status take(Bytes &bytes) const { return keep(detail::collect<Bytes>(tv_reader_get_bytes, handle_), bytes); }
    Status take(bool &flag) const { return keep(detail::ask<bool, uint8_t>(tv_reader_get_u8, handle_), flag); }
    template <class T> Status take(T &number) const {
        static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>, "a field is a number, std::string or Bytes");
        return tv_reader_get_raw(handle_, &number, sizeof number);
    }
};

// A fixed component, which is saved as the bytes of T. Give T no padding.
template <class T> class Component : public detail::View {
    static_assert(std::is_trivially_copyable_v<T>, "a component is saved as its bytes");

public:
    using View::View;
    Status set(tv_entity entity, const T &value) const { return tv_component_set(handle_, entity, &value, sizeof value); }
    Result<T> get(tv_entity entity) const {
        T value{};
        tv_status status = tv_component_get(handle_, entity, &value, sizeof value, nullptr);
        return {status, value};
    }
    Status remove(tv_entity entity) const { return tv_component_remove(handle_, entity); }
    Result<std::vector<tv_entity>> entities(Text cluster = nullptr) const {
        return detail::collect<std::vector<tv_entity>>(tv_column_list, handle_, cluster);
    }
    Status write(const tv_entity *entities, size_t count, const T *values) const {
        return tv_column_write(handle_, entities, count, values, sizeof(T));
    }
    Status read(const tv_entity *entities, size_t count, T *values) const {
        return tv_column_read(handle_, entities, count, values, sizeof(T));
    }
};

class Update : public detail::Owner<tv_update_destroy> {
public:
    using Owner::Owner;
    static Result<Update> load_file(Text path) { return detail::ask<Update, tv_update>(tv_update_load_file, path); }
};

class Snapshot : public detail::Saveable<tv_snapshot_destroy, tv_snapshot_save_to, tv_snapshot_save_file,
                                         tv_snapshot_save_slot> {
public:
    using Saveable::Saveable;
};

class World : public detail::Saveable<tv_world_destroy, tv_world_save_to, tv_world_save_file, tv_world_save_slot> {
public:
    using Saveable::Saveable;
    static Result<World> create() { return detail::ask<World, tv_world>(tv_world_create); }

    Status set_baseline(const Snapshot &shipped) { return run(tv_world_set_baseline, shipped.handle()); }
    Status load_baseline(const uint8_t *bytes, size_t length) { return run(tv_world_load_baseline, bytes, length); }
    Status load_baseline_file(Text path) { return run(tv_world_load_baseline_file, path); }
    Status add_update(const Update &update) { return tv_world_add_update(handle_, update.handle()); }
    Status reset() { return run(tv_world_reset); }
    Status restore(const Snapshot &snapshot) { return run(tv_world_restore, snapshot.handle()); }
    Result<Snapshot> snapshot() const { return make<Snapshot>(tv_snapshot_take); }
    Result<uint64_t> hash() const { return make<uint64_t>(tv_world_get_hash); }
    Result<Changes> changes_since(const Snapshot &from) const {
        return detail::ask<Changes, tv_changes>(tv_changes_create_since, from.handle(), handle_);
    }
    Status checkpoint() { return run(tv_history_checkpoint); }
    Status undo() { return run(tv_history_undo); }
    Status redo() { return run(tv_history_redo); }

    Result<Report> load(const uint8_t *bytes, size_t length, const tv_load_options *options = nullptr) {
        return make<Report>(tv_world_load, bytes, length, options);
    }
    Result<Report> load_file(Text path, const tv_load_options *options = nullptr) {
        return make<Report>(tv_world_load_file, path, options);
    }
    Result<Report> load_slot(Text folder, Text name, const tv_load_options *options = nullptr) {
        return make<Report>(tv_world_load_slot, folder, name, options);
    }

    Result<Floor> create_floor(Text id) { return make<Floor>(tv_floor_create, id); }
    Result<Floor> floor(Text id) const { return make<Floor>(tv_floor_find, id); }
    Result<std::vector<Floor>> floors(uint32_t which = TV_FLOORS_ALL) const {
        return detail::views<Floor>(tv_floor_list, handle_, which);
    }

    Status set_int(Text name, int64_t value) { return tv_variable_set_int(handle_, name, value); }
    Status set_float(Text name, double value) { return tv_variable_set_float(handle_, name, value); }
    Status set_bool(Text name, bool value) { return tv_variable_set_bool(handle_, name, value); }
    Status set_string(Text name, Text value) { return tv_variable_set_string(handle_, name, value); }
    Result<int64_t> get_int(Text name) const { return detail::ask<int64_t>(tv_variable_get_int, handle_, name); }
    Result<double> get_float(Text name) const { return detail::ask<double>(tv_variable_get_float, handle_, name); }
    Result<bool> get_bool(Text name) const { return detail::ask<bool>(tv_variable_get_bool, handle_, name); }
    Result<std::string> get_string(Text name) const {
        return detail::collect<std::string>(tv_variable_get_string, handle_, name);
    }
    Status remove_variable(Text name) { return tv_variable_remove(handle_, name); }
    Result<Names> variables() const { return make<Names>(tv_variable_list); }

    Result<tv_entity> create_entity(Text cluster = nullptr) { return make<tv_entity>(tv_entity_create, cluster); }
    Result<tv_entity> find_entity(Text key) const { return make<tv_entity>(tv_entity_find, key); }
    Status destroy_entity(tv_entity entity) { return tv_entity_destroy(handle_, entity); }
    Result<std::vector<tv_entity>> entities(Text cluster = nullptr) const {
        return detail::collect<std::vector<tv_entity>>(tv_entity_list, handle_, cluster, uint32_t(TV_ENTITY_LOADED));
    }
    // links are the offsets of T's tv_entity fields.
    template <class T>
    Result<Component<T>> register_component(Text key, uint32_t version = 0, const std::vector<uint32_t> &links = {}) {
        auto info = detail::sized<tv_type_info>();
        info.key = key;
        info.size = uint32_t(sizeof(T));
        info.version = version;
        info.links = links.data();
        info.link_count = links.size();
        return make<Component<T>>(tv_type_register, &info);
    }

    // Calls save(Writer) and load(Reader, uint32_t version).
    template <class Save, class Load> Status register_section(Text id, uint32_t version, Save save, Load load) {
        using Both = std::pair<Save, Load>;
        auto info = detail::sized<tv_section_info>();
        info.id = id;
        info.version = version;
        info.user = keep(Both(std::move(save), std::move(load)));
        info.save = [](void *user, tv_writer writer, uint32_t) {
            return detail::call_back(static_cast<Both *>(user)->first, Writer(writer));
        };
        info.load = [](void *user, tv_reader reader, uint32_t stored) {
            return detail::call_back(static_cast<Both *>(user)->second, Reader(reader), stored);
        };
        return run(tv_section_register, &info);
    }
    // Calls hook(const tv_hook_info &) at the TV_HOOK_* moments.
    template <class Hook> Status add_hook(uint32_t moments, Hook hook) {
        tv_hook_fn call = [](void *user, const tv_hook_info *info) {
            return detail::call_back(*static_cast<Hook *>(user), *info);
        };
        return tv_hook_add(handle_, moments, call, keep(std::move(hook)));
    }

private:
    template <class Call, class... Args> tv_status run(Call call, Args... args) const {
        return detail::with_callbacks(call, handle_, args...);
    }
    // The result has its owner before a callback's exception is thrown again.
    template <class T, class Call, class... Args> Result<T> make(Call call, Args... args) const {
        T made{};
        tv_status status = detail::with_callbacks([&] {
            uint64_t raw = 0;
            tv_status code = call(handle_, args..., &raw);
            made = T(raw);
            return code;
        });
        return {status, std::move(made)};
    }
    template <class F> void *keep(F callback) {
        return callbacks_.emplace_back(std::make_shared<F>(std::move(callback))).get();
    }
    std::vector<std::shared_ptr<void>> callbacks_;
};

}  // namespace tv

#undef TV_DETAIL_EXCEPTIONS
#endif
