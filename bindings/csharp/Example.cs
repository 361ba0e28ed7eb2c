using System;
using Tilevault;

static class Example
{
    struct Stats
    {
        [SavedAs("hp")] public int Hp;
        [SavedAs("speed")] public float Speed;
    }

    static void Main(string[] args)
    {
        string folder = args.Length > 0 ? args[0] : "saves", diggers = "";
        using (var world = new World())
        {
            world.RegisterSection("diggers", 1,
                writer => writer.Write(diggers.ToCharArray()),
                (reader, version) => diggers = new string(reader.ReadChars(1000)));
            Layer ground = world.CreateFloor("mine").CreateLayer(0, 64, 64);
            ground.Fill(0, 0, 64, 64, 1);
            ComponentType<Stats> stats = world.RegisterComponent<Stats>("stats");
            ulong hero = world.CreateKeyedEntity("hero", "mine");
            stats[hero] = new Stats { Hp = 10, Speed = 1 };
            using (Snapshot shipped = world.TakeSnapshot()) world.SetBaseline(shipped);

            if (Slot.List(folder).Length > 0)
                foreach (Note note in world.LoadSlot(folder, "auto").Notes) Console.WriteLine(note.Message);
            int depth = (int)world.GetInt("depth");
            ground[0, depth] = 2;
            world.SetInt("depth", depth + 1);
            diggers += " csharp";
            Stats before = stats[hero];
            stats[hero] = new Stats { Hp = before.Hp - 1, Speed = before.Speed * 1.5f };
            world.SaveSlot(Level.High, folder, "auto");

            var shaft = new uint[3];
            ground.Read(0, 0, 1, 3, shaft);
            Console.WriteLine(FormattableString.Invariant(
                $"{shaft[0]}{shaft[1]}{shaft[2]} dug by{diggers}, hp {stats[hero].Hp}, speed {stats[hero].Speed}"));
        }
    }
}
