// The assertions and helpers that the tests share.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using static Tilevault.Raw;

namespace Tilevault.Tests
{
    static class Checks
    {
        public static void Expect(bool holds, [CallerLineNumber] int line = 0)
        {
            if (!holds) throw new Exception($"line {line} does not hold");
        }

        public static void Equal<T>(T actual, T expected, [CallerLineNumber] int line = 0)
        {
            if (!Equals(actual, expected)) throw new Exception($"line {line} has {actual}, not {expected}");
        }

        public static void Same<T>(T[] actual, T[] expected, [CallerLineNumber] int line = 0) =>
            Equal(string.Join(",", actual), string.Join(",", expected), line);

        public static T Throws<T>(Action work, [CallerLineNumber] int line = 0) where T : Exception
        {
            try { work(); }
            catch (T error) { return error; }
            throw new Exception($"line {line} throws no {typeof(T).Name}");
        }

        public static void Fails(int status, Action work, [CallerLineNumber] int line = 0) =>
            Equal(Throws<TilevaultException>(work, line).Status, status, line);

        public static World Shipped()
        {
            var world = new World();
            world.LoadBaselineFile("maps.tv");
            return world;
        }

        public static void Ship(World world)
        {
            using (Snapshot shipped = world.TakeSnapshot()) world.SetBaseline(shipped);
        }

        public static Layer Walls(World world) => world.GetFloor("cellar").GetLayer("walls");

        public static Note NoteOf(Report report, uint code)
        {
            Note found = Array.Find(report.Notes, note => note.Code == code);
            Equal(found.Code, code);
            return found;
        }

        public static string Show(IEnumerable<Cell> cells)
        {
            string shown = "";
            foreach (Cell cell in cells) shown += FormattableString.Invariant($"{cell.X},{cell.Y}={cell.Tile};");
            return shown;
        }

        public static byte[] SealKey()
        {
            var key = new byte[TV_SEAL_KEY_BYTES];
            new Random(1).NextBytes(key);
            return key;
        }
    }
}
