// The world: its life, baseline and floors. The World.*.cs files hold the rest of it.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>The live state of a game. tilevault.h says what each call does, and Raw takes each Handle.</summary>
    public sealed unsafe partial class World : Saveable
    {
        readonly List<IntPtr> tickets = new List<IntPtr>();
        readonly bool isView;

        public World() : base(Id((call, id) => tv_world_create(id))) { }

        // The view of a snapshot, which knows the structs that its world registered.
        internal World(ulong view, World source) : base(view)
        {
            isView = true;
            typesByKey = source.typesByKey;
        }

        /// <summary>A view belongs to its snapshot, so disposing of one does nothing.</summary>
        public override void Dispose()
        {
            if (isView) return;
            try { Run(call => tv_world_destroy(Handle), TV_ERROR_STALE_HANDLE); }
            finally
            {
                lock (tickets)
                {
                    tickets.ForEach(Callbacks.Release);
                    tickets.Clear();
                }
            }
        }

        /// <summary>The number that names the baseline's release of the maps.</summary>
        public ulong Release => Id((call, release) => tv_world_get_release(Handle, release));

        /// <summary>Sets the game as shipped. Saves then hold only the differences from it.</summary>
        public void SetBaseline(Snapshot shipped) => Run(call => tv_world_set_baseline(Handle, shipped.Handle));

        /// <summary>Loads what `tilevault pack` wrote, and makes it the baseline.</summary>
        public void LoadBaseline(byte[] save) => Run(call =>
        {
            fixed (byte* bytes = save) return tv_world_load_baseline(Handle, bytes, Size(save.Length));
        });

        public void LoadBaselineFile(string path) => Run(call => tv_world_load_baseline_file(Handle, call.Text(path)));

        /// <summary>Starts a new game from the baseline.</summary>
        public void Reset() => Run(call => tv_world_reset(Handle));

        /// <summary>Equal states give equal hashes on every platform.</summary>
        public ulong Hash() => Id((call, hash) => tv_world_get_hash(Handle, hash));

        public Floor CreateFloor(string id) => new Floor(Id((call, floor) => tv_floor_create(Handle, call.Text(id), floor)));

        public Floor GetFloor(string id) => new Floor(Id((call, floor) => tv_floor_find(Handle, call.Text(id), floor)));

        /// <summary>Like GetFloor, but an inactive floor is not found.</summary>
        public Floor GetActiveFloor(string id) =>
            new Floor(Id((call, floor) => tv_floor_find_active(Handle, call.Text(id), floor)));

        public Floor[] Floors() => ListFloors(TV_FLOORS_ALL);

        public Floor[] ActiveFloors() => ListFloors(TV_FLOORS_ACTIVE);

        public Floor[] InactiveFloors() => ListFloors(TV_FLOORS_INACTIVE);

        /// <summary>Makes a floor what the baseline has, even if it was destroyed. Its entities stay as they are.</summary>
        public void RevertFloor(string id) => Run(call => tv_floor_revert(Handle, call.Text(id)));

        Floor[] ListFloors(uint which) => Array.ConvertAll(
            Items<ulong>((call, to, size, count) => tv_floor_list(Handle, which, (ulong*)to, size, count)),
            handle => new Floor(handle));

        // Keeps a callback's target until the world is disposed of, since another thread may be about to run it.
        IntPtr Keep(object target)
        {
            IntPtr ticket = Callbacks.Keep(target);
            lock (tickets) tickets.Add(ticket);
            return ticket;
        }

        void Forget(IntPtr ticket)
        {
            lock (tickets) tickets.Remove(ticket);
            Callbacks.Release(ticket);
        }
    }
}
