// A replay, and how a world loads and plays it.
using System;
using System.Diagnostics.CodeAnalysis;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    /// <summary>A loaded replay. Dispose of it: it has no finalizer.</summary>
    public sealed unsafe class RecordedGame : IDisposable
    {
        public ulong Handle { get; }

        internal RecordedGame(ulong handle) { Handle = handle; }

        public void Dispose() => Run(call => tv_replay_destroy(Handle), TV_ERROR_STALE_HANDLE);

        /// <summary>It is 0, unless a recorder in memory has dropped older steps.</summary>
        public ulong FirstStep => Info().first_step;

        public ulong LastStep => Info().last_step;

        /// <summary>How many steps hold the whole state, from which a seek starts.</summary>
        public ulong KeyFrames => Info().key_frames;

        public ulong ByteCount => Info().size;

        /// <summary>The bytes after the last whole step, which are there if the file is cut short or damaged.</summary>
        public ulong UnreadBytes => Info().unread_bytes;

        public bool NeedsBaseline => Info().needs_baseline != 0;

        public bool IsSealed => Info().is_sealed != 0;

        /// <summary>The game's own bytes of a step.</summary>
        public byte[] GetData(ulong step) =>
            Items<byte>((call, to, size, length) => tv_replay_get_data(Handle, step, to, size, length));

        /// <summary>The first step at which the states of the two differ, or null.</summary>
        public ulong? FindDifference(RecordedGame other)
        {
            ulong step;
            return Check(tv_replay_find_difference(Handle, other.Handle, &step), TV_ERROR_NOT_FOUND) ? step : (ulong?)null;
        }

        tv_replay_info Info()
        {
            var info = new tv_replay_info { struct_size = Size(sizeof(tv_replay_info)) };
            Check(tv_replay_get_info(Handle, &info));
            return info;
        }
    }

    public sealed unsafe partial class World
    {
        /// <summary>The world only lends its seal key, and stays as it is.</summary>
        public RecordedGame LoadReplay(byte[] replay, [AllowNull] LoadSettings settings = null) => new RecordedGame(Id((call, id) =>
        {
            fixed (byte* bytes = replay)
                return tv_replay_load(Handle, bytes, Size(replay.Length), LoadSettings.Pass(settings, call), id);
        }));

        public RecordedGame LoadReplayFile(string path, [AllowNull] LoadSettings settings = null) =>
            new RecordedGame(Id((call, id) => tv_replay_load_file(Handle, call.Text(path), LoadSettings.Pass(settings, call), id)));

        /// <summary>Makes the world what the game was at a step.</summary>
        public void SeekReplay(RecordedGame replay, ulong step)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_world_seek_replay(Handle, replay.Handle, step));
        }
    }
}
