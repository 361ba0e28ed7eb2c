// Sections, which hold the game's own state as bytes.
using System;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct SectionStatus
    {
        /// <summary>The version that the section is registered in, or else stored in.</summary>
        public uint Version;
        public bool IsRegistered;
    }

    public sealed unsafe partial class World
    {
        sealed class Section
        {
            public readonly Action<BinaryWriter, Level> Save;
            public readonly Action<BinaryReader, uint> Load;

            public Section(Action<BinaryWriter, Level> save, Action<BinaryReader, uint> load)
            {
                Save = save;
                Load = load;
            }
        }

        static readonly tv_section_save_fn saveSection = SaveSection;
        static readonly tv_section_load_fn loadSection = LoadSection;
        static readonly tv_executor_fn runExecutor = RunExecutor;

        /// <summary>load is given what save wrote, and its version. It refuses the load by throwing.</summary>
        public void RegisterSection(string id, uint version, Action<BinaryWriter> save, Action<BinaryReader, uint> load) =>
            RegisterSection(id, version, null, (writer, level) => save(writer), load);

        /// <summary>SaveKind.Sections can pick the section by its group, and save is told the level.</summary>
        public void RegisterSection(
            string id, uint version, [AllowNull] string group, Action<BinaryWriter, Level> save, Action<BinaryReader, uint> load)
        {
            var info = new tv_section_info
            {
                save = Marshal.GetFunctionPointerForDelegate(saveSection),
                load = Marshal.GetFunctionPointerForDelegate(loadSection),
                user = (void*)Keep(new Section(save, load))
            };
            RegisterSection(id, version, group, info);
        }

        /// <summary>Registers a section without callbacks, for SetSection and GetSection.</summary>
        public void RegisterSection(string id, uint version, [AllowNull] string group = null) =>
            RegisterSection(id, version, group, new tv_section_info());

        /// <summary>The bytes that the section last saved or loaded stay.</summary>
        public void UnregisterSection(string id) => Run(call => tv_section_unregister(Handle, call.Text(id)));

        /// <summary>The executor runs right after its section has loaded. Null unbinds it.</summary>
        public void SetSectionExecutor(string id, [AllowNull] Action executor) => Run(call => executor == null
            ? tv_section_set_executor(Handle, call.Text(id), IntPtr.Zero, null)
            : tv_section_set_executor(
                Handle, call.Text(id), Marshal.GetFunctionPointerForDelegate(runExecutor), (void*)Keep(executor)));

        public void SetSection(string id, uint version, ReadOnlySpan<byte> bytes)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* start = &GetReference(bytes))
                call.Check(tv_section_set(Handle, call.Text(id), version, start, Size(bytes.Length)));
        }

        /// <summary>Gives a section's bytes, and the version that they are in.</summary>
        public byte[] GetSection(string id, out uint version)
        {
            uint stored = 0;
            byte[] bytes = Items<byte>((call, to, size, length) =>
            {
                uint found = 0;
                int status = tv_section_get(Handle, call.Text(id), &found, to, size, length);
                stored = found;
                return status;
            });
            version = stored;
            return bytes;
        }

        /// <summary>Gives null if the section is neither registered nor stored.</summary>
        public SectionStatus? FindSection(string id)
        {
            uint version;
            byte registered;
            using (var call = NativeCall.Begin())
                if (!call.Check(tv_section_find(Handle, call.Text(id), &version, &registered), TV_ERROR_NOT_FOUND)) return null;
            return new SectionStatus { Version = version, IsRegistered = registered != 0 };
        }

        /// <summary>Discards a section's bytes.</summary>
        public void RemoveSection(string id) => Run(call => tv_section_remove(Handle, call.Text(id)));

        public string[] Sections() => Names((call, id) => tv_section_list(Handle, id));

        void RegisterSection(string id, uint version, [AllowNull] string group, tv_section_info info)
        {
            using (var call = NativeCall.Begin())
            {
                info.struct_size = Size(sizeof(tv_section_info));
                info.id = call.Text(id);
                info.group = call.Text(group);
                info.version = version;
                call.Check(tv_section_register(Handle, &info));
            }
        }

        [MonoPInvokeCallback(typeof(tv_section_save_fn))]
        static int SaveSection(void* user, ulong writer, uint level) => Callbacks.Guard<Section>(user, section =>
        {
            var stream = new MemoryStream();
            section.Save(new BinaryWriter(stream, Utf8), (Level)level);
            Put(writer, stream.ToArray());
        });

        [MonoPInvokeCallback(typeof(tv_section_load_fn))]
        static int LoadSection(void* user, ulong reader, uint version) => Callbacks.Guard<Section>(user, section =>
        {
            UIntPtr size;
            Check(tv_reader_get_remaining(reader, &size));
            var saved = new byte[checked((int)size)];
            fixed (byte* bytes = saved) Check(tv_reader_get_raw(reader, bytes, size));
            section.Load(new BinaryReader(new MemoryStream(saved), Utf8), version);
        });

        [MonoPInvokeCallback(typeof(tv_executor_fn))]
        static void RunExecutor(void* user, ulong world, byte* id) => Callbacks.Guard<Action>(user, executor => executor());
    }
}
