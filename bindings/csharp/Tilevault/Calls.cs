// The C API's conventions: statuses, strings, buffers and lists.
using System;
using System.Diagnostics.CodeAnalysis;
using System.Text;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Raw;

namespace Tilevault
{
    // A lambda allocates, so the methods that a game calls each frame use NativeCall without these delegates.
    static unsafe class Calls
    {
        public static readonly Encoding Utf8 = new UTF8Encoding(false, true);

        public delegate int GivesId(NativeCall call, ulong* result);
        public delegate int Fills(NativeCall call, void* buffer, UIntPtr capacity, UIntPtr* length);

        /// <summary>Gives false for the status allow, and throws for any other failure.</summary>
        public static bool Check(int status, int allow = TV_OK)
        {
            if (status == TV_OK || status == allow) return status == TV_OK;
            if (status == TV_ERROR_REFUSED) Callbacks.ThrowException();
            throw Failure(status, Text(tv_last_error()));
        }

        public static TilevaultException Failure(int status, string reason) =>
            new TilevaultException(status, Text(tv_status_name(status)) + ": " + reason);

        /// <summary>Like Check, for a call that takes strings or may run callbacks.</summary>
        public static bool Run(Func<NativeCall, int> work, int allow = TV_OK)
        {
            using (var call = NativeCall.Begin()) return call.Check(work(call), allow);
        }

        /// <summary>Gives 0 for the status allow.</summary>
        public static ulong Id(GivesId work, int allow = TV_OK)
        {
            ulong id = 0;
            using (var call = NativeCall.Begin()) call.Check(work(call, &id), allow);
            return id;
        }

        /// <summary>Gives a result of any length. Another thread may lengthen it, so this asks until it fits.</summary>
        public static T[] Items<T>(Fills work) where T : struct
        {
            var length = (UIntPtr)63;
            while (true)
            {
                // A string's NUL needs room too.
                var items = new T[checked((int)length + 1)];
                using (var call = NativeCall.Begin())
                fixed (byte* buffer = &GetReference(AsBytes(new Span<T>(items))))
                {
                    int status = work(call, buffer, Size(items.Length), &length);
                    if (!call.Check(status, TV_ERROR_BUFFER_TOO_SMALL)) continue;
                }
                Array.Resize(ref items, (int)length);
                return items;
            }
        }

        public static string[] Names(GivesId work)
        {
            ulong list = Id(work);
            try
            {
                UIntPtr count;
                Check(tv_names_count(list, &count));
                var names = new string[(int)count];
                for (int i = 0; i < names.Length; i++)
                {
                    byte* name;
                    Check(tv_names_get(list, Size(i), &name));
                    names[i] = Text(name);
                }
                return names;
            }
            finally { tv_names_destroy(list); }
        }

        public static string Text(Fills work) => Utf8.GetString(Items<byte>(work));

        public static string Text(byte* text)
        {
            if (text == null) return "";
            int length = 0;
            while (text[length] != 0) length++;
            return Utf8.GetString(text, length);
        }

        [return: MaybeNull]
        public static string TextOrNull(byte* text) => text == null ? null : Text(text);

        public static byte[] Copy(void* from, UIntPtr length) =>
            new ReadOnlySpan<byte>(from, checked((int)length)).ToArray();

        public static void Put(ulong writer, ReadOnlySpan<byte> bytes)
        {
            fixed (byte* start = &GetReference(bytes)) Check(tv_writer_put_raw(writer, start, Size(bytes.Length)));
        }

        public static UIntPtr Size(int count) => (UIntPtr)checked((uint)count);

        public static byte Flag(bool value) => value ? (byte)1 : (byte)0;
    }
}
