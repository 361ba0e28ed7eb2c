"""Holds the pages' rules for stores against the golden store, and against damaged twins."""

import json
import shutil
import tempfile
import unittest

import digests
from container import Stamp
from export import export
from pages import BRANCH, Pages, page_id
from store import cluster_key, read_directory, read_save, read_tables
from test_golden import GOLDEN, json_lines, load, read
from wire import Damaged, NeedsNewer


class Store(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        # SQLite may write to a file that it opens, or beside it.
        with tempfile.TemporaryDirectory() as folder:
            cls.pages, cls.roots = read_tables(shutil.copy(GOLDEN / "store/world.db", folder))

    def reached(self, root):
        return {root}.union(*(self.reached(child.id) for child in self.pages.page(root).children))

    def test_every_save_decodes_to_its_recorded_contents(self):
        self.assertCountEqual(self.roots, ["low", "high"])
        baseline = load("store/maps.tv").delta
        for name, root in self.roots.items():
            with self.subTest(name):
                save = read_save(self.pages, root)
                self.assertEqual(json_lines(export(save)), json_lines(json.loads(read(f"store/{name}.json"))))
                self.assertEqual(save.head.stamp, Stamp(digests.release(baseline), digests.rest(baseline)))
                self.assertEqual(save.inhabited, ["town"])

    def test_the_store_has_each_kind_of_page(self):
        _, head, directory, *indexes = self.pages.page(self.roots["high"]).children
        directory = read_directory(self.pages.blob(directory))
        self.assertGreater(len(self.pages.child(head).children), 1)
        self.assertIn(BRANCH, [self.pages.child(index).payload[0] for index in indexes])
        self.assertEqual({entry.layer.shape.keep for entry in directory.layers}, {"edits", "squares"})
        self.assertIn(cluster_key("party"), directory.clusters.in_use)
        self.assertNotIn(cluster_key("0,0"), directory.clusters.in_use)
        low, high = (self.reached(self.roots[name]) for name in ("low", "high"))
        self.assertGreater(len(low & high), len(low ^ high))

    def test_any_page_that_is_missing_or_altered_is_damage(self):
        root, sound = self.roots["high"], self.pages.by_id
        for each in self.reached(root):
            missing = {other: data for other, data in sound.items() if other != each}
            for twin in (missing, sound | {each: sound[each][:-1] + bytes([sound[each][-1] ^ 1])}):
                with self.assertRaises(Damaged):
                    read_save(Pages(twin), root)

    def test_a_later_page_or_root_needs_a_newer_tilevault(self):
        sound = self.pages.by_id[self.roots["low"]]
        for later in (b"\2" + sound[1:], sound[:-1] + b"\2\0"):
            with self.assertRaises(NeedsNewer):
                read_save(Pages(self.pages.by_id | {page_id(later): later}), page_id(later))
