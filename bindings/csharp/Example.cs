using System;
using Tilevault;

static class Example
{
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
            using (Snapshot shipped = world.TakeSnapshot()) world.SetBaseline(shipped);

            if (Slot.List(folder).Length > 0)
                foreach (Note note in world.LoadSlot(folder, "auto").Notes) Console.WriteLine(note.Message);
            int depth = (int)world.GetInt("depth");
            ground[0, depth] = 2;
            world.SetInt("depth", depth + 1);
            diggers += " csharp";
            world.SaveSlot(Level.High, folder, "auto");

            var shaft = new uint[3];
            ground.Read(0, 0, 1, 3, shaft);
            Console.WriteLine($"{shaft[0]}{shaft[1]}{shaft[2]} dug by{diggers}");
        }
    }
}
