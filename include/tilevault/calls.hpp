// Calls into the library and back out of it. No exception crosses it in either direction.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_CALLS_HPP
#define TILEVAULT_CALLS_HPP

#include <exception>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "values.hpp"

namespace tv {

namespace detail {

// Where a callback leaves its exception for the innermost call that is under way.
inline thread_local std::exception_ptr *thrown = nullptr;

// Any call may call back, as it may need a page from the game's own engine.
template <class Call, class... Args> tv_status run(Call call, const Args &...args) {
#ifdef TV_DETAIL_EXCEPTIONS
    std::exception_ptr own, *outer = std::exchange(thrown, &own);
    tv_status status = call(args...);
    thrown = outer;
    if (own) std::rethrow_exception(own);
    return status;
#else
    return call(args...);
#endif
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

// The tv_write_fn whose `user` points to a function of a ByteView.
template <class Write> tv_status write_to(void *user, const uint8_t *bytes, size_t length) {
    return call_back(*static_cast<Write *>(user), ByteView(bytes, length));
}

// Keeps callbacks at a fixed address, which serves as their `user`.
class Callbacks {
public:
    template <class F> void *keep(F callback) {
        return kept_.emplace_back(std::make_shared<F>(std::move(callback))).get();
    }

private:
    std::vector<std::shared_ptr<void>> kept_;
};

class View {
public:
    View() = default;
    explicit View(uint64_t handle) : handle_(handle) {}
    uint64_t handle() const { return handle_; }

protected:
    uint64_t handle_ = 0;
};

template <auto destroy, class Base = View> class Owner : public Base {
public:
    Owner() = default;
    explicit Owner(uint64_t adopted) : Base(adopted) {}
    Owner(Owner &&other) noexcept : Base(std::exchange(other.handle_, 0)) {}
    Owner &operator=(Owner &&other) noexcept {
        destroy(std::exchange(this->handle_, std::exchange(other.handle_, 0)));
        return *this;
    }
    ~Owner() { destroy(this->handle_); }
};

template <class T> T sized() {
    T made{};
    made.struct_size = sizeof made;
    return made;
}

// What the library writes for a result of the type T.
template <class T>
using RawOf =
    std::conditional_t<std::is_base_of_v<View, T>, uint64_t, std::conditional_t<std::is_enum_v<T>, uint32_t, T>>;

// Makes a call whose last argument receives the result.
template <class T, class Raw = RawOf<T>, class Call, class... Args> Result<T> ask(Call call, const Args &...args) {
    T made{};
    // A new handle has its owner before a callback's exception is thrown again.
    tv_status status = run([&] {
        Raw raw{};
        if constexpr (std::is_class_v<Raw>) raw = sized<Raw>();
        tv_status code = call(args..., &raw);
        made = T(raw);
        return code;
    });
    return {status, std::move(made)};
}

// Makes a call whose last two arguments receive the two members of a Pair.
template <class Pair, class Call, class... Args> Result<Pair> ask_pair(Call call, const Args &...args) {
    Pair pair{};
    auto &[first, second] = pair;
    tv_status status = run(call, args..., &first, &second);
    return {status, pair};
}

// Makes a call that ends in a buffer. Another thread may grow the result between two calls, hence the loop.
template <class List, class Call, class... Args> Result<List> collect(Call call, const Args &...args) {
    List list;
    size_t length = 0;
    tv_status status;
    do {
        list.resize(length + 1);
        status = run(call, args..., list.data(), list.size(), &length);
    } while (status == TV_ERROR_BUFFER_TOO_SMALL);
    list.resize(length);
    return {status, std::move(list)};
}

template <class T, class Call, class... Args> Result<std::vector<T>> views(Call call, const Args &...args) {
    auto handles = collect<std::vector<uint64_t>>(call, args...);
    if (!handles) return {handles, {}};
    return {TV_OK, std::vector<T>(handles.value().begin(), handles.value().end())};
}

// Makes a call that ends in a tv_write_fn, and gives what that was handed.
template <class Call, class... Args> Result<Bytes> written(Call call, const Args &...args) {
    Bytes bytes;
    auto keep = [&bytes](ByteView given) { bytes.assign(given.begin(), given.end()); };
    tv_status status = run(call, args..., &write_to<decltype(keep)>, &keep);
    return {status, std::move(bytes)};
}

// The first of these functions whose type is Wanted.
template <class Wanted, class Call, class... Others> Wanted *pick(Call *call, [[maybe_unused]] Others *...others) {
    if constexpr (std::is_same_v<Call, Wanted>) return call;
    else return pick<Wanted>(others...);
}

}  // namespace detail

}  // namespace tv

#endif
