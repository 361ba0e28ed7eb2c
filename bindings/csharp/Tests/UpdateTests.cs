// Update rules, and what a load reports of an update.
using System;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class UpdateTests
    {
        public static void RulesCarryEditsToANewRelease()
        {
            using (World old = Release("cave", "rock", 0, "elder", 1), world = Release("mine", "stone", 5, "chief", 2))
            using (Snapshot oldRelease = old.TakeSnapshot(), newRelease = world.TakeSnapshot())
            using (var rules = new UpdateRules(old.Release, world.Release))
            {
                old.GetFloor("cave").GetLayer("rock")[0, 0] = 0x103;
                old.GetFloor("cave").GetLayer(0)[1, 0] = 6;
                old.SetEntityEnabled(old.FindEntity("elder"), false);
                rules.RenameFloor("cave", "mine");
                rules.RenameLayer("cave", "rock", "stone");
                rules.MoveLayer("cave", 0, 5);
                rules.Shift("cave", null, 1, 2);
                rules.SetFlipMask(0x100);
                rules.Renumber(null, null, 3, 1, 9);
                rules.Renumber(null, null, 4, 1, 0);
                rules.RenameKey("elder", "chief");
                Fails(TV_ERROR_INVALID_ARGUMENT, () => rules.RecordObjects(newRelease, oldRelease));
                rules.RecordObjects(oldRelease, newRelease);
                rules.RecordReleases(oldRelease, newRelease);
                world.AddUpdate(rules.Save());

                byte[] save = old.Save(Level.Low);
                Fails(TV_ERROR_BASELINE_CHANGED, () => world.Load(save, new LoadSettings { OnUpdate = UpdatePolicy.Refuse }));
                Report report = world.Load(save);
                Expect(world.GetFloor("mine").GetLayer("stone")[1, 2] == 0x109 && world.GetFloor("mine").GetLayer(5)[2, 2] == 6);
                Expect(!world.IsEntityEnabled(world.FindEntity("chief")));
                ReportMapsTheOldRelease(report);
            }
        }

        public static void EditsWithoutAPlaceAreSetAside(World world)
        {
            world.Floors()[1].Layers()[0][0, 0] = 77;
            using (var old = new World())
            {
                old.LoadBaselineFile("old.tv");
                old.Load(world.Save(Level.Low));
                Equal(NoteOf(old.ListAside(), TV_NOTE_SET_ASIDE).Floor, world.Floors()[1].Id);
                old.DiscardAside("cellar");
                Expect(old.ListAside().Notes.Length > 0);
                old.DiscardAside();
                Equal(old.ListAside().Notes.Length, 0);
            }
        }

        public static void ARecordFromTheCommandIsTakenOnce(World world)
        {
            using (UpdateRules rules = UpdateRules.LoadFile("update.tv")) world.AddUpdate(rules);
            using (UpdateRules rules = UpdateRules.Load(File.ReadAllBytes("update.tv")))
                Fails(TV_ERROR_DUPLICATE, () => world.AddUpdate(rules));
        }

        static void ReportMapsTheOldRelease(Report report)
        {
            int x, y;
            report.MapCell("cave", "rock", 1, 0, out x, out y);
            Expect(x == 2 && y == 2 && report.MapFloor("cave") == "mine");
            Expect(report.MapTile("cave", null, 3) == 9 && report.MapTile("cave", null, 4) == null);
            CellConflict conflict = report.Conflicts()[0];
            Expect(conflict.Floor == "mine" && conflict.Z == 9 && conflict.X == 1 && conflict.Y == 2);
            Expect(conflict.OldTile == 1 && conflict.UpdateTile == 2 && conflict.PlayerTile == 0x109);
            report.Dispose();
            Expect(NoteOf(report, TV_NOTE_CONFLICT).Z == 9);
            Fails(TV_ERROR_STALE_HANDLE, () => report.Conflicts());
        }

        static World Release(string floorId, string layerName, int unnamedZ, string key, uint tile)
        {
            var world = new World();
            Floor floor = world.CreateFloor(floorId);
            floor.CreateLayer(unnamedZ, 4, 4);
            Layer named = floor.CreateLayer(9, 4, 4);
            named.Name = layerName;
            named.Fill(0, 0, 4, 4, tile);
            world.CreateKeyedEntity(key);
            Ship(world);
            return world;
        }
    }
}
