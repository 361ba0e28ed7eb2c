// Saving, which worlds and snapshots do alike.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A world or a snapshot. Dispose of it: it has no finalizer.</summary>
    public abstract unsafe class Saveable : IDisposable
    {
        public ulong Handle { get; }

        internal Saveable(ulong handle) { Handle = handle; }

        public abstract void Dispose();

        public byte[] Save(Level level, [AllowNull] Details details = null) => Save(level, SaveSettings.Of(details));

        public byte[] Save(Level level, SaveSettings settings) => Output.Collect((call, write, user) => this is World
            ? tv_world_save_to(Handle, (uint)level, SaveSettings.Pass(settings, call), write, user)
            : tv_snapshot_save_to(Handle, (uint)level, SaveSettings.Pass(settings, call), write, user));

        /// <summary>Like Save. It gives false if the buffer is too small, and sets length in either case.</summary>
        public bool TrySave(Level level, Span<byte> buffer, out int length, [AllowNull] SaveSettings settings = null)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(buffer))
            {
                UIntPtr size;
                tv_save_options* options = SaveSettings.Pass(settings, call);
                int status = this is World
                    ? tv_world_save(Handle, (uint)level, options, bytes, Size(buffer.Length), &size)
                    : tv_snapshot_save(Handle, (uint)level, options, bytes, Size(buffer.Length), &size);
                bool fits = call.Check(status, TV_ERROR_BUFFER_TOO_SMALL);
                length = checked((int)size);
                return fits;
            }
        }

        public void SaveFile(Level level, string path, [AllowNull] Details details = null) =>
            SaveFile(level, path, SaveSettings.Of(details));

        /// <summary>After a crash, the file is the old or the new save.</summary>
        public void SaveFile(Level level, string path, SaveSettings settings) => Run(call => this is World
            ? tv_world_save_file(Handle, (uint)level, SaveSettings.Pass(settings, call), call.Text(path))
            : tv_snapshot_save_file(Handle, (uint)level, SaveSettings.Pass(settings, call), call.Text(path)));

        public void SaveSlot(Level level, string folder, string name, [AllowNull] Details details = null) =>
            SaveSlot(level, folder, name, SaveSettings.Of(details));

        /// <summary>The flags are Raw.TV_SAVE_*, such as TV_SAVE_WITHOUT_BACKUP.</summary>
        public void SaveSlot(Level level, string folder, string name, [AllowNull] Details details, uint flags) =>
            SaveSlot(level, folder, name, new SaveSettings { Details = details, Flags = (SaveFlags)flags });

        /// <summary>The slot's last intact save becomes its backup.</summary>
        public void SaveSlot(Level level, string folder, string name, SaveSettings settings) => Run(call => this is World
            ? tv_world_save_slot(Handle, (uint)level, SaveSettings.Pass(settings, call), call.Text(folder), call.Text(name))
            : tv_snapshot_save_slot(Handle, (uint)level, SaveSettings.Pass(settings, call), call.Text(folder), call.Text(name)));

        /// <summary>Writes only the pages that the store lacks.</summary>
        public void SaveToStore(Level level, SaveStore store, string name, [AllowNull] SaveSettings settings = null) =>
            Run(call => this is World
                ? tv_world_save_store(Handle, (uint)level, SaveSettings.Pass(settings, call), store.Handle, call.Text(name))
                : tv_snapshot_save_store(Handle, (uint)level, SaveSettings.Pass(settings, call), store.Handle, call.Text(name)));
    }
}
