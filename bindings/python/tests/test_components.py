"""Dataclasses as components, columns, events, and types that change."""

import struct
from array import array
from dataclasses import dataclass, field, make_dataclass, replace
from typing import Annotated, Any

import tilevault as tv
from support import LOW, Case, Hunts, Stats, shipped


@dataclass(frozen=True)
class Everything:
    small: tv.I8 = -128
    link: tv.Entity = 0
    flag: bool = True
    name: Annotated[str, tv.Length(5)] = "věž"
    place: tuple[tv.I16, tv.I16] = (-1, 2)
    bag: Annotated[list[tv.U16], tv.Length(2)] = field(default_factory=lambda: [3, 4])
    seeds: Annotated[tuple[tv.U8, ...], tv.Length(1)] = (255,)
    salt: Annotated[bytes, tv.Length(2)] = b"\0\xff"
    whole: int = -(2**63)
    real: float = 0.1
    large: tv.U64 = 2**64 - 1
    # An annotation may be a string.
    medium: "tv.U32" = 2**32 - 1


@dataclass(frozen=True)
class Asleep:
    pass


class Components(Case):
    def setUp(self) -> None:
        super().setUp()
        self.stats = self.world.register_type("stats", Stats)
        self.wolf, self.deer = self.world.create_entities(2, "forest")

    def test_every_sort_of_field_is_laid_out_as_in_c(self) -> None:
        self.world.register_type("all", Everything)[self.wolf] = Everything(
            link=self.deer
        )
        later = shipped()
        everything = later.register_type("all", Everything)
        later.load(self.world.save(LOW))
        self.assertEqual(everything[self.wolf], Everything(link=self.deer))
        members = -128, self.deer, True, "věž".encode(), -1, 2, 3, 4, 255, b"\0\xff"
        numbers = -(2**63), 0.1, 2**64 - 1, 2**32 - 1
        in_c = struct.pack("@bQ?5s2h2HB2sqdQI0Q", *members, *numbers)
        self.assertEqual(later.find_component("all")[self.wolf], in_c)

    def test_a_value_that_does_not_fit_is_refused(self) -> None:
        everything = self.world.register_type("all", Everything)
        cases: list[tuple[type[Exception], dict[str, Any]]] = [
            (OverflowError, {"small": 128}),
            (OverflowError, {"link": -1}),
            (OverflowError, {"place": (0, 2**15)}),
            (TypeError, {"small": 1.5}),
            (TypeError, {"real": "1"}),
            (ValueError, {"name": "věže"}),
            (ValueError, {"name": "a\0"}),
            (ValueError, {"bag": [1]}),
            (ValueError, {"salt": b"abc"}),
        ]
        for error, change in cases:
            with self.subTest(change), self.assertRaises(error):
                everything[self.wolf] = replace(Everything(), **change)
        self.assertRaises(TypeError, everything.__setitem__, self.wolf, Stats(1))
        self.assertRaises(
            OverflowError, self.stats.__setitem__, self.wolf, Stats(1, 1e99)
        )
        self.assertNotIn(self.wolf, everything)

    def test_a_class_that_cannot_be_stored_is_refused(self) -> None:
        declarations: list[Any] = [
            ("name", str),
            ("bag", list[int]),
            ("pair", tuple[int, float]),
            ("inner", Stats),
            ("number", Annotated[int, tv.Length(2)]),
            ("name", Annotated[str, tv.Length(0)]),
            ("cache", int, field(init=False)),
        ]
        for declared in declarations:
            with self.subTest(declared), self.assertRaises(TypeError):
                self.world.register_type("bad", make_dataclass("Bad", [declared]))
        self.assertRaises(TypeError, self.world.register_type, "bad", int)

    def test_a_component_is_disabled_and_removed(self) -> None:
        self.stats[self.wolf] = Stats(4)
        self.assertTrue(self.stats.is_enabled(self.wolf))
        self.stats.set_enabled(self.wolf, False)
        self.assertFalse(self.stats.is_enabled(self.wolf))
        self.assertEqual(self.stats.get(self.wolf), Stats(4))
        del self.stats[self.wolf]
        self.assertIsNone(self.stats.get(self.wolf))

    def test_tags(self) -> None:
        asleep = self.world.register_type("asleep", Asleep)
        asleep[self.deer] = Asleep()
        self.assertEqual((list(asleep), asleep[self.deer]), ([self.deer], Asleep()))
        self.assertEqual(asleep.entities("cellar"), [])

    def test_a_column_of_lists(self) -> None:
        packs = self.world.register_list_type("packs", Hunts)
        values = {self.deer: [], self.wolf: [Hunts(self.deer)] * 20}
        packs.write_column(values)
        self.assertEqual(packs.read_column(values), values)
        packs.remove_column([self.deer])
        self.assertEqual(packs.entities("forest"), [self.wolf])
        self.assertRaises(TypeError, packs.read_buffer, [self.wolf], bytearray(8))

    def test_a_column_in_a_buffer(self) -> None:
        heat, read = self.world.register_component("heat", 4), array("f", [0, 0])
        heat.write_buffer([self.wolf, self.deer], array("f", [1.5, 2.5]))
        heat.read_buffer([self.deer, self.wolf], read)
        self.assertEqual(list(read), [2.5, 1.5])
        self.assertRaises(ValueError, heat.read_buffer, [self.wolf], bytearray(3))
        self.assertRaises(ValueError, heat.write_buffer, [self.wolf], bytes(3))

    def test_the_shapes_of_plain_bytes(self) -> None:
        pairs = self.world.register_component("pairs", 2, is_list=True)
        tag, note = (
            self.world.register_component("tag", 0),
            self.world.register_component("note"),
        )
        for component, value in ((pairs, b"abcd"), (tag, b""), (note, b"x" * 999)):
            component[self.wolf] = bytearray(value)
            self.assertEqual(component[self.wolf], value)
        self.assertRaises(tv.Error, pairs.__setitem__, self.wolf, b"abc")

    def test_each_receiver_reads_each_event_once(self) -> None:
        news = self.world.register_component("news")
        for receiver in ("sound", "log"):
            news.subscribe(receiver)
        events = [b"short", b"long" * 99]
        for event in events:
            news.send(event)
        self.assertEqual(list(news.receive("sound")), events)
        self.assertEqual([news.count_events("sound"), news.count_events("log")], [0, 2])
        news.unsubscribe("log")
        self.assertRaises(tv.NotFoundError, list, news.receive("log"))


class ChangedTypes(Case):
    def setUp(self) -> None:
        super().setUp()
        earlier = shipped()
        self.wolf = earlier.create_entity()
        earlier.register_type("stats", Stats)[self.wolf] = Stats(42, 2.0)
        self.save = earlier.save(LOW)
        self.stored = tv.StoredValue(self.wolf, 0, struct.pack("<if", 42, 2.0))

    def test_fields_are_renamed_added_and_dropped(self) -> None:
        @dataclass
        class Later:
            armour: tv.U8
            health: Annotated[tv.I64, tv.OldName("hp")]
            title: Annotated[str, tv.Length(8)] = "pup"

        stats = self.world.register_type("stats", Later)
        notes = [(note.code, note.name) for note in self.world.load(self.save).notes]
        self.assertEqual(stats[self.wolf], Later(0, 42, "pup"))
        self.assertEqual(notes, [(tv.NoteCode.FIELD_DROPPED, "stats.speed")])

    def test_an_older_version_is_migrated(self) -> None:
        def migrate(stored: tv.StoredValue) -> Stats:
            self.assertEqual(stored, self.stored)
            return Stats(420)

        stats = self.world.register_type("stats", Stats, 1, migrate=migrate)
        self.world.load(self.save)
        self.assertEqual(stats[self.wolf], Stats(420))

    def test_a_removed_type_is_handed_over(self) -> None:
        seen: list[object] = []
        self.world.register_removed_type("stats", lambda *given: seen.append(given))
        self.world.load(self.save)
        self.assertEqual(seen, [(self.stored, True)])

    def test_an_unknown_type_stays_until_it_is_discarded(self) -> None:
        (note,) = self.world.load(self.save).notes
        self.assertEqual(note.code, tv.NoteCode.TYPE_UNKNOWN)
        self.world.discard_type("stats")
        self.assertEqual(list(self.world.register_type("stats", Stats)), [])
