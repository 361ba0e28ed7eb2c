// How a call ended, and its result.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_STATUS_HPP
#define TILEVAULT_STATUS_HPP

#ifndef TILEVAULT_HPP
#error "include <tilevault.hpp> instead of its parts"
#endif

#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <utility>

#include "../tilevault.h"

namespace tv {

struct Error : std::runtime_error {
    Error(tv_status code, const std::string &message) : std::runtime_error(message), status(code) {}
    tv_status status;
};

class [[nodiscard]] Status {
public:
    Status(tv_status code = TV_OK) : code_(code) { if (code != TV_OK) message_ = tv_last_error(); }
    Status(tv_status code, std::string message) : code_(code), message_(std::move(message)) {}
    explicit operator bool() const { return code_ == TV_OK; }
    tv_status code() const { return code_; }
    const char *name() const { return tv_status_name(code_); }
    const std::string &message() const { return message_; }
    void check() const {
        if (code_ == TV_OK) return;
#ifdef TV_DETAIL_EXCEPTIONS
        throw Error(code_, message_);
#else
        std::fprintf(stderr, "%s: %s\n", name(), message_.c_str());
        std::abort();
#endif
    }

private:
    tv_status code_;
    std::string message_;
};

// The same type, for code in which Xlib has made Status a macro.
using Outcome = Status;

template <class T> class [[nodiscard]] Result : public Status {
public:
    Result(tv_status code, T value) : Status(code), value_(std::move(value)) {}
    Result(Status status, T value) : Status(std::move(status)), value_(std::move(value)) {}
    T &value() & { check(); return value_; }
    const T &value() const & { check(); return value_; }
    // By value, so that a range-for over a temporary's value does not dangle.
    T value() && { check(); return std::move(value_); }
    T value_or(T other) const { return *this ? value_ : other; }

private:
    T value_;
};

}  // namespace tv

#endif
