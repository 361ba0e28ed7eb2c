// Types without a value: an entity has one or has not.
using System;

namespace Tilevault
{
    public sealed class TagType : RegisteredType
    {
        internal TagType(ulong handle) : base(handle) { }

        public void Add(ulong entity) => SetBytes(entity, default(ReadOnlySpan<byte>));

        public void AddColumn(ReadOnlySpan<ulong> entities) => WriteColumnBytes(entities, default(ReadOnlySpan<byte>), 0);

        /// <summary>Adds the generator's tag to an entity from World.SupplyEntity. The player's edits win.</summary>
        public void Supply(ulong entity) => SupplyBytes(entity, default(ReadOnlySpan<byte>));

        public void Send() => SendBytes(default(ReadOnlySpan<byte>));

        /// <summary>Takes a receiver's next event, or gives false if it has none.</summary>
        public bool TryReceive(string receiver)
        {
            int length;
            return ReceiveBytes(receiver, default(Span<byte>), out length);
        }
    }
}
