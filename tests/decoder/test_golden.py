"""Holds the second decoder, and so the format pages, against the golden files."""

import difflib
import itertools
import json
import unittest
from pathlib import Path

import digests
from container import LEVELS, Stamp
from export import export
from save import decode
from wire import Damaged, Fate, NeedsNewer

GOLDEN = Path(__file__).resolve().parent.parent / "golden"
NEWER = ("later-chunk-version.sav", "later-format.sav", "later-required.sav")
# The fields that the export has gained since a file's contents were recorded.
ADDED = {"alone-low.sav": {"destroyed_keys": [{"key": "town#1", "cluster": "town"}]}}
READABLE = sorted(path.name for path in GOLDEN.iterdir() if path.is_file() and path.name not in NEWER)


def read(name):
    return (GOLDEN / name).read_bytes()


def load(name):
    return decode(read(name))


def json_lines(value):
    # As text, because Python takes True, 1 and 1.0 to be equal.
    return json.dumps(value, indent=1, sort_keys=True).splitlines()


class Contents(unittest.TestCase):
    def test_every_readable_file_has_its_contents_recorded(self):
        self.assertTrue(READABLE)
        self.assertCountEqual(READABLE, [path.stem for path in (GOLDEN / "contents").iterdir()])

    def test_every_file_decodes_to_its_recorded_contents(self):
        for name in READABLE:
            with self.subTest(name):
                recorded = json_lines(json.loads(read(f"contents/{name}.json")) | ADDED.get(name, {}))
                decoded = json_lines(export(load(name)))
                if decoded != recorded:
                    diff = difflib.unified_diff(recorded, decoded, "recorded", "decoded", lineterm="")
                    self.fail("\n".join(itertools.islice(diff, 40)))


class Refusals(unittest.TestCase):
    def test_later_files_need_a_newer_tilevault(self):
        for name in NEWER:
            with self.subTest(name), self.assertRaises(NeedsNewer):
                load(name)

    def test_any_flipped_bit_is_damage(self):
        # Damage must not pass for a newer file, neither in this format nor in a later one.
        for name in ("slot.tvs", "later-format.sav"):
            sound = read(name)
            for position, bit in itertools.product(range(len(sound)), range(8)):
                flipped = bytearray(sound)
                flipped[position] ^= 1 << bit
                with self.assertRaises(Damaged, msg=f"{name}, byte {position}, bit {bit}"):
                    decode(bytes(flipped))

    def test_any_cut_is_damage(self):
        # Between two chunks all checksums hold, and only the length in Head shows the cut.
        sound = read("world-low.sav")
        for length in range(len(sound)):
            with self.assertRaises(Damaged, msg=f"cut to {length} bytes"):
                decode(sound[:length])


class Digests(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.old, cls.new = load("maps-1.tv").delta, load("maps-2.tv").delta

    def assert_made_on(self, save, baseline):
        self.assertEqual(save.head.stamp, Stamp(digests.release(baseline), digests.rest(baseline)))
        self.assert_fingerprints(save.delta, baseline)

    def assert_fingerprints(self, delta, baseline):
        stored = {floor.id: floor.fingerprint for floor in delta.floors if floor.fate is not Fate.NEW}
        computed = {floor.id: digests.fingerprint(floor) for floor in baseline.floors if floor.id in stored}
        self.assertTrue(stored)
        self.assertEqual(stored, computed)

    def test_a_save_on_the_first_release(self):
        self.assert_made_on(load("world-low.sav"), self.old)

    def test_a_save_on_the_second_release(self):
        self.assert_made_on(load("aside-low.sav"), self.new)

    def test_the_rare_saves_on_their_baseline(self):
        baseline = load("rare-maps.tv").delta
        for level in LEVELS:
            with self.subTest(level):
                self.assert_made_on(load(f"rare-{level}.sav"), baseline)

    def test_the_dropped_chunks_and_moves_of_a_baseline_count_and_its_fields_do_not(self) -> None:
        baseline = load("fields.tv").delta
        self.assertTrue(baseline.dropped)
        stamp = Stamp(digests.release(baseline), digests.rest(baseline))
        self.assertEqual(load("fields-high.sav").head.stamp, stamp)

    def test_edits_set_aside_keep_the_terms_of_the_first_release(self):
        asides = load("aside-low.sav").asides
        self.assertEqual({aside.release for aside in asides}, {digests.release(self.old)})
        (with_floors,) = (aside.edits for aside in asides if aside.edits.floors)
        self.assert_fingerprints(with_floors, self.old)

    def test_a_rolled_back_save_names_the_release_that_its_cells_came_from(self):
        updated, back = load("rules-low.sav"), load("origin-low.sav")
        self.assertEqual((updated.head.has_rules, back.head.has_rules), (True, False))
        origins = [aside.release for aside in back.asides if aside.kind == "origin"]
        self.assertEqual(origins, [updated.head.stamp.release])

    def test_the_update_leads_from_the_first_release_to_the_second(self):
        update = load("update.tvu")
        self.assertEqual(update.rules.old_release, digests.release(self.old))
        self.assertEqual(update.rules.new_release, digests.release(self.new))
        self.assert_fingerprints(update.delta, self.new)
