"""Rules of docs/format.md that no golden file breaks, each on sound bytes and on their damaged twin."""

import unittest
from collections.abc import Callable

from entities import read_entities
from floors import read_floors
from tables import read_events, read_tracking
from wire import Damaged, NeedsNewer, Reader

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

    def assert_in_version_2(self, make: Callable[[bytes], bytes], sound: bytes, *damaged: bytes) -> None:
        for each in damaged:
            with self.subTest(each):
                self.assert_only_second_is_damage(lambda r: read_entities(r, 2), make, sound, each)

    def test_fields_lie_apart_and_differ(self) -> None:
        def make(second: bytes) -> bytes:
            # The type `t` of 9 bytes, with no links, whose first field is the byte `a`.
            return block(b"\1\1t\0\0\x09\0\2\1a\0\5\0\1", second, b"\0\0\0") + block()

        overlap, too_long, empty = b"\1b\0\5\0\1", b"\1b\0\x08\2\1", b"\1b\0\5\1\0"
        same_name, unlinked = b"\1a\0\5\1\1", b"\1b\0\x0c\1\1"
        self.assert_in_version_2(make, b"\1b\0\x08\1\1", overlap, too_long, empty, same_name, unlinked)
        with self.assertRaises(NeedsNewer):
            read_entities(Reader(make(b"\1b\0\x0f\1\1")), 2)

    def test_runs_of_dropped_chunks_lie_apart(self) -> None:
        def make(second: bytes) -> bytes:
            return block(b"\0\1\2\0\1", second, b"\0") + block()

        self.assert_in_version_2(make, b"\1\1", b"\0\1", b"\1\0", b"\1\xff\xff\xff\x07")

    def test_only_fields_and_the_flag_are_edited(self) -> None:
        def make(edited: bytes) -> bytes:
            types = b"\1\1t\0\0\1\0\1\1a\0\5\0\1\1"
            slots = SLOT_0 + NO_SLOT * 3 + SLOT_0 * 2 + NO_SLOT * 2
            return block(types, b"\0\1\0\0\0\1c", slots, b"\0\1\0", SLOT_0, NO_SLOT, edited) + block(b"x")

        self.assert_in_version_2(make, b"\3", b"\4")

    def test_an_unloaded_entity_has_only_a_move_to_a_name(self) -> None:
        def make(key_and_value: bytes) -> bytes:
            key, value = key_and_value.split(b"=")
            slots = SLOT_0 * 2 + NO_SLOT * 2
            chunk = b"\1\0\0\1c" + slots + b"\1\0" + SLOT_0 + NO_SLOT + b"\1"
            return block(b"\1", bytes([len(key)]), key, b"\0\3\0\0\0\1\0\1", chunk) + block(value)

        self.assert_in_version_2(make, b"tilevault.cluster=d", b"other=d", b"tilevault.cluster=\xff")
