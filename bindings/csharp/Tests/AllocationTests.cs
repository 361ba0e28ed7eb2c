// The calls that a game makes each frame allocate nothing.
using System;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class AllocationTests
    {
        struct Body { public float X, Y; public bool Asleep; }

        public static void TheMeasureSeesAnAllocation(World world)
        {
            world.SetString("name", "Grey");
            Expect(BytesAllocatedBy(() => world.GetString("name")) > 0);
        }

        public static void Variables(World world)
        {
            var characters = new char[8];
            var bytes = new byte[8];
            AllocatesNothing(() =>
            {
                world.SetInt("int", world.GetInt("int") + world.AddInt("steps", 1) + world.GetInt("missing"));
                world.SetFloat("float", world.GetFloat("float") + world.AddFloat("time", 1));
                world.SetBool("bool", !world.GetBool("bool") && world.HasVariable("int"));
                world.SetString("věž", "příliš");
                world.SetBytes("bytes", bytes);
                Expect(world.ReadString("věž", characters) == 6 && world.ReadBytes("bytes", bytes) == 8);
                world.RemoveVariable("bytes");
                world.RevertVariable("věž");
            });
        }

        public static void CellsAndRectangles(World world)
        {
            Layer walls = Walls(world), land = world.CreateFloor("land").CreateGeneratedLayer(0, TerrainKeep.Edits);
            var words = new uint[4];
            var halves = new ushort[4];
            var bytes = new byte[4];
            AllocatesNothing(() =>
            {
                walls[1, 1] = walls.Exchange(1, 2, walls[1, 1]);
                walls.Remove(0, 0);
                Expect(!walls.Contains(0, 0) && walls.Width == 8);
                walls.Fill(2, 2, 2, 2, 3);
                walls.Read(0, 0, 2, 2, words);
                walls.Read(0, 0, 2, 2, halves);
                walls.Read(0, 0, 2, 2, bytes);
                walls.Write(4, 0, 2, 2, words);
                walls.Write(4, 2, 2, 2, halves);
                walls.Write(4, 4, 2, 2, bytes);
                Expect(land.NeedsSupply(0, 0, 2, 2));
                land.Supply(0, 0, 2, 2, words);
                land.Evict(0, 0, 2, 2);
            });
        }

        public static void EntitiesAndComponents(World world)
        {
            ComponentType<Body> bodies = world.RegisterComponent<Body>("body");
            ComponentType notes = world.RegisterComponent("note");
            TagType angry = world.RegisterTag("angry");
            var bytes = new byte[5];
            var tracked = new ulong[4];
            world.SetTrackingLimit(1);
            AllocatesNothing(() =>
            {
                Body body;
                ulong wolf = world.CreateEntity("den");
                Expect(!bodies.TryGet(wolf, out body) && world.FindEntity("cellar#1") != 0);
                bodies[wolf] = new Body { X = 1, Y = 2, Asleep = true };
                notes.Write(wolf, bytes);
                angry.Add(wolf);
                Expect(bodies[wolf].Asleep && notes.Read(wolf, bytes) == notes.LengthOf(wolf) && angry.Contains(wolf));
                Expect(world.ReadTracked(tracked, TrackedChange.ComponentAdded, world.Tick, bodies) == 1);
                bodies.Remove(wolf);
                world.MoveEntity(wolf, "hill");
                world.DestroyEntity(wolf);
                world.AdvanceTick();
            });
        }

        public static void Columns(World world)
        {
            ComponentType<Body> bodies = world.RegisterComponent<Body>("body");
            ListType<Body> trails = world.RegisterList<Body>("trail");
            var herd = new ulong[2000];
            var values = new Body[2000];
            var lengths = new int[2000];
            lengths[0] = 2000;
            world.CreateEntities(herd, "herd");
            AllocatesNothing(() =>
            {
                bodies.WriteColumn(herd, values);
                Expect(bodies.ReadEntities(herd, "herd") == bodies.CountEntities() && world.ReadEntities(herd, "herd") == 2000);
                bodies.ReadColumn(herd, values);
                trails.WriteColumn(herd, lengths, values);
                Expect(trails.ReadColumn(herd, lengths, values) == 2000);
                trails.RemoveColumn(herd);
            });
        }

        public static void Events(World world)
        {
            ComponentType<Body> falls = world.RegisterComponent<Body>("fall");
            ListType<int> rolls = world.RegisterList<int>("roll");
            TagType bells = world.RegisterTag("bell");
            foreach (RegisteredType type in new RegisteredType[] { falls, rolls, bells }) type.Subscribe("log");
            var dice = new int[2];
            AllocatesNothing(() =>
            {
                Body body;
                int length;
                falls.Send(new Body());
                rolls.Send(dice);
                bells.Send();
                Expect(falls.CountEvents("log") == 1 && falls.TryReceive("log", out body) && !falls.TryReceive("log", out body));
                Expect(rolls.TryReceive("log", dice, out length) && bells.TryReceive("log"));
            });
        }

        static void AllocatesNothing(Action frame) => Equal(BytesAllocatedBy(frame), 0L);

        static long BytesAllocatedBy(Action frame)
        {
            // The first frame makes the thread's scratch space.
            frame();
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int i = 0; i < 20; i++) frame();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
