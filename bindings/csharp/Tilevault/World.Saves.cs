// What only a world does with saves: loading, patching, sealing and saving in the background.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Threading.Tasks;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe partial class World
    {
        public Report Load(byte[] save, tv_load_options options = default(tv_load_options)) =>
            Load(save, LoadSettings.Of(options));

        /// <summary>Loads a save of any kind, all or nothing.</summary>
        public Report Load(byte[] save, LoadSettings settings) => Report.Of((call, report) =>
        {
            fixed (byte* bytes = save)
                return tv_world_load(Handle, bytes, Size(save.Length), LoadSettings.Pass(settings, call), report);
        });

        public Report LoadFile(string path, tv_load_options options = default(tv_load_options)) =>
            LoadFile(path, LoadSettings.Of(options));

        public Report LoadFile(string path, LoadSettings settings) =>
            Report.Of((call, report) => tv_world_load_file(Handle, call.Text(path), LoadSettings.Pass(settings, call), report));

        public Report LoadSlot(string folder, string name, tv_load_options options = default(tv_load_options)) =>
            LoadSlot(folder, name, LoadSettings.Of(options));

        /// <summary>A damaged slot falls back to its backup, and the report says so.</summary>
        public Report LoadSlot(string folder, string name, LoadSettings settings) => Report.Of((call, report) =>
            tv_world_load_slot(Handle, call.Text(folder), call.Text(name), LoadSettings.Pass(settings, call), report));

        public Report LoadFromStore(SaveStore store, string name, [AllowNull] LoadSettings settings = null) =>
            Report.Of((call, report) =>
                tv_world_load_store(Handle, store.Handle, call.Text(name), LoadSettings.Pass(settings, call), report));

        /// <summary>Gives up the regions and clusters whose pages in a store are damaged, and reports each.</summary>
        public Report DiscardDamaged() => Report.Of((call, report) => tv_world_discard_damaged(Handle, report));

        /// <summary>Applies what Snapshot.SavePatch made. In the wrong state it throws TV_ERROR_OUT_OF_SYNC.</summary>
        public void ApplyPatch(ReadOnlySpan<byte> patch, [AllowNull] LoadSettings settings = null)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(patch))
                call.Check(tv_world_apply_patch(Handle, bytes, Size(patch.Length), LoadSettings.Pass(settings, call)));
        }

        /// <summary>Encrypts and authenticates later saves with 32 random bytes. An empty key turns that off.</summary>
        public void SetSealKey(ReadOnlySpan<byte> key, bool allowUnsealed = false)
        {
            fixed (byte* bytes = &GetReference(key))
            {
                uint flags = allowUnsealed ? TV_SEAL_ALLOW_UNSEALED : 0;
                Check(tv_world_set_seal_key(Handle, key.IsEmpty ? null : bytes, Size(key.Length), flags));
            }
        }

        /// <summary>
        /// Takes a snapshot now, and gives it to save on a worker while the game goes on.
        /// The hooks before a snapshot run, and those around a save do not.
        /// </summary>
        public Task SaveInBackground(Action<Snapshot> save)
        {
            Snapshot snapshot = TakeSnapshot();
            return Task.Run(() =>
            {
                using (snapshot) save(snapshot);
            });
        }
    }
}
