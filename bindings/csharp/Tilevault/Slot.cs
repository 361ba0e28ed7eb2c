// Describes saves for a load menu, without loading them.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A save in a folder of slots, in a store or in memory.</summary>
    public unsafe struct Slot
    {
        public string Name;
        /// <summary>Why Status is not Raw.TV_OK, or "".</summary>
        public string Message;
        /// <summary>Raw.TV_OK, or why the save cannot be loaded.</summary>
        public int Status;
        /// <summary>Whether only the slot's backup can be loaded. The other fields then describe that.</summary>
        public bool FromBackup;
        public Details Details;
        public SaveKind Kind;
        public Level Level;
        /// <summary>The release that it was made on, or 0 if it stands alone.</summary>
        public ulong Release;
        public ulong ByteCount;
        public bool IsSealed;

        public static Slot[] List(string folder) => ListOf(Id((call, id) => tv_slot_list(call.Text(folder), id)));

        /// <summary>Checks the checksums of a save in memory, and describes it.</summary>
        public static Slot Describe(byte[] save) => ListOf(Id((call, id) =>
        {
            fixed (byte* bytes = save) return tv_save_describe(bytes, Size(save.Length), id);
        }))[0];

        /// <summary>Deletes a slot and its backup.</summary>
        public static void Delete(string folder, string name) => Run(call => tv_slot_delete(call.Text(folder), call.Text(name)));

        // Reads a native catalog, and destroys it.
        internal static Slot[] ListOf(ulong catalog)
        {
            try
            {
                UIntPtr count;
                Check(tv_catalog_count(catalog, &count));
                var slots = new Slot[(int)count];
                for (int i = 0; i < slots.Length; i++) slots[i] = Read(catalog, Size(i));
                return slots;
            }
            finally { tv_catalog_destroy(catalog); }
        }

        static Slot Read(ulong catalog, UIntPtr index)
        {
            var info = new tv_save_info { struct_size = Size(sizeof(tv_save_info)) };
            var details = new tv_details { struct_size = Size(sizeof(tv_details)) };
            Check(tv_catalog_get(catalog, index, &info));
            Check(tv_catalog_get_details(catalog, index, &details));
            return new Slot
            {
                Name = Text(info.name), Message = Text(info.message), Status = info.status,
                FromBackup = info.from_backup != 0, Details = new Details(details), Kind = (SaveKind)info.kind,
                Level = (Level)info.level, Release = info.release, ByteCount = info.size, IsSealed = info.is_sealed != 0
            };
        }
    }
}
