// Worlds, variables, snapshots and undo.
using System;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class WorldTests
    {
        public static void TheLibraryIsAsNewAsTheWrapper()
        {
            var version = new Version(NativeLibraryVersion.Name);
            Equal(NativeLibraryVersion.Number, (uint)(version.Major * 10000 + version.Minor * 100 + version.Build));
            Expect(NativeLibraryVersion.Number >= TV_VERSION);
        }

        public static void BadInputIsRefused(World world)
        {
            Layer walls = Walls(world);
            Expect(Throws<TilevaultException>(() => world.GetFloor("attic")).Message.Contains("attic"));
            Throws<ArgumentException>(() => world.GetFloor("cellar\0"));
            Throws<ArgumentException>(() => world.SetInt("\ud800", 1));
            Fails(TV_ERROR_DAMAGED, () => world.Load(new byte[0]));
            Fails(TV_ERROR_BASELINE_SET, () => world.LoadBaseline(File.ReadAllBytes("maps.tv")));
            world.Dispose();
            Fails(TV_ERROR_STALE_HANDLE, () => walls[0, 0] = 1);
        }

        public static void VariablesSurviveASave(World world, World other)
        {
            string longText = new string('ž', 5000);
            world.SetInt("a", long.MinValue);
            world.SetFloat("b", -0.5);
            world.SetBool("c", true);
            world.SetString("d", longText);
            world.SetBytes("e", new byte[] { 0, 255 });
            other.Load(world.Save(Level.Low));
            Expect(other.GetInt("a") == long.MinValue && other.GetFloat("b") == -0.5 && other.GetBool("c"));
            Equal(other.GetString("d"), longText);
            Expect(other.GetBytes("e")?[1] == 255 && other.Hash() == world.Hash());
            Same(other.Variables(), new[] { "a", "b", "c", "d", "e" });
            Equal(other.GetVariableKind("b"), VariableKind.Float);
            Fails(TV_ERROR_WRONG_TYPE, () => other.GetInt("b"));
        }

        public static void MissingVariablesGiveTheirDefaults(World world)
        {
            Expect(world.GetInt("x", 3) == 3 && world.GetFloat("x", 1.5) == 1.5 && world.GetBool("x", true));
            Expect(world.GetString("x") == null && world.GetString("x", "no") == "no" && world.GetBytes("x") == null);
            Expect(world.AddInt("x", 2) == 2 && world.AddInt("x", 3) == 5);
            Expect(world.AddFloat("y", 0.5) == 0.5 && world.AddFloat("y", 1) == 1.5 && world.HasVariable("y"));
            world.RemoveVariable("x");
            Expect(!world.HasVariable("x"));
        }

        public static void VariablesFillSpans(World world)
        {
            var characters = new char[3];
            var bytes = new byte[2];
            world.SetString("name", "věž");
            world.SetString("empty", "");
            world.SetBytes("data", new ReadOnlySpan<byte>(new byte[] { 1, 2, 3 }, 1, 2));
            Expect(world.ReadString("name", characters) == 3 && new string(characters) == "věž");
            Expect(world.ReadString("empty", new char[0]) == 0 && world.ReadBytes("data", bytes) == 2 && bytes[1] == 3);
            Fails(TV_ERROR_BUFFER_TOO_SMALL, () => world.ReadString("name", new char[2]));
            Fails(TV_ERROR_BUFFER_TOO_SMALL, () => world.ReadBytes("data", new byte[1]));
        }

        public static void UndoAndRedoKeepToTheLimit(World world)
        {
            world.SetHistoryLimit(2);
            for (int move = 1; move <= 3; move++)
            {
                world.Checkpoint();
                world.SetInt("move", move);
            }
            Expect(world.UndoSteps == 2 && world.RedoSteps == 0);
            Expect(world.Undo() && world.Undo() && !world.Undo() && world.GetInt("move") == 1);
            Expect(world.Redo() && world.GetInt("move") == 2 && world.RedoSteps == 1);
            world.ClearHistory();
            Expect(!world.Redo() && !world.Undo());
        }

        public static void SnapshotsRestoreAndListChanges(World world)
        {
            using (Snapshot before = world.TakeSnapshot())
            {
                Expect(before.Hash() == world.Hash() && before.Release == world.Release && world.Release != 0);
                Walls(world).Fill(2, 1, 2, 3, 5);
                Change change = world.ChangesSince(before)[0];
                Expect(change.Kind == TV_CHANGE_CELLS && change.Floor == "cellar" && change.Z == Walls(world).Z);
                Expect(change.X == 2 && change.Y == 1 && change.Width == 2 && change.Height == 3);
                world.CreateFloor("attic");
                using (Snapshot after = world.TakeSnapshot())
                    Expect(Array.Exists(after.ChangesSince(before), each => each.Kind == TV_CHANGE_FLOOR_ADDED));
                world.Restore(before);
                Equal(Walls(world)[2, 1], 0u);
            }
        }

        public static void AViewShowsThePastAndCannotChange(World world)
        {
            ComponentType<int> gold = world.RegisterComponent<int>("gold");
            ulong chest = world.CreateEntity();
            gold[chest] = 7;
            Snapshot snapshot = world.TakeSnapshot();
            gold[chest] = 0;
            Walls(world)[1, 1] = 1;
            World view = snapshot.GetView();
            view.Dispose();
            Expect(Walls(view)[1, 1] == 8 && view.GetComponentType<int>("gold")[chest] == 7);
            Fails(TV_ERROR_WRONG_HANDLE, () => view.SetInt("x", 1));
            snapshot.Dispose();
            Fails(TV_ERROR_STALE_HANDLE, () => view.GetInt("x"));
        }

        public static void RevertsGoBackToTheBaseline(World world)
        {
            ulong shipped = world.Hash(), chest = world.FindEntity("cellar#1");
            Action[] editsAndReverts =
            {
                () => world.SetInt("x", 1), () => world.RevertVariable("x"),
                () => Walls(world)[2, 1] = 1, () => Walls(world).Revert(2, 1, 1, 2),
                () => Walls(world).Destroy(), () => world.RevertFloor("cellar"),
                () => world.SetEntityEnabled(chest, false), () => world.RevertEntity(chest),
                () => world.DestroyEntity(chest), () => Equal(world.RevertEntity("cellar#1"), chest),
                () => world.DestroyEntity(chest), () => world.RevertCluster("cellar"),
                () => world.CreateFloor("attic"), () => world.Reset()
            };
            for (int i = 0; i < editsAndReverts.Length; i++)
            {
                editsAndReverts[i]();
                Equal(world.Hash() == shipped ? "shipped " + i : "edited " + i, (i % 2 == 1 ? "shipped " : "edited ") + i);
            }
        }
    }
}
