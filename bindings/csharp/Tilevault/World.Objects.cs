// The objects of map editors, which are entities with a key.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed class MapObject
    {
        public string Name = "", ClassName = "";
        /// <summary>The editor's layer that holds the object.</summary>
        public string LayerName = "";
        public uint Tile;
        public double X, Y, Width, Height, Rotation;
        /// <summary>Each is a long, a double, a bool or a string.</summary>
        public Dictionary<string, object> Properties = new Dictionary<string, object>();
    }

    public sealed unsafe partial class World
    {
        public MapObject GetMapObject(ulong entity)
        {
            var raw = new tv_object { struct_size = Size(sizeof(tv_object)) };
            Check(tv_object_get(Handle, entity, &raw));
            var found = new MapObject
            {
                Name = Text((call, to, size, length) => tv_object_get_name(Handle, entity, (byte*)to, size, length)),
                ClassName = Text((call, to, size, length) => tv_object_get_class(Handle, entity, (byte*)to, size, length)),
                LayerName = Text((call, to, size, length) => tv_object_get_layer(Handle, entity, (byte*)to, size, length)),
                Tile = raw.tile, X = raw.x, Y = raw.y, Width = raw.width, Height = raw.height, Rotation = raw.rotation
            };
            foreach (string name in Names((call, id) => tv_property_list(Handle, entity, id)))
                found.Properties[name] = GetProperty(entity, name);
            return found;
        }

        object GetProperty(ulong entity, string name) => EditorProperty.Read(
            (call, type) => tv_property_get_type(Handle, entity, call.Text(name), (uint*)type),
            (call, value) => tv_property_get_int(Handle, entity, call.Text(name), (long*)value),
            (call, value) => tv_property_get_float(Handle, entity, call.Text(name), (double*)value),
            (call, value) => tv_property_get_bool(Handle, entity, call.Text(name), (byte*)value),
            (call, to, size, length) => tv_property_get_string(Handle, entity, call.Text(name), (byte*)to, size, length));
    }
}
