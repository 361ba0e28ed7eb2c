// One call into the library, with native copies of its arguments.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    // Each thread reuses its instances, so a call makes no garbage. A callback that calls back in takes another one.
    sealed unsafe class NativeCall : IDisposable
    {
        // There is room for two names of the greatest length. Larger arguments get blocks of their own.
        const int ScratchSize = 4096;

        [ThreadStatic, AllowNull, MaybeNull] static Stack<NativeCall> idle;

        readonly IntPtr scratch = Marshal.AllocHGlobal(ScratchSize);
        readonly List<IntPtr> largeBlocks = new List<IntPtr>();
        readonly Stack<NativeCall> home;
        int scratchUsed;

        NativeCall(Stack<NativeCall> home) { this.home = home; }

        ~NativeCall() { Marshal.FreeHGlobal(scratch); }

        public static NativeCall Begin()
        {
            // A call that was made through Raw may have left an exception, which is not this call's.
            Callbacks.ForgetException();
            Stack<NativeCall> calls = idle ?? (idle = new Stack<NativeCall>());
            return calls.Count > 0 ? calls.Pop() : new NativeCall(calls);
        }

        public void Dispose()
        {
            foreach (IntPtr block in largeBlocks) Marshal.FreeHGlobal(block);
            largeBlocks.Clear();
            scratchUsed = 0;
            home.Push(this);
        }

        /// <summary>Like Calls.Check, but it also throws for a callback that could not fail the call.</summary>
        public bool Check(int status, int allow = TV_OK)
        {
            Callbacks.ThrowException();
            return Calls.Check(status, allow);
        }

        public void* Allocate(int size)
        {
            int alignedSize = checked(size + 7) & ~7;
            if (alignedSize > ScratchSize - scratchUsed)
            {
                largeBlocks.Add(Marshal.AllocHGlobal(alignedSize));
                return (void*)largeBlocks[largeBlocks.Count - 1];
            }
            byte* start = (byte*)scratch + scratchUsed;
            scratchUsed += alignedSize;
            return start;
        }

        public void* Items<T>(ReadOnlySpan<T> items) where T : struct
        {
            ReadOnlySpan<byte> bytes = MemoryMarshal.AsBytes(items);
            void* copy = Allocate(bytes.Length);
            bytes.CopyTo(new Span<byte>(copy, bytes.Length));
            return copy;
        }

        public byte* Text([AllowNull] string text)
        {
            if (text == null) return null;
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("A string holds a NUL.");
            int length = Calls.Utf8.GetByteCount(text);
            var copy = (byte*)Allocate(length + 1);
            fixed (char* characters = text) Calls.Utf8.GetBytes(characters, text.Length, copy, length);
            copy[length] = 0;
            return copy;
        }

        public byte** Texts(ICollection<string> texts)
        {
            var array = (byte**)Allocate(texts.Count * IntPtr.Size);
            int index = 0;
            foreach (string text in texts) array[index++] = Text(text);
            return array;
        }
    }
}
