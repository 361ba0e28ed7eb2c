// One map of a world, with its layers and its tileset table.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A row of a tileset table: the tile values from First to First + Count - 1.</summary>
    public struct TilesetRange
    {
        public string Name;
        public uint First, Count;
        /// <summary>How many tiles lie side by side in its picture, or 0 if it is not one picture.</summary>
        public uint Columns;
    }

    /// <summary>It belongs to its world, needs no disposing, and stays good across loads and undos.</summary>
    public sealed unsafe class Floor
    {
        public ulong Handle { get; }

        internal Floor(ulong handle) { Handle = handle; }

        public string Id => Text((call, to, size, length) => tv_floor_get_id(Handle, (byte*)to, size, length));

        /// <summary>Whether the player can reach the floor.</summary>
        public bool Active
        {
            get { byte active; Check(tv_floor_get_active(Handle, &active)); return active != 0; }
            set { Check(tv_floor_set_active(Handle, Flag(value))); }
        }

        /// <summary>The tile that the game draws under all layers.</summary>
        public uint Background
        {
            get { uint tile; Check(tv_floor_get_background(Handle, &tile)); return tile; }
            set { Check(tv_floor_set_background(Handle, value)); }
        }

        /// <summary>What the map's editor says of this floor.</summary>
        public MapDescription Map => new MapDescription(Handle);

        public void Destroy() => Run(call => tv_floor_destroy(Handle));

        public Layer CreateLayer(int z, int width, int height) =>
            NewLayer((call, id) => tv_layer_create(Handle, z, checked((uint)width), checked((uint)height), id));

        /// <summary>It spans all coordinates, and stores only the cells that do not hold the empty tile.</summary>
        public Layer CreateSparseLayer(int z, uint emptyTile = 0) =>
            NewLayer((call, id) => tv_layer_create_sparse(Handle, z, emptyTile, id));

        /// <summary>It spans all coordinates, and the game supplies its terrain.</summary>
        public Layer CreateGeneratedLayer(int z, TerrainKeep keep) =>
            NewLayer((call, id) => tv_layer_create_generated(Handle, z, (uint)keep, id));

        public Layer GetLayer(int z) => NewLayer((call, id) => tv_layer_find(Handle, z, id));

        public Layer GetLayer(string name) => NewLayer((call, id) => tv_layer_find_named(Handle, call.Text(name), id));

        /// <summary>The layers by rising z.</summary>
        public Layer[] Layers() => Array.ConvertAll(
            Items<ulong>((call, to, size, count) => tv_layer_list(Handle, (ulong*)to, size, count)),
            handle => new Layer(handle));

        public void AddTileset(string name, uint first, uint count, uint columns = 0) => Run(call =>
        {
            var raw = new tv_tileset { struct_size = Size(sizeof(tv_tileset)), first = first, count = count, columns = columns };
            return tv_floor_add_tileset(Handle, call.Text(name), &raw);
        });

        public TilesetRange[] Tilesets()
        {
            string[] names = Names((call, id) => tv_floor_list_tilesets(Handle, id));
            var tilesets = new TilesetRange[names.Length];
            for (int i = 0; i < names.Length; i++)
            {
                var raw = new tv_tileset { struct_size = Size(sizeof(tv_tileset)) };
                Check(tv_floor_get_tileset(Handle, Size(i), &raw));
                tilesets[i] = new TilesetRange { Name = names[i], First = raw.first, Count = raw.count, Columns = raw.columns };
            }
            return tilesets;
        }

        static Layer NewLayer(GivesId work) => new Layer(Calls.Id(work));
    }
}
