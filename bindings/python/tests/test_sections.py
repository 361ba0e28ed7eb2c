"""Sections, their writers and readers, and hooks."""

import struct

import tilevault as tv
from support import LOW, Case, Gold


class Sections(Case):
    def test_the_executor_follows_the_load_until_it_is_unbound(self) -> None:
        gold, seen = Gold(self.world), list[int]()
        gold.coins = 3
        save = self.world.save(LOW)
        for executor in (lambda: seen.append(gold.coins), None):
            self.world.set_executor("gold", executor)
            gold.coins = 9
            self.world.load(save)
        self.assertEqual(seen, [3])

    def test_a_section_is_told_the_level(self) -> None:
        self.world.register_leveled_section(
            "level", 2, lambda level: level.name.encode(), lambda *_: None
        )
        self.world.save(tv.Level.HIGH)
        self.assertEqual(self.world.section("level"), (b"HIGH", 2))

    def test_the_bytes_outlast_the_registration(self) -> None:
        Gold(self.world)
        self.world.save(LOW)
        self.assertEqual(self.world.section_status("gold"), (1, True))
        self.world.unregister_section("gold")
        self.assertFalse(self.world.section_status("gold").is_registered)
        self.assertEqual(self.world.section_ids(), ["gold"])
        self.world.remove_section("gold")
        self.assertEqual(self.world.section_ids(), [])

    def test_a_group_is_saved_alone(self) -> None:
        for id, group in (("rain", "weather"), ("score", None)):
            self.world.register_plain_section(id, 0, group=group)
            self.world.set_section(id, 0, b"old")
        part = self.world.save(LOW, scope=tv.Scope(tv.Kind.SECTIONS, group="weather"))
        for id in ("rain", "score"):
            self.world.set_section(id, 0, b"new")
        self.world.load(part)
        self.assertEqual(self.world.section("rain").data, b"old")
        self.assertEqual(self.world.section("score").data, b"new")

    def test_a_reader_skips_what_it_does_not_know(self) -> None:
        writer = tv.Writer()
        with writer.chunk(7, 2):
            writer.pack("bf", -1, 0.5)
            writer.put_string("unread")
        writer.put_string("ž" * 99)
        writer.put_bytes(b"\0\1")
        self.assertRaises(struct.error, writer.pack, "B", 256)
        reader = tv.Reader(bytes(writer))
        with reader.chunk() as type_and_version:
            self.assertEqual(type_and_version, (7, 2))
            self.assertEqual((reader.unpack("bf"), reader.remaining), ((-1, 0.5), 10))
        self.assertEqual((reader.get_string(), reader.get_bytes()), ("ž" * 99, b"\0\1"))
        with self.fails_with(tv.Status.OUT_OF_BOUNDS):
            reader.unpack("B")


class Hooks(Case):
    def test_a_hook_runs_at_its_moments_until_it_is_removed(self) -> None:
        wolf, seen = self.world.create_entity("forest"), list[tv.HookInfo]()
        moments = tv.Moment.ENTITY_SAVE | tv.Moment.AFTER_SAVE
        hook = self.world.add_hook(moments, seen.append)
        self.world.save(LOW, scope=tv.Scope(tv.Kind.CLUSTERS, clusters=["forest"]))
        self.world.remove_hook(hook)
        self.world.save(LOW)
        expected = [
            tv.HookInfo(tv.Moment.ENTITY_SAVE, tv.Kind.CLUSTERS, 0, False, wolf),
            tv.HookInfo(tv.Moment.AFTER_SAVE, tv.Kind.CLUSTERS, 0, False, 0),
        ]
        self.assertEqual(seen, expected)
        self.assertRaises(tv.NotFoundError, self.world.remove_hook, hook)

    def test_an_exception_after_the_work_still_reaches_the_caller(self) -> None:
        self.world.variables["day"] = 1
        save = self.world.save(LOW)
        self.world.reset()
        self.world.add_hook(tv.Moment.AFTER_LOAD, lambda _: 1 / 0)
        self.assertRaises(ZeroDivisionError, self.world.load, save)
        self.assertEqual(self.world.variables["day"], 1)
