// A map as its editor describes it: its properties and its tiles' pictures.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    [Flags]
    public enum PictureFlips : uint
    {
        None = 0,
        /// <summary>Swap x and y before the other flips. On a hexagonal map, turn by 60 degrees.</summary>
        Diagonal = TV_FLIP_DIAGONAL,
        X = TV_FLIP_X,
        Y = TV_FLIP_Y,
        Turn120 = TV_FLIP_TURN_120
    }

    /// <summary>A rectangle of an image that shows a tile, in pixels.</summary>
    public struct TilePicture
    {
        /// <summary>The image's path from the folder that was packed.</summary>
        public string Image;
        public PictureFlips Flips;
        public int TilesetIndex, X, Y, Width, Height, OffsetX, OffsetY;
    }

    /// <summary>
    /// Each property is a long, a double, a bool or a string. Names that start with "@" are the editor's own settings.
    /// For a floor that no editor made, each call throws.
    /// </summary>
    public sealed unsafe class MapDescription
    {
        readonly ulong floor;

        internal MapDescription(ulong floor) { this.floor = floor; }

        /// <summary>The number of the editor's layers of tiles, objects and images.</summary>
        public int LayerCount { get { uint count; Check(tv_map_count_layers(floor, &count)); return (int)count; } }

        public Dictionary<string, object> Properties() => PropertiesOf(TV_SUBJECT_MAP, 0);

        /// <summary>The index counts the editor's layers from the bottom, and is not a z.</summary>
        public Dictionary<string, object> LayerProperties(int index) => PropertiesOf(TV_SUBJECT_LAYER, checked((uint)index));

        public Dictionary<string, object> TilesetProperties(int index) => PropertiesOf(TV_SUBJECT_TILESET, checked((uint)index));

        public Dictionary<string, object> TileProperties(uint tile) => PropertiesOf(TV_SUBJECT_TILE, tile);

        /// <summary>What shows a tile at a time after the animations began. It throws for a tile without an image.</summary>
        public TilePicture GetPicture(uint tile, ulong timeMs = 0)
        {
            var found = new tv_picture();
            string image = Text((call, to, size, length) =>
            {
                var raw = new tv_picture { struct_size = Size(sizeof(tv_picture)) };
                int status = tv_map_get_picture(floor, tile, timeMs, &raw, (byte*)to, size, length);
                found = raw;
                return status;
            });
            return new TilePicture
            {
                Image = image, Flips = (PictureFlips)found.flips, TilesetIndex = (int)found.tileset,
                X = (int)found.x, Y = (int)found.y, Width = (int)found.width, Height = (int)found.height,
                OffsetX = found.offset_x, OffsetY = found.offset_y
            };
        }

        Dictionary<string, object> PropertiesOf(uint subject, uint index)
        {
            var properties = new Dictionary<string, object>();
            foreach (string name in Names((call, id) => tv_map_list_properties(floor, subject, index, id)))
                properties[name] = GetProperty(subject, index, name);
            return properties;
        }

        object GetProperty(uint subject, uint index, string name) => EditorProperty.Read(
            (call, type) => tv_map_get_type(floor, subject, index, call.Text(name), (uint*)type),
            (call, value) => tv_map_get_int(floor, subject, index, call.Text(name), (long*)value),
            (call, value) => tv_map_get_float(floor, subject, index, call.Text(name), (double*)value),
            (call, value) => tv_map_get_bool(floor, subject, index, call.Text(name), (byte*)value),
            (call, to, size, length) => tv_map_get_string(floor, subject, index, call.Text(name), (byte*)to, size, length));
    }
}
