// Records a game as a replay, a step for each turn or tick.
using System;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>
    /// A standalone replay plays without the game's baseline. Dispose of the recorder: it has no finalizer.
    /// </summary>
    public sealed unsafe class ReplayRecorder : IDisposable
    {
        delegate int Creates(NativeCall call, tv_save_options* options, ulong* recorder);

        readonly IntPtr ticket;

        public ulong Handle { get; }

        ReplayRecorder(bool standalone, Creates create, IntPtr ticket = default(IntPtr))
        {
            var settings = new SaveSettings { Flags = standalone ? SaveFlags.Standalone : SaveFlags.None };
            Handle = Id((call, id) => create(call, SaveSettings.Pass(settings, call), id));
            this.ticket = ticket;
        }

        /// <summary>Writes each step as it is added. After a crash, the file plays up to its last whole step.</summary>
        public static ReplayRecorder ToFile(Level level, string path, bool standalone = false) =>
            new ReplayRecorder(standalone, (call, options, id) =>
                tv_recorder_create_file((uint)level, options, call.Text(path), id));

        /// <summary>Gives write the bytes of each step, and the replay is all of them. If it throws, it must keep none.</summary>
        public static ReplayRecorder To(Level level, Action<byte[]> write, bool standalone = false)
        {
            IntPtr ticket = Callbacks.Keep(write);
            Creates create = (call, options, id) => tv_recorder_create_to((uint)level, options, Output.Callback, (void*)ticket, id);
            try { return new ReplayRecorder(standalone, create, ticket); }
            catch
            {
                Callbacks.Release(ticket);
                throw;
            }
        }

        /// <summary>Keeps only the last steps, to be saved when a bug has shown.</summary>
        public static ReplayRecorder InMemory(Level level, int steps, bool standalone = false) =>
            new ReplayRecorder(standalone, (call, options, id) => tv_recorder_create((uint)level, options, Size(steps), id));

        public void Dispose()
        {
            try { Run(call => tv_recorder_destroy(Handle), TV_ERROR_STALE_HANDLE); }
            finally { Callbacks.Release(ticket); }
        }

        /// <summary>Adds a step that leads to the snapshot, with any bytes of the game's own, such as its input.</summary>
        public void Add(Snapshot snapshot, ReadOnlySpan<byte> data = default(ReadOnlySpan<byte>))
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(data))
                call.Check(tv_recorder_add(Handle, snapshot.Handle, bytes, Size(data.Length)));
        }

        /// <summary>Gives the steps of a recorder in memory as one replay.</summary>
        public byte[] Save() => Output.Collect((call, write, user) => tv_recorder_save_to(Handle, write, user));

        public void SaveFile(string path) => Run(call => tv_recorder_save_file(Handle, call.Text(path)));
    }
}
