// Runs in a folder that holds maps.tv and update.tv.
using System;
using System.IO;
using System.Runtime.CompilerServices;
using Tilevault;

static class Test
{
    static void Expect(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new Exception("line " + line);
    }

    static bool Throws<T>(Action work, string message = "") where T : Exception
    {
        try { work(); }
        catch (T error) { return error.Message.IndexOf(message, StringComparison.Ordinal) >= 0; }
        return false;
    }

    static World Shipped()
    {
        var world = new World();
        world.LoadBaseline(File.ReadAllBytes("maps.tv"));
        return world;
    }

    static void BadInputIsRefused(World world, World other)
    {
        Layer layer = world.GetFloor("cellar").GetLayer("walls");
        Expect(layer[1, 1] == 8 && layer.Name == "walls" && layer.Width == 8 && layer.Height == 6);
        Expect(Throws<TilevaultException>(() => world.GetFloor("attic"), "attic"));
        Expect(Throws<ArgumentException>(() => world.GetFloor("cellar\0")));
        Expect(Throws<ArgumentException>(() => layer.Read(0, 0, 2, 2, new uint[3])));
        Expect(Throws<TilevaultException>(() => world.Load(new byte[0]), "DAMAGED"));
        world.Dispose();
        Expect(Throws<TilevaultException>(() => layer[0, 0] = 1, "STALE_HANDLE"));
    }

    static void TilesAndChanges(World world, World other)
    {
        Layer layer = world.CreateFloor("věž").CreateSparseLayer(3);
        using (Snapshot before = world.TakeSnapshot())
        {
            string seen = "";
            layer.Write(-2, 0, 2, 2, new uint[] { 300, 0, 0, 4 });
            foreach (Cell cell in layer.Cells()) seen += cell.X + 2 + " " + cell.Y + " " + cell.Tile + ";";
            Expect(seen == "0 0 300;1 1 4;");
            Change change = world.ChangesSince(before)[0];
            Expect(change.Kind == Raw.TV_CHANGE_CELLS && change.Floor == "věž" && change.X == -2 && change.Width == 2);
            world.Restore(before);
        }
        Floor floor = world.Floors()[2];
        floor.Active = true;
        Expect(layer[-2, 0] == 0 && floor.Id == "věž" && floor.Active && floor.Layers()[0].Z == 3);
    }

    static void Variables(World world, World other)
    {
        world.SetInt("a", long.MinValue);
        world.SetFloat("b", -0.5);
        world.SetBool("c", true);
        world.SetString("d", new string('ž', 99));
        world.SetBytes("e", new byte[] { 0, 255 });
        world.Checkpoint();
        world.RemoveVariable("a");
        Expect(world.Undo() && !world.Undo());
        other.Load(world.Save(Level.Low));
        Expect(other.GetInt("a") == long.MinValue && other.GetFloat("b") == -0.5 && other.GetBool("c"));
        Expect(other.GetString("d") == new string('ž', 99) && other.GetBytes("e")[1] == 255);
        Expect(string.Concat(other.Variables()) == "abcde" && other.Hash() == world.Hash());
        Expect(world.Redo() && world.GetInt("a", 3) == 3 && Throws<TilevaultException>(() => world.GetInt("b")));
    }

    static void EntitiesAndUpdates(World world, World other)
    {
        ulong chest = world.FindEntity("cellar#1"), guard = world.CreateEntity("camp");
        MapObject found = world.GetMapObject(chest);
        Expect(found.ClassName == "chest" && found.X == 96 && (long)found.Properties["gold"] == 25);
        Expect((string)found.Properties["item"] == "lantern" && world.FindEntity("nobody") == 0);
        ComponentType guards = world.RegisterComponent("guards", 8, 1, new uint[] { 0 });
        guards[guard] = BitConverter.GetBytes(chest);
        world.SaveFile(Level.High, "file");
        world.DestroyEntity(guard);
        Expect(guards.Entities().Length == 0);
        world.LoadFile("file");
        Expect(world.Entities("camp")[0] == guard && BitConverter.ToUInt64(guards[guard], 0) == chest);
        guards.Remove(guard);
        Expect(!guards.Contains(guard));
        world.AddUpdate(File.ReadAllBytes("update.tv"));
        Expect(Throws<TilevaultException>(() => world.AddUpdate(File.ReadAllBytes("update.tv")), "DUPLICATE"));
    }

    static void SlotsAndReports(World world, World other)
    {
        var details = new Details { Title = "Noc", Thumbnail = new byte[] { 0, 1 }, Time = 5, Pairs = { { "ž", "1" } } };
        ulong before = other.Hash();
        world.RegisterSection("mod", 1, writer => writer.Write(true), (reader, version) => { });
        GC.Collect();
        using (Snapshot snapshot = world.TakeSnapshot()) snapshot.SaveSlot(Level.High, "存档", "一", details);
        Slot slot = Slot.List("存档")[0];
        Expect(slot.Name == "一" && slot.Status == Raw.TV_OK && slot.Details.Pairs["ž"] == "1" && slot.Details.Time == 5);
        Report report = other.LoadSlot("存档", "一", new Raw.tv_load_options { flags = Raw.TV_LOAD_PREVIEW });
        Expect(report.Details.Title == "Noc" && report.Details.Thumbnail[1] == 1 && other.Hash() == before);
        Expect(report.Notes[0].Name == "mod" && report.Notes[0].Floor == null);
        world.SaveSlot(Level.Low, "存档", "一", null, Raw.TV_SAVE_WITHOUT_BACKUP);
        Expect(!System.IO.File.Exists("存档/一.tvs.bak"));
        Slot.Delete("存档", "一");
        Expect(Slot.List("存档").Length == 0);
    }

    static void AnExceptionRefusesTheLoadAndReachesTheCaller(World world, World other)
    {
        int gold = 13;
        world.RegisterSection("gold", 1, writer => writer.Write(gold), (reader, version) =>
        {
            gold = reader.ReadInt32();
            if (gold == 13) throw new FormatException();
        });
        byte[] save = world.Save(Level.Low);
        gold = 1;
        Expect(Throws<FormatException>(() => world.Load(save)) && gold == 1);
    }

    static void Main()
    {
        var tests = new Action<World, World>[]
        {
            BadInputIsRefused, TilesAndChanges, Variables, EntitiesAndUpdates, SlotsAndReports,
            AnExceptionRefusesTheLoadAndReachesTheCaller
        };
        foreach (Action<World, World> test in tests)
            using (World world = Shipped(), other = Shipped()) test(world, other);
    }
}
