// The attributes that say how a struct's fields are saved.
using System;

namespace Tilevault
{
    /// <summary>The name by which saves know the field. Without this, it is the field's own name.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SavedAsAttribute : Attribute
    {
        public string Name { get; }

        public SavedAsAttribute(string name) { Name = name; }
    }

    /// <summary>The name that older saves have for the field.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class FormerlySavedAsAttribute : Attribute
    {
        public string Name { get; }

        public FormerlySavedAsAttribute(string name) { Name = name; }
    }

    /// <summary>The ulong, or each of a fixed array of them, is an entity. Loads repair such links.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class EntityLinkAttribute : Attribute { }

    /// <summary>The fixed array of bytes is a text, which ends at its first zero.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SavedAsTextAttribute : Attribute { }

    /// <summary>The field is saved as the bytes that it is, as suits a Guid.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class SavedAsBytesAttribute : Attribute { }

    /// <summary>The field is not stored, and reads back as zero.</summary>
    [AttributeUsage(AttributeTargets.Field)]
    public sealed class NotSavedAttribute : Attribute { }
}
