// Chunks of entity ids, by which several worlds share out the ids of one game.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>Which world hands out a chunk's ids.</summary>
    public enum ChunkOwner : uint
    {
        /// <summary>This one is only for filters.</summary>
        Any = TV_OWNER_ANY,
        Self = TV_OWNER_SELF,
        Other = TV_OWNER_OTHER
    }

    public sealed unsafe partial class World
    {
        /// <summary>Gives the chunk's number, which by default is any that is free.</summary>
        public uint CreateChunk([AllowNull] string cluster, ChunkOwner owner = ChunkOwner.Self, uint number = TV_CHUNK_ANY)
        {
            uint created;
            using (var call = NativeCall.Begin())
                call.Check(tv_chunk_create(Handle, call.Text(cluster), number, (uint)owner, &created));
            return created;
        }

        /// <summary>The chunk that an id lies in, in any world. An entity with a key lies in none.</summary>
        public static uint ChunkOf(ulong entity)
        {
            uint chunk;
            Check(tv_entity_get_chunk(entity, &chunk));
            return chunk;
        }

        public uint[] Chunks([AllowNull] string cluster = null) =>
            Items<uint>((call, to, size, count) => tv_chunk_list(Handle, call.Text(cluster), (uint*)to, size, count));

        public ChunkOwner GetChunkOwner(uint chunk)
        {
            uint owner;
            Check(tv_chunk_get_owner(Handle, chunk, &owner));
            return (ChunkOwner)owner;
        }

        public void SetChunkOwner(uint chunk, ChunkOwner owner) => Check(tv_chunk_set_owner(Handle, chunk, (uint)owner));

        /// <summary>Moves a chunk with its entities to another cluster.</summary>
        public void MoveChunk(uint chunk, string cluster) => Run(call => tv_chunk_set_cluster(Handle, chunk, call.Text(cluster)));

        /// <summary>Fills the span with new entities of a chunk that this world owns.</summary>
        public void CreateEntitiesInChunk(Span<ulong> entities, uint chunk)
        {
            fixed (ulong* ids = &GetReference(entities))
                Check(tv_entity_create_in_chunk(Handle, chunk, ids, Size(entities.Length)));
        }

        /// <summary>Creates an entity at an id that another world handed out.</summary>
        public void CreateEntityAt(ulong entity) => Check(tv_entity_create_at(Handle, entity));
    }
}
