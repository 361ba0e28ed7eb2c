// How to load.
using System;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    [Flags]
    public enum LoadFlags : uint
    {
        None = 0,
        /// <summary>Only fill in the report, and change nothing.</summary>
        Preview = TV_LOAD_PREVIEW,
        /// <summary>Give a part's entities fresh ids, which the report maps.</summary>
        AsNew = TV_LOAD_AS_NEW,
        /// <summary>Let a part overwrite entities that were spawned and are loaded.</summary>
        Replace = TV_LOAD_REPLACE
    }

    /// <summary>What a load does if the baseline has changed. tilevault.h explains each, as TV_ON_UPDATE_*.</summary>
    public enum UpdatePolicy : uint
    {
        Merge = TV_ON_UPDATE_MERGE,
        ResetFloors = TV_ON_UPDATE_RESET_FLOORS,
        Refuse = TV_ON_UPDATE_REFUSE,
        PreferUpdate = TV_ON_UPDATE_PREFER_UPDATE
    }

    /// <summary>The C API's tv_load_options. A new one merges, within the default limits.</summary>
    public sealed unsafe class LoadSettings
    {
        public LoadFlags Flags;
        public UpdatePolicy OnUpdate;
        /// <summary>With LoadFlags.AsNew: the cluster to load into, or null for those that were saved.</summary>
        [AllowNull, MaybeNull] public string Cluster;
        /// <summary>Lower these for saves from strangers. 0 means the default.</summary>
        public ulong MaxDecodedBytes, MaxLayerCells, MaxFloors, MaxEntities;

        // With this, the argument "default" picks the overload for the raw struct, and is not ambiguous.
        public static implicit operator LoadSettings(tv_load_options raw) => Of(raw);

        internal static LoadSettings Of(tv_load_options raw) => new LoadSettings
        {
            Flags = (LoadFlags)raw.flags, OnUpdate = (UpdatePolicy)raw.on_update, Cluster = TextOrNull(raw.cluster),
            MaxDecodedBytes = raw.max_decoded_bytes, MaxLayerCells = raw.max_layer_cells,
            MaxFloors = raw.max_floors, MaxEntities = raw.max_entities
        };

        internal static tv_load_options* Pass([AllowNull] LoadSettings settings, NativeCall call) =>
            settings == null ? null : settings.Pass(call);

        tv_load_options* Pass(NativeCall call)
        {
            var raw = (tv_load_options*)call.Allocate(sizeof(tv_load_options));
            *raw = new tv_load_options
            {
                struct_size = Size(sizeof(tv_load_options)), flags = (uint)Flags, on_update = (uint)OnUpdate,
                cluster = call.Text(Cluster), max_decoded_bytes = MaxDecodedBytes, max_layer_cells = MaxLayerCells,
                max_floors = MaxFloors, max_entities = MaxEntities
            };
            return raw;
        }
    }
}
