// A store: any number of named saves, which share what they have in common.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>Save to it with SaveToStore, and load with World.LoadFromStore. Dispose of it: it has no finalizer.</summary>
    public sealed unsafe class SaveStore : IDisposable
    {
        public ulong Handle { get; }

        SaveStore(ulong handle) { Handle = handle; }

        /// <summary>The location is a file's path or a postgres:// URL. The name picks one of a database's stores.</summary>
        public static SaveStore Open(string location, bool mustExist = false, [AllowNull] string name = null) =>
            new SaveStore(Id((call, id) =>
            {
                var options = new tv_store_options
                {
                    struct_size = Size(sizeof(tv_store_options)), name = call.Text(name),
                    flags = mustExist ? TV_STORE_MUST_EXIST : 0
                };
                return tv_store_open(call.Text(location), &options, id);
            }));

        /// <summary>Opens a store in the game's own storage.</summary>
        public static SaveStore Open(IStoreEngine engine) => new SaveStore(StoreEngineCallbacks.Open(engine));

        /// <summary>The store itself stays open while a world, an undo step or a snapshot has pages in it.</summary>
        public void Dispose() => Run(call => tv_store_close(Handle), TV_ERROR_STALE_HANDLE);

        public Slot[] List() => Slot.ListOf(Id((call, id) => tv_store_list(Handle, id)));

        /// <summary>Gives a save a second name. It copies no page, so it suits backups.</summary>
        public void Copy(string name, string newName) => Run(call => tv_store_copy(Handle, call.Text(name), call.Text(newName)));

        /// <summary>Gives a save as the bytes of an ordinary one.</summary>
        public byte[] Export(string name) =>
            Output.Collect((call, write, user) => tv_store_export_to(Handle, call.Text(name), write, user));

        public void Import(string name, byte[] save) => Run(call =>
        {
            fixed (byte* bytes = save) return tv_store_import(Handle, call.Text(name), bytes, Size(save.Length));
        });

        /// <summary>Reads every page of a save, and throws if one is damaged.</summary>
        public void Verify(string name) => Run(call => tv_store_verify(Handle, call.Text(name)));

        /// <summary>The save's pages stay until they are reclaimed.</summary>
        public void Delete(string name) => Run(call => tv_store_delete(Handle, call.Text(name)));

        /// <summary>Does one step of deleting the pages that nothing needs. Call it until it gives true.</summary>
        public bool Reclaim(int mostPages)
        {
            byte isDone;
            using (var call = NativeCall.Begin()) call.Check(tv_store_reclaim(Handle, Size(mostPages), &isDone));
            return isDone != 0;
        }

        /// <summary>Like World.SetSealKey, for all that goes through this object. It counts in place of a world's key.</summary>
        public void SetSealKey(ReadOnlySpan<byte> key, bool allowUnsealed = false)
        {
            fixed (byte* bytes = &GetReference(key))
            {
                uint flags = allowUnsealed ? TV_SEAL_ALLOW_UNSEALED : 0;
                Check(tv_store_set_seal_key(Handle, key.IsEmpty ? null : bytes, Size(key.Length), flags));
            }
        }
    }
}
