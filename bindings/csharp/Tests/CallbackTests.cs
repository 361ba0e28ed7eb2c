// Sections and hooks, and exceptions in callbacks.
using System;
using System.Collections.Generic;
using System.IO;
using static Tilevault.Raw;
using static Tilevault.Tests.Checks;

namespace Tilevault.Tests
{
    static class CallbackTests
    {
        public static void SectionsSaveLoadAndExecute(World world)
        {
            string log = "";
            world.RegisterSection("quest", 3, "story",
                (writer, level) => writer.WriteSizedString("at " + level),
                (reader, version) => log += reader.ReadSizedString() + " in " + version);
            world.RegisterSection("music", 1, writer => writer.Write(1), (reader, version) => log += " and music");
            world.SetSectionExecutor("quest", () => log += ", executed");
            GC.Collect();
            byte[] story = world.Save(Level.High, new SaveSettings { Kind = SaveKind.Sections, Group = "story" });
            world.Load(story);
            Equal(log, "at High in 3, executed");
            log = "";
            world.SetSectionExecutor("quest", null);
            world.Load(story);
            world.UnregisterSection("quest");
            world.Load(story);
            Equal(log, "at High in 3");
        }

        public static void SectionsMayBePlainBytes(World world, World other)
        {
            uint version;
            world.RegisterSection("mod", 4);
            world.SetSection("mod", 4, new byte[] { 1, 2 });
            Expect(world.FindSection("mod")?.IsRegistered == true && other.FindSection("mod") == null);
            Equal(NoteOf(other.Load(world.Save(Level.Low)), TV_NOTE_SECTION_UNKNOWN).Count, 2UL);
            Same(other.GetSection("mod", out version), new byte[] { 1, 2 });
            Expect(version == 4 && other.FindSection("mod")?.IsRegistered == false && other.FindSection("mod")?.Version == 4);
            Same(other.Sections(), new[] { "mod" });
            other.RemoveSection("mod");
            Equal(other.Sections().Length, 0);
        }

        public static unsafe void SectionLayoutIsTheLibrarys()
        {
            ulong native;
            UIntPtr length;
            var expected = new byte[30];
            tv_writer_create(&native);
            tv_writer_begin_chunk(native, 7, 2);
            fixed (byte* text = new byte[] { 0xC5, 0xBE, 0 })
            {
                tv_writer_put_string(native, text);
                tv_writer_put_bytes(native, text, (UIntPtr)2);
            }
            tv_writer_put_f32(native, 1.5f);
            tv_writer_end_chunk(native);
            tv_writer_put_i16(native, -2);
            fixed (byte* bytes = expected) Equal(tv_writer_get_bytes(native, bytes, (UIntPtr)expected.Length, &length), TV_OK);
            tv_writer_destroy(native);

            var stream = new MemoryStream();
            var writer = new BinaryWriter(stream);
            writer.WriteChunk(7, 2, content =>
            {
                content.WriteSizedString("ž");
                content.WriteSizedBytes(new byte[] { 0xC5, 0xBE });
                content.Write(1.5f);
            });
            writer.Write((short)-2);
            Same(stream.ToArray(), expected);

            uint type, version;
            var reader = new BinaryReader(new MemoryStream(expected));
            var chunk = reader.ReadChunk(out type, out version);
            Expect(type == 7 && version == 2 && chunk?.ReadSizedString() == "ž" && chunk.ReadSizedBytes()[1] == 0xBE);
            Expect(reader.ReadInt16() == -2 && reader.ReadChunk(out type, out version) == null);
            Throws<EndOfStreamException>(() =>
                new BinaryReader(new MemoryStream(expected, 0, 20)).ReadChunk(out type, out version));
        }

        public static void HooksRunUntilTheyAreRemoved(World world)
        {
            var seen = new List<HookInfo>();
            ulong wolf = world.CreateEntity("den");
            HookMoments moments = HookMoments.BeforeSave | HookMoments.EntitySave | HookMoments.AfterLoad;
            var den = new SaveSettings { Kind = SaveKind.Clusters, Clusters = new[] { "den" } };
            IDisposable hook = world.AddHook(moments, seen.Add);
            byte[] part = world.Save(Level.Low, den);
            world.Load(part, new LoadSettings { Flags = LoadFlags.AsNew });
            Expect(seen[0].Moment == HookMoments.BeforeSave && seen[0].Kind == SaveKind.Clusters && !seen[0].AsNew);
            Expect(seen[1].Entity == wolf && seen[2].AsNew && seen[2].Status == TV_OK);
            hook.Dispose();
            hook.Dispose();
            world.Save(Level.Low, den);
            Equal(seen.Count, 3);
        }

        public static void AnExceptionRefusesTheLoadAndReachesTheCaller(World world)
        {
            int gold = 13, status = TV_OK;
            world.RegisterSection("gold", 1, writer => writer.Write(gold), (reader, version) =>
            {
                gold = reader.ReadInt32();
                if (gold == 13) throw new FormatException();
            });
            // This calls back in while the exception is on its way out, and must neither lose it nor be given it.
            world.AddHook(HookMoments.AfterLoad, info => status = (int)world.GetInt("missing", info.Status));
            byte[] save = world.Save(Level.Low);
            gold = 1;
            Throws<FormatException>(() => world.Load(save));
            Expect(gold == 1 && status == TV_ERROR_REFUSED);
        }

        public static void EachKindOfCallbackMayThrow(World old, World world)
        {
            old.RegisterComponent<int>("gold")[old.CreateEntity()] = 1;
            byte[] save = old.Save(Level.Low);
            using (world.AddHook(HookMoments.BeforeSave, info => { throw new TimeoutException(); }))
                Throws<TimeoutException>(() => world.SaveFile(Level.Low, "cancelled"));
            Expect(!File.Exists("cancelled"));
            world.RegisterComponent<int>("gold", 1, migrate: (entity, version, stored) => { throw new FormatException(); });
            Throws<FormatException>(() => world.Load(save));

            old.RegisterSection("quest", 1, writer => { }, (reader, version) => { });
            old.SetSectionExecutor("quest", () => { throw new InvalidOperationException(); });
            Throws<InvalidOperationException>(() => old.Load(old.Save(Level.Low)));
        }

        public static unsafe void AnExceptionUnderRawReachesNoLaterCall(World world)
        {
            ulong hash;
            world.AddHook(HookMoments.BeforeSnapshot, info => { throw new TimeoutException(); });
            Equal(tv_world_get_hash(world.Handle, &hash), TV_ERROR_REFUSED);
            Equal(world.GetInt("missing", 5), 5L);
        }
    }
}
