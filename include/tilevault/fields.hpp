// Derives the kind, offset and count of a struct's fields from pointers to its members.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_FIELDS_HPP
#define TILEVAULT_FIELDS_HPP

#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <vector>

#include "options.hpp"
#include "streams.hpp"

namespace tv {

// A member that holds an entity, which loads repair. A plain tv_entity looks like any uint64_t; see link_field.
struct EntityLink {
    EntityLink(tv_entity linked = 0) : entity(linked) {}
    operator tv_entity() const { return entity; }
    tv_entity entity;
};

namespace detail {

// What a member holds, under any arrays.
template <class T> struct Innermost { using Type = T; };
template <class T, size_t length> struct Innermost<T[length]> : Innermost<T> {};
template <class T, size_t length> struct Innermost<std::array<T, length>> : Innermost<T> {};

template <class T> constexpr uint32_t field_kind() {
    constexpr uint32_t signed_kinds[] = {TV_FIELD_I8, TV_FIELD_I16, TV_FIELD_I32, TV_FIELD_I64};
    constexpr uint32_t unsigned_kinds[] = {TV_FIELD_U8, TV_FIELD_U16, TV_FIELD_U32, TV_FIELD_U64};
    if constexpr (std::is_same_v<T, EntityLink>) return TV_FIELD_ENTITY;
    else if constexpr (std::is_same_v<T, bool>) return TV_FIELD_BOOL;
    else if constexpr (std::is_same_v<T, char>) return TV_FIELD_TEXT;
    else if constexpr (std::is_same_v<T, std::byte>) return TV_FIELD_BYTES;
    else if constexpr (std::is_same_v<T, float>) return TV_FIELD_F32;
    else if constexpr (std::is_same_v<T, double>) return TV_FIELD_F64;
    else if constexpr (std::is_enum_v<T>) return field_kind<Stored<T>>();
    else {
        static_assert(std::is_integral_v<T> && !is_oversized<T>,
                      "a field is a number, an enum, a bool, char, std::byte or tv::EntityLink, or an array of them");
        return (std::is_signed_v<T> ? signed_kinds : unsigned_kinds)[width_index<T>];
    }
}

}  // namespace detail

template <class T> class Field;

// The field of a member that is a tv_entity, or an array of them.
template <class Member, class Holder>
Field<Holder> link_field(std::string name, Member Holder::*member, std::string old_name = {});

// One field of the struct T: its name, its member, and perhaps the name that older saves have for it.
template <class T> class Field {
public:
    template <class Member, class Holder>
    Field(std::string name, Member Holder::*member, std::string old_name = {})
        : name_(std::move(name)), old_name_(std::move(old_name)) {
        measure(sample().*member);
    }
    // For a member of a member, as in {"x", &Body::position, &Vector::x}.
    template <class Outer, class Holder, class Member, class Inner>
    Field(std::string name, Outer Holder::*outer, Member Inner::*member, std::string old_name = {})
        : name_(std::move(name)), old_name_(std::move(old_name)) {
        measure(sample().*outer.*member);
    }

    // Its strings live as long as this field.
    tv_field describe() const {
        return {sizeof(tv_field), Text(name_), detail::text_or_null(old_name_), kind_, offset_, count_, 0};
    }

private:
    template <class Member, class Holder>
    friend Field<Holder> link_field(std::string name, Member Holder::*member, std::string old_name);

    // C++ gives a member pointer's offset only by way of an object.
    static const T &sample() {
        static const T object{};
        return object;
    }
    template <class Member> void measure(const Member &member) {
        using Element = typename detail::Innermost<Member>::Type;
        constexpr size_t element_size = sizeof(Element);
        auto address = [](const auto &object) { return reinterpret_cast<const char *>(std::addressof(object)); };
        kind_ = detail::field_kind<Element>();
        offset_ = uint32_t(address(member) - address(sample()));
        count_ = uint32_t(sizeof(Member) / element_size);
    }

    std::string name_, old_name_;
    uint32_t kind_ = 0, offset_ = 0, count_ = 0;
};

template <class Member, class Holder>
Field<Holder> link_field(std::string name, Member Holder::*member, std::string old_name) {
    static_assert(std::is_same_v<typename detail::Innermost<Member>::Type, tv_entity>, "a link is a tv_entity");
    Field<Holder> field(std::move(name), member, std::move(old_name));
    field.kind_ = TV_FIELD_ENTITY;
    return field;
}

}  // namespace tv

#endif
