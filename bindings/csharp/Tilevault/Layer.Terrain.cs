// The terrain of a generated layer, which the game supplies and no save holds.
using System;
using System.Collections.Generic;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>What a save holds of a generated layer.</summary>
    public enum TerrainKeep : uint
    {
        /// <summary>Only the cells that differ from the terrain.</summary>
        Edits = TV_KEEP_EDITS,
        /// <summary>Each square of 16 by 16 cells that has an edit.</summary>
        Squares = TV_KEEP_SQUARES
    }

    public sealed unsafe partial class Layer
    {
        public TerrainKeep Keep { get { uint keep; Check(tv_layer_get_keep(Handle, &keep)); return (TerrainKeep)keep; } }

        /// <summary>Hands over the generator's tiles. The player's edits lie on top.</summary>
        public void Supply(int x, int y, int width, int height, ReadOnlySpan<uint> tiles, int stride = 0)
        {
            MustHold(tiles.Length, width, height, stride);
            fixed (uint* rows = &GetReference(tiles))
                Check(tv_layer_supply(Handle, x, y, (uint)width, (uint)height, rows, Size(stride)));
        }

        /// <summary>Whether a cell of the rectangle is neither supplied nor kept whole.</summary>
        public bool NeedsSupply(int x, int y, int width, int height)
        {
            byte needed;
            Check(tv_layer_needs_supply(Handle, x, y, checked((uint)width), checked((uint)height), &needed));
            return needed != 0;
        }

        /// <summary>Frees supplied tiles, and loses no edit.</summary>
        public void Evict(int x, int y, int width, int height) =>
            Check(tv_layer_evict(Handle, x, y, checked((uint)width), checked((uint)height)));

        /// <summary>Keeps a supplied rectangle whole, so that no generator changes it.</summary>
        public void Pin(int x, int y, int width, int height) =>
            Check(tv_layer_pin(Handle, x, y, checked((uint)width), checked((uint)height)));

        /// <summary>The edits that lie on other terrain than they were made on.</summary>
        public IEnumerable<Cell> CheckTerrain(int x, int y, int width, int height) => Walk((call, cursor) =>
            tv_layer_check_terrain(Handle, x, y, checked((uint)width), checked((uint)height), cursor));

        /// <summary>Lets the edits count as made on the terrain that is supplied now.</summary>
        public void AcceptTerrain(int x, int y, int width, int height) =>
            Check(tv_layer_accept_terrain(Handle, x, y, checked((uint)width), checked((uint)height)));
    }
}
