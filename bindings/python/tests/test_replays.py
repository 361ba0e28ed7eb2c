"""Patches, recorders and replays."""

import tilevault as tv
from support import LOW, Case, Hunts, Stats, shipped, walls


class Patches(Case):
    def test_a_client_follows_and_catches_up(self) -> None:
        client, before = shipped(), self.world.snapshot()
        walls(self.world)[1, 1] = 4
        patch = self.world.snapshot().patch_from(before, LOW)
        client.apply_patch(patch)
        self.assertEqual(client.hash(), self.world.hash())
        with self.fails_with(tv.Status.OUT_OF_SYNC):
            client.apply_patch(patch)
        walls(client)[2, 2] = 9
        client.apply_patch(self.world.snapshot().patch_from(None, LOW))
        self.assertEqual(client.hash(), self.world.hash())

    def test_a_patch_is_limited_to_areas_and_types(self) -> None:
        client, before = shipped(), self.world.snapshot()
        walls(self.world).fill(1, 2, 3, 1, 4)
        wolf = self.world.create_entity()
        self.world.register_type("stats", Stats)[wolf] = Stats(1)
        self.world.register_type("hunts", Hunts)[wolf] = Hunts(wolf)
        scope = tv.Scope(areas=[tv.Area("cellar", 1, 2, 2, 1)], types=["stats"])
        client.apply_patch(self.world.snapshot().patch_from(before, LOW, scope=scope))
        self.assertEqual([walls(client)[x, 2] for x in (1, 2, 3)], [4, 4, 0])
        self.assertIn(wolf, client.register_type("stats", Stats))
        self.assertNotIn(wolf, client.register_type("hunts", Hunts))


class Replays(Case):
    def record(self, recorder: tv.Recorder, tiles: bytes) -> None:
        for tile in tiles:
            walls(self.world)[1, 1] = tile
            recorder.add(self.world.snapshot(), b"key %d" % tile)

    def test_a_file_plays_in_any_order_without_the_baseline(self) -> None:
        path, player = self.folder / "replay", tv.World()
        with tv.Recorder.to_file(LOW, path, flags=tv.SaveFlag.STANDALONE) as recorder:
            self.record(recorder, b"\1\2\3")
        replay = player.load_replay_file(path)
        info = replay.info()
        self.assertEqual((info.needs_baseline, info.size), (False, path.stat().st_size))
        for step in (2, 0, 1):
            player.seek_replay(replay, step)
            self.assertEqual(walls(player)[1, 1], step + 1)
            self.assertEqual(replay.step_data(step), b"key %d" % (step + 1))

    def test_memory_keeps_the_last_steps(self) -> None:
        recorder, path = tv.Recorder(LOW, steps=2), self.folder / "replay"
        self.record(recorder, b"\1\2\3\4")
        recorder.save_file(path)
        self.assertEqual(path.read_bytes(), recorder.save())
        info = self.world.load_replay(recorder.save()).info()
        self.assertEqual((info.first_step, info.last_step), (2, 3))

    def test_two_runs_part_at_a_step(self) -> None:
        replays = []
        for tiles in (b"\1\2\3", b"\1\5\3"):
            steps: list[bytes] = []
            self.record(tv.Recorder.to_callback(LOW, steps.append), tiles)
            replays.append(self.world.load_replay(b"".join(steps)))
        self.assertEqual(replays[0].find_difference(replays[1]), 1)
        self.assertIsNone(replays[0].find_difference(replays[0]))
