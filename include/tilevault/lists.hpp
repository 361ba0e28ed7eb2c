// The lists that the library makes: names, changes, saves, and a load's report.
// SPDX-License-Identifier: MIT OR Apache-2.0.

#ifndef TILEVAULT_LISTS_HPP
#define TILEVAULT_LISTS_HPP

#include "calls.hpp"
#include "options.hpp"

namespace tv {

struct Slot { tv_save_info info; tv_details details; };

namespace detail {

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

}  // namespace detail

using Names = detail::List<const char *, tv_names_count, tv_names_get, tv_names_destroy>;
using Changes = detail::List<tv_change, tv_changes_count, tv_changes_get, tv_changes_destroy>;
using Catalog = detail::List<Slot, tv_catalog_count, detail::get_slot, tv_catalog_destroy>;

inline Result<Catalog> list_slots(Text folder) { return detail::ask<Catalog>(tv_slot_list, folder); }
inline Status delete_slot(Text folder, Text name) { return tv_slot_delete(folder, name); }

// Gives a catalog of one.
inline Result<Catalog> describe_save(ByteView save) {
    return detail::ask<Catalog>(tv_save_describe, save.data(), save.size());
}

// A load's notes, with its conflicts and what became of the save's ids, floors, cells and tiles.
class Report : public detail::List<tv_note, tv_report_count, tv_report_get, tv_report_destroy> {
public:
    using List::List;
    Result<tv_details> details() const { return detail::ask<tv_details>(tv_report_get_details, handle_); }
    Result<Kind> kind() const {
        auto found = detail::ask_pair<KindAndLevel>(tv_report_get_kind, handle_);
        return {found, Kind(found.value_or({}).kind)};
    }
    Result<Level> level() const {
        auto found = detail::ask_pair<KindAndLevel>(tv_report_get_kind, handle_);
        return {found, Level(found.value_or({}).level)};
    }
    // Their strings live as long as the report.
    Result<std::vector<tv_conflict>> conflicts() const {
        auto count = detail::ask<size_t>(tv_report_count_conflicts, handle_);
        std::vector<tv_conflict> all;
        for (size_t index = 0; index < count.value_or(0); ++index) {
            all.push_back(detail::ask<tv_conflict>(tv_report_get_conflict, handle_, index).value());
        }
        return {count, std::move(all)};
    }
    Result<Entities> changed_ids() const { return detail::collect<Entities>(tv_report_list_ids, handle_); }
    Result<tv_entity> map_id(tv_entity saved) const { return detail::ask<tv_entity>(tv_report_map_id, handle_, saved); }
    Result<std::string> map_floor(Text floor) const {
        return detail::collect<std::string>(tv_report_map_floor, handle_, floor);
    }
    Result<Point> map_cell(Text floor, Text layer, int32_t x, int32_t y) const {
        return detail::ask_pair<Point>(tv_report_map_cell, handle_, floor, layer, x, y);
    }
    Result<uint32_t> map_tile(Text floor, Text layer, uint32_t tile) const {
        return detail::ask<uint32_t>(tv_report_map_tile, handle_, floor, layer, tile);
    }

private:
    struct KindAndLevel { uint32_t kind, level; };
};

}  // namespace tv

#endif
