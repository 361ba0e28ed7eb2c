// Components, columns and events of each shape.
using System;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class ComponentTests
    {
        struct Position { public int X, Y; }

        public static void StructsAreSetAndRemoved(World world)
        {
            ComponentType<Position> positions = world.RegisterComponent<Position>("position");
            ulong wolf = world.CreateEntity();
            Position found;
            Expect(!positions.TryGet(wolf, out found) && !positions.Contains(wolf));
            Fails(TV_ERROR_NOT_FOUND, () => found = positions[wolf]);
            positions[wolf] = new Position { X = 1, Y = -2 };
            Expect(positions.TryGet(wolf, out found) && found.X == 1 && positions[wolf].Y == -2 && positions.IsEnabled(wolf));
            positions.SetEnabled(wolf, false);
            Expect(!positions.IsEnabled(wolf) && positions.Contains(wolf));
            positions.Remove(wolf);
            Expect(!positions.Contains(wolf));
        }

        public static void ColumnsMoveManyValues(World world)
        {
            ComponentType<Position> positions = world.RegisterComponent<Position>("position");
            ulong[] pack = { world.CreateEntity("den"), world.CreateEntity("hill") }, listed = new ulong[2];
            var read = new Position[2];
            positions.WriteColumn(pack, new[] { new Position { X = 1 }, new Position { Y = 2 } });
            positions.ReadColumn(pack, read);
            Expect(read[0].X == 1 && read[1].Y == 2 && positions[pack[1]].Y == 2);
            Expect(positions.CountEntities() == 2 && positions.ReadEntities(listed, "hill") == 1 && listed[0] == pack[1]);
            Same(positions.Entities("den"), new[] { pack[0] });
            Throws<ArgumentException>(() => positions.ReadColumn(pack, new Position[1]));
            Throws<ArgumentException>(() => positions.WriteColumn(pack, new Position[1]));
            positions.RemoveColumn(pack);
            Equal(positions.CountEntities(), 0);
        }

        public static void ListsCountElements(World world)
        {
            ListType<Position> paths = world.RegisterList<Position>("path");
            ulong[] pack = { world.CreateEntity(), world.CreateEntity() };
            Position[] steps = { new Position { X = 1 }, new Position { X = 2 }, new Position { X = 3 } }, read = new Position[4];
            var lengths = new int[2];
            paths.WriteColumn(pack, new[] { 1, 2 }, steps);
            Expect(paths.LengthOf(pack[1]) == 2 && paths.Read(pack[1], read) == 2 && read[1].X == 3);
            paths[pack[0]] = new Position[0];
            paths.Write(pack[1], steps);
            Expect(paths.ReadColumn(pack, lengths, read) == 3 && read[1].X == 2 && paths[pack[1]][2].X == 3);
            Same(lengths, new[] { 0, 3 });
            Fails(TV_ERROR_BUFFER_TOO_SMALL, () => paths.Read(pack[1], new Position[2]));
            Throws<ArgumentException>(() => paths.ReadColumn(pack, new int[1], read));
            Throws<TilevaultException>(() => paths.WriteColumn(pack, new[] { -1, 4 }, steps));
        }

        public static void TagsAndBytesAreFoundByKey(World world)
        {
            ulong[] pack = { world.CreateEntity(), world.CreateEntity(), world.CreateEntity() };
            world.RegisterTag("angry").Add(pack[0]);
            world.GetTagType("angry").AddColumn(new[] { pack[2] });
            Same(world.GetTagType("angry").Entities(), new[] { pack[0], pack[2] });
            world.RegisterList<ushort>("bag")[pack[0]] = new ushort[] { 0x0201 };
            Same(world.GetComponentType("bag")[pack[0]], new byte[] { 1, 2 });
            Equal(world.GetListType<ushort>("bag").LengthOf(pack[0]), 1);
            Fails(TV_ERROR_WRONG_TYPE, () => world.GetComponentType<ushort>("bag"));
            Fails(TV_ERROR_NOT_FOUND, () => world.GetTagType("calm"));
            world.DiscardType("angry");
            Equal(world.GetTagType("angry").CountEntities(), 0);
        }

        public static void EventsWaitForEachReceiver(World world)
        {
            ComponentType<Position> noises = world.RegisterComponent<Position>("noise");
            Position heard;
            noises.Subscribe("guard");
            noises.Subscribe("dog");
            noises.Send(new Position { X = 4 });
            Expect(noises.TryReceive("guard", out heard) && heard.X == 4 && !noises.TryReceive("guard", out heard));
            Expect(noises.CountEvents("guard") == 0 && noises.CountEvents("dog") == 1);
            noises.Unsubscribe("dog");
            Throws<TilevaultException>(() => noises.CountEvents("dog"));
        }

        public static void EventsHaveAnyShape(World world)
        {
            ListType<int> rolls = world.RegisterList<int>("roll");
            TagType bells = world.RegisterTag("bell");
            var dice = new int[2];
            int length;
            rolls.Subscribe("log");
            bells.Subscribe("log");
            rolls.Send(new[] { 3, 6 });
            rolls.Send(new int[100]);
            bells.Send();
            Expect(rolls.TryReceive("log", dice, out length) && length == 2 && dice[1] == 6);
            Fails(TV_ERROR_BUFFER_TOO_SMALL, () => rolls.TryReceive("log", dice, out length));
            Expect(rolls.Receive("log")?.Length == 100 && rolls.Receive("log") == null);
            Expect(bells.TryReceive("log") && !bells.TryReceive("log"));
        }

        public static void OlderVersionsAreMigrated(World old, World world)
        {
            ulong wolf = old.CreateEntity();
            string[] keys = { "position", "path", "bytes", "tag" };
            foreach (string key in keys) old.RegisterComponent(key, 1, version: 1)[wolf] = new byte[] { 7 };
            var positions = world.RegisterComponent<Position>("position", 2,
                migrate: (entity, version, stored) => new Position { X = stored[0], Y = entity == wolf ? (int)version : 0 });
            var paths = world.RegisterList<int>("path", 2, migrate: (entity, version, stored) => new int[stored[0]]);
            var bytes = world.RegisterComponent("bytes", null, 2, null, (entity, version, stored) => new byte[] { 1, stored[0] });
            var tags = world.RegisterTag("tag", 2, (entity, version, stored) => new byte[0]);
            world.Load(old.Save(Level.Low));
            Expect(positions[wolf].X == 7 && positions[wolf].Y == 1 && paths.LengthOf(wolf) == 7);
            Expect(bytes[wolf][1] == 7 && tags.Contains(wolf));
        }

        public static void ARemovedTypeHandsItsValuesOver(World old, World world)
        {
            ulong wolf = old.CreateEntity();
            ComponentType<byte> silver = old.RegisterComponent<byte>("silver", version: 3);
            silver[wolf] = 20;
            silver.SetEnabled(wolf, false);
            ComponentType<long> gold = world.RegisterComponent<long>("gold");
            world.RegisterRemovedType("silver", (entity, version, stored, enabled) =>
                gold[entity] = enabled ? 0 : stored[0] + version);
            world.Load(old.Save(Level.Low));
            Equal(gold[wolf], 23L);
        }
    }
}
