"""Variables, undo, snapshots, saves, seals and bad arguments."""

import gc
import pickle
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import tilevault as tv
from support import LOW, Case, Stats, shipped, walls


class State(Case):
    def test_variables_are_added_to_and_reverted(self) -> None:
        world = tv.World()
        variables = world.variables
        variables.update(gold=5, name="Ada", seed=b"\0", is_night=True)
        world.set_baseline(world.snapshot())
        self.assertEqual(variables.add_int("gold", 2), 7)
        self.assertEqual(variables.add_float("time", 0.5), 0.5)
        variables["time"] += 1
        variables.revert("gold")
        del variables["name"]
        expected = {"gold": 5, "is_night": True, "seed": b"\0", "time": 1.5}
        self.assertEqual((dict(variables), len(variables)), (expected, 4))
        world.reset()
        self.assertEqual(variables["name"], "Ada")

    def test_the_history_has_a_limit(self) -> None:
        self.world.set_history_limit(3)
        for turn in range(5):
            self.world.checkpoint()
            self.world.variables["turn"] = turn
        self.world.undo()
        self.assertEqual(self.world.count_history(), (2, 1))
        self.world.redo()
        self.assertEqual(self.world.variables["turn"], 4)
        self.world.clear_history()
        self.assertFalse(self.world.undo())

    def test_a_view_shows_its_moment_and_keeps_its_snapshot(self) -> None:
        stats, wolf = (
            self.world.register_type("stats", Stats),
            self.world.create_entity(),
        )
        stats[wolf], self.world.variables["day"] = Stats(9), 1
        view = self.world.snapshot().view()
        stats[wolf], self.world.variables["day"] = Stats(1), 2
        walls(self.world)[1, 1] = 0
        gc.collect()
        self.assertEqual(view.component(stats)[wolf], Stats(9))
        self.assertEqual((view.variables["day"], walls(view)[1, 1]), (1, 8))
        with self.fails_with(tv.Status.WRONG_HANDLE):
            walls(view)[1, 1] = 0

    def test_snapshots_are_compared_and_restored(self) -> None:
        before = self.world.snapshot()
        walls(self.world)[2, 3] = 5
        after, z = self.world.snapshot(), walls(self.world).z
        changes = [tv.Change(tv.ChangeKind.CELLS, "cellar", z, 2, 3, 1, 1)]
        self.assertEqual(after.changes_since(before), changes)
        self.assertEqual(self.world.changes_since(before), changes)
        self.assertEqual(before.release(), self.world.release())
        self.assertNotEqual(before.hash(), after.hash())
        self.world.restore(before)
        self.assertEqual(self.world.hash(), before.hash())

    def test_integers_that_do_not_fit_raise(self) -> None:
        world, layer = self.world, walls(self.world)
        chest = world.find_entity("cellar#1")
        attempts: list[Callable[[], object]] = [
            lambda: world.destroy_entity(chest + 2**64),
            lambda: world.destroy_entities([chest + 2**64]),
            lambda: world.create_entities(-1),
            lambda: world.set_history_limit(-1),
            lambda: world.variables.add_int("gold", 2**63),
            lambda: world.register_type("stats", Stats, version=2**32),
            lambda: world.save(LOW, tv.Details(play_time_ms=-1)),
            lambda: world.save(LOW, scope=tv.Scope(tv.Kind.CHUNKS, chunks=[2**32])),
            lambda: world.load(b"", tv.LoadOptions(max_floors=-1)),
            lambda: layer.fill(2**31, 0, 1, 1, 1),
            lambda: layer.exchange(0, 0, 2**32),
        ]
        for index, attempt in enumerate(attempts):
            with self.subTest(index):
                self.assertRaises(OverflowError, attempt)


class Saves(Case):
    def setUp(self) -> None:
        super().setUp()
        walls(self.world)[1, 1] = 4
        self.later = shipped()

    def test_a_worker_saves_while_the_game_goes_on(self) -> None:
        path = self.folder / "auto"
        with self.world.snapshot() as snapshot, ThreadPoolExecutor() as workers:
            walls(self.world)[1, 1] = 5
            workers.submit(snapshot.save_file, LOW, path).result()
            self.assertEqual(
                workers.submit(snapshot.save, LOW).result(), path.read_bytes()
            )
        self.later.load_file(path)
        self.assertEqual(walls(self.later)[1, 1], 4)

    def test_a_slot_is_described_and_can_do_without_a_backup(self) -> None:
        details = tv.Details("Night", "1.2", {"place": "cellar"}, b"\0png", 5, 9)
        for flags, file_count in ((0, 1), (0, 2), (tv.SaveFlag.WITHOUT_BACKUP, 1)):
            self.world.save_slot(
                tv.Level.HIGH, self.folder, "one", details, flags=flags
            )
            self.assertEqual(len(list(self.folder.glob("one.tvs*"))), file_count)
        (slot,), save = (
            tv.list_slots(self.folder),
            (self.folder / "one.tvs").read_bytes(),
        )
        self.assertEqual((slot.name, slot.details), ("one", details))
        self.assertEqual((slot.level, slot.size), (tv.Level.HIGH, len(save)))
        self.assertEqual(tv.describe_save(save).release, self.world.release())
        report = self.later.load_slot(self.folder, "one")
        self.assertEqual((report.level, report.details), (tv.Level.HIGH, details))
        self.assertEqual(pickle.loads(pickle.dumps(report)), report)
        tv.delete_slot(self.folder, "one")
        self.assertEqual(tv.list_slots(self.folder), [])

    def test_a_part_holds_only_its_floors(self) -> None:
        self.world.variables["day"] = 2
        part = self.world.save(LOW, scope=tv.Scope(tv.Kind.FLOORS, floors=["cellar"]))
        self.later.load(part)
        self.assertEqual((walls(self.later)[1, 1], dict(self.later.variables)), (4, {}))
        self.assertRaises(
            TypeError, self.world.save, LOW, scope=tv.Scope(floors="cellar")
        )

    def test_a_preview_and_a_load_over_a_limit_change_nothing(self) -> None:
        self.later.load(self.world.save(LOW), tv.LoadOptions(preview=True))
        with self.fails_with(tv.Status.TOO_LARGE):
            self.later.load(
                Path("maps.tv").read_bytes(), tv.LoadOptions(max_layer_cells=1)
            )
        self.assertEqual(walls(self.later)[1, 1], 8)

    def test_a_sealed_save_needs_its_key(self) -> None:
        plain, key = self.world.save(LOW), bytes(range(32))
        self.world.set_seal_key(key)
        sealed = self.world.save(LOW)
        self.assertTrue(tv.describe_save(sealed).is_sealed)
        for world, save in ((self.later, sealed), (self.world, plain)):
            with self.fails_with(tv.Status.BAD_SEAL):
                world.load(save)
        self.later.set_seal_key(key, allow_unsealed=True)
        for save in (plain, sealed):
            self.later.reset()
            self.later.load(save)
            self.assertEqual(walls(self.later)[1, 1], 4)
        self.world.set_seal_key(None)
        self.assertEqual(self.world.save(LOW), plain)
