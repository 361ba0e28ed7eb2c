// The world. tilevault.h says what each call does; Raw has all of it, and takes each Handle.
using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public struct Change
    {
        /// <summary>One of Raw.TV_CHANGE_*.</summary>
        public uint Kind;
        public string Floor;
        public int Z, X, Y, Width, Height;
    }

    public sealed unsafe partial class World : Saveable
    {
        sealed class Section
        {
            public Action<BinaryWriter> Save;
            public Action<BinaryReader, uint> Load;
        }

        static readonly tv_section_save_fn saveSection = SaveSection;
        static readonly tv_section_load_fn loadSection = LoadSection;
        readonly List<IntPtr> sections = new List<IntPtr>();

        public World() : base(Id((a, id) => tv_world_create(id))) { }

        public override void Dispose()
        {
            tv_world_destroy(Handle);
            lock (sections)
            {
                foreach (IntPtr section in sections) GCHandle.FromIntPtr(section).Free();
                sections.Clear();
            }
        }

        public void SetBaseline(Snapshot shipped) => Run(a => tv_world_set_baseline(Handle, shipped.Handle));

        public void LoadBaseline(byte[] save) =>
            Run(a => { fixed (byte* bytes = save) return tv_world_load_baseline(Handle, bytes, (UIntPtr)save.Length); });

        /// <summary>Takes the bytes that `tilevault update` wrote.</summary>
        public void AddUpdate(byte[] record)
        {
            ulong update = Id((a, id) => tv_update_load(a.Bytes(record), (UIntPtr)record.Length, id));
            try { Check(tv_world_add_update(Handle, update)); }
            finally { tv_update_destroy(update); }
        }

        public Report Load(byte[] save, tv_load_options options = default(tv_load_options)) => new Report(Id((a, id) =>
        {
            fixed (byte* bytes = save) return tv_world_load(Handle, bytes, (UIntPtr)save.Length, Pass(options, a), id);
        }));

        public Report LoadFile(string path, tv_load_options options = default(tv_load_options)) =>
            new Report(Id((a, id) => tv_world_load_file(Handle, a.Text(path), Pass(options, a), id)));

        public Report LoadSlot(string folder, string name, tv_load_options options = default(tv_load_options)) =>
            new Report(Id((a, id) => tv_world_load_slot(Handle, a.Text(folder), a.Text(name), Pass(options, a), id)));

        public void Reset() => Run(a => tv_world_reset(Handle));

        public Snapshot TakeSnapshot() => new Snapshot(Id((a, id) => tv_snapshot_take(Handle, id)));

        public void Restore(Snapshot snapshot) => Run(a => tv_world_restore(Handle, snapshot.Handle));

        public ulong Hash() => Id((a, hash) => tv_world_get_hash(Handle, hash));

        public void Checkpoint() => Run(a => tv_history_checkpoint(Handle));

        /// <summary>Gives false if there is nothing to undo.</summary>
        public bool Undo() => Run(a => tv_history_undo(Handle), TV_ERROR_END);

        public bool Redo() => Run(a => tv_history_redo(Handle), TV_ERROR_END);

        public Change[] ChangesSince(Snapshot snapshot)
        {
            ulong list = Id((a, id) => tv_changes_create_since(snapshot.Handle, Handle, id));
            UIntPtr count;
            Check(tv_changes_count(list, &count));
            var changes = new Change[(int)count];
            for (int i = 0; i < changes.Length; i++)
            {
                var it = new tv_change { struct_size = (UIntPtr)sizeof(tv_change) };
                Check(tv_changes_get(list, (UIntPtr)i, &it));
                changes[i] = new Change
                {
                    Kind = it.kind, Floor = Text(it.floor), Z = it.z,
                    X = it.x, Y = it.y, Width = (int)it.width, Height = (int)it.height
                };
            }
            tv_changes_destroy(list);
            return changes;
        }

        public Floor CreateFloor(string id) => new Floor(Id((a, floor) => tv_floor_create(Handle, a.Text(id), floor)));

        public Floor GetFloor(string id) => new Floor(Id((a, floor) => tv_floor_find(Handle, a.Text(id), floor)));

        public Floor[] Floors() => Array.ConvertAll(
            Ids((a, to, size, count) => tv_floor_list(Handle, TV_FLOORS_ALL, (ulong*)to, size, count)), id => new Floor(id));

        /// <summary>load is given what save wrote, and its version.</summary>
        public void RegisterSection(string id, uint version, Action<BinaryWriter> save, Action<BinaryReader, uint> load)
        {
            IntPtr user = GCHandle.ToIntPtr(GCHandle.Alloc(new Section { Save = save, Load = load }));
            lock (sections) sections.Add(user);
            Run(a =>
            {
                var info = new tv_section_info { struct_size = (UIntPtr)sizeof(tv_section_info), version = version };
                info.id = a.Text(id);
                info.save = Marshal.GetFunctionPointerForDelegate(saveSection);
                info.load = Marshal.GetFunctionPointerForDelegate(loadSection);
                info.user = (void*)user;
                return tv_section_register(Handle, &info);
            });
        }

        static tv_load_options* Pass(tv_load_options options, Arguments a)
        {
            var copy = (tv_load_options*)a.Allocate(sizeof(tv_load_options));
            *copy = options;
            copy->struct_size = (UIntPtr)sizeof(tv_load_options);
            return copy;
        }

        static Section SectionOf(void* user) => (Section)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(tv_section_save_fn))]
        static int SaveSection(void* user, ulong writer, uint level) => Guard(() =>
        {
            var stream = new MemoryStream();
            SectionOf(user).Save(new BinaryWriter(stream, Utf8));
            byte[] saved = stream.ToArray();
            fixed (byte* bytes = saved) Check(tv_writer_put_raw(writer, bytes, (UIntPtr)saved.Length));
        });

        [MonoPInvokeCallback(typeof(tv_section_load_fn))]
        static int LoadSection(void* user, ulong reader, uint version) => Guard(() =>
        {
            UIntPtr size;
            Check(tv_reader_get_remaining(reader, &size));
            var saved = new byte[checked((int)size)];
            fixed (byte* bytes = saved) Check(tv_reader_get_raw(reader, bytes, size));
            SectionOf(user).Load(new BinaryReader(new MemoryStream(saved), Utf8), version);
        });
    }
}
