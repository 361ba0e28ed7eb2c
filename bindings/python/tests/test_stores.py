"""Stores, in a file and in an engine of the game's own."""

import gc
from collections.abc import Sequence

import tilevault as tv
from support import LOW, Case, shipped, walls


class SmallestEngine:
    def __init__(self) -> None:
        self.pages: dict[bytes, bytes] = {}
        self.roots: dict[str, bytes] = {}
        self.failure: BaseException | None = None

    def get_page(self, id: bytes) -> bytes | None:
        if self.failure:
            raise self.failure
        return self.pages.get(id)

    def put_page(self, id: bytes, page: bytes) -> None:
        if self.failure:
            raise self.failure
        self.pages[id] = page

    def list_roots(self) -> dict[str, bytes]:
        return self.roots

    def swap_root(self, name: str, expected: bytes | None, root: bytes | None) -> bool:
        if self.roots.get(name) != expected:
            return False
        if root is None:
            del self.roots[name]
        else:
            self.roots[name] = root
        return True


class FullEngine(SmallestEngine):
    is_open_elsewhere = False
    is_closed = False

    def list_pages(self, after: bytes | None, most: int) -> list[bytes]:
        return sorted(id for id in self.pages if id > (after or b""))[:most]

    def delete_pages(self, ids: Sequence[bytes]) -> None:
        for id in ids:
            self.pages.pop(id, None)

    def exclude(self, excludes: bool) -> bool:
        return not self.is_open_elsewhere

    def close(self) -> None:
        self.is_closed = True


class Stores(Case):
    def test_saves_are_copied_exported_and_deleted(self) -> None:
        path, later = self.folder / "store", shipped()
        self.assertRaises(tv.NotFoundError, tv.Store, path, must_exist=True)
        walls(self.world)[1, 1] = 4
        with tv.Store(path) as store:
            self.world.snapshot().save_store(LOW, store, "one", tv.Details("Night"))
            store.copy("one", "two")
            store.import_save("three", store.export_save("two"))
            store.delete("one")
        with tv.Store(path, must_exist=True) as store:
            listed = [(save.name, save.details.title) for save in store.saves()]
            self.assertEqual(listed, [("three", "Night"), ("two", "Night")])
            later.load_store(store, "three")
        self.assertEqual(walls(later)[1, 1], 4)

    def test_a_stores_seal(self) -> None:
        with tv.Store(self.folder / "store") as store:
            store.set_seal_key(bytes(32))
            self.world.save_store(LOW, store, "one")
            store.verify("one")
            store.set_seal_key(b"x" * 32)
            with self.fails_with(tv.Status.BAD_SEAL):
                store.verify("one")


class Engines(Case):
    def test_pages_are_reclaimed_and_the_engine_is_closed(self) -> None:
        engine = FullEngine()
        with tv.Store(engine) as store:
            with shipped() as world:
                for day in range(3):
                    world.variables["day"] = day
                    world.save_store(LOW, store, "one")
            store.delete("one")
            engine.is_open_elsewhere = True
            with self.fails_with(tv.Status.CONFLICT):
                store.reclaim(2)
            engine.is_open_elsewhere = False
            self.assertTrue(engine.pages)
            self.assertTrue(any(store.reclaim(2) for _ in range(99)))
            self.assertEqual((engine.pages, engine.is_closed), ({}, False))
        self.assertTrue(engine.is_closed)

    def test_a_failure_of_the_engine_reaches_the_caller(self) -> None:
        engine = SmallestEngine()
        store = tv.Store(engine)
        engine.failure = tv.Error(tv.Status.DISK_FULL, "no room")
        with self.fails_with(tv.Status.DISK_FULL):
            self.world.save_store(LOW, store, "one")
        engine.failure = tv.NotFoundError(tv.Status.NOT_FOUND, "the game's own")
        with self.assertRaisesRegex(tv.NotFoundError, "NOT_FOUND: the game's own"):
            self.world.save_store(LOW, store, "one")
        engine.failure = KeyboardInterrupt()
        self.assertRaises(KeyboardInterrupt, self.world.save_store, LOW, store, "one")
        self.assertEqual(store.saves(), [])

    def test_what_is_no_engine_is_refused(self) -> None:
        self.assertRaises(TypeError, tv.Store, object())
        self.assertRaises(ValueError, tv.Store, SmallestEngine(), must_exist=True)

    def leave_a_region_in(self, engine: tv.Engine) -> tv.Layer:
        land = self.world.floor("cellar").create_generated_layer(7)
        land.supply(0, 0, 64, 64, bytes(64 * 64))
        land.write(0, 0, 64, 64, bytes(range(256)) * 16)
        land.evict(0, 0, 64, 64)
        with tv.Store(engine) as store:
            self.world.save_store(LOW, store, "one")
        return land

    def test_a_world_reads_through_the_engine_after_the_store_is_closed(self) -> None:
        engine = SmallestEngine()
        land = self.leave_a_region_in(engine)
        gc.collect()
        engine.failure = SystemExit()
        self.assertRaises(SystemExit, land.supply, 5, 0, 1, 1, b"\0")
        engine.failure = None
        land.supply(5, 0, 1, 1, b"\0")
        self.assertEqual(land[5, 0], 5)

    def test_a_lost_page_is_given_up(self) -> None:
        engine = SmallestEngine()
        land = self.leave_a_region_in(engine)
        engine.pages.clear()
        codes = {note.code for note in self.world.discard_damaged().notes}
        self.assertEqual((codes, land.count()), ({tv.NoteCode.PAGE_DAMAGED}, 0))
