// What differs between the floors of two states.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct Change
    {
        /// <summary>One of Raw.TV_CHANGE_*.</summary>
        public uint Kind;
        public string Floor;
        public int Z, X, Y, Width, Height;

        // Reads a native list, and destroys it.
        internal static unsafe Change[] ListOf(ulong list)
        {
            try
            {
                UIntPtr count;
                Check(tv_changes_count(list, &count));
                var changes = new Change[(int)count];
                for (int i = 0; i < changes.Length; i++)
                {
                    var raw = new tv_change { struct_size = Size(sizeof(tv_change)) };
                    Check(tv_changes_get(list, Size(i), &raw));
                    changes[i] = new Change
                    {
                        Kind = raw.kind, Floor = Text(raw.floor), Z = raw.z,
                        X = raw.x, Y = raw.y, Width = (int)raw.width, Height = (int)raw.height
                    };
                }
                return changes;
            }
            finally { tv_changes_destroy(list); }
        }
    }
}
