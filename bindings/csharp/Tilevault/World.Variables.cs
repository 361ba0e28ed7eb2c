// A world's variables. A getter gives its second argument for one that is not there.
using System;
using System.Diagnostics.CodeAnalysis;
using static System.Runtime.InteropServices.MemoryMarshal;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public enum VariableKind : uint
    {
        Missing = 0,
        Int = TV_VALUE_INT,
        Float = TV_VALUE_FLOAT,
        Bool = TV_VALUE_BOOL,
        String = TV_VALUE_STRING,
        Bytes = TV_VALUE_BYTES
    }

    public sealed unsafe partial class World
    {
        public void SetInt(string name, long value)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_variable_set_int(Handle, call.Text(name), value));
        }

        public void SetFloat(string name, double value)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_variable_set_float(Handle, call.Text(name), value));
        }

        public void SetBool(string name, bool value)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_variable_set_bool(Handle, call.Text(name), Flag(value)));
        }

        public void SetString(string name, string value)
        {
            using (var call = NativeCall.Begin())
                call.Check(tv_variable_set_string(Handle, call.Text(name), call.Text(value)));
        }

        public void SetBytes(string name, byte[] value)
        {
            if (value == null) throw new ArgumentNullException(nameof(value));
            SetBytes(name, new ReadOnlySpan<byte>(value));
        }

        public void SetBytes(string name, ReadOnlySpan<byte> value)
        {
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(value))
                call.Check(tv_variable_set_bytes(Handle, call.Text(name), bytes, Size(value.Length)));
        }

        public long GetInt(string name, long missing = 0)
        {
            long value = missing;
            using (var call = NativeCall.Begin())
                call.Check(tv_variable_get_int(Handle, call.Text(name), &value), TV_ERROR_NOT_FOUND);
            return value;
        }

        public double GetFloat(string name, double missing = 0)
        {
            double value = missing;
            using (var call = NativeCall.Begin())
                call.Check(tv_variable_get_float(Handle, call.Text(name), &value), TV_ERROR_NOT_FOUND);
            return value;
        }

        public bool GetBool(string name, bool missing = false)
        {
            byte value = Flag(missing);
            using (var call = NativeCall.Begin())
                call.Check(tv_variable_get_bool(Handle, call.Text(name), &value), TV_ERROR_NOT_FOUND);
            return value != 0;
        }

        [return: MaybeNull, NotNullIfNotNull("missing")]
        public string GetString(string name, [AllowNull] string missing = null) => !HasVariable(name) ? missing
            : Text((call, to, size, length) => tv_variable_get_string(Handle, call.Text(name), (byte*)to, size, length));

        [return: MaybeNull, NotNullIfNotNull("missing")]
        public byte[] GetBytes(string name, [AllowNull] byte[] missing = null) => !HasVariable(name) ? missing
            : Items<byte>((call, to, size, length) => tv_variable_get_bytes(Handle, call.Text(name), to, size, length));

        /// <summary>Copies a string, and gives its length. It throws if that is not there or does not fit.</summary>
        public int ReadString(string name, Span<char> buffer)
        {
            using (var call = NativeCall.Begin())
            {
                UIntPtr length;
                int capacity = Utf8.GetMaxByteCount(buffer.Length);
                var bytes = (byte*)call.Allocate(capacity);
                call.Check(tv_variable_get_string(Handle, call.Text(name), bytes, Size(capacity), &length));
                int characters = Utf8.GetCharCount(bytes, (int)length);
                if (characters > buffer.Length)
                    throw Failure(TV_ERROR_BUFFER_TOO_SMALL, $"the string has {characters} characters");
                if (characters == 0) return 0;
                fixed (char* start = &GetReference(buffer)) return Utf8.GetChars(bytes, (int)length, start, characters);
            }
        }

        /// <summary>Copies bytes, and gives their number. It throws if they are not there or do not fit.</summary>
        public int ReadBytes(string name, Span<byte> buffer)
        {
            UIntPtr length;
            using (var call = NativeCall.Begin())
            fixed (byte* bytes = &GetReference(buffer))
                call.Check(tv_variable_get_bytes(Handle, call.Text(name), bytes, Size(buffer.Length), &length));
            return (int)length;
        }

        /// <summary>Gives the sum. A variable that is not there starts from 0.</summary>
        public long AddInt(string name, long amount)
        {
            long sum;
            using (var call = NativeCall.Begin()) call.Check(tv_variable_add_int(Handle, call.Text(name), amount, &sum));
            return sum;
        }

        public double AddFloat(string name, double amount)
        {
            double sum;
            using (var call = NativeCall.Begin()) call.Check(tv_variable_add_float(Handle, call.Text(name), amount, &sum));
            return sum;
        }

        public VariableKind GetVariableKind(string name)
        {
            var kind = VariableKind.Missing;
            using (var call = NativeCall.Begin())
                call.Check(tv_variable_get_type(Handle, call.Text(name), (uint*)&kind), TV_ERROR_NOT_FOUND);
            return kind;
        }

        public bool HasVariable(string name) => GetVariableKind(name) != VariableKind.Missing;

        public void RemoveVariable(string name)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_variable_remove(Handle, call.Text(name)));
        }

        /// <summary>Gives a variable the baseline's value, or removes it if the baseline has none.</summary>
        public void RevertVariable(string name)
        {
            using (var call = NativeCall.Begin()) call.Check(tv_variable_revert(Handle, call.Text(name)));
        }

        public string[] Variables() => Names((call, id) => tv_variable_list(Handle, id));
    }
}
