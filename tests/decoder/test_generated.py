"""Holds the pages' rules for generated layers against the golden files, and against damaged twins."""

import unittest

import digests
from cells import PACKED
from container import LEVELS, ChunkType, Stamp, read_file
from floors import read_floors
from squares import Square
from test_golden import load, read
from test_rules import block
from wire import RESERVED_TILE, Damaged, Reader


def terrain(x, y):
    """The generator of tests/api/golden_generated.rs."""
    return (x + 2 * y) % 5 + 1


def floors_chunk(flags=64 | 1, keep=0, pin=1):
    """A new floor with one new layer, which has no cell and one pin."""
    pins = b"\0\1\0\0\x08" + (1).to_bytes(8, "little") + bytes([pin])
    notes = bytes([len(pins)]) + pins + b"\0\0"
    return block(b"\1\0\1f\1\1", bytes([flags, 0, keep])) + bytes([len(notes)]) + notes + b"\0\0"


class Generated(unittest.TestCase):
    def test_a_generated_layer_and_its_pins_count_in_the_release(self):
        baseline = load("generated.tv").delta
        self.assertTrue(baseline.floors[0].layers[0].pins)
        stamp = Stamp(digests.release(baseline), digests.rest(baseline))
        self.assertEqual(load("generated-high.sav").head.stamp, stamp)

    def test_a_ground_is_the_checksum_of_the_terrain_under_the_loose_cells(self):
        for level in LEVELS:
            with self.subTest(level):
                layer = load(f"generated-{level}.sav").delta.floors[0].layers[0]
                shipped = load("generated.tv").delta.floors[0].layers[0]
                cells, pins = shipped.cells | layer.cells, shipped.pins | layer.pins
                loose = [cell for cell, tile in cells.items() if tile != RESERVED_TILE and not pins.get(cell)]
                for square, ground in layer.grounds.items():
                    own = [cell for cell in loose if Square.around(*cell) == square]
                    self.assertEqual(ground, digests.ground(own, terrain) if own else 0)
                self.assertGreater(len(set(layer.grounds.values())), 3)

    def test_one_golden_file_has_a_generated_layer_beside_the_packed_codec(self):
        _, chunks = read_file(read("generated-packed.tv"))
        (reader,) = (Reader(chunk.contents) for chunk in chunks if chunk.type == ChunkType.FLOORS)
        reader.block()
        reader.blob()
        self.assertEqual(reader.u8(), PACKED)

    def test_what_the_pages_rule_out_is_damage(self):
        with Reader(floors_chunk()) as reader:
            self.assertEqual(read_floors(reader, None, 3)[0].layers[0].pins, {(0, 0): 1})
        for version, changes in [(1, {}), (3, {"flags": 64 | 4 | 1}), (3, {"keep": 2}), (3, {"pin": 2})]:
            with self.subTest(changes), self.assertRaises(Damaged):
                read_floors(Reader(floors_chunk(**changes)), None, version)
