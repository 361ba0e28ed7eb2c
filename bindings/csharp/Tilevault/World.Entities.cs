// Entities and their clusters. An entity is an id that survives saves, and 0 is none.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public enum EntityStatus : uint
    {
        /// <summary>The entity has been destroyed, or never was.</summary>
        Stale = TV_ENTITY_STALE,
        Loaded = TV_ENTITY_LOADED,
        /// <summary>The id is reserved, and the components are in a part that was saved.</summary>
        Unloaded = TV_ENTITY_UNLOADED
    }

    public sealed unsafe partial class World
    {
        /// <summary>A cluster is a group that can be saved and unloaded together. Null is the cluster "default".</summary>
        public ulong CreateEntity([AllowNull] string cluster = null)
        {
            ulong entity;
            using (var call = NativeCall.Begin()) call.Check(tv_entity_create(Handle, call.Text(cluster), &entity));
            return entity;
        }

        /// <summary>Fills the span with new entities.</summary>
        public void CreateEntities(Span<ulong> entities, [AllowNull] string cluster = null)
        {
            using (var call = NativeCall.Begin())
            fixed (ulong* ids = &GetReference(entities))
                call.Check(tv_entity_create_many(Handle, call.Text(cluster), ids, Size(entities.Length)));
        }

        /// <summary>Creates a shipped entity, which saves find by its key in later releases.</summary>
        public ulong CreateKeyedEntity(string key, [AllowNull] string cluster = null) =>
            Id((call, id) => tv_entity_create_keyed(Handle, call.Text(cluster), call.Text(key), id));

        /// <summary>Hands over an entity that the game's generator makes. It costs a save nothing until it is edited.</summary>
        public ulong SupplyEntity(string key, [AllowNull] string cluster = null)
        {
            ulong entity;
            using (var call = NativeCall.Begin())
                call.Check(tv_entity_supply(Handle, call.Text(cluster), call.Text(key), &entity));
            return entity;
        }

        /// <summary>Gives 0 if no entity has the key.</summary>
        public ulong FindEntity(string key)
        {
            ulong entity = 0;
            using (var call = NativeCall.Begin())
                call.Check(tv_entity_find(Handle, call.Text(key), &entity), TV_ERROR_NOT_FOUND);
            return entity;
        }

        public void DestroyEntity(ulong entity) => Check(tv_entity_destroy(Handle, entity));

        /// <summary>Destroys all of them or, if one is stale, none.</summary>
        public void DestroyEntities(ReadOnlySpan<ulong> entities)
        {
            fixed (ulong* ids = &GetReference(entities)) Check(tv_entity_destroy_many(Handle, ids, Size(entities.Length)));
        }

        public EntityStatus GetEntityStatus(ulong entity)
        {
            uint state;
            Check(tv_entity_get_state(Handle, entity, &state));
            return (EntityStatus)state;
        }

        /// <summary>Gives "" if the entity has no key.</summary>
        public string GetEntityKey(ulong entity) =>
            Text((call, to, size, length) => tv_entity_get_key(Handle, entity, (byte*)to, size, length));

        public string GetEntityCluster(ulong entity) =>
            Text((call, to, size, length) => tv_entity_get_cluster(Handle, entity, (byte*)to, size, length));

        /// <summary>The entity keeps its id, and is saved and unloaded with that cluster from now on.</summary>
        public void MoveEntity(ulong entity, [AllowNull] string cluster)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_entity_set_cluster(Handle, entity, call.Text(cluster)));
        }

        public bool IsEntityEnabled(ulong entity)
        {
            byte enabled;
            Check(tv_entity_get_enabled(Handle, entity, &enabled));
            return enabled != 0;
        }

        /// <summary>The flag is saved, and what it means is up to the game.</summary>
        public void SetEntityEnabled(ulong entity, bool enabled) => Check(tv_entity_set_enabled(Handle, entity, Flag(enabled)));

        public long EntityCount
        {
            get { ulong all, loaded; Check(tv_entity_count(Handle, &all, &loaded)); return (long)all; }
        }

        public long LoadedEntityCount
        {
            get { ulong all, loaded; Check(tv_entity_count(Handle, &all, &loaded)); return (long)loaded; }
        }

        /// <summary>The loaded entities of a cluster, or of all clusters.</summary>
        public ulong[] Entities([AllowNull] string cluster = null) => ListEntities(cluster, TV_ENTITY_LOADED);

        public ulong[] UnloadedEntities([AllowNull] string cluster = null) => ListEntities(cluster, TV_ENTITY_UNLOADED);

        /// <summary>Like Entities, into a span. It gives their number, and throws if they do not fit.</summary>
        public int ReadEntities(Span<ulong> entities, [AllowNull] string cluster = null)
        {
            UIntPtr count;
            using (var call = NativeCall.Begin())
            fixed (ulong* ids = &GetReference(entities))
                call.Check(tv_entity_list(Handle, call.Text(cluster), TV_ENTITY_LOADED, ids, Size(entities.Length), &count));
            return (int)count;
        }

        /// <summary>Makes a shipped or generated entity what it was at first, even if it was destroyed.</summary>
        public void RevertEntity(ulong entity) => Check(tv_entity_revert(Handle, entity));

        /// <summary>Reverts the entity that is shipped under a key, and gives it.</summary>
        public ulong RevertEntity(string key) => Id((call, id) => tv_entity_revert_keyed(Handle, call.Text(key), id));

        public string[] Clusters() => Names((call, id) => tv_cluster_list(Handle, id));

        /// <summary>Frees a cluster that has no entity left.</summary>
        public void DropCluster(string cluster) => Run(call => tv_cluster_drop(Handle, call.Text(cluster)));

        /// <summary>Frees the entities that were supplied in a cluster, and loses no edit.</summary>
        public void EvictCluster(string cluster) => Run(call => tv_cluster_evict(Handle, call.Text(cluster)));

        /// <summary>Reverts a cluster's shipped and generated entities. Those that were spawned stay.</summary>
        public void RevertCluster(string cluster) => Run(call => tv_cluster_revert(Handle, call.Text(cluster)));

        ulong[] ListEntities([AllowNull] string cluster, uint state) =>
            Items<ulong>((call, to, size, count) => tv_entity_list(Handle, call.Text(cluster), state, (ulong*)to, size, count));
    }
}
