// The properties that a map editor gave to an object, a map, a layer, a tileset or a tile.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_PROPERTIES_HPP
#define TILEVAULT_PROPERTIES_HPP

#include <tuple>

#include "lists.hpp"

namespace tv {

namespace detail {

// Subject is the first arguments of these functions, which say whose properties they read.
template <class Subject, auto list, auto type_of, auto int_of, auto float_of, auto bool_of, auto string_of>
class Properties {
public:
    explicit Properties(Subject subject) : subject_(subject) {}
    Result<Names> names() const { return get<Names>(list); }
    Result<ValueType> type(Text name) const { return get<ValueType>(type_of, name); }
    Result<int64_t> get_int(Text name) const { return get<int64_t>(int_of, name); }
    Result<double> get_float(Text name) const { return get<double>(float_of, name); }
    Result<bool> get_bool(Text name) const { return get<bool>(bool_of, name); }
    Result<std::string> get_string(Text name) const {
        return std::apply([&](auto... whose) { return collect<std::string>(string_of, whose..., name); }, subject_);
    }

private:
    template <class T, class Call, class... Args> Result<T> get(Call call, Args... args) const {
        return std::apply([&](auto... whose) { return ask<T>(call, whose..., args...); }, subject_);
    }
    Subject subject_;
};

}  // namespace detail

using ObjectProperties =
    detail::Properties<std::tuple<tv_world, tv_entity>, tv_property_list, tv_property_get_type, tv_property_get_int,
                       tv_property_get_float, tv_property_get_bool, tv_property_get_string>;

using MapProperties =
    detail::Properties<std::tuple<tv_floor, uint32_t, uint32_t>, tv_map_list_properties, tv_map_get_type,
                       tv_map_get_int, tv_map_get_float, tv_map_get_bool, tv_map_get_string>;

}  // namespace tv

#endif
