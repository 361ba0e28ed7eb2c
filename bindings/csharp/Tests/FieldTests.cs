// The field descriptions that are derived from structs.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.CompilerServices;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    // Some fields are there only for their layout, and are never assigned.
#pragma warning disable 169, 649
    static unsafe class FieldTests
    {
        enum Mood : short { Calm, Angry = -2 }

        struct Point { public float X, Y; }

        struct OldWolf
        {
            public bool Awake, Tame;
            public char Mark;
            [SavedAs("hp")] public short Life;
            [SavedAsText] public fixed byte Name[6];
            public fixed short Bites[2];
            public Point Place;
            public Mood Mood;
            [SavedAsBytes] public Guid Breed;
            public int Fleas;
            public byte Age { get; set; }
        }

        struct NewWolf
        {
            public double Speed;
            public long Age, Mood;
            [SavedAsBytes] public Guid Breed;
            [FormerlySavedAs("Place")] public Point Home;
            public fixed int Bites[3];
            [SavedAsText] public fixed byte Name[9];
            [FormerlySavedAs("hp")] public int Health;
            public char Mark;
            public bool Tame, Awake;
        }

        struct Numbers
        {
            public sbyte A; public short B; public int C; public long D;
            public byte E; public ushort F; public uint G; public ulong H;
            public float I; public double J;
        }

        struct Doubles { public double A, B, C, D, E, F, G, H, I, J; }

        struct Pack
        {
            [EntityLink] public ulong Leader;
            [EntityLink] public fixed ulong Members[2];
            public ulong NoLink;
            [NotSaved] public IntPtr Cache;
        }

        struct WithReference { [NotSaved, AllowNull] public string Name; public int Age; }
        struct WithAddress { public IntPtr Address; }
        struct WithNullable { public int? Age; }
        struct WithShortLink { [EntityLink] public uint Leader; }
        struct WithWideText { [SavedAsText] public fixed char Name[4]; }
        struct Empty { }

        public static void ALayoutMayChange(World old, World world)
        {
            var saved = new OldWolf { Tame = true, Mark = 'ž', Life = -42, Mood = Mood.Angry, Breed = Guid.NewGuid(), Age = 9 };
            saved.Place.Y = 2.5f;
            saved.Fleas = 1;
            saved.Name[0] = 71;
            saved.Name[2] = 72;
            saved.Bites[1] = -5;
            ulong wolf = old.CreateEntity();
            old.RegisterComponent<OldWolf>("wolf")[wolf] = saved;

            var defaults = new NewWolf { Speed = 1.5, Awake = true };
            defaults.Bites[2] = 8;
            ComponentType<NewWolf> wolves = world.RegisterComponent("wolf", defaults: defaults);
            Equal(NoteOf(world.Load(old.Save(Level.High)), TV_NOTE_FIELD_DROPPED).Name, "wolf.Fleas");
            NewWolf loaded = wolves[wolf];
            Expect(loaded.Tame && !loaded.Awake && loaded.Mark == 'ž' && loaded.Health == -42 && loaded.Speed == 1.5);
            Expect(loaded.Mood == -2 && loaded.Age == 9 && loaded.Breed == saved.Breed && loaded.Home.Y == 2.5f);
            Expect(loaded.Bites[1] == -5 && loaded.Bites[2] == 8);
            // What follows the end of a text is padding.
            Expect(loaded.Name[0] == 71 && loaded.Name[2] == 0);
        }

        public static void EachNumberHasItsKind(World old, World world)
        {
            ulong entity = old.CreateEntity();
            old.RegisterList<Numbers>("numbers")[entity] = new[]
            {
                new Numbers { A = -1, B = -2, C = -3, D = -4, E = 200, F = 60000, G = 4000000000, H = 1UL << 63, I = 0.5f, J = 0.1 }
            };
            ListType<Doubles> numbers = world.RegisterList<Doubles>("numbers");
            world.Load(old.Save(Level.Low));
            Doubles it = numbers[entity][0];
            Same(new[] { it.A, it.B, it.C, it.D, it.E, it.F, it.G, it.H, it.I, it.J },
                new[] { -1, -2, -3, -4, 200, 60000, 4e9, Math.Pow(2, 63), 0.5, 0.1 });
        }

        public static void LinksAreRepaired(World world)
        {
            ComponentType<Pack> packs = world.RegisterComponent<Pack>("pack");
            ComponentType rivals = world.RegisterComponent("rival", 8, links: new uint[] { 0 });
            ulong wolf = world.CreateEntity("den");
            var pack = new Pack { Leader = wolf, NoLink = wolf, Cache = (IntPtr)1 };
            pack.Members[1] = wolf;
            packs[wolf] = pack;
            rivals[wolf] = BitConverter.GetBytes(wolf);
            byte[] part = world.Save(Level.Low, new SaveSettings { Kind = SaveKind.Entities, Entities = new[] { wolf } });
            using (Report report = world.Load(part, new LoadSettings { Flags = LoadFlags.AsNew, Cluster = "hill" }))
            {
                ulong twin = report.MapEntity(wolf);
                Pack copy = packs[twin];
                Same(report.ChangedEntities(), new[] { wolf });
                Expect(twin != wolf && world.GetEntityCluster(twin) == "hill" && BitConverter.ToUInt64(rivals[twin], 0) == twin);
                Expect(copy.Leader == twin && copy.Members[1] == twin && copy.NoLink == wolf && copy.Cache == IntPtr.Zero);
            }
        }

        public static void StructsThatCannotBeSavedAreRefused(World world)
        {
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<WithReference>("a")).Message.Contains("Name"));
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<WithAddress>("b")).Message.Contains("Address"));
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<WithNullable>("c")).Message.Contains("Age"));
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<WithShortLink>("d")).Message.Contains("ulong"));
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<WithWideText>("e")).Message.Contains("bytes"));
            Expect(Throws<ArgumentException>(() => world.RegisterComponent<Empty>("f")).Message.Contains("tag"));
        }

#if NET8_0_OR_GREATER
        [InlineArray(3)]
        struct ThreeLongs { long element; }

        struct InlineWolf { public ThreeLongs Bites; }

        public static void InlineArraysAreArrays(World old, World world)
        {
            var saved = new OldWolf();
            saved.Bites[1] = -5;
            ulong wolf = old.CreateEntity();
            old.RegisterComponent<OldWolf>("wolf")[wolf] = saved;
            ComponentType<InlineWolf> wolves = world.RegisterComponent<InlineWolf>("wolf");
            world.Load(old.Save(Level.Low));
            InlineWolf loaded = wolves[wolf];
            Equal(loaded.Bites[1], -5L);
        }
#endif
    }
}
