// What to save, and how.
using System;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A level changes a save's size and speed, and never what it loads as.</summary>
    public enum Level : uint { None = TV_LEVEL_NONE, Low = TV_LEVEL_LOW, High = TV_LEVEL_HIGH }

    /// <summary>All kinds but World are parts. Loading a part replaces only what it holds.</summary>
    public enum SaveKind : uint
    {
        World = TV_KIND_WORLD,
        Floors = TV_KIND_FLOORS,
        Clusters = TV_KIND_CLUSTERS,
        Chunks = TV_KIND_CHUNKS,
        Entities = TV_KIND_ENTITIES,
        Ids = TV_KIND_IDS,
        Events = TV_KIND_EVENTS,
        Sections = TV_KIND_SECTIONS,
        Update = TV_KIND_UPDATE
    }

    /// <summary>tilevault.h explains each, as TV_SAVE_*.</summary>
    [Flags]
    public enum SaveFlags : uint
    {
        None = 0,
        ActiveFloorsOnly = TV_SAVE_ACTIVE_FLOORS_ONLY,
        WithoutEvents = TV_SAVE_WITHOUT_EVENTS,
        WithoutSections = TV_SAVE_WITHOUT_SECTIONS,
        Standalone = TV_SAVE_STANDALONE,
        Unload = TV_SAVE_UNLOAD,
        WithoutBackup = TV_SAVE_WITHOUT_BACKUP,
        Smallest = TV_SAVE_SMALLEST,
        CatchUp = TV_SAVE_CATCH_UP
    }

    /// <summary>A rectangle of each layer of a floor.</summary>
    public struct PatchArea
    {
        public string Floor;
        public int X, Y, Width, Height;
    }

    /// <summary>The C API's tv_save_options. A new one saves the whole world.</summary>
    public sealed unsafe class SaveSettings
    {
        public SaveKind Kind;
        public SaveFlags Flags;
        [AllowNull, MaybeNull] public Details Details;
        public string[] Floors = Array.Empty<string>(), Clusters = Array.Empty<string>();
        public uint[] Chunks = Array.Empty<uint>();
        public ulong[] Entities = Array.Empty<ulong>();
        /// <summary>For SaveKind.Sections: one group, or null for all sections.</summary>
        [AllowNull, MaybeNull] public string Group;
        /// <summary>A filter on the entities' chunks.</summary>
        public ChunkOwner Owner;
        /// <summary>Limits a patch to these rectangles.</summary>
        public PatchArea[] Areas = Array.Empty<PatchArea>();
        /// <summary>Limits a patch to the components and events with these keys.</summary>
        public string[] Types = Array.Empty<string>();

        // With this, a null argument picks the overload for Details, and is not ambiguous.
        public static implicit operator SaveSettings([AllowNull] Details details) => Of(details);

        internal static SaveSettings Of([AllowNull] Details details) => new SaveSettings { Details = details };

        internal static tv_save_options* Pass([AllowNull] SaveSettings settings, NativeCall call) =>
            settings == null ? null : settings.Pass(call);

        tv_save_options* Pass(NativeCall call)
        {
            var raw = (tv_save_options*)call.Allocate(sizeof(tv_save_options));
            *raw = new tv_save_options
            {
                struct_size = Size(sizeof(tv_save_options)), kind = (uint)Kind, flags = (uint)Flags,
                details = Details == null ? null : Details.Pass(call),
                floors = call.Texts(Floors), floor_count = Size(Floors.Length),
                clusters = call.Texts(Clusters), cluster_count = Size(Clusters.Length),
                chunks = (uint*)call.Items<uint>(Chunks), chunk_count = Size(Chunks.Length),
                entities = (ulong*)call.Items<ulong>(Entities), entity_count = Size(Entities.Length),
                group = call.Text(Group), owner = (uint)Owner,
                areas = PassAreas(call), area_count = Size(Areas.Length),
                types = call.Texts(Types), type_count = Size(Types.Length)
            };
            return raw;
        }

        tv_area* PassAreas(NativeCall call)
        {
            var raw = (tv_area*)call.Allocate(Areas.Length * sizeof(tv_area));
            for (int i = 0; i < Areas.Length; i++)
            {
                PatchArea area = Areas[i];
                raw[i] = new tv_area
                {
                    struct_size = Size(sizeof(tv_area)), floor = call.Text(area.Floor),
                    x = area.X, y = area.Y, width = checked((uint)area.Width), height = checked((uint)area.Height)
                };
            }
            return raw;
        }
    }
}
