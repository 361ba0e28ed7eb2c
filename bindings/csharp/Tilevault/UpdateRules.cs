// The rules that lead saves from one release of the maps to the next.
using System;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>
    /// The rules name floors and layers as the old release does. Where they allow null, it means all.
    /// Dispose of them: they have no finalizer, and a world keeps its own copy.
    /// </summary>
    public sealed unsafe class UpdateRules : IDisposable
    {
        public ulong Handle { get; }

        /// <summary>The releases are those of World.Release and Snapshot.Release.</summary>
        public UpdateRules(ulong fromRelease, ulong toRelease)
            : this((call, id) => tv_update_create(fromRelease, toRelease, id)) { }

        UpdateRules(GivesId create) { Handle = Id(create); }

        /// <summary>Takes the record that Save or `tilevault update` wrote.</summary>
        public static UpdateRules Load(byte[] record) => new UpdateRules((call, id) =>
        {
            fixed (byte* bytes = record) return tv_update_load(bytes, Size(record.Length), id);
        });

        public static UpdateRules LoadFile(string path) => new UpdateRules((call, id) => tv_update_load_file(call.Text(path), id));

        public void Dispose() => Check(tv_update_destroy(Handle), TV_ERROR_STALE_HANDLE);

        public byte[] Save() => Items<byte>((call, to, size, length) => tv_update_save(Handle, (byte*)to, size, length));

        public void RenameFloor(string floor, string newId) =>
            Run(call => tv_update_rename_floor(Handle, call.Text(floor), call.Text(newId)));

        public void RenameLayer([AllowNull] string floor, string layer, string newName) =>
            Run(call => tv_update_rename_layer(Handle, call.Text(floor), call.Text(layer), call.Text(newName)));

        /// <summary>A layer with no name has a new z. Those with names need no rule.</summary>
        public void MoveLayer([AllowNull] string floor, int z, int newZ) =>
            Run(call => tv_update_move_layer(Handle, call.Text(floor), z, newZ));

        /// <summary>The old cell (0, 0) is now at (x, y).</summary>
        public void Shift([AllowNull] string floor, [AllowNull] string layer, int x, int y) =>
            Run(call => tv_update_shift(Handle, call.Text(floor), call.Text(layer), x, y));

        /// <summary>The count tiles from first on are now those from newFirst on. With a newFirst of 0 they are gone.</summary>
        public void Renumber([AllowNull] string floor, [AllowNull] string layer, uint first, uint count, uint newFirst) =>
            Run(call => tv_update_renumber(Handle, call.Text(floor), call.Text(layer), first, count, newFirst));

        /// <summary>An entity has a new key. With null it is gone.</summary>
        public void RenameKey(string key, [AllowNull] string newKey) =>
            Run(call => tv_update_rename_key(Handle, call.Text(key), call.Text(newKey)));

        /// <summary>Sets the bits that renumbering leaves alone. The default is Tiled's, 0xF0000000.</summary>
        public void SetFlipMask(uint mask) => Check(tv_update_set_flip_mask(Handle, mask));

        /// <summary>Declares that each object without a rule keeps its key.</summary>
        public void RecordObjects(Snapshot oldRelease, Snapshot newRelease) =>
            Check(tv_update_record_objects(Handle, oldRelease.Handle, newRelease.Handle));

        /// <summary>Stores the old release's tiles, so that loads can report conflicts. Call it after the last rule.</summary>
        public void RecordReleases(Snapshot oldRelease, Snapshot newRelease) =>
            Check(tv_update_record_releases(Handle, oldRelease.Handle, newRelease.Handle));
    }

    public sealed unsafe partial class World
    {
        /// <summary>Takes the bytes that `tilevault update` wrote.</summary>
        public void AddUpdate(byte[] record)
        {
            using (UpdateRules rules = UpdateRules.Load(record)) AddUpdate(rules);
        }

        /// <summary>Add all updates before the first load.</summary>
        public void AddUpdate(UpdateRules rules) => Check(tv_world_add_update(Handle, rules.Handle));

        /// <summary>Reports the edits that have no place in this release, which saves carry along.</summary>
        public Report ListAside() => Report.Of((call, report) => tv_world_list_aside(Handle, report));

        /// <summary>Discards for good what is set aside, of one floor or of all.</summary>
        public void DiscardAside([AllowNull] string floor = null) => Run(call => tv_world_discard_aside(Handle, call.Text(floor)));
    }
}
