// What a load has to tell.
using System;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct Note
    {
        /// <summary>One of Raw.TV_NOTE_*.</summary>
        public uint Code;
        public string Message;
        /// <summary>What the note is about, or null.</summary>
        [AllowNull, MaybeNull] public string Floor, Name;
        public ulong Count;
        /// <summary>The layer that the note is about, or null.</summary>
        public int? Z;
    }

    /// <summary>A cell that the player and an update changed to different tiles.</summary>
    public struct CellConflict
    {
        public string Floor;
        public int Z, X, Y;
        public uint OldTile, UpdateTile, PlayerTile;
    }

    /// <summary>It has a finalizer, so disposing of it is optional. Its properties stay good afterwards.</summary>
    public sealed unsafe class Report : IDisposable
    {
        readonly ulong handle;

        public Note[] Notes { get; }
        public Details Details { get; }
        public SaveKind Kind { get; }
        public Level Level { get; }

        Report(ulong handle)
        {
            this.handle = handle;
            uint kind, level;
            var details = new tv_details { struct_size = Size(sizeof(tv_details)) };
            Check(tv_report_get_kind(handle, &kind, &level));
            Check(tv_report_get_details(handle, &details));
            Kind = (SaveKind)kind;
            Level = (Level)level;
            Details = new Details(details);
            Notes = ReadNotes(handle);
        }

        ~Report() { tv_report_destroy(handle); }

        public void Dispose()
        {
            tv_report_destroy(handle);
            GC.SuppressFinalize(this);
        }

        /// <summary>Only an update record that holds the old release can find any.</summary>
        public CellConflict[] Conflicts()
        {
            UIntPtr count;
            Check(tv_report_count_conflicts(handle, &count));
            var conflicts = new CellConflict[(int)count];
            for (int i = 0; i < conflicts.Length; i++)
            {
                var raw = new tv_conflict { struct_size = Size(sizeof(tv_conflict)) };
                Check(tv_report_get_conflict(handle, Size(i), &raw));
                conflicts[i] = new CellConflict
                {
                    Floor = Text(raw.floor), Z = raw.z, X = raw.x, Y = raw.y,
                    OldTile = raw.old_tile, UpdateTile = raw.update_tile, PlayerTile = raw.player_tile
                };
            }
            return KeptAliveUntil(conflicts);
        }

        /// <summary>The saved ids of the entities that have another id now.</summary>
        public ulong[] ChangedEntities() =>
            KeptAliveUntil(Items<ulong>((call, to, size, count) => tv_report_list_ids(handle, (ulong*)to, size, count)));

        /// <summary>The id that a saved entity has now.</summary>
        public ulong MapEntity(ulong saved) => KeptAliveUntil(Id((call, id) => tv_report_map_id(handle, saved, id)));

        /// <summary>The id that a floor of the save's release has now. It throws if another floor has taken that.</summary>
        public string MapFloor(string floor) => KeptAliveUntil(
            Text((call, to, size, length) => tv_report_map_floor(handle, call.Text(floor), (byte*)to, size, length)));

        /// <summary>Where a cell of the save's release is now. With a null layer, the floor's rules decide.</summary>
        public void MapCell(string floor, [AllowNull] string layer, int x, int y, out int newX, out int newY)
        {
            newX = newY = 0;
            using (var call = NativeCall.Begin())
            fixed (int* mappedX = &newX, mappedY = &newY)
                call.Check(tv_report_map_cell(handle, call.Text(floor), call.Text(layer), x, y, mappedX, mappedY));
            GC.KeepAlive(this);
        }

        /// <summary>The value that a tile of the save's release has now, or null if the update removed it.</summary>
        public uint? MapTile(string floor, [AllowNull] string layer, uint tile)
        {
            using (var call = NativeCall.Begin())
            {
                uint mapped;
                int status = tv_report_map_tile(handle, call.Text(floor), call.Text(layer), tile, &mapped);
                return call.Check(KeptAliveUntil(status), TV_ERROR_NOT_FOUND) ? mapped : (uint?)null;
            }
        }

        internal static Report Of(GivesId work)
        {
            ulong created = 0;
            try
            {
                using (var call = NativeCall.Begin()) call.Check(work(call, &created));
            }
            catch
            {
                // A hook may throw after the load has succeeded.
                tv_report_destroy(created);
                throw;
            }
            return new Report(created);
        }

        // Without this, the finalizer could destroy the handle while a call is using it.
        T KeptAliveUntil<T>(T result)
        {
            GC.KeepAlive(this);
            return result;
        }

        static Note[] ReadNotes(ulong report)
        {
            UIntPtr count;
            Check(tv_report_count(report, &count));
            var notes = new Note[(int)count];
            for (int i = 0; i < notes.Length; i++)
            {
                var raw = new tv_note { struct_size = Size(sizeof(tv_note)) };
                Check(tv_report_get(report, Size(i), &raw));
                notes[i] = new Note
                {
                    Code = raw.code, Message = Text(raw.message), Floor = TextOrNull(raw.floor), Name = TextOrNull(raw.name),
                    Count = raw.count, Z = raw.has_z != 0 ? raw.z : (int?)null
                };
            }
            return notes;
        }
    }
}
