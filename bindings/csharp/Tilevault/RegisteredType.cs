// What all types of components and events can do, whatever their values are.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A type belongs to its world and needs no disposing. Its values serve as components and as events.</summary>
    public abstract unsafe class RegisteredType
    {
        public ulong Handle { get; }

        internal RegisteredType(ulong handle) { Handle = handle; }

        /// <summary>Whether an entity has the component, enabled or not.</summary>
        public bool Contains(ulong entity)
        {
            byte found;
            Check(tv_component_exists(Handle, entity, &found));
            return found != 0;
        }

        public void Remove(ulong entity) => Check(tv_component_remove(Handle, entity));

        /// <summary>Removes the component from those of the entities that have it.</summary>
        public void RemoveColumn(ReadOnlySpan<ulong> entities)
        {
            fixed (ulong* ids = &GetReference(entities)) Check(tv_column_remove(Handle, ids, Size(entities.Length)));
        }

        public bool IsEnabled(ulong entity)
        {
            byte enabled;
            Check(tv_component_get_enabled(Handle, entity, &enabled));
            return enabled != 0;
        }

        /// <summary>A disabled component keeps its value, and the flag is saved.</summary>
        public void SetEnabled(ulong entity, bool enabled) => Check(tv_component_set_enabled(Handle, entity, Flag(enabled)));

        /// <summary>The entities that have the component, in a cluster or in all clusters.</summary>
        public ulong[] Entities([AllowNull] string cluster = null) =>
            Items<ulong>((call, to, size, count) => tv_column_list(Handle, call.Text(cluster), (ulong*)to, size, count));

        /// <summary>The room that ReadEntities needs.</summary>
        public int CountEntities([AllowNull] string cluster = null) =>
            ListEntities(default(Span<ulong>), cluster, TV_ERROR_BUFFER_TOO_SMALL);

        /// <summary>Like Entities, into a span. It gives their number, and throws if they do not fit.</summary>
        public int ReadEntities(Span<ulong> entities, [AllowNull] string cluster = null) => ListEntities(entities, cluster, TV_OK);

        /// <summary>Adds a receiver of events. An event stays, in saves too, until each receiver has read it.</summary>
        public void Subscribe(string receiver) => Run(call => tv_event_subscribe(Handle, call.Text(receiver)));

        public void Unsubscribe(string receiver) => Run(call => tv_event_unsubscribe(Handle, call.Text(receiver)));

        /// <summary>How many events a receiver has yet to read.</summary>
        public int CountEvents(string receiver)
        {
            UIntPtr count;
            using (var call = NativeCall.Begin()) call.Check(tv_event_count(Handle, call.Text(receiver), &count));
            return (int)count;
        }

        internal void SetBytes(ulong entity, ReadOnlySpan<byte> value)
        {
            fixed (byte* bytes = &GetReference(value)) Check(tv_component_set(Handle, entity, bytes, Size(value.Length)));
        }

        internal void SupplyBytes(ulong entity, ReadOnlySpan<byte> value)
        {
            fixed (byte* bytes = &GetReference(value)) Check(tv_component_supply(Handle, entity, bytes, Size(value.Length)));
        }

        internal bool GetBytes(ulong entity, Span<byte> buffer, out int length, int allow = TV_OK)
        {
            UIntPtr size = UIntPtr.Zero;
            bool copied;
            fixed (byte* bytes = &GetReference(buffer))
                copied = Check(tv_component_get(Handle, entity, bytes, Size(buffer.Length), &size), allow);
            length = (int)size;
            return copied;
        }

        internal void SendBytes(ReadOnlySpan<byte> value)
        {
            fixed (byte* bytes = &GetReference(value)) Check(tv_event_send(Handle, bytes, Size(value.Length)));
        }

        internal bool ReceiveBytes(string receiver, Span<byte> buffer, out int length)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(buffer))
            {
                UIntPtr size = UIntPtr.Zero;
                int status = tv_event_receive(Handle, call.Text(receiver), bytes, Size(buffer.Length), &size);
                length = (int)size;
                return call.Check(status, TV_ERROR_END);
            }
        }

        internal void WriteColumnBytes(ReadOnlySpan<ulong> entities, ReadOnlySpan<byte> values, int stride)
        {
            fixed (ulong* ids = &GetReference(entities))
            fixed (byte* bytes = &GetReference(values))
                Check(tv_column_write(Handle, ids, Size(entities.Length), bytes, Size(stride)));
        }

        // The library takes bare pointers, so only this keeps it within a column's span.
        internal static void MustCover(int entities, int values)
        {
            if (values < entities) throw new ArgumentException($"{entities} entities need as many values, not {values}.");
        }

        int ListEntities(Span<ulong> entities, [AllowNull] string cluster, int allow)
        {
            UIntPtr count;
            using (var call = NativeCall.Begin())
            fixed (ulong* ids = &GetReference(entities))
                call.Check(tv_column_list(Handle, call.Text(cluster), ids, Size(entities.Length), &count), allow);
            return (int)count;
        }
    }
}
