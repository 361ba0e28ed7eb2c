// Types whose values are any number of structs or bytes.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>Lengths count elements. A method that fills a span throws if the value does not fit.</summary>
    public unsafe class ListType<T> : RegisteredType where T : struct
    {
        readonly int elementSize = StructLayoutOf<T>.ByteCount();

        internal ListType(ulong handle) : base(handle) { }

        /// <summary>Getting makes a new array, where Read allocates nothing.</summary>
        public T[] this[ulong entity]
        {
            get { return ElementsOf((call, to, size, length) => tv_component_get(Handle, entity, to, size, length)); }
            set
            {
                if (value == null) throw new ArgumentNullException(nameof(value));
                Write(entity, value);
            }
        }

        public int LengthOf(ulong entity)
        {
            int bytes;
            GetBytes(entity, default(Span<byte>), out bytes, TV_ERROR_BUFFER_TOO_SMALL);
            return bytes / elementSize;
        }

        /// <summary>Copies an entity's component, and gives its length.</summary>
        public int Read(ulong entity, Span<T> buffer)
        {
            int bytes;
            GetBytes(entity, AsBytes(buffer), out bytes);
            return bytes / elementSize;
        }

        public void Write(ulong entity, ReadOnlySpan<T> value) => SetBytes(entity, AsBytes(value));

        /// <summary>Sets the generator's value on an entity from World.SupplyEntity. The player's edits win.</summary>
        public void Supply(ulong entity, ReadOnlySpan<T> value) => SupplyBytes(entity, AsBytes(value));

        /// <summary>Copies the entities' values end to end, and the length of each. It gives the sum of those.</summary>
        public int ReadColumn(ReadOnlySpan<ulong> entities, Span<int> lengths, Span<T> values)
        {
            MustCover(entities.Length, lengths.Length);
            Span<byte> buffer = AsBytes(values);
            fixed (ulong* ids = &GetReference(entities))
            fixed (int* sizes = &GetReference(lengths))
            fixed (byte* bytes = &GetReference(buffer))
            {
                UIntPtr total;
                Check(tv_column_read_packed(Handle, ids, Size(entities.Length), (uint*)sizes, bytes, Size(buffer.Length), &total));
                for (int i = 0; i < entities.Length; i++) sizes[i] /= elementSize;
                return (int)total / elementSize;
            }
        }

        /// <summary>Sets the entities' values, all or nothing. They lie end to end, and lengths gives each one's.</summary>
        public void WriteColumn(ReadOnlySpan<ulong> entities, ReadOnlySpan<int> lengths, ReadOnlySpan<T> values)
        {
            MustCover(entities.Length, lengths.Length);
            ReadOnlySpan<byte> packed = AsBytes(values);
            using (var call = NativeCall.Begin())
            fixed (ulong* ids = &GetReference(entities))
            fixed (byte* bytes = &GetReference(packed))
            {
                var sizes = (int*)call.Items(lengths);
                for (int i = 0; i < entities.Length; i++) sizes[i] = checked(sizes[i] * elementSize);
                call.Check(tv_column_write_packed(Handle, ids, Size(entities.Length), (uint*)sizes, bytes, Size(packed.Length)));
            }
        }

        public void Send(ReadOnlySpan<T> value) => SendBytes(AsBytes(value));

        /// <summary>Takes a receiver's next event, or gives false if it has none. One that does not fit stays.</summary>
        public bool TryReceive(string receiver, Span<T> buffer, out int length)
        {
            bool received = ReceiveBytes(receiver, AsBytes(buffer), out length);
            length /= elementSize;
            return received;
        }

        /// <summary>Takes a receiver's next event as a new array, or gives null if it has none.</summary>
        [return: MaybeNull]
        public T[] Receive(string receiver)
        {
            if (CountEvents(receiver) == 0) return null;
            return ElementsOf((call, to, size, length) => tv_event_receive(Handle, call.Text(receiver), to, size, length));
        }

        static T[] ElementsOf(Fills getBytes) => Cast<byte, T>(new Span<byte>(Items<byte>(getBytes))).ToArray();
    }

    /// <summary>A type whose values are plain bytes.</summary>
    public sealed class ComponentType : ListType<byte>
    {
        internal ComponentType(ulong handle) : base(handle) { }
    }
}
