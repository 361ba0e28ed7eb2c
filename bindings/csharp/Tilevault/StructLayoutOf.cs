// Finds a struct's size, and where its fields lie in memory.
using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.Reflection;
using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Tilevault
{
    static class StructLayoutOf<T> where T : struct
    {
        public static int ByteCount() => AsBytes(new Span<T>(new T[1])).Length;

        /// <summary>The saved fields. A plain number or enum has none.</summary>
        public static List<FieldDescription> Describe()
        {
            var fields = new List<FieldDescription>();
            if (FieldDescription.IsScalar(typeof(T))) return fields;
            MustBeUnmanaged(typeof(T));
            AddFields(fields, typeof(T), new FieldInfo[0]);
            if (fields.Count == 0) throw new ArgumentException($"{typeof(T).Name} has no saved field: register a tag.");
            return fields;
        }

        // Mono's compiler lacks the constraint "unmanaged", so this stands in for it.
        static void MustBeUnmanaged(Type type)
        {
            foreach (FieldInfo field in FieldDescription.FieldsOf(type))
            {
                if (FieldDescription.IsScalar(field.FieldType)) continue;
                if (!field.FieldType.IsValueType) throw FieldDescription.Refusal(field, "is a reference, which cannot be saved");
                MustBeUnmanaged(field.FieldType);
            }
        }

        static void AddFields(List<FieldDescription> fields, Type type, FieldInfo[] outerPath)
        {
            foreach (FieldInfo field in FieldDescription.FieldsOf(type))
            {
                if (FieldDescription.Has<NotSavedAttribute>(field)) continue;
                if (field.FieldType.IsPointer || Nullable.GetUnderlyingType(field.FieldType) != null)
                    throw FieldDescription.Refusal(field, "is a pointer or nullable: mark it NotSaved");
                FieldInfo[] path = new List<FieldInfo>(outerPath) { field }.ToArray();
                if (FieldDescription.IsLeaf(field)) fields.Add(Locate(path));
                else AddFields(fields, field.FieldType, path);
            }
        }

        // Marshal.OffsetOf tells of another layout, in which a bool has four bytes. So this copies the field from a
        // value of all ones to a value of all zeros, and sees which bytes change.
        static FieldDescription Locate(FieldInfo[] path)
        {
            var ones = new T[1];
            AsBytes(new Span<T>(ones)).Fill(0xFF);
            var probe = new T[1];
            probe.SetValue(CopyField(path, 0, ones.GetValue(0), probe.GetValue(0)), 0);
            byte[] bytes = AsBytes(new Span<T>(probe)).ToArray();
            int first = Array.FindIndex(bytes, value => value != 0), last = Array.FindLastIndex(bytes, value => value != 0);
            return new FieldDescription(path, first, last - first + 1);
        }

        // It takes boxed structs, and gives the second with the field of the first.
        [return: MaybeNull]
        static object CopyField(FieldInfo[] path, int depth, [AllowNull] object from, [AllowNull] object to)
        {
            if (depth == path.Length) return from;
            FieldInfo field = path[depth];
            field.SetValue(to, CopyField(path, depth + 1, field.GetValue(from), field.GetValue(to)));
            return to;
        }
    }
}
