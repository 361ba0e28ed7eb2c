// What a load menu shows of a save.
using System;
using System.Collections.Generic;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe class Details
    {
        public string Title = "", GameVersion = "";
        public Dictionary<string, string> Pairs = new Dictionary<string, string>();
        public byte[] Thumbnail = new byte[0];
        /// <summary>Seconds since 1970 in UTC. In a slot, 0 becomes the current time.</summary>
        public long Time;
        public ulong PlayTimeMs;

        public Details() { }

        internal Details(tv_details raw)
        {
            Title = Text(raw.title);
            GameVersion = Text(raw.game_version);
            for (int i = 0; i < (int)raw.pair_count; i++) Pairs[Text(raw.keys[i])] = Text(raw.values[i]);
            Thumbnail = Copy(raw.thumbnail, raw.thumbnail_size);
            Time = raw.time;
            PlayTimeMs = raw.play_time_ms;
        }

        internal tv_details* Pass(NativeCall call)
        {
            var raw = (tv_details*)call.Allocate(sizeof(tv_details));
            *raw = new tv_details
            {
                struct_size = Size(sizeof(tv_details)), title = call.Text(Title), game_version = call.Text(GameVersion),
                keys = call.Texts(Pairs.Keys), values = call.Texts(Pairs.Values), pair_count = Size(Pairs.Count),
                thumbnail = call.Items<byte>(Thumbnail), thumbnail_size = Size(Thumbnail.Length),
                time = Time, play_time_ms = PlayTimeMs
            };
            return raw;
        }
    }
}
