"""Rules of docs/format.md that no golden file breaks, each on sound bytes and on their damaged twin."""

import unittest

from entities import read_entities
from floors import read_floors
from tables import read_events, read_tracking
from wire import Damaged, Reader

NO_SLOT, SLOT_0 = b"\0", b"\1\0"


def block(*parts):
    contents = b"".join(parts)
    return bytes([2 * len(contents)]) + contents


def entity_chunk(fate, *fields):
    """Entities with no types and only chunk 0, of the cluster `c` and with no columns."""
    return block(b"\0\1", bytes([fate]), b"\0\0\1c", *fields, b"\0") + block()


class Rules(unittest.TestCase):
    def assert_only_second_is_damage(self, read, make, sound, damaged):
        with Reader(make(sound)) as reader:
            read(reader)
        with self.assertRaises(Damaged), Reader(make(damaged)) as reader:
            read(reader)

    def test_a_worn_out_slot_stays_empty(self):
        def make(occupied):
            return entity_chunk(1, occupied, NO_SLOT, NO_SLOT, SLOT_0, b"\xff\xff\xff\xff\x07")

        self.assert_only_second_is_damage(read_entities, make, NO_SLOT, SLOT_0)

    def test_shipped_slots_are_among_the_slots(self):
        def make(slots):
            return entity_chunk(0, SLOT_0, NO_SLOT * 3, slots, SLOT_0, NO_SLOT * 2, b"\0")

        self.assert_only_second_is_damage(read_entities, make, SLOT_0, NO_SLOT)

    def test_a_removed_floor_has_no_layers(self):
        def make(layers):
            # After the directory come a fingerprint and an empty Quick stream.
            return block(b"\1\0\1f\2", layers) + bytes(4)

        self.assert_only_second_is_damage(lambda r: read_floors(r, None), make, b"\0", b"\1\2\0\1\1")

    def test_receivers_rise(self):
        def make(names):
            # A queue of the tag `e`, with one event.
            return block(b"\1\1e\0\1\0\0\1\0\2", *(bytes([1, name, 1]) for name in names))

        self.assert_only_second_is_damage(read_events, make, b"ab", b"ba")

    def test_ticks_go_oldest_first(self):
        def make(ages):
            return block(b"\x09\0\2", *(bytes([age, 0]) for age in ages))

        self.assert_only_second_is_damage(read_tracking, make, (2, 1), (1, 2))
