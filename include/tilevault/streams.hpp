// Writers and readers, which lay fields out as bytes in the same way in every language.
// Fields are numbers, enums, std::string and Bytes. Use fixed-width integers.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_STREAMS_HPP
#define TILEVAULT_STREAMS_HPP

#include <tuple>
#include <type_traits>

#include "calls.hpp"

namespace tv {

namespace detail {

template <class T> constexpr size_t width_index = sizeof(T) == 1 ? 0 : sizeof(T) == 2 ? 1 : sizeof(T) == 4 ? 2 : 3;

// Gives a zero of the type in which a number or an enum is stored.
template <class T> constexpr auto stored_zero() {
    static_assert(std::is_arithmetic_v<T> || std::is_enum_v<T>, "a field is a number, std::string or Bytes");
    using Signed = std::tuple<int8_t, int16_t, int32_t, int64_t>;
    using Unsigned = std::tuple<uint8_t, uint16_t, uint32_t, uint64_t>;
    if constexpr (std::is_enum_v<T>) return stored_zero<std::underlying_type_t<T>>();
    else if constexpr (std::is_floating_point_v<T>) return T{};
    else return std::tuple_element_t<width_index<T>, std::conditional_t<std::is_signed_v<T>, Signed, Unsigned>>{};
}

template <class T> using Stored = decltype(stored_zero<T>());

// The library has no call for such a number, so it is stored as its bytes.
template <class T> constexpr bool is_oversized = sizeof(T) > sizeof(uint64_t) || std::is_same_v<T, long double>;

}  // namespace detail

// A failed write fails the save, or bytes(), so writes need no checking.
class Writer : public detail::View {
public:
    using View::View;
    template <class... Fields> void write(const Fields &...fields) const { (put(fields), ...); }
    // With no length in front, unlike a field.
    void write_raw(const void *bytes, size_t length) const { tv_writer_put_raw(handle_, bytes, length); }
    void begin_chunk(uint32_t type, uint32_t version) const { tv_writer_begin_chunk(handle_, type, version); }
    void end_chunk() const { tv_writer_end_chunk(handle_); }
    Result<Bytes> bytes() const { return detail::collect<Bytes>(tv_writer_get_bytes, handle_); }

private:
    void put(const std::string &text) const { tv_writer_put_string(handle_, Text(text)); }
    void put(const Bytes &field) const { tv_writer_put_bytes(handle_, field.data(), field.size()); }
    template <class T> void put(const T &number) const {
        using Stored = detail::Stored<T>;
        if constexpr (detail::is_oversized<T>) {
            write_raw(&number, sizeof number);
        } else {
            auto call = detail::pick<tv_status(tv_writer, Stored)>(
                tv_writer_put_u8, tv_writer_put_u16, tv_writer_put_u32, tv_writer_put_u64, tv_writer_put_i8,
                tv_writer_put_i16, tv_writer_put_i32, tv_writer_put_i64, tv_writer_put_f32, tv_writer_put_f64);
            call(handle_, Stored(number));
        }
    }
};

struct ChunkHead { uint32_t type, version; };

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
    Result<ChunkHead> begin_chunk() const { return detail::ask_pair<ChunkHead>(tv_reader_begin_chunk, handle_); }
    Status end_chunk() const { return tv_reader_end_chunk(handle_); }

private:
    template <class T> static Status keep(Result<T> result, T &field) {
        if (result) field = std::move(result).value();
        return result.code();
    }
    Status take(std::string &text) const {
        return keep(detail::collect<std::string>(tv_reader_get_string, handle_), text);
    }
    Status take(Bytes &bytes) const { return keep(detail::collect<Bytes>(tv_reader_get_bytes, handle_), bytes); }
    template <class T> Status take(T &number) const {
        using Stored = detail::Stored<T>;
        if constexpr (detail::is_oversized<T>) {
            return read_raw(&number, sizeof number);
        } else {
            auto call = detail::pick<tv_status(tv_reader, Stored *)>(
                tv_reader_get_u8, tv_reader_get_u16, tv_reader_get_u32, tv_reader_get_u64, tv_reader_get_i8,
                tv_reader_get_i16, tv_reader_get_i32, tv_reader_get_i64, tv_reader_get_f32, tv_reader_get_f64);
            return keep(detail::ask<T, Stored>(call, handle_), number);
        }
    }
};

// Callbacks are lent their writer and reader. These two are for bytes of one's own.
class OwnedWriter : public detail::Owner<tv_writer_destroy, Writer> {
public:
    using Owner::Owner;
    static Result<OwnedWriter> create() { return detail::ask<OwnedWriter>(tv_writer_create); }
};

class OwnedReader : public detail::Owner<tv_reader_destroy, Reader> {
public:
    using Owner::Owner;
    static Result<OwnedReader> create(ByteView bytes) {
        return detail::ask<OwnedReader>(tv_reader_create, bytes.data(), bytes.size());
    }
};

}  // namespace tv

#endif
