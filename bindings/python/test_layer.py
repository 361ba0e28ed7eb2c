"""Tests the installed package, in a folder that holds maps.tv and update.tv."""

import gc
import struct
import unittest
from array import array
from pathlib import Path

import tilevault as tv


def shipped() -> tv.World:
    world = tv.World()
    world.load_baseline(Path("maps.tv").read_bytes())
    return world


class Layer(unittest.TestCase):
    def test_a_layer_keeps_its_world_until_that_is_closed(self) -> None:
        layer = shipped().floor("cellar").layer("walls")
        gc.collect()
        self.assertEqual((layer[1, 1], layer.size, layer.name), (8, (8, 6), "walls"))
        with shipped() as world:
            layer = world.floor("cellar").layers()[0]
        with self.assertRaises(tv.Error) as caught:
            layer[0, 0]
        self.assertEqual(caught.exception.status, tv.raw.TV_ERROR_STALE_HANDLE)

    def test_bad_input_is_refused(self) -> None:
        world = shipped()
        layer = world.floor("cellar").layer("walls")
        self.assertRaisesRegex(tv.NotFoundError, "attic", world.floor, "attic")
        self.assertRaises(ValueError, world.floor, "cellar\0")
        self.assertRaises(OverflowError, layer.__setitem__, (0, 0), -1)
        self.assertRaises(OverflowError, layer.__getitem__, (2**32, 0))
        self.assertRaises(ValueError, layer.read, 0, 0, 2, 2, bytearray(3))
        self.assertRaises(TypeError, layer.read, 0, 0, 2, 2, bytes(4))
        self.assertRaises(TypeError, layer.write, 0, 0, 1, 1, array("f", [1]))
        self.assertRaises(TypeError, world.variables.update, {"list": [1]})
        self.assertRaisesRegex(tv.Error, "DAMAGED", world.load, b"nonsense")

    def test_rectangles_take_any_buffer(self) -> None:
        world = shipped()
        layer = world.create_floor("věž").create_sparse_layer(3)
        before = world.snapshot()
        layer.write(-2, 0, 2, 1, array("H", [300, 4]))
        layer.write(-2, 1, 2, 1, memoryview(b"\x05-\x06-")[::2])
        rows = memoryview(bytearray(16)).cast("I", (2, 2))
        layer.read(-2, 0, 2, 2, rows)
        self.assertEqual(rows.tolist(), [[300, 4], [5, 6]])
        self.assertRaises(ValueError, layer.read, 0, 0, 4, 1, rows)
        self.assertEqual(list(layer.cells())[::3], [(-2, 0, 300), (-1, 1, 6)])
        change = tv.Change(tv.raw.TV_CHANGE_CELLS, "věž", 3, -2, 0, 2, 2)
        self.assertEqual(world.changes_since(before), [change])
        world.restore(before)
        self.assertEqual(list(layer.cells()), [])

    def test_variables_keep_their_types(self) -> None:
        values = {"a": -(2**63), "b": 1.0, "c": True, "d": "ž" * 99, "e": b"\0\xff"}
        world, later = shipped(), shipped()
        world.variables.update(values)
        world.checkpoint()
        del world.variables["a"]
        self.assertEqual([world.undo(), world.undo()], [True, False])
        later.load(world.save(tv.Level.LOW))
        self.assertEqual(repr(dict(later.variables)), repr(values))
        self.assertEqual(later.hash(), world.hash())
        self.assertTrue(world.redo() and "a" not in world.variables)

    def test_entities_and_map_objects(self) -> None:
        world = shipped()
        chest = world.find_entity("cellar#1")
        found = world.map_object(chest)
        self.assertEqual((found.class_name, found.x), ("chest", 96))
        self.assertEqual(found.properties, {"gold": 25, "item": "lantern"})
        guards = world.register_component("guards", 8, links=[0])
        guard = world.create_entity("camp")
        guards[guard] = struct.pack("<Q", chest)
        world.save_file(tv.Level.HIGH, Path("file"))
        world.destroy_entity(guard)
        self.assertEqual(list(guards), [])
        world.load_file("file")
        self.assertEqual(world.entities("camp"), [guard])
        self.assertEqual(struct.unpack("<Q", guards[guard]), (chest,))
        del guards[guard]
        self.assertNotIn(guard, guards)

    def test_slots_and_reports(self) -> None:
        details = tv.Details("Noc", "1.2", {"ž": "1", "b": ""}, b"\0\1" * 10**5, 5, 9)
        world, later = shipped(), shipped()
        world.register_section("mod", 1, lambda: b"on", lambda *_: None)
        world.snapshot().save_slot(tv.Level.HIGH, "存档", "一", details)
        self.assertEqual(tv.list_slots("存档"), [tv.Slot("一", 0, "", False, details)])
        preview = tv.raw.tv_load_options(flags=tv.raw.TV_LOAD_PREVIEW)
        report = later.load_slot("存档", "一", preview)
        self.assertEqual(report.details, details)
        self.assertEqual([(it.name, it.count) for it in report.notes], [("mod", 2)])
        self.assertEqual(later.hash(), shipped().hash())
        world.save_slot(tv.Level.LOW, "存档", "一", flags=tv.raw.TV_SAVE_WITHOUT_BACKUP)
        self.assertFalse(Path("存档/一.tvs.bak").exists())
        tv.delete_slot("存档", "一")
        self.assertEqual(tv.list_slots("存档"), [])

    def test_an_update_reaches_the_world(self) -> None:
        world, record = shipped(), Path("update.tv").read_bytes()
        world.add_update(record)
        self.assertRaisesRegex(tv.Error, "DUPLICATE", world.add_update, record)

    def test_an_exception_refuses_the_load_and_reaches_the_caller(self) -> None:
        world, gold = shipped(), [0]

        def load(saved: bytes, version: int) -> None:
            gold[0] = saved[0]
            if not gold[0]:
                raise ArithmeticError

        world.register_section("gold", 1, lambda: bytes(gold), load)
        save = world.save(tv.Level.LOW)
        gold[0] = world.variables["level"] = 7
        self.assertRaises(ArithmeticError, world.load, save)
        self.assertEqual((gold[0], world.variables["level"]), (7, 7))


if __name__ == "__main__":
    unittest.main()
