// Rectangles of tiles. They lie row by row, stride tiles apart, and a stride of 0 means the width.
using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe partial class Layer
    {
        /// <summary>The part outside the layer is clipped.</summary>
        public void Fill(int x, int y, int width, int height, uint tile) =>
            Check(tv_layer_fill(Handle, x, y, checked((uint)width), checked((uint)height), tile));

        /// <summary>Gives the cells the baseline's tiles, or a generated layer's terrain.</summary>
        public void Revert(int x, int y, int width, int height) =>
            Check(tv_layer_revert(Handle, x, y, checked((uint)width), checked((uint)height)));

        public void Read(int x, int y, int width, int height, uint[] tiles) =>
            Read(x, y, width, height, new Span<uint>(tiles));

        /// <summary>Cells outside a dense layer read as 0.</summary>
        public void Read(int x, int y, int width, int height, Span<uint> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (uint* rows = &GetReference(tiles))
                Check(tv_layer_read(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        /// <summary>It throws if a tile is above 65535.</summary>
        public void Read(int x, int y, int width, int height, Span<ushort> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (ushort* rows = &GetReference(tiles))
                Check(tv_layer_read_u16(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        /// <summary>It throws if a tile is above 255.</summary>
        public void Read(int x, int y, int width, int height, Span<byte> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (byte* rows = &GetReference(tiles))
                Check(tv_layer_read_u8(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        public void Write(int x, int y, int width, int height, uint[] tiles) =>
            Write(x, y, width, height, new ReadOnlySpan<uint>(tiles));

        /// <summary>Only the cells that differ become changes. The part outside the layer is clipped.</summary>
        public void Write(int x, int y, int width, int height, ReadOnlySpan<uint> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (uint* rows = &GetReference(tiles))
                Check(tv_layer_write(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        public void Write(int x, int y, int width, int height, ReadOnlySpan<ushort> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (ushort* rows = &GetReference(tiles))
                Check(tv_layer_write_u16(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        public void Write(int x, int y, int width, int height, ReadOnlySpan<byte> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (byte* rows = &GetReference(tiles))
                Check(tv_layer_write_u8(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        // The library takes a bare pointer, so only this keeps it within the span.
        static void MustHold(int tiles, int width, int height, int stride)
        {
            if (stride != 0 && stride < width) throw new ArgumentException($"Rows of {width} cannot be {stride} apart.");
            long needed = width == 0 || height == 0 ? 0 : (height - 1L) * Math.Max(stride, width) + width;
            if (width < 0 || height < 0 || tiles < needed)
                throw new ArgumentException($"{tiles} tiles are not {height} rows of {width}.");
        }
    }
}
