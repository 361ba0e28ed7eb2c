"""Update rules, and what a load on another release reports."""

from pathlib import Path

import tilevault as tv
from support import LOW, Case, Stats


def release(floor_id: str, layer_name: str, key: str, tile: int, z: int) -> tv.World:
    world = tv.World()
    floor = world.create_floor(floor_id)
    layer = floor.create_layer(0, 8, 8)
    layer.set_name(layer_name)
    layer.fill(0, 0, 8, 8, tile)
    floor.create_layer(z, 8, 8)
    world.create_entity(key=key)
    world.set_baseline(world.snapshot())
    return world


class Updates(Case):
    def setUp(self) -> None:
        super().setUp()
        self.old = release("cave", "rock", "king", tile=1, z=1)
        self.old_maps = self.old.snapshot()
        self.old.floor("cave").layer("rock")[2, 3] = 2

    def test_rules_carry_the_edits_along(self) -> None:
        king = self.old.find_entity("king")
        self.old.register_type("stats", Stats)[king] = Stats(7)
        self.old.floor("cave").layer(1)[0, 0] = 0x102
        new = release("grotto", "stone", "queen", tile=11, z=5)
        update = tv.Update(self.old.release(), new.release())
        update.rename_floor("cave", "grotto")
        update.rename_layer("cave", "rock", "stone")
        update.move_layer("cave", 1, 5)
        update.shift("cave", "rock", 1, 2)
        update.renumber(None, None, 1, 4, 11)
        update.set_flip_mask(0x100)
        update.rename_key("king", "queen")
        new.add_update(update.save())

        stats = new.register_type("stats", Stats)
        report, grotto = new.load(self.old.save(LOW)), new.floor("grotto")
        self.assertEqual(grotto.layer("stone")[3, 5], 12)
        self.assertEqual(grotto.layer(5)[0, 0], 0x100 + 12)
        self.assertEqual(report.map_id(king), new.find_entity("queen"))
        self.assertEqual(stats[report.map_id(king)], Stats(7))
        self.assertEqual(report.map_floor("cave"), "grotto")
        self.assertEqual(report.map_cell("cave", 2, 3, "rock"), (3, 5))
        self.assertEqual(report.map_tile("cave", 4), 14)

    def test_conflicts_are_reported_and_can_go_to_the_update(self) -> None:
        new, save = release("cave", "rock", "king", tile=3, z=1), self.old.save(LOW)
        update = tv.Update(self.old.release(), new.release())
        update.record_releases(self.old_maps, new.snapshot())
        new.add_update(update)
        report = new.load(save, tv.LoadOptions(on_update=tv.OnUpdate.PREFER_UPDATE))
        self.assertEqual(report.conflicts(), [tv.Conflict("cave", 0, 2, 3, 1, 3, 2)])
        (note,) = (note for note in report.notes if note.code == tv.NoteCode.CONFLICT)
        self.assertEqual((note.floor, note.z, note.count), ("cave", 0, 1))
        self.assertEqual(new.floor("cave").layer("rock")[2, 3], 3)

    def test_recorded_objects_tell_apart_releases_of_one_number(self) -> None:
        before, number = self.world.snapshot(), self.world.release()
        self.world.destroy_entity(self.world.find_entity("cellar#1"))
        update = tv.Update(number, number)
        self.assertRaises(tv.Error, self.world.add_update, update)
        update.record_objects(before, self.world.snapshot())
        self.world.add_update(update)

    def test_edits_with_no_place_are_set_aside(self) -> None:
        self.world.load(self.old.save(LOW))
        (note,) = self.world.list_aside().notes
        self.assertEqual((note.code, note.floor), (tv.NoteCode.SET_ASIDE, "cave"))
        self.world.discard_aside("cellar")
        self.assertEqual(self.world.list_aside().notes, [note])
        self.world.discard_aside()
        self.assertEqual(self.world.list_aside().notes, [])

    def test_the_commands_record_is_applied(self) -> None:
        old = tv.World()
        old.load_baseline(Path("old.tv").read_bytes())
        self.world.add_update(tv.Update.load_file("update.tv"))
        codes = [note.code for note in self.world.load(old.save(LOW)).notes]
        self.assertIn(tv.NoteCode.RULES_APPLIED, codes)
