// Entities, clusters, chunks and tracking.
using System;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class EntityTests
    {
        public static void EntitiesHaveKeysClustersAndFlags(World world)
        {
            ulong smith = world.CreateKeyedEntity("smith", "camp");
            Expect(world.FindEntity("smith") == smith && world.FindEntity("nobody") == 0);
            Expect(world.GetEntityKey(smith) == "smith" && world.GetEntityCluster(smith) == "camp");
            world.MoveEntity(smith, "forge");
            Same(world.Entities("forge"), new[] { smith });
            Expect(world.IsEntityEnabled(smith) && world.GetEntityStatus(smith) == EntityStatus.Loaded);
            world.SetEntityEnabled(smith, false);
            Expect(!world.IsEntityEnabled(smith));
            world.DestroyEntity(smith);
            Equal(world.GetEntityStatus(smith), EntityStatus.Stale);
        }

        public static void ManyEntitiesComeAndGoAtOnce(World world)
        {
            long shipped = world.EntityCount;
            ulong[] herd = new ulong[300], listed = new ulong[300];
            world.CreateEntities(herd, "herd");
            Expect(world.EntityCount == shipped + 300 && world.ReadEntities(listed, "herd") == 300);
            Same(listed, herd);
            Same(world.Entities("herd"), herd);
            Fails(TV_ERROR_BUFFER_TOO_SMALL, () => world.ReadEntities(new ulong[299], "herd"));
            world.DestroyEntities(herd);
            Expect(world.EntityCount == shipped && Array.IndexOf(world.Clusters(), "herd") >= 0);
            world.DropCluster("herd");
            Equal(Array.IndexOf(world.Clusters(), "herd"), -1);
        }

        public static void ChunksShareOutIds(World server, World client)
        {
            uint chunk = server.CreateChunk("camp");
            var spawned = new ulong[2];
            server.CreateEntitiesInChunk(spawned, chunk);
            Equal(World.ChunkOf(spawned[1]), chunk);
            Equal(client.CreateChunk("camp", ChunkOwner.Other, chunk), chunk);
            client.CreateEntityAt(spawned[1]);
            client.MoveChunk(chunk, "road");
            Expect(client.GetEntityCluster(spawned[1]) == "road" && client.GetChunkOwner(chunk) == ChunkOwner.Other);
            Same(client.Chunks("road"), new[] { chunk });
            client.SetChunkOwner(chunk, ChunkOwner.Self);
            Equal(client.GetChunkOwner(chunk), ChunkOwner.Self);
        }

        public static void TrackingTellsWhatHappened(World world)
        {
            ComponentType<int> gold = world.RegisterComponent<int>("gold");
            TagType cursed = world.RegisterTag("cursed");
            world.SetTrackingLimit(2);
            ulong chest = world.CreateEntity();
            gold[chest] = 1;
            world.AdvanceTick();
            gold[chest] = 2;
            var found = new ulong[1];
            Expect(world.Tick == 1 && world.Tracked(TrackedChange.EntityCreated, since: 1).Length == 0);
            Same(world.Tracked(TrackedChange.EntityCreated, since: 0), new[] { chest });
            Equal(world.Tracked(TrackedChange.ComponentChanged, 1, cursed).Length, 0);
            Expect(world.ReadTracked(found, TrackedChange.ComponentChanged, 1, gold) == 1 && found[0] == chest);
            Equal(world.ReadTracked(found, TrackedChange.ComponentChanged, 1, cursed), 0);
        }

        public static void EditsLieOnSuppliedEntities(World world)
        {
            ComponentType<int> gold = world.RegisterComponent<int>("gold");
            ListType<short> loot = world.RegisterList<short>("loot");
            TagType locked = world.RegisterTag("locked");
            int found = 0;
            for (short visit = 0; visit < 2; visit++)
            {
                ulong chest = world.SupplyEntity("chest at 3,4", "region");
                gold.Supply(chest, 50);
                loot.Supply(chest, new[] { visit });
                locked.Supply(chest);
                Expect(loot[chest][0] == visit && locked.Contains(chest) && world.GetEntityCluster(chest) == "region");
                found += gold[chest];
                gold[chest] = 0;
                world.EvictCluster("region");
                Equal(world.GetEntityStatus(chest), EntityStatus.Unloaded);
            }
            Equal(found, 50);
        }
    }
}
