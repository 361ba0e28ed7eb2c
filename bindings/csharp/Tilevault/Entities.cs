// Entities, their components, and the objects of map editors.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed class MapObject
    {
        public string Name, ClassName;
        public uint Tile;
        public double X, Y, Width, Height, Rotation;
        /// <summary>Each is a long, a double, a bool or a string.</summary>
        public Dictionary<string, object> Properties = new Dictionary<string, object>();
    }

    /// <summary>A registered type, whose values are bytes.</summary>
    public sealed unsafe class ComponentType
    {
        public ulong Handle { get; }

        internal ComponentType(ulong handle) { Handle = handle; }

        public byte[] this[ulong entity]
        {
            get { return Bytes((a, to, size, length) => tv_component_get(Handle, entity, to, size, length)); }
            set { fixed (byte* bytes = value) Check(tv_component_set(Handle, entity, bytes, (UIntPtr)value.Length)); }
        }

        public bool Contains(ulong entity)
        {
            byte found;
            Check(tv_component_exists(Handle, entity, &found));
            return found != 0;
        }

        public void Remove(ulong entity) => Check(tv_component_remove(Handle, entity));

        public ulong[] Entities(string cluster = null) =>
            Ids((a, to, size, count) => tv_column_list(Handle, a.Text(cluster), (ulong*)to, size, count));
    }

    public sealed unsafe partial class World
    {
        public ulong CreateEntity(string cluster = null) => Id((a, id) => tv_entity_create(Handle, a.Text(cluster), id));

        /// <summary>Gives 0 if no entity has the key.</summary>
        public ulong FindEntity(string key) => Id((a, id) => tv_entity_find(Handle, a.Text(key), id), TV_ERROR_NOT_FOUND);

        public void DestroyEntity(ulong entity) => Check(tv_entity_destroy(Handle, entity));

        public ulong[] Entities(string cluster = null) =>
            Ids((a, to, size, count) => tv_entity_list(Handle, a.Text(cluster), TV_ENTITY_LOADED, (ulong*)to, size, count));

        /// <summary>Values have size bytes, or any number. links are the offsets of entity ids in them.</summary>
        public ComponentType RegisterComponent(string key, uint? size = null, uint version = 0, uint[] links = null) =>
            new ComponentType(Id((a, id) =>
            {
                var info = new tv_type_info { struct_size = (UIntPtr)sizeof(tv_type_info), version = version };
                info.key = a.Text(key);
                info.shape = size.HasValue ? TV_SHAPE_FIXED : TV_SHAPE_BYTES;
                info.size = size ?? 0;
                info.link_count = (UIntPtr)(links == null ? 0 : links.Length);
                fixed (uint* offsets = links)
                {
                    info.links = offsets;
                    return tv_type_register(Handle, &info, id);
                }
            }));

        public MapObject GetMapObject(ulong entity)
        {
            var it = new tv_object { struct_size = (UIntPtr)sizeof(tv_object) };
            Check(tv_object_get(Handle, entity, &it));
            var found = new MapObject
            {
                Name = Text((a, to, size, length) => tv_object_get_name(Handle, entity, (byte*)to, size, length)),
                ClassName = Text((a, to, size, length) => tv_object_get_class(Handle, entity, (byte*)to, size, length)),
                Tile = it.tile, X = it.x, Y = it.y, Width = it.width, Height = it.height, Rotation = it.rotation
            };
            foreach (string name in Names((a, id) => tv_property_list(Handle, entity, id)))
                found.Properties[name] = Property(entity, name);
            return found;
        }

        object Property(ulong entity, string name)
        {
            switch (Id((a, type) => tv_property_get_type(Handle, entity, a.Text(name), (uint*)type)))
            {
                case TV_VALUE_INT:
                    return unchecked((long)Id((a, value) => tv_property_get_int(Handle, entity, a.Text(name), (long*)value)));
                case TV_VALUE_FLOAT:
                    return Double((a, value) => tv_property_get_float(Handle, entity, a.Text(name), (double*)value));
                case TV_VALUE_BOOL:
                    return Id((a, value) => tv_property_get_bool(Handle, entity, a.Text(name), (byte*)value)) != 0;
                default:
                    return Text((a, to, size, length) =>
                        tv_property_get_string(Handle, entity, a.Text(name), (byte*)to, size, length));
            }
        }
    }
}
