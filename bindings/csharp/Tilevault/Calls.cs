// The C API's conventions: statuses, strings, buffers and callbacks.
using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed class TilevaultException : Exception
    {
        /// <summary>One of Raw.TV_ERROR_*.</summary>
        public int Status { get; }

        internal TilevaultException(int status, string message) : base(message) { Status = status; }
    }

    // Ahead-of-time compilers know this attribute by its name, so it needs no engine's assembly.
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) { }
    }

    // Native copies of one call's arguments.
    sealed unsafe class Arguments : IDisposable
    {
        readonly List<IntPtr> blocks = new List<IntPtr>();

        public byte* Bytes(byte[] bytes)
        {
            IntPtr block = Allocate(bytes.Length);
            Marshal.Copy(bytes, 0, block, bytes.Length);
            return (byte*)block;
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A string holds a NUL.");
            return Bytes(Calls.Utf8.GetBytes(text + "\0"));
        }

        public byte** Texts(ICollection<string> texts)
        {
            var array = (byte**)Allocate(texts.Count * IntPtr.Size);
            int index = 0;
            foreach (string text in texts) array[index++] = Text(text);
            return array;
        }

        public IntPtr Allocate(int size)
        {
            blocks.Add(Marshal.AllocHGlobal(size + 1));
            return blocks[blocks.Count - 1];
        }

        public void Dispose()
        {
            foreach (IntPtr block in blocks) Marshal.FreeHGlobal(block);
        }
    }

    static unsafe class Calls
    {
        public static readonly Encoding Utf8 = new UTF8Encoding(false, true);

        // What a callback threw in the innermost call that is under way.
        [ThreadStatic] static ExceptionDispatchInfo thrown;

        public delegate int Call(Arguments arguments);
        public delegate int GivesId(Arguments arguments, ulong* result);
        public delegate int Fills(Arguments arguments, void* buffer, UIntPtr capacity, UIntPtr* length);

        /// <summary>Gives false for the status allow, and throws for any other failure.</summary>
        public static bool Check(int status, int allow = TV_OK)
        {
            if (status == TV_OK || status == allow) return status == TV_OK;
            throw new TilevaultException(status, Text(tv_status_name(status)) + ": " + Text(tv_last_error()));
        }

        /// <summary>Like Check, for a call that takes strings or may run callbacks.</summary>
        public static bool Run(Call call, int allow = TV_OK)
        {
            ExceptionDispatchInfo outer = thrown;
            thrown = null;
            try
            {
                using (var arguments = new Arguments())
                {
                    int status = call(arguments);
                    thrown?.Throw();
                    return Check(status, allow);
                }
            }
            finally { thrown = outer; }
        }

        /// <summary>Runs a callback's work, and keeps an exception for Run to throw.</summary>
        public static int Guard(Action work)
        {
            try { work(); }
            catch (Exception error)
            {
                thrown = thrown ?? ExceptionDispatchInfo.Capture(error);
                return TV_ERROR_REFUSED;
            }
            return TV_OK;
        }

        /// <summary>Gives 0 for the status allow.</summary>
        public static ulong Id(GivesId call, int allow = TV_OK)
        {
            var id = new ulong[1];
            Run(a => { fixed (ulong* result = id) return call(a, result); }, allow);
            return id[0];
        }

        public static byte[] Bytes(Fills call, int itemSize = 1)
        {
            var length = new[] { (UIntPtr)63 };
            byte[] bytes = null;
            Call attempt = a =>
            {
                int capacity = checked((int)length[0] + 1);
                bytes = new byte[checked(capacity * itemSize)];
                fixed (byte* buffer = bytes) fixed (UIntPtr* result = length)
                    return call(a, buffer, (UIntPtr)capacity, result);
            };
            while (!Run(attempt, TV_ERROR_BUFFER_TOO_SMALL)) { }
            Array.Resize(ref bytes, (int)length[0] * itemSize);
            return bytes;
        }

        public static ulong[] Ids(Fills call)
        {
            byte[] bytes = Bytes(call, sizeof(ulong));
            var ids = new ulong[bytes.Length / sizeof(ulong)];
            Buffer.BlockCopy(bytes, 0, ids, 0, bytes.Length);
            return ids;
        }

        public static string[] Names(GivesId call)
        {
            ulong list = Id(call);
            UIntPtr count;
            Check(tv_names_count(list, &count));
            var names = new string[(int)count];
            for (int i = 0; i < names.Length; i++)
            {
                byte* name;
                Check(tv_names_get(list, (UIntPtr)i, &name));
                names[i] = Text(name);
            }
            tv_names_destroy(list);
            return names;
        }

        public static string Text(Fills call) => Utf8.GetString(Bytes(call));

        public static string Text(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Utf8.GetString(text, length);
        }

        public static byte[] Copy(void* from, UIntPtr length)
        {
            var bytes = new byte[checked((int)length)];
            if (bytes.Length > 0) Marshal.Copy((IntPtr)from, bytes, 0, bytes.Length);
            return bytes;
        }
    }
}
