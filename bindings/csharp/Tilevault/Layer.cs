// A floor's tiles at one z: the layer itself and its single cells.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct Cell
    {
        public int X, Y;
        public uint Tile;
    }

    /// <summary>It belongs to its world and needs no disposing. Calls on cells and rectangles allocate nothing.</summary>
    public sealed partial class Layer
    {
        public ulong Handle { get; }

        internal Layer(ulong handle) { Handle = handle; }

        public unsafe int Z { get { int z; Check(tv_layer_get_z(Handle, &z)); return z; } }

        /// <summary>It is "" if the layer has none. Setting null takes the name away.</summary>
        [AllowNull]
        public unsafe string Name
        {
            get { return Text((call, to, size, length) => tv_layer_get_name(Handle, (byte*)to, size, length)); }
            set { Run(call => tv_layer_set_name(Handle, call.Text(value))); }
        }

        public unsafe int Width
        {
            get { uint width, height; Check(tv_layer_get_size(Handle, &width, &height)); return (int)width; }
        }

        public unsafe int Height
        {
            get { uint width, height; Check(tv_layer_get_size(Handle, &width, &height)); return (int)height; }
        }

        public unsafe bool IsSparse { get { byte sparse; Check(tv_layer_get_sparse(Handle, &sparse)); return sparse != 0; } }

        public unsafe uint EmptyTile { get { uint tile; Check(tv_layer_get_empty_tile(Handle, &tile)); return tile; } }

        public unsafe uint this[int x, int y]
        {
            get { uint tile; Check(tv_layer_get(Handle, x, y, &tile)); return tile; }
            set { Check(tv_layer_set(Handle, x, y, value)); }
        }

        /// <summary>Sets a tile, and gives the one that was there.</summary>
        public unsafe uint Exchange(int x, int y, uint tile)
        {
            uint old;
            Check(tv_layer_exchange(Handle, x, y, tile, &old));
            return old;
        }

        /// <summary>Whether a cell is filled: whether it holds anything but the empty tile.</summary>
        public unsafe bool Contains(int x, int y)
        {
            byte filled;
            Check(tv_layer_contains(Handle, x, y, &filled));
            return filled != 0;
        }

        public void Remove(int x, int y) => Check(tv_layer_remove(Handle, x, y));

        public void Clear() => Check(tv_layer_clear(Handle));

        /// <summary>Keeps the top-left part. New cells are 0.</summary>
        public void Resize(int width, int height) =>
            Check(tv_layer_resize(Handle, checked((uint)width), checked((uint)height)));

        public void Destroy() => Run(call => tv_layer_destroy(Handle));

        /// <summary>Counts the filled cells.</summary>
        public unsafe long CountCells()
        {
            ulong count;
            Check(tv_layer_count(Handle, &count));
            return (long)count;
        }

        /// <summary>Gives the lowest and highest coordinates of the filled cells, or false if there are none.</summary>
        public unsafe bool TryGetBounds(out int minX, out int minY, out int maxX, out int maxY)
        {
            minX = minY = maxX = maxY = 0;
            fixed (int* left = &minX, top = &minY, right = &maxX, bottom = &maxY)
                return Check(tv_layer_get_bounds(Handle, left, top, right, bottom), TV_ERROR_NOT_FOUND);
        }

        /// <summary>The filled cells, by rising y and then x. Edits do not affect a walk that has begun.</summary>
        public unsafe IEnumerable<Cell> Cells() => Walk((call, cursor) => tv_cursor_create(Handle, cursor));

        static IEnumerable<Cell> Walk(GivesId createCursor)
        {
            ulong cursor = Id(createCursor);
            try
            {
                Cell cell;
                while (Next(cursor, out cell)) yield return cell;
            }
            finally { tv_cursor_destroy(cursor); }
        }

        static unsafe bool Next(ulong cursor, out Cell cell)
        {
            var next = new Cell();
            bool found = Check(tv_cursor_next(cursor, &next.X, &next.Y, &next.Tile), TV_ERROR_END);
            cell = next;
            return found;
        }
    }
}
