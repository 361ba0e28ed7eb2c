"""Floors, layers, generated terrain and what the editor says of a map."""

from array import array

import tilevault as tv
from support import LOW, Case, shipped, walls


class Floors(Case):
    def test_active_floors_are_listed_and_found_apart(self) -> None:
        for floor in self.world.floors():
            floor.set_active(False)
        attic = self.world.create_floor("attic")
        attic.set_active(True)
        self.assertTrue(attic.active)
        self.assertEqual(self.world.floors(active=True), [attic])
        inactive = [floor.id for floor in self.world.floors(active=False)]
        self.assertEqual(inactive, ["cellar", "town/square"])
        self.assertEqual(self.world.floor("attic", must_be_active=True), attic)
        with self.assertRaises(tv.NotFoundError):
            self.world.floor("cellar", must_be_active=True)

    def test_the_background_and_the_tilesets_are_saved(self) -> None:
        attic, later = self.world.create_floor("attic"), shipped()
        tilesets = [tv.Tileset("wood", 1, 8, 4), tv.Tileset("props", 9, 3)]
        attic.set_background(5)
        for tileset in tilesets:
            attic.add_tileset(tileset)
        later.load(self.world.save(LOW))
        self.assertEqual(later.floor("attic").background, 5)
        self.assertEqual(later.floor("attic").tilesets(), tilesets)

    def test_a_destroyed_floor_is_reverted(self) -> None:
        self.world.floor("cellar").destroy()
        self.assertRaises(tv.NotFoundError, walls, self.world)
        self.world.revert_floor("cellar")
        self.assertEqual(walls(self.world)[1, 1], 8)

    def test_the_editors_description(self) -> None:
        cellar = self.world.floor("cellar")
        self.assertEqual(cellar.count_map_layers(), 3)
        self.assertEqual(cellar.map_properties()["@width"], 8)
        layer = cellar.map_properties(tv.Subject.LAYER, 1)
        shown = [layer["@name"], layer["@visible"], layer["@opacity"]]
        self.assertEqual(repr(shown), "['walls', True, 1.0]")
        picture = tv.Picture("tiles.png", 0, tv.Flip.X, 32, 16, 16, 16, 0, 0)
        self.assertEqual(cellar.picture(7 | 0x8000_0000), picture)
        chest = self.world.map_object(self.world.find_entity("cellar#1"))
        self.assertEqual((chest.name, chest.layer), ("old chest", "things"))
        self.assertEqual(chest.properties, {"gold": 25, "item": "lantern"})


class Layers(Case):
    def test_a_dense_layer_is_named_resized_and_destroyed(self) -> None:
        cellar = self.world.floor("cellar")
        layer = cellar.create_layer(-4, 2, 3)
        layer.set_name("mist")
        layer.fill(0, 0, 9, 9, 6)
        layer.resize(3, 1)
        self.assertEqual(cellar.layer("mist"), cellar.layer(-4))
        self.assertEqual((layer.z, layer.size, layer.is_sparse), (-4, (3, 1), False))
        self.assertEqual(list(layer.cells()), [(0, 0, 6), (1, 0, 6)])
        layer.destroy()
        self.assertEqual([left.name for left in cellar.layers()], ["ground", "walls"])

    def test_the_cells_of_a_sparse_layer(self) -> None:
        layer = self.world.floor("cellar").create_sparse_layer(9, empty_tile=99)
        self.assertEqual((layer.is_sparse, layer.empty_tile), (True, 99))
        layer[-5, 2] = layer[7, 30] = 1
        self.assertEqual(layer.exchange(-5, 2, 4), 1)
        self.assertEqual((layer[-5, 2], layer.count()), (4, 2))
        self.assertEqual(layer.bounds(), (-5, 2, 7, 30))
        del layer[7, 30]
        self.assertEqual([(7, 30) in layer, (-5, 2) in layer], [False, True])
        layer.clear()
        self.assertIsNone(layer.bounds())

    def test_rectangles_of_each_tile_size(self) -> None:
        layer = walls(self.world)
        for code, highest in (("B", 2**8 - 1), ("H", 2**16 - 1), ("I", 2**32 - 1)):
            written, read = array(code, [highest, 1]), array(code, [0, 0])
            layer.write(2, 1, 1, 2, written)
            layer.read(2, 1, 1, 2, read)
            self.assertEqual((read, layer[2, 1]), (written, highest))
        with self.fails_with(tv.Status.DOES_NOT_FIT):
            layer.read(2, 1, 1, 1, bytearray(1))

    def test_only_the_rectangle_is_reverted(self) -> None:
        layer = walls(self.world)
        layer.fill(1, 1, 2, 1, 5)
        layer.revert(1, 1, 1, 1)
        self.assertEqual([layer[1, 1], layer[2, 1]], [8, 5])


class GeneratedLayers(Case):
    def setUp(self) -> None:
        super().setUp()
        self.land = self.world.floor("cellar").create_generated_layer(7)
        self.land.supply(0, 0, 2, 1, bytes([1, 2]))

    def supply_other_terrain(self) -> None:
        self.land.evict(0, 0, 2, 1)
        self.assertTrue(self.land.needs_supply(0, 0, 2, 1))
        self.land.supply(0, 0, 2, 1, array("I", [70_000, 70_001]))
        self.assertFalse(self.land.needs_supply(0, 0, 2, 1))

    def test_edits_outlast_the_terrain(self) -> None:
        self.land[0, 0] = 9
        self.assertEqual(self.land[1, 0], 2)
        self.supply_other_terrain()
        self.assertEqual([self.land[0, 0], self.land[1, 0]], [9, 70_001])
        self.assertEqual(self.land.check_terrain(0, 0, 2, 1), [(0, 0, 9)])
        self.land.accept_terrain(0, 0, 2, 1)
        self.assertEqual(self.land.check_terrain(0, 0, 2, 1), [])

    def test_a_pinned_cell_keeps_its_terrain(self) -> None:
        self.land.pin(1, 0, 1, 1)
        self.supply_other_terrain()
        self.assertEqual([self.land[0, 0], self.land[1, 0]], [70_000, 2])

    def test_what_a_layer_keeps(self) -> None:
        squares = self.world.floor("cellar").create_generated_layer(8, tv.Keep.SQUARES)
        self.assertEqual(
            [self.land.keep, squares.keep], [tv.Keep.EDITS, tv.Keep.SQUARES]
        )
