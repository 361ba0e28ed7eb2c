"""Entities, clusters, chunks and tracking."""

import tilevault as tv
from support import LOW, Case, Hunts, Stats, shipped


class Entities(Case):
    def test_keys_moves_and_flags_are_saved(self) -> None:
        hero, later = self.world.create_entity("camp", key="hero"), shipped()
        self.world.move_entity(hero, "mine")
        self.world.set_entity_enabled(hero, False)
        bat = self.world.create_entity()
        later.load(self.world.save(LOW))
        self.assertEqual(later.find_entity("hero"), hero)
        self.assertEqual(
            [later.entity_key(hero), later.entity_key(bat)], ["hero", None]
        )
        self.assertEqual(later.entity_cluster(hero), "mine")
        self.assertEqual(later.entity_cluster(bat), "default")
        self.assertFalse(later.is_entity_enabled(hero))
        self.assertTrue(later.is_entity_enabled(bat))

    def test_a_crowd_comes_and_goes(self) -> None:
        bats = self.world.create_entities(300, "cave")
        self.assertEqual(self.world.entities("cave"), bats)
        self.assertIn("cave", self.world.clusters())
        self.world.destroy_entities(bats)
        self.assertEqual(self.world.entity_state(bats[0]), tv.EntityState.STALE)
        self.world.drop_cluster("cave")
        self.assertNotIn("cave", self.world.clusters())

    def test_shipped_entities_are_reverted(self) -> None:
        chest = self.world.find_entity("cellar#1")
        for id_or_key in (chest, "cellar#1"):
            self.world.destroy_entity(chest)
            self.assertEqual(self.world.revert_entity(id_or_key), chest)
            self.assertEqual(self.world.entities("cellar"), [chest])
        self.world.destroy_entity(chest)
        self.world.revert_cluster("cellar")
        self.assertEqual(self.world.entities("cellar"), [chest])

    def test_edits_lie_on_top_of_generated_entities(self) -> None:
        stats = self.world.register_type("stats", Stats)
        wolf = self.world.supply_entity("wilds", "wolf")
        stats.supply(wolf, Stats(10))
        self.assertEqual(stats[wolf], Stats(10))
        stats[wolf] = Stats(3)
        self.world.evict_cluster("wilds")
        self.assertEqual(self.world.entity_state(wolf), tv.EntityState.UNLOADED)
        stats.supply(self.world.supply_entity("wilds", "wolf"), Stats(10))
        self.assertEqual(stats[wolf], Stats(3))

    def test_two_worlds_share_a_chunk(self) -> None:
        chunk, peer = self.world.create_chunk("camp"), shipped()
        first, second = self.world.create_entities_in_chunk(2, chunk)
        self.assertEqual(tv.chunk_of(first), chunk)
        peer.create_chunk("camp", chunk, tv.ChunkOwner.OTHER)
        self.assertEqual(peer.chunk_owner(chunk), tv.ChunkOwner.OTHER)
        peer.create_entity_at(second)
        peer.move_chunk(chunk, "hills")
        peer.set_chunk_owner(chunk, tv.ChunkOwner.SELF)
        self.assertEqual(peer.chunk_owner(chunk), tv.ChunkOwner.SELF)
        self.assertEqual(peer.chunks("hills"), [chunk])
        self.assertEqual(peer.entities("hills"), [second])

    def test_tracking_tells_ticks_and_types_apart(self) -> None:
        stats = self.world.register_type("stats", Stats)
        hunts = self.world.register_type("hunts", Hunts)
        self.world.set_tracking_limit(4)
        wolf, deer = self.world.create_entities(2)
        self.world.advance_tick()
        stats[deer], hunts[wolf] = Stats(1), Hunts(deer)
        self.assertEqual(self.world.current_tick(), 1)
        self.assertEqual(self.world.tracked(tv.Tracked.CREATED, 0), [wolf, deer])
        self.assertEqual(self.world.tracked(tv.Tracked.CREATED, 1), [])
        self.assertEqual(self.world.tracked(tv.Tracked.ADDED, 1, stats), [deer])


class Parts(Case):
    def setUp(self) -> None:
        super().setUp()
        self.hunts = self.world.register_type("hunts", Hunts)
        self.wolf, self.deer = self.world.create_entities(2, "forest")
        self.hunts[self.wolf] = Hunts(self.deer)
        self.forest = tv.Scope(tv.Kind.CLUSTERS, clusters=["forest"])

    def test_a_cluster_is_unloaded_and_loaded(self) -> None:
        count, _ = self.world.count_entities()
        part = self.world.save(LOW, flags=tv.SaveFlag.UNLOAD, scope=self.forest)
        self.assertEqual(self.world.count_entities(), (count, count - 2))
        unloaded = self.world.entities("forest", tv.EntityState.UNLOADED)
        self.assertEqual(unloaded, [self.wolf, self.deer])
        self.assertEqual(self.world.load(part).kind, tv.Kind.CLUSTERS)
        self.assertEqual(self.hunts[self.wolf], Hunts(self.deer))

    def test_a_copy_links_to_its_own_entities(self) -> None:
        part = self.world.save(LOW, scope=self.forest)
        report = self.world.load(part, tv.LoadOptions(as_new=True, cluster="hills"))
        wolf, deer = self.world.entities("hills")
        self.assertEqual(report.changed_ids(), {self.wolf: wolf, self.deer: deer})
        self.assertEqual(self.hunts[wolf], Hunts(deer))

    def test_chosen_entities_and_chunks_replace_only_when_told(self) -> None:
        by_entity = tv.Scope(tv.Kind.ENTITIES, entities=[self.wolf])
        by_chunk = tv.Scope(tv.Kind.CHUNKS, chunks=[tv.chunk_of(self.wolf)])
        for scope in (by_entity, by_chunk):
            part = self.world.save(LOW, scope=scope)
            self.hunts[self.wolf] = Hunts(0)
            with self.fails_with(tv.Status.CONFLICT):
                self.world.load(part)
            self.world.load(part, tv.LoadOptions(replace=True))
            self.assertEqual(self.hunts[self.wolf], Hunts(self.deer))
