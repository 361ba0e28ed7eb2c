// Saving, slots, and what a load reports.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public enum Level : uint { None = TV_LEVEL_NONE, Low = TV_LEVEL_LOW, High = TV_LEVEL_HIGH }

    /// <summary>What a load menu shows.</summary>
    public sealed unsafe class Details
    {
        public string Title = "", GameVersion = "";
        public Dictionary<string, string> Pairs = new Dictionary<string, string>();
        public byte[] Thumbnail = new byte[0];
        public long Time;
        public ulong PlayTimeMs;

        public Details() { }

        internal Details(tv_details raw)
        {
            Title = Text(raw.title);
            GameVersion = Text(raw.game_version);
            for (int i = 0; i < (int)raw.pair_count; i++) Pairs[Text(raw.keys[i])] = Text(raw.values[i]);
            Thumbnail = Copy(raw.thumbnail, raw.thumbnail_size);
            Time = raw.time;
            PlayTimeMs = raw.play_time_ms;
        }

        internal static tv_save_options* Options(Details details, Arguments a, uint flags = 0)
        {
            var options = (tv_save_options*)a.Allocate(sizeof(tv_save_options));
            *options = new tv_save_options { struct_size = (UIntPtr)sizeof(tv_save_options), flags = flags };
            if (details == null) return options;
            var raw = (tv_details*)a.Allocate(sizeof(tv_details));
            *raw = new tv_details { struct_size = (UIntPtr)sizeof(tv_details) };
            raw->title = a.Text(details.Title);
            raw->game_version = a.Text(details.GameVersion);
            raw->keys = a.Texts(details.Pairs.Keys);
            raw->values = a.Texts(details.Pairs.Values);
            raw->pair_count = (UIntPtr)details.Pairs.Count;
            raw->thumbnail = a.Bytes(details.Thumbnail);
            raw->thumbnail_size = (UIntPtr)details.Thumbnail.Length;
            raw->time = details.Time;
            raw->play_time_ms = details.PlayTimeMs;
            options->details = raw;
            return options;
        }
    }

    public struct Note
    {
        /// <summary>One of Raw.TV_NOTE_*.</summary>
        public uint Code;
        public string Message, Floor, Name;
        public ulong Count;
    }

    public sealed unsafe class Report
    {
        public Note[] Notes { get; }
        public Details Details { get; }

        internal Report(ulong report)
        {
            UIntPtr count;
            var details = new tv_details { struct_size = (UIntPtr)sizeof(tv_details) };
            Check(tv_report_get_details(report, &details));
            Check(tv_report_count(report, &count));
            Details = new Details(details);
            Notes = new Note[(int)count];
            for (int i = 0; i < Notes.Length; i++)
            {
                var it = new tv_note { struct_size = (UIntPtr)sizeof(tv_note) };
                Check(tv_report_get(report, (UIntPtr)i, &it));
                Notes[i] = new Note
                {
                    Code = it.code, Message = Text(it.message), Floor = Text(it.floor), Name = Text(it.name), Count = it.count
                };
            }
            tv_report_destroy(report);
        }
    }

    public unsafe struct Slot
    {
        public string Name, Message;
        public int Status;
        public bool FromBackup;
        public Details Details;

        public static Slot[] List(string folder)
        {
            ulong catalog = Id((a, id) => tv_slot_list(a.Text(folder), id));
            UIntPtr count;
            Check(tv_catalog_count(catalog, &count));
            var slots = new Slot[(int)count];
            for (int i = 0; i < slots.Length; i++)
            {
                var info = new tv_save_info { struct_size = (UIntPtr)sizeof(tv_save_info) };
                var details = new tv_details { struct_size = (UIntPtr)sizeof(tv_details) };
                Check(tv_catalog_get(catalog, (UIntPtr)i, &info));
                Check(tv_catalog_get_details(catalog, (UIntPtr)i, &details));
                slots[i] = new Slot
                {
                    Name = Text(info.name), Message = Text(info.message), Status = info.status,
                    FromBackup = info.from_backup != 0, Details = new Details(details)
                };
            }
            tv_catalog_destroy(catalog);
            return slots;
        }

        public static void Delete(string folder, string name) => Run(a => tv_slot_delete(a.Text(folder), a.Text(name)));
    }

    /// <summary>A world or a snapshot. Dispose of it: it has no finalizer.</summary>
    public abstract unsafe class Saveable : IDisposable
    {
        static readonly tv_write_fn keepSave = KeepSave;

        public ulong Handle { get; }

        internal Saveable(ulong handle) { Handle = handle; }

        public abstract void Dispose();

        public byte[] Save(Level level, Details details = null)
        {
            var kept = new byte[1][];
            GCHandle pin = GCHandle.Alloc(kept);
            IntPtr write = Marshal.GetFunctionPointerForDelegate(keepSave), user = GCHandle.ToIntPtr(pin);
            try
            {
                Run(a => this is World
                    ? tv_world_save_to(Handle, (uint)level, Details.Options(details, a), write, (void*)user)
                    : tv_snapshot_save_to(Handle, (uint)level, Details.Options(details, a), write, (void*)user));
            }
            finally { pin.Free(); }
            return kept[0];
        }

        public void SaveFile(Level level, string path, Details details = null) => Run(a => this is World
            ? tv_world_save_file(Handle, (uint)level, Details.Options(details, a), a.Text(path))
            : tv_snapshot_save_file(Handle, (uint)level, Details.Options(details, a), a.Text(path)));

        public void SaveSlot(Level level, string folder, string name, Details details = null) =>
            SaveSlot(level, folder, name, details, 0);

        /// <summary>The flags are Raw.TV_SAVE_*, such as TV_SAVE_WITHOUT_BACKUP.</summary>
        public void SaveSlot(Level level, string folder, string name, Details details, uint flags) => Run(a => this is World
            ? tv_world_save_slot(Handle, (uint)level, Details.Options(details, a, flags), a.Text(folder), a.Text(name))
            : tv_snapshot_save_slot(Handle, (uint)level, Details.Options(details, a, flags), a.Text(folder), a.Text(name)));

        [MonoPInvokeCallback(typeof(tv_write_fn))]
        static int KeepSave(void* user, byte* bytes, UIntPtr length) =>
            Guard(() => ((byte[][])GCHandle.FromIntPtr((IntPtr)user).Target)[0] = Copy(bytes, length));
    }

    public sealed class Snapshot : Saveable
    {
        internal Snapshot(ulong handle) : base(handle) { }

        public override void Dispose() => tv_snapshot_destroy(Handle);
    }
}
