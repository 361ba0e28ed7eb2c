// Describes one field of a struct to the library, from its type and its attributes.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using static Tilevault.Calls;
using static Tilevault.Raw;

namespace Tilevault
{
    sealed class FieldDescription
    {
        // The fields that lead from the registered struct to this one, through any structs inside it.
        readonly FieldInfo[] path;
        readonly int offset, size;

        public FieldDescription(FieldInfo[] path, int offset, int size)
        {
            this.path = path;
            this.offset = offset;
            this.size = size;
        }

        /// <summary>Whether a field is saved as one, and not as a struct with fields of its own.</summary>
        public static bool IsLeaf(FieldInfo field) =>
            Has<SavedAsBytesAttribute>(field) || Has<EntityLinkAttribute>(field) || Has<SavedAsTextAttribute>(field)
            || IsScalar(field.FieldType) || ElementOf(field) != field.FieldType;

        public static bool IsScalar(Type type) => type.IsPrimitive || type.IsEnum || type.IsPointer;

        public static bool Has<T>(FieldInfo field) where T : Attribute => field.IsDefined(typeof(T), false);

        public static FieldInfo[] FieldsOf(Type type) =>
            type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic);

        public unsafe tv_field ToNative(NativeCall call)
        {
            string name = string.Join(".", Array.ConvertAll(path, NameOf));
            string oldName = string.Join(".", Array.ConvertAll(path, OldNameOf));
            uint kind = KindOf(path[path.Length - 1]);
            return new tv_field
            {
                struct_size = Size(sizeof(tv_field)),
                name = call.Text(name), old_name = call.Text(oldName == name ? null : oldName),
                kind = kind, offset = (uint)offset, count = (uint)(size / SizeOfKind(kind))
            };
        }

        static string NameOf(FieldInfo field)
        {
            var saved = field.GetCustomAttribute<SavedAsAttribute>();
            if (saved != null) return saved.Name;
            // The compiler calls the field of an automatic property "<Name>k__BackingField".
            return field.Name[0] == '<' ? field.Name.Substring(1, field.Name.IndexOf('>') - 1) : field.Name;
        }

        static string OldNameOf(FieldInfo field) => field.GetCustomAttribute<FormerlySavedAsAttribute>()?.Name ?? NameOf(field);

        // The type of an array's elements, or else the field's own type.
        static Type ElementOf(FieldInfo field)
        {
            var buffer = field.GetCustomAttribute<FixedBufferAttribute>();
            if (buffer != null) return buffer.ElementType;
            // Older runtimes lack this attribute, so it is known by its name.
            bool isInlineArray = Array.Exists(
                field.FieldType.GetCustomAttributes(false), attribute => attribute.GetType().Name == "InlineArrayAttribute");
            return isInlineArray ? FieldsOf(field.FieldType)[0].FieldType : field.FieldType;
        }

        static uint KindOf(FieldInfo field)
        {
            if (Has<SavedAsBytesAttribute>(field)) return TV_FIELD_BYTES;
            Type element = ElementOf(field);
            if (Has<EntityLinkAttribute>(field))
            {
                if (element != typeof(ulong)) throw Refusal(field, "is a link, so it must be a ulong or an array of them");
                return TV_FIELD_ENTITY;
            }
            if (Has<SavedAsTextAttribute>(field))
            {
                if (element != typeof(byte)) throw Refusal(field, "is a text, so it must be an array of bytes");
                return TV_FIELD_TEXT;
            }
            // An enum has the code of its underlying type.
            switch (Type.GetTypeCode(element))
            {
                case TypeCode.SByte: return TV_FIELD_I8;
                case TypeCode.Int16: return TV_FIELD_I16;
                case TypeCode.Int32: return TV_FIELD_I32;
                case TypeCode.Int64: return TV_FIELD_I64;
                case TypeCode.Byte: return TV_FIELD_U8;
                case TypeCode.UInt16: case TypeCode.Char: return TV_FIELD_U16;
                case TypeCode.UInt32: return TV_FIELD_U32;
                case TypeCode.UInt64: return TV_FIELD_U64;
                case TypeCode.Single: return TV_FIELD_F32;
                case TypeCode.Double: return TV_FIELD_F64;
                case TypeCode.Boolean: return TV_FIELD_BOOL;
                default: throw Refusal(field, "has a type that saves do not know: mark it NotSaved or SavedAsBytes");
            }
        }

        static int SizeOfKind(uint kind)
        {
            switch (kind)
            {
                case TV_FIELD_I16: case TV_FIELD_U16: return 2;
                case TV_FIELD_I32: case TV_FIELD_U32: case TV_FIELD_F32: return 4;
                case TV_FIELD_I64: case TV_FIELD_U64: case TV_FIELD_F64: case TV_FIELD_ENTITY: return 8;
                default: return 1;
            }
        }

        public static ArgumentException Refusal(FieldInfo field, string reason) =>
            new ArgumentException($"The field {NameOf(field)} of {field.DeclaringType?.Name} {reason}.");
    }
}
