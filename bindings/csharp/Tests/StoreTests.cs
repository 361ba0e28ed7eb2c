// Stores, in a file and in the game's own storage.
using System;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class StoreTests
    {
        public static void AFileHoldsNamedSaves(World world, World other)
        {
            Fails(TV_ERROR_NOT_FOUND, () => SaveStore.Open("saves.store", mustExist: true));
            world.SetInt("day", 1);
            using (SaveStore store = SaveStore.Open("saves.store"))
            {
                world.SaveToStore(Level.Low, store, "auto", new Details { Title = "Noc" });
                using (Snapshot snapshot = world.TakeSnapshot()) snapshot.SaveToStore(Level.Low, store, "quick");
                store.Copy("auto", "backup");
                store.Import("imported", store.Export("quick"));
                store.Delete("auto");
            }
            using (SaveStore store = SaveStore.Open("saves.store", mustExist: true))
            {
                Same(Array.ConvertAll(store.List(), save => save.Name), new[] { "backup", "imported", "quick" });
                Equal(other.LoadFromStore(store, "backup", new LoadSettings { Flags = LoadFlags.Preview }).Details.Title, "Noc");
                Expect(!other.HasVariable("day"));
                other.LoadFromStore(store, "imported");
                Equal(other.GetInt("day"), 1L);
            }
        }

        public static void AStoreHasItsOwnSealKey(World world)
        {
            using (SaveStore store = SaveStore.Open(new MemoryEngine()))
            {
                world.SaveToStore(Level.Low, store, "open");
                store.SetSealKey(SealKey(), allowUnsealed: true);
                world.SaveToStore(Level.Low, store, "sealed");
                store.Verify("open");
                store.Verify("sealed");
                store.SetSealKey(new byte[0]);
                Fails(TV_ERROR_BAD_SEAL, () => store.Verify("sealed"));
            }
        }

        public static void AnEngineKeepsAndReclaimsPages(World world)
        {
            var engine = new MemoryEngine();
            using (SaveStore store = SaveStore.Open(engine))
            {
                world.SetInt("day", 1);
                world.SaveToStore(Level.Low, store, "kept");
                int keptPages = engine.Pages.Count;
                world.SetInt("day", 2);
                world.SaveToStore(Level.Low, store, "dropped");
                world.SaveToStore(Level.Low, store, "contested");
                world.SetInt("day", 3);
                engine.RivalDeletesFirst = true;
                Fails(TV_ERROR_CONFLICT, () => world.SaveToStore(Level.Low, store, "contested"));
                engine.RivalDeletesFirst = false;
                store.Delete("dropped");
                world.LoadFromStore(store, "kept");
                Expect(world.GetInt("day") == 1 && engine.Pages.Count > keptPages);

                engine.IsOpenElsewhere = true;
                Fails(TV_ERROR_CONFLICT, () => store.Reclaim(1));
                engine.IsOpenElsewhere = false;
                for (int steps = 0; !store.Reclaim(1); steps++) Expect(steps < 1000);
                Expect(engine.Pages.Count == keptPages && !engine.IsExcluding && !engine.IsClosed);
            }
            world.Dispose();
            Expect(engine.IsClosed);
        }

        public static void AnEnginesFailuresReachTheCaller(World world)
        {
            var engine = new MemoryEngine();
            using (SaveStore store = SaveStore.Open(engine))
            {
                Layer land = world.CreateFloor("land").CreateGeneratedLayer(0, TerrainKeep.Squares);
                var terrain = new uint[64 * 64];
                land.Supply(0, 0, 64, 64, terrain);
                land.Fill(0, 0, 64, 64, 5);
                land.Evict(0, 0, 64, 64);
                world.SaveToStore(Level.Low, store, "auto");

                engine.IsUnplugged = true;
                Throws<IOException>(() => land.Supply(0, 0, 64, 64, terrain));
                engine.IsUnplugged = false;
                engine.Pages.Clear();
                Fails(TV_ERROR_DAMAGED, () => store.Verify("auto"));
                NoteOf(world.DiscardDamaged(), TV_NOTE_PAGE_DAMAGED);
                land.Supply(0, 0, 64, 64, terrain);
                Equal(land[0, 0], 0u);
            }
        }
    }
}
