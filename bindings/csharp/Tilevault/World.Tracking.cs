// Tracking, which tells what happened to entities in the last ticks.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public enum TrackedChange : uint
    {
        EntityCreated = TV_TRACK_CREATED,
        EntityDestroyed = TV_TRACK_DESTROYED,
        ComponentAdded = TV_TRACK_ADDED,
        ComponentChanged = TV_TRACK_CHANGED,
        ComponentRemoved = TV_TRACK_REMOVED
    }

    public sealed unsafe partial class World
    {
        public ulong Tick { get { ulong tick; Check(tv_tracking_get_tick(Handle, &tick)); return tick; } }

        /// <summary>Keeps the changes of this many ticks before the current one. A new world has 0, and records none.</summary>
        public void SetTrackingLimit(int ticks) => Check(tv_tracking_set_limit(Handle, checked((uint)ticks)));

        public void AdvanceTick() => Check(tv_tracking_advance(Handle));

        /// <summary>The entities to which something happened in the tick since or later, for one type or for any.</summary>
        public ulong[] Tracked(TrackedChange what, ulong since, [AllowNull] RegisteredType type = null) =>
            Items<ulong>((call, to, size, count) =>
                tv_tracking_list(Handle, since, (uint)what, type?.Handle ?? 0, (ulong*)to, size, count));

        /// <summary>Like Tracked, into a span. It gives their number, and throws if they do not fit.</summary>
        public int ReadTracked(Span<ulong> entities, TrackedChange what, ulong since, [AllowNull] RegisteredType type = null)
        {
            UIntPtr count;
            fixed (ulong* ids = &GetReference(entities))
                Check(tv_tracking_list(Handle, since, (uint)what, type?.Handle ?? 0, ids, Size(entities.Length), &count));
            return (int)count;
        }
    }
}
