// Registers and finds the types of components and events.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>Makes today's value from the bytes that an older version stored. The entity is 0 for an event.</summary>
    public delegate T ValueMigration<T>(ulong entity, uint version, byte[] stored);

    /// <summary>Is given a stored value of a type that the game no longer has. It may set other components.</summary>
    public delegate void RemovedValueHandler(ulong entity, uint version, byte[] stored, bool enabled);

    public sealed unsafe partial class World
    {
        static readonly tv_migrate_fn migrateValue = MigrateValue;
        static readonly tv_removed_fn handleRemovedValue = HandleRemovedValue;

        // The library cannot say what a type's values are, and a wrong struct would read nonsense.
        readonly Dictionary<string, Type> typesByKey = new Dictionary<string, Type>();

        /// <summary>
        /// Registers an unmanaged struct. Saves know its fields by name, so its layout may change, and a field that a
        /// save lacks is taken from defaults. Raise the version and give migrate when a field changes its meaning.
        /// </summary>
        public ComponentType<T> RegisterComponent<T>(
            string key, uint version = 0, T defaults = default(T), [AllowNull] ValueMigration<T> migrate = null) where T : struct
        {
            var toBytes = migrate == null ? null
                : ToBytes<T>((entity, old, stored) => new[] { migrate(entity, old, stored) });
            return Remember(key, new ComponentType<T>(RegisterStruct(key, TV_SHAPE_FIXED, version, defaults, toBytes)));
        }

        /// <summary>Like RegisterComponent, for values that have any number of the struct.</summary>
        public ListType<T> RegisterList<T>(
            string key, uint version = 0, T defaults = default(T), [AllowNull] ValueMigration<T[]> migrate = null) where T : struct
        {
            var toBytes = migrate == null ? null : ToBytes(migrate);
            return Remember(key, new ListType<T>(RegisterStruct(key, TV_SHAPE_LIST, version, defaults, toBytes)));
        }

        /// <summary>A migration to a tag gives an empty array.</summary>
        public TagType RegisterTag(string key, uint version = 0, [AllowNull] ValueMigration<byte[]> migrate = null) =>
            Remember(key, new TagType(Id((call, id) =>
            {
                tv_type_info info = TypeInfo(call, key, TV_SHAPE_TAG, 0, version, migrate);
                return tv_type_register(Handle, &info, id);
            })));

        /// <summary>Values have size bytes, or any number. links are the offsets of entity ids in them.</summary>
        public ComponentType RegisterComponent(string key, uint? size = null, uint version = 0, [AllowNull] uint[] links = null) =>
            RegisterComponent(key, size, version, links, null);

        public ComponentType RegisterComponent(
            string key, uint? size, uint version, [AllowNull] uint[] links, [AllowNull] ValueMigration<byte[]> migrate) =>
            new ComponentType(Id((call, id) =>
            {
                uint shape = size.HasValue ? TV_SHAPE_FIXED : TV_SHAPE_BYTES;
                tv_type_info info = TypeInfo(call, key, shape, size ?? 0, version, migrate);
                info.links = (uint*)call.Items<uint>(links);
                info.link_count = Size(links?.Length ?? 0);
                return tv_type_register(Handle, &info, id);
            }));

        /// <summary>Finds a type that was registered with this struct, as is needed in a snapshot's view.</summary>
        public ComponentType<T> GetComponentType<T>(string key) where T : struct =>
            new ComponentType<T>(FindType(key, typeof(ComponentType<T>)));

        public ListType<T> GetListType<T>(string key) where T : struct => new ListType<T>(FindType(key, typeof(ListType<T>)));

        public TagType GetTagType(string key) => new TagType(FindType(key, typeof(TagType)));

        /// <summary>Finds any registered type, and treats its values as bytes.</summary>
        public ComponentType GetComponentType(string key) => new ComponentType(FindType(key));

        /// <summary>Later loads give the handler each value of a type that the game has dropped, and keep none.</summary>
        public void RegisterRemovedType(string key, RemovedValueHandler handler) => Run(call => tv_type_register_removed(
            Handle, call.Text(key), Marshal.GetFunctionPointerForDelegate(handleRemovedValue), (void*)Keep(handler)));

        /// <summary>Discards all loaded components and all events of a key, registered or not.</summary>
        public void DiscardType(string key) => Run(call => tv_type_discard(Handle, call.Text(key)));

        ulong RegisterStruct<T>(string key, uint shape, uint version, T defaults, [AllowNull] ValueMigration<byte[]> migrate)
            where T : struct
        {
            List<FieldDescription> described = StructLayoutOf<T>.Describe();
            using (var call = NativeCall.Begin())
            {
                var fields = (tv_field*)call.Allocate(described.Count * sizeof(tv_field));
                for (int i = 0; i < described.Count; i++) fields[i] = described[i].ToNative(call);
                tv_type_info info = TypeInfo(call, key, shape, (uint)StructLayoutOf<T>.ByteCount(), version, migrate);
                ulong type;
                call.Check(described.Count == 0
                    ? tv_type_register(Handle, &info, &type)
                    : tv_type_register_described(
                        Handle, &info, fields, Size(described.Count), call.Items<T>(new[] { defaults }), &type));
                return type;
            }
        }

        tv_type_info TypeInfo(
            NativeCall call, string key, uint shape, uint size, uint version, [AllowNull] ValueMigration<byte[]> migrate)
        {
            var info = new tv_type_info
            {
                struct_size = Size(sizeof(tv_type_info)), key = call.Text(key), shape = shape, size = size, version = version
            };
            if (migrate == null) return info;
            info.migrate = Marshal.GetFunctionPointerForDelegate(migrateValue);
            info.user = (void*)Keep(migrate);
            return info;
        }

        T Remember<T>(string key, T type) where T : RegisteredType
        {
            lock (typesByKey) typesByKey[key] = typeof(T);
            return type;
        }

        ulong FindType(string key) => Id((call, id) => tv_type_find(Handle, call.Text(key), id));

        ulong FindType(string key, Type expected)
        {
            ulong handle = FindType(key);
            lock (typesByKey)
                if (typesByKey.ContainsKey(key) && typesByKey[key] == expected) return handle;
            throw Failure(TV_ERROR_WRONG_TYPE, $"\"{key}\" was not registered as {expected}");
        }

        static ValueMigration<byte[]> ToBytes<T>(ValueMigration<T[]> migrate) where T : struct =>
            (entity, version, stored) => AsBytes(new Span<T>(migrate(entity, version, stored))).ToArray();

        [MonoPInvokeCallback(typeof(tv_migrate_fn))]
        static int MigrateValue(void* user, ulong entity, uint version, void* value, UIntPtr size, ulong writer) =>
            Callbacks.Guard<ValueMigration<byte[]>>(user, migrate => Put(writer, migrate(entity, version, Copy(value, size))));

        [MonoPInvokeCallback(typeof(tv_removed_fn))]
        static int HandleRemovedValue(void* user, ulong entity, uint version, void* value, UIntPtr size, byte enabled) =>
            Callbacks.Guard<RemovedValueHandler>(user, handle => handle(entity, version, Copy(value, size), enabled != 0));
    }
}
