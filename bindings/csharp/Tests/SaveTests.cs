// Saves, slots, parts and seals.
using System;
using System.IO;
using System.Threading;
using System.Threading.Tasks;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class SaveTests
    {
        public static void SlotsHaveDetails(World world, World other)
        {
            var details = new Details
            {
                Title = "Noc", GameVersion = "2", Thumbnail = new byte[] { 0, 1 },
                Time = 5, PlayTimeMs = 6, Pairs = { { "ž", "1" } }
            };
            world.SetInt("day", 1);
            world.SaveSlot(Level.High, "存档", "一", details);
            Slot slot = Slot.List("存档")[0];
            Expect(slot.Name == "一" && slot.Status == TV_OK && slot.Message == "" && !slot.FromBackup && !slot.IsSealed);
            Expect(slot.Kind == SaveKind.World && slot.Level == Level.High && slot.Release == world.Release);
            Equal((long)slot.ByteCount, new FileInfo("存档/一.tvs").Length);
            Expect(slot.Details.Pairs["ž"] == "1" && slot.Details.Time == 5 && slot.Details.PlayTimeMs == 6);
            Report report = other.LoadSlot("存档", "一", new LoadSettings { Flags = LoadFlags.Preview });
            Expect(report.Details.Title == "Noc" && report.Details.GameVersion == "2" && report.Details.Thumbnail[1] == 1);
            Expect(report.Level == Level.High && !other.HasVariable("day"));
            Slot.Delete("存档", "一");
            Equal(Slot.List("存档").Length, 0);
        }

        public static void ADamagedSlotFallsBackToItsBackup(World world)
        {
            for (int day = 1; day <= 2; day++)
            {
                world.SetInt("day", day);
                world.SaveSlot(Level.Low, "saves", "auto", null);
            }
            File.WriteAllText("saves/auto.tvs", "damaged");
            Expect(Slot.List("saves")[0].FromBackup);
            Note note = NoteOf(world.LoadSlot("saves", "auto"), TV_NOTE_BACKUP_USED);
            Expect(world.GetInt("day") == 1 && note.Name == "auto" && note.Floor == null && note.Z == null && note.Message != "");
            world.SaveSlot(Level.Low, "saves", "auto", null, TV_SAVE_WITHOUT_BACKUP);
            Expect(!File.Exists("saves/auto.tvs.bak"));
        }

        public static void EachWayToSaveGivesTheSameBytes(World world, World other)
        {
            Walls(world)[1, 1] = 2;
            byte[] save = world.Save(Level.High, null);
            using (Snapshot snapshot = world.TakeSnapshot())
                foreach (Saveable source in new Saveable[] { world, snapshot })
                {
                    int length;
                    Expect(!source.TrySave(Level.High, new byte[1], out length));
                    var buffer = new byte[length];
                    Expect(source.TrySave(Level.High, buffer, out length));
                    string path = source.GetType().Name;
                    source.SaveFile(Level.High, path);
                    Same(buffer, save);
                    Same(File.ReadAllBytes(path), save);
                    Same(source.Save(Level.High), save);
                }
            other.LoadFile("Snapshot", new tv_load_options { flags = TV_LOAD_PREVIEW });
            Equal(Walls(other)[1, 1], 8u);
            other.LoadFile("Snapshot");
            Equal(Walls(other)[1, 1], 2u);
        }

        public static void TheGameGoesOnDuringABackgroundSave(World world, World other)
        {
            var edited = new ManualResetEventSlim();
            world.SetInt("day", 1);
            Task saving = world.SaveInBackground(snapshot =>
            {
                Expect(edited.Wait(10000));
                snapshot.SaveSlot(Level.Low, "background", "auto");
            });
            world.SetInt("day", 2);
            edited.Set();
            saving.Wait();
            other.LoadSlot("background", "auto");
            Equal(other.GetInt("day"), 1L);
            Task failing = world.SaveInBackground(snapshot => snapshot.SaveFile(Level.Low, "no/such/folder"));
            Expect(Throws<AggregateException>(failing.Wait).InnerException is TilevaultException);
        }

        public static void APartUnloadsAndComesBack(World world)
        {
            ComponentType<int> gold = world.RegisterComponent<int>("gold");
            ulong wolf = world.CreateEntity("den");
            gold[wolf] = 3;
            var chunk = new SaveSettings { Kind = SaveKind.Chunks, Chunks = new[] { World.ChunkOf(wolf) } };
            chunk.Flags = SaveFlags.Unload;
            chunk.Owner = ChunkOwner.Other;
            world.Save(Level.Low, chunk);
            Equal(world.LoadedEntityCount, world.EntityCount);
            chunk.Owner = ChunkOwner.Self;
            byte[] part = world.Save(Level.Low, chunk);
            Same(world.UnloadedEntities("den"), new[] { wolf });
            Equal(world.LoadedEntityCount, world.EntityCount - 1);
            Expect(world.Load(part).Kind == SaveKind.Chunks && gold[wolf] == 3);
        }

        public static void APartHoldsOnlyItsFloors(World world, World other)
        {
            Walls(world)[1, 1] = 2;
            world.CreateFloor("attic");
            other.Load(world.Save(Level.Low, new SaveSettings { Kind = SaveKind.Floors, Floors = new[] { "cellar" } }));
            Expect(Walls(other)[1, 1] == 2 && other.Floors().Length == 2);
        }

        public static void LoadsKeepToTheirLimits(World world, World other)
        {
            world.CreateEntities(new ulong[9]);
            byte[] save = world.Save(Level.Low, new SaveSettings { Flags = SaveFlags.Standalone });
            LoadSettings[] limits =
            {
                new LoadSettings { MaxDecodedBytes = 1 }, new LoadSettings { MaxLayerCells = 1 },
                new LoadSettings { MaxFloors = 1 }, new tv_load_options { max_entities = 1 }
            };
            foreach (LoadSettings limit in limits) Fails(TV_ERROR_TOO_LARGE, () => other.Load(save, limit));
        }

        public static void ASealNeedsItsKey(World world, World other)
        {
            byte[] open = world.Save(Level.Low);
            world.SetSealKey(SealKey());
            world.SetInt("day", 1);
            SaveSettings titled = new Details { Title = "Noc" };
            byte[] save = world.Save(Level.Low, titled);
            Expect(Slot.Describe(save).IsSealed && Slot.Describe(save).Details.Title == "Noc");
            Fails(TV_ERROR_BAD_SEAL, () => other.Load(save));
            Fails(TV_ERROR_BAD_SEAL, () => world.Load(open));
            other.SetSealKey(SealKey(), allowUnsealed: true);
            other.Load(open);
            other.Load(save);
            Equal(other.GetInt("day"), 1L);
            world.SetSealKey(new byte[0]);
            Expect(!Slot.Describe(world.Save(Level.Low)).IsSealed);
        }
    }
}
