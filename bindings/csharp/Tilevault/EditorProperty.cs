// Reads a property of an object or a map, whichever type it has.
using System;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    static unsafe class EditorProperty
    {
        public delegate int Gets(NativeCall call, void* result);

        public static object Read(Gets getType, Gets getInt, Gets getFloat, Gets getBool, Calls.Fills getString)
        {
            uint type;
            long whole;
            double real;
            byte flag;
            using (var call = NativeCall.Begin())
            {
                call.Check(getType(call, &type));
                switch (type)
                {
                    case TV_VALUE_INT:
                        call.Check(getInt(call, &whole));
                        return whole;
                    case TV_VALUE_FLOAT:
                        call.Check(getFloat(call, &real));
                        return real;
                    case TV_VALUE_BOOL:
                        call.Check(getBool(call, &flag));
                        return flag != 0;
                    default:
                        return Text(getString);
                }
            }
        }
    }
}
