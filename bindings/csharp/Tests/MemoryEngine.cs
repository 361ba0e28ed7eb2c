// A store engine in memory, for tests that use it from one thread.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    sealed class MemoryEngine : IReclaimableStoreEngine, ISharedStoreEngine
    {
        readonly Dictionary<string, byte[]> roots = new Dictionary<string, byte[]>();

        public readonly Dictionary<string, byte[]> Pages = new Dictionary<string, byte[]>();
        public bool IsClosed, IsOpenElsewhere, IsExcluding, IsUnplugged, RivalDeletesFirst;

        [return: MaybeNull]
        public byte[] GetPage(byte[] id)
        {
            if (IsUnplugged) throw new IOException();
            return Pages.ContainsKey(Hex(id)) ? Pages[Hex(id)] : null;
        }

        public void PutPage(byte[] id, byte[] page) => Pages[Hex(id)] = page;

        public IEnumerable<KeyValuePair<string, byte[]>> ListRoots() => roots;

        public bool SwapRoot(string name, [AllowNull] byte[] expected, [AllowNull] byte[] root)
        {
            if (RivalDeletesFirst) roots.Remove(name);
            if (Hex(expected) != (roots.ContainsKey(name) ? Hex(roots[name]) : "")) return false;
            if (root == null) roots.Remove(name);
            else roots[name] = root;
            return true;
        }

        public IEnumerable<byte[]> ListPages([AllowNull] byte[] after, int most)
        {
            List<string> ids = new List<string>(Pages.Keys).FindAll(id => string.CompareOrdinal(id, Hex(after)) > 0);
            ids.Sort(StringComparer.Ordinal);
            return ids.GetRange(0, Math.Min(most, ids.Count))
                .ConvertAll(id => Array.ConvertAll(id.Split('-'), digits => Convert.ToByte(digits, 16)));
        }

        public void DeletePages(byte[][] ids)
        {
            Expect(IsExcluding);
            foreach (byte[] id in ids) Pages.Remove(Hex(id));
        }

        public bool TryExcludeOthers() => IsExcluding = !IsOpenElsewhere;

        public void AdmitOthers() => IsExcluding = false;

        public void Close() => IsClosed = true;

        static string Hex([AllowNull] byte[] id) => id == null ? "" : BitConverter.ToString(id);
    }
}
