// Receives the bytes of a save, a patch or a replay.
using System;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    static unsafe class Output
    {
        public delegate int Writes(NativeCall call, IntPtr write, void* user);

        static readonly tv_write_fn write = Write;

        /// <summary>The callback, whose user pointer is the ticket of an action that takes bytes.</summary>
        public static readonly IntPtr Callback = Marshal.GetFunctionPointerForDelegate(write);

        public static byte[] Collect(Writes work)
        {
            byte[] collected = Array.Empty<byte>();
            IntPtr ticket = Callbacks.Keep(new Action<byte[]>(bytes => collected = bytes));
            try { Run(call => work(call, Callback, (void*)ticket)); }
            finally { Callbacks.Release(ticket); }
            return collected;
        }

        [MonoPInvokeCallback(typeof(tv_write_fn))]
        static int Write(void* user, byte* bytes, UIntPtr length) =>
            Callbacks.Guard<Action<byte[]>>(user, receive => receive(Copy(bytes, length)));
    }
}
