// A world's variables. A getter gives its second argument for one that is not there.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    public sealed unsafe partial class World
    {
        public void SetInt(string name, long value) => Run(a => tv_variable_set_int(Handle, a.Text(name), value));

        public void SetFloat(string name, double value) => Run(a => tv_variable_set_float(Handle, a.Text(name), value));

        public void SetBool(string name, bool value) =>
            Run(a => tv_variable_set_bool(Handle, a.Text(name), value ? (byte)1 : (byte)0));

        public void SetString(string name, string value) =>
            Run(a => tv_variable_set_string(Handle, a.Text(name), a.Text(value)));

        public void SetBytes(string name, byte[] value) =>
            Run(a => tv_variable_set_bytes(Handle, a.Text(name), a.Bytes(value), (UIntPtr)value.Length));

        public long GetInt(string name, long missing = 0) => !HasVariable(name) ? missing
            : unchecked((long)Id((a, value) => tv_variable_get_int(Handle, a.Text(name), (long*)value)));

        public double GetFloat(string name, double missing = 0) => !HasVariable(name) ? missing
            : Double((a, value) => tv_variable_get_float(Handle, a.Text(name), (double*)value));

        public bool GetBool(string name, bool missing = false) => !HasVariable(name) ? missing
            : Id((a, value) => tv_variable_get_bool(Handle, a.Text(name), (byte*)value)) != 0;

        public string GetString(string name, string missing = null) => !HasVariable(name) ? missing
            : Text((a, to, size, length) => tv_variable_get_string(Handle, a.Text(name), (byte*)to, size, length));

        public byte[] GetBytes(string name, byte[] missing = null) => !HasVariable(name) ? missing
            : Bytes((a, to, size, length) => tv_variable_get_bytes(Handle, a.Text(name), (byte*)to, size, length));

        public bool HasVariable(string name) =>
            Id((a, type) => tv_variable_get_type(Handle, a.Text(name), (uint*)type), TV_ERROR_NOT_FOUND) != 0;

        public void RemoveVariable(string name) => Run(a => tv_variable_remove(Handle, a.Text(name)));

        public string[] Variables() => Names((a, id) => tv_variable_list(Handle, id));

        static double Double(GivesId call) => BitConverter.Int64BitsToDouble(unchecked((long)Id(call)));
    }
}
