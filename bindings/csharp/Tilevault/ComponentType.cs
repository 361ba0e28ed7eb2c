// Types whose values are one struct each.
using System;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe class ComponentType<T> : RegisteredType where T : struct
    {
        readonly int size = StructLayoutOf<T>.ByteCount();

        internal ComponentType(ulong handle) : base(handle) { }

        /// <summary>Setting adds or replaces the component. Getting throws if the entity lacks it.</summary>
        public T this[ulong entity]
        {
            get
            {
                var value = default(T);
                int length;
                GetBytes(entity, BytesOf(ref value), out length);
                return value;
            }
            set { SetBytes(entity, BytesOf(ref value)); }
        }

        /// <summary>Gives false if the entity lacks the component.</summary>
        public bool TryGet(ulong entity, out T value)
        {
            value = default(T);
            int length;
            return GetBytes(entity, BytesOf(ref value), out length, TV_ERROR_NOT_FOUND);
        }

        /// <summary>Sets the generator's value on an entity from World.SupplyEntity. The player's edits win.</summary>
        public void Supply(ulong entity, T value) => SupplyBytes(entity, BytesOf(ref value));

        /// <summary>Copies the component of each entity. All must have it.</summary>
        public void ReadColumn(ReadOnlySpan<ulong> entities, Span<T> values)
        {
            MustCover(entities.Length, values.Length);
            fixed (ulong* ids = &GetReference(entities))
            fixed (byte* bytes = &GetReference(AsBytes(values)))
                Check(tv_column_read(Handle, ids, Size(entities.Length), bytes, Size(size)));
        }

        /// <summary>Sets the component of each entity, all or nothing. A value that stays the same is no change.</summary>
        public void WriteColumn(ReadOnlySpan<ulong> entities, ReadOnlySpan<T> values)
        {
            MustCover(entities.Length, values.Length);
            WriteColumnBytes(entities, AsBytes(values), size);
        }

        public void Send(T value) => SendBytes(BytesOf(ref value));

        /// <summary>Takes a receiver's next event, or gives false if it has none.</summary>
        public bool TryReceive(string receiver, out T value)
        {
            value = default(T);
            int length;
            return ReceiveBytes(receiver, BytesOf(ref value), out length);
        }

        static Span<byte> BytesOf(ref T value) => AsBytes(CreateSpan(ref value, 1));
    }
}
