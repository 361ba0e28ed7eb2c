// Patches and replays.
using System;
using System.Collections.Generic;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class ReplayTests
    {
        public static void APatchNeedsItsStartingState(World server, World client)
        {
            using (Snapshot before = server.TakeSnapshot())
            {
                Walls(server)[1, 1] = 2;
                using (Snapshot after = server.TakeSnapshot())
                {
                    byte[] patch = after.SavePatch(before, Level.Low), buffer = new byte[patch.Length];
                    int length;
                    Expect(!after.TrySavePatch(before, Level.Low, new byte[1], out length) && length == patch.Length);
                    Expect(after.TrySavePatch(before, Level.Low, buffer, out length));
                    client.ApplyPatch(patch, new LoadSettings { Flags = LoadFlags.Preview });
                    client.ApplyPatch(buffer);
                    Equal(client.Hash(), server.Hash());
                    Fails(TV_ERROR_OUT_OF_SYNC, () => client.ApplyPatch(patch));
                }
            }
        }

        public static void APatchMayBeLimited(World server, World client)
        {
            ulong wolf = server.CreateEntity();
            server.RegisterTag("seen").Add(wolf);
            server.RegisterTag("secret").Add(wolf);
            Walls(server).Fill(0, 0, 8, 6, 1);
            var settings = new SaveSettings
            {
                Flags = SaveFlags.CatchUp, Types = new[] { "seen" },
                Areas = new[] { new PatchArea { Floor = "cellar", X = 2, Y = 1, Width = 1, Height = 2 } }
            };
            using (Snapshot now = server.TakeSnapshot()) client.ApplyPatch(now.SavePatch(null, Level.Low, settings));
            Expect(Walls(client)[2, 2] == 1 && Walls(client)[3, 1] == 0 && Walls(client)[1, 1] == 8);
            Expect(client.RegisterTag("seen").Contains(wolf) && !client.RegisterTag("secret").Contains(wolf));
        }

        public static void AFileReplaysEachStep(World world, World viewer)
        {
            using (ReplayRecorder recorder = ReplayRecorder.ToFile(Level.Low, "game.replay")) Record(world, recorder, 0, 1, 2);
            using (RecordedGame game = viewer.LoadReplayFile("game.replay"))
            {
                Expect(game.FirstStep == 0 && game.LastStep == 2 && game.KeyFrames >= 1 && game.UnreadBytes == 0);
                Expect(game.NeedsBaseline && !game.IsSealed && (long)game.ByteCount == new FileInfo("game.replay").Length);
                viewer.SeekReplay(game, 1);
                Expect(viewer.GetInt("score") == 1 && game.GetData(2)[0] == 2);
            }
        }

        public static void ARecorderInMemoryKeepsTheLastSteps(World world)
        {
            world.SetSealKey(SealKey());
            ReplayRecorder recorder = ReplayRecorder.InMemory(Level.Low, steps: 2, standalone: true);
            Record(world, recorder, 0, 1, 2, 3, 4);
            recorder.SaveFile("last.replay");
            Same(recorder.Save(), File.ReadAllBytes("last.replay"));
            RecordedGame game = world.LoadReplay(recorder.Save());
            Expect(game.FirstStep == 3 && game.LastStep == 4 && !game.NeedsBaseline && game.IsSealed);
            recorder.Dispose();
            game.Dispose();
            Fails(TV_ERROR_STALE_HANDLE, () => recorder.Save());
            Fails(TV_ERROR_STALE_HANDLE, () => game.GetData(4));
        }

        public static void StreamedReplaysShowWhereTheyDiffer(World world, World other)
        {
            List<byte> first = new List<byte>(), second = new List<byte>();
            using (ReplayRecorder recorder = ReplayRecorder.To(Level.Low, first.AddRange)) Record(world, recorder, 0, 1, 2);
            using (ReplayRecorder recorder = ReplayRecorder.To(Level.Low, second.AddRange)) Record(other, recorder, 0, 1, 7);
            second.Add(0);
            using (RecordedGame game = world.LoadReplay(first.ToArray()), desynced = world.LoadReplay(second.ToArray()))
                Expect(game.FindDifference(desynced) == 2 && game.FindDifference(game) == null && desynced.UnreadBytes == 1);
            using (ReplayRecorder recorder = ReplayRecorder.To(Level.Low, bytes => { throw new IOException(); }))
                Throws<IOException>(() => Record(world, recorder, 0));
        }

        static void Record(World world, ReplayRecorder recorder, params byte[] scores)
        {
            foreach (byte score in scores)
            {
                world.SetInt("score", score);
                using (Snapshot step = world.TakeSnapshot()) recorder.Add(step, new[] { score });
            }
        }
    }
}
