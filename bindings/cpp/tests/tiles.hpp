// Floors, layers, generated terrain, and what an editor says of a map.
#include "support.hpp"

TEST(floors_have_flags_and_tilesets) {
    tv::World world = shipped();
    tv::Floor attic = world.create_floor("attic").value();
    assert(!attic.active().value() && !world.active_floor("attic") && attic.set_active(true));
    assert(attic.set_background(4));
    assert(world.active_floor("attic").value().background().value() == 4);
    assert(world.floors(TV_FLOORS_ACTIVE).value().back().id().value() == "attic");
    assert(attic.add_tileset({"dust", 1, 6, 3}) && attic.add_tileset({"webs", 7, 4, 2}));
    tv::Tileset webs = attic.tilesets().value().at(1);
    assert(webs.name == "webs" && webs.first == 7 && webs.count == 4 && webs.columns == 2);
    assert(attic.destroy() && attic.tilesets().code() == TV_ERROR_STALE_HANDLE);
    assert(walls(world).destroy() && world.floor("cellar").value().layers().value().size() == 1);
    assert(world.revert_floor("cellar") && walls(world).get(1, 1).value() == 8);
}

TEST(layers_change_cell_by_cell) {
    tv::World world = shipped();
    tv::Layer marks = world.floor("cellar").value().create_sparse_layer(9, 7).value();
    assert(marks.set_name("marks") && marks.name().value() == "marks" && marks.z().value() == 9);
    assert(marks.sparse().value() && marks.empty_tile().value() == 7 && marks.bounds().code() == TV_ERROR_NOT_FOUND);
    assert(marks.fill({-2, 3, 2, 2}, 1) && marks.remove(-2, 3) && marks.exchange(-1, 4, 5).value() == 1);
    assert(marks.count().value() == 3 && marks.contains(-1, 3).value() && !marks.contains(-2, 3).value());
    auto [lowest, highest] = marks.bounds().value();
    assert(lowest.x == -2 && lowest.y == 3 && highest.x == -1 && highest.y == 4);
    assert(joined(marks.cells().value()) == "-1,3=1 -2,4=1 -1,4=5 ");

    assert(walls(world).clear() && walls(world).revert({1, 1, 1, 1}) && walls(world).resize(3, 2));
    tv::Cells cells = walls(world).cells().value();
    assert(cells.next().value().tile == 8 && cells.next().code() == TV_ERROR_END);
    assert(walls(world).size().value().width == 3 && walls(world).size().value().height == 2);
}

template <class Tile> static void copy_a_rectangle_of() {
    tv::World world = shipped();
    const Tile written[] = {1, 2, 9, 3, 4};
    std::array<Tile, 4> read{};
    assert(walls(world).write({1, 1, 2, 2}, written, 3) && walls(world).read({1, 1, 2, 2}, read.data()));
    assert(read == (std::array<Tile, 4>{1, 2, 3, 4}) && walls(world).get(2, 2).value() == 4);
}

TEST(rectangles_take_each_width_of_tile) {
    copy_a_rectangle_of<uint8_t>();
    copy_a_rectangle_of<uint16_t>();
    copy_a_rectangle_of<uint32_t>();
}

TEST(edits_lie_on_generated_terrain) {
    tv::World world = new_world();
    tv::Layer layer = world.create_floor("wild").value().create_generated_layer(0).value();
    const tv::Rect square{0, 0, 16, 16};
    auto supply = [&](uint32_t tile) { return layer.supply(square, std::vector<uint32_t>(256, tile).data()); };
    assert(layer.keep().value() == tv::Keep::edits && layer.needs_supply(square).value());
    assert(supply(1) && layer.set(2, 3, 9) && layer.evict(square) && layer.get(0, 0).code() == TV_ERROR_UNLOADED);
    assert(supply(2) && joined(layer.check_terrain(square).value()) == "2,3=9 ");
    assert(layer.accept_terrain(square) && joined(layer.check_terrain(square).value()).empty());
    assert(layer.pin(square) && layer.evict(square) && layer.get(0, 0).value() == 2);
}

TEST(a_map_has_objects_properties_and_pictures) {
    tv::World world = shipped("garden.tv");
    tv_entity well = world.find_entity("garden#1").value();
    tv::MapObject object = world.map_object(well).value();
    assert(object.name == "old well" && object.class_name == "well" && object.layer == "things" && object.x == 16);
    assert(world.map_object(world.create_entity().value()).code() == TV_ERROR_NOT_FOUND);
    tv::ObjectProperties own = world.object_properties(well);
    assert(own.names().value().size() == 4 && own.type("dry").value() == tv::ValueType::boolean);
    assert(own.get_float("depth").value() == 2.5 && !own.get_bool("dry").value());
    assert(own.get_int("coins").value() == 3 && own.get_string("wish").value() == "rain");

    tv::Floor floor = world.floor("garden").value();
    assert(floor.map_properties().get_string("music").value() == "birds" && floor.count_map_layers().value() == 2);
    assert(floor.map_properties().type("music").value() == tv::ValueType::string);
    assert(floor.map_layer_properties(0).get_float("@opacity").value() == 0.5);
    assert(floor.tileset_properties(0).get_int("@columns").value() == 4);
    assert(floor.tile_properties(1).get_bool("solid").value());
    assert(joined(floor.tile_properties(1).names().value()).find("solid") != std::string::npos);
    tv::TilePicture picture = floor.picture(0x80000001, 150).value();
    assert(picture.image == "plants.png" && picture.x == 16 && picture.y == 16 && picture.flips == TV_FLIP_X);
    assert(floor.picture(0).code() == TV_ERROR_NOT_FOUND);
}
