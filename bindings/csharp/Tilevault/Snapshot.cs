// A world as it was.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>It never changes, shares its storage with the world, and outlives it.</summary>
    public sealed unsafe class Snapshot : Saveable
    {
        readonly World source;

        internal Snapshot(ulong handle, World source) : base(handle) { this.source = source; }

        public override void Dispose() => Run(call => tv_snapshot_destroy(Handle), TV_ERROR_STALE_HANDLE);

        /// <summary>The release that these maps would be as a baseline.</summary>
        public ulong Release => Id((call, release) => tv_snapshot_get_release(Handle, release));

        public ulong Hash() => Id((call, hash) => tv_snapshot_get_hash(Handle, hash));

        /// <summary>A read-only world for another thread. Find floors and types in it. It lasts as long as this.</summary>
        public World GetView() => new World(Id((call, view) => tv_snapshot_get_view(Handle, view)), source);

        public Change[] ChangesSince(Snapshot earlier) =>
            Change.ListOf(Id((call, id) => tv_changes_create(earlier.Handle, Handle, id)));

        /// <summary>
        /// Makes the bytes with which World.ApplyPatch takes a world from the other state to this one.
        /// With SaveFlags.CatchUp a world in any state can apply them, and from may be null.
        /// </summary>
        public byte[] SavePatch([AllowNull] Snapshot from, Level level, [AllowNull] SaveSettings settings = null) =>
            Output.Collect((call, write, user) =>
                tv_patch_save_to(from?.Handle ?? 0, Handle, (uint)level, SaveSettings.Pass(settings, call), write, user));

        /// <summary>Like SavePatch. It gives false if the buffer is too small, and sets length in either case.</summary>
        public bool TrySavePatch(
            [AllowNull] Snapshot from, Level level, Span<byte> buffer, out int length, [AllowNull] SaveSettings settings = null)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(buffer))
            {
                UIntPtr size;
                tv_save_options* options = SaveSettings.Pass(settings, call);
                int status = tv_patch_save(from?.Handle ?? 0, Handle, (uint)level, options, bytes, Size(buffer.Length), &size);
                bool fits = call.Check(status, TV_ERROR_BUFFER_TOO_SMALL);
                length = checked((int)size);
                return fits;
            }
        }
    }
}
