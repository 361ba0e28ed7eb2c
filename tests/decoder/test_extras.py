"""Holds what docs/format.md says of receipts, aliases, blank floors and batches against the golden files."""

import unittest

from xxhash import xxh3_64_intdigest

import digests
from container import LEVELS
from test_golden import load


def id_of(key):
    return 1 << 63 | xxh3_64_intdigest(key.encode())


class Receipts(unittest.TestCase):
    def test_a_receipt_names_the_part_and_its_entities(self):
        part = load("receipts-part-low.sav")
        numbered = {number: slots for number, slots in part.scope.slots.items() if number < 2**24}
        for name in (*LEVELS, "ids-low", "repeated-low"):
            with self.subTest(name):
                (receipt,) = load(f"receipts-{name}.sav").receipts.receipts
                self.assertEqual(receipt.digest, digests.part(part.scope, part.delta))
                self.assertEqual(receipt.release, part.head.stamp.release)
                self.assertEqual((receipt.slots, receipt.keys), (numbered, ["cellar#chest", "cellar#lever"]))

    def test_stale_receipts_are_ignored(self):
        save = load("receipts-stale-low.sav")
        self.assertEqual((save.receipts, save.unknown), (None, []))


class Aliases(unittest.TestCase):
    def test_an_alias_names_the_release_that_a_link_came_from(self):
        save, first_release = load("aliases-low.sav"), load("receipts-low.sav").head.stamp.release
        chest = id_of("cellar#chest")
        self.assertEqual(save.aliases, {(save.head.stamp.release, chest): (first_release, chest)})


class Parts(unittest.TestCase):
    def test_a_blank_entry_marks_an_inhabited_floor(self):
        save = load("inhabited-low.sav")
        self.assertEqual((save.inhabited, save.delta.floors), (["cellar"], []))

    def test_what_a_part_lacks_lies_outside_its_scope(self):
        part = load("lacking-low.sav")
        self.assertEqual(sum(len(chunk.unloaded) for chunk in part.delta.entities), 3)
        for chunk in part.delta.entities:
            self.assertFalse(chunk.unloaded & part.scope.slots[chunk.number])

    def test_a_part_has_the_batches_of_its_floor(self):
        part, world = load("batches-part-low.sav"), load("batches-low.sav")
        self.assertEqual([aside.kind for aside in part.asides], ["unplaced", "origin"])
        self.assertEqual(part.asides, world.asides)

    def test_a_save_that_keeps_a_guess_has_flag_4_and_its_own_baselines_fingerprints(self):
        save = load("batches-low.sav")
        self.assertTrue(save.head.has_rules)
        in_batches = {floor.fingerprint for aside in save.asides for floor in aside.edits.floors}
        self.assertEqual(in_batches, {floor.fingerprint for floor in save.delta.floors})


class Objects(unittest.TestCase):
    def test_a_save_and_a_record_name_the_same_objects(self):
        save, record = load("objects-low.sav"), load("objects.tvu")
        self.assertEqual(save.objects.rest, save.head.stamp.rest)
        self.assertEqual([save.objects.digest, save.objects.rest], record.keys.objects[:2])
        (chest,) = save.objects.likenesses[save.head.stamp.release, save.objects.digest]
        self.assertEqual((chest.key, chest.cluster, chest.kin), ("cave#1", "cave", 2))
        self.assertTrue(chest.kin_positions >> chest.position % 32 & 1)
        self.assertEqual(record.keys.rules, {"cave#1": "cave#3", "cave#3": "cave#1"})
