// Floors and layers, which belong to their world and need no disposing.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct Cell
    {
        public int X, Y;
        public uint Tile;
    }

    public sealed unsafe class Floor
    {
        public ulong Handle { get; }

        internal Floor(ulong handle) { Handle = handle; }

        public string Id => Text((a, to, size, length) => tv_floor_get_id(Handle, (byte*)to, size, length));

        public bool Active
        {
            get { byte active; Check(tv_floor_get_active(Handle, &active)); return active != 0; }
            set { Check(tv_floor_set_active(Handle, value ? (byte)1 : (byte)0)); }
        }

        public Layer CreateLayer(int z, int width, int height) =>
            new Layer(Calls.Id((a, id) => tv_layer_create(Handle, z, checked((uint)width), checked((uint)height), id)));

        public Layer CreateSparseLayer(int z, uint emptyTile = 0) =>
            new Layer(Calls.Id((a, id) => tv_layer_create_sparse(Handle, z, emptyTile, id)));

        public Layer GetLayer(int z) => new Layer(Calls.Id((a, id) => tv_layer_find(Handle, z, id)));

        public Layer GetLayer(string name) =>
            new Layer(Calls.Id((a, id) => tv_layer_find_named(Handle, a.Text(name), id)));

        public Layer[] Layers() => Array.ConvertAll(
            Ids((a, to, size, count) => tv_layer_list(Handle, (ulong*)to, size, count)), id => new Layer(id));
    }

    /// <summary>The indexer, Fill, Read and Write allocate nothing.</summary>
    public sealed class Layer
    {
        public ulong Handle { get; }

        internal Layer(ulong handle) { Handle = handle; }

        public unsafe int Z { get { int z; Check(tv_layer_get_z(Handle, &z)); return z; } }

        public unsafe string Name
        {
            get { return Text((a, to, size, length) => tv_layer_get_name(Handle, (byte*)to, size, length)); }
            set { Run(a => tv_layer_set_name(Handle, a.Text(value))); }
        }

        public unsafe int Width { get { uint w, h; Check(tv_layer_get_size(Handle, &w, &h)); return (int)w; } }

        public unsafe int Height { get { uint w, h; Check(tv_layer_get_size(Handle, &w, &h)); return (int)h; } }

        public unsafe uint this[int x, int y]
        {
            get { uint tile; Check(tv_layer_get(Handle, x, y, &tile)); return tile; }
            set { Check(tv_layer_set(Handle, x, y, value)); }
        }

        public void Fill(int x, int y, int width, int height, uint tile) =>
            Check(tv_layer_fill(Handle, x, y, checked((uint)width), checked((uint)height), tile));

        public unsafe void Read(int x, int y, int width, int height, uint[] tiles)
        {
            MustHold(tiles, width, height);
            fixed (uint* rows = tiles) Check(tv_layer_read(Handle, x, y, (uint)width, (uint)height, rows, UIntPtr.Zero));
        }

        public unsafe void Write(int x, int y, int width, int height, uint[] tiles)
        {
            MustHold(tiles, width, height);
            fixed (uint* rows = tiles) Check(tv_layer_write(Handle, x, y, (uint)width, (uint)height, rows, UIntPtr.Zero));
        }

        /// <summary>The filled cells.</summary>
        public IEnumerable<Cell> Cells()
        {
            ulong cursor = StartWalk();
            try
            {
                Cell cell;
                while (Next(cursor, out cell)) yield return cell;
            }
            finally { tv_cursor_destroy(cursor); }
        }

        unsafe ulong StartWalk() => Id((a, id) => tv_cursor_create(Handle, id));

        static unsafe bool Next(ulong cursor, out Cell cell)
        {
            var next = new Cell();
            bool found = Check(tv_cursor_next(cursor, &next.X, &next.Y, &next.Tile), TV_ERROR_END);
            cell = next;
            return found;
        }

        static void MustHold(uint[] tiles, int width, int height)
        {
            if (width < 0 || height < 0 || tiles.Length < (long)width * height)
                throw new ArgumentException($"{tiles.Length} tiles are not {height} rows of {width}.");
        }
    }
}
