"""Opens the sealed golden files with a second implementation of the cipher."""

import json
import shutil
import tempfile
import unittest

from export import export
from pages import Pages
from patch import decode_patch
from replay import decode_replay
from save import decode
from seal import BadSeal, unseal_patch, unseal_save
from store import read_save, read_tables
from test_golden import GOLDEN, json_lines, load, read
from wire import NeedsNewer

KEY = b"\x5a" * 32


class Sealed(unittest.TestCase):
    def test_a_save_is_the_plain_one(self):
        sealed = read("sealed/world-low.sav")
        self.assertEqual(export(decode(unseal_save(sealed, KEY))), export(load("world-low.sav")))
        self.assertRaises(BadSeal, unseal_save, sealed, bytes(32))

    def test_a_reader_that_knows_no_seal_asks_for_a_newer_one(self):
        self.assertRaises(NeedsNewer, decode, read("sealed/world-low.sav"))

    def test_a_patch_is_the_plain_one(self):
        plain = unseal_patch(read("sealed/tick-low.tvp"), KEY)
        self.assertEqual(decode_patch(plain), decode_patch(read("patches/tick-low.tvp")))

    def test_a_replay_has_its_steps(self):
        steps = decode_replay(read("sealed/game.replay"), KEY).steps
        self.assertEqual([step.data for step in steps], [b"the butler did it"] * 4)

    def test_a_store_has_the_plain_ones_save(self):
        with tempfile.TemporaryDirectory() as folder:
            pages, roots = read_tables(shutil.copy(GOLDEN / "sealed/world.db", folder))
        save = read_save(Pages(pages.by_id, KEY), roots["low"])
        self.assertEqual(json_lines(export(save)), json_lines(json.loads(read("store/low.json"))))
