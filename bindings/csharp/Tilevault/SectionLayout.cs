// Strings, bytes and chunks as tv_writer lays them out, for sections that other languages read too.
using System;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using static Tilevault.Calls;

namespace Tilevault
{
    /// <summary>Numbers need no help, since BinaryWriter lays them out as the library does.</summary>
    public static class SectionLayout
    {
        /// <summary>Writes a 32-bit length and then the bytes.</summary>
        public static void WriteSizedBytes(this BinaryWriter writer, byte[] bytes)
        {
            writer.Write((uint)bytes.Length);
            writer.Write(bytes);
        }

        public static byte[] ReadSizedBytes(this BinaryReader reader)
        {
            uint length = reader.ReadUInt32();
            if (length > reader.BaseStream.Length - reader.BaseStream.Position) throw new EndOfStreamException();
            return reader.ReadBytes(checked((int)length));
        }

        /// <summary>Writes a 32-bit length and then UTF-8. BinaryWriter's own strings have another kind of length.</summary>
        public static void WriteSizedString(this BinaryWriter writer, string text) =>
            writer.WriteSizedBytes(Utf8.GetBytes(text));

        public static string ReadSizedString(this BinaryReader reader) => Utf8.GetString(reader.ReadSizedBytes());

        /// <summary>Writes a type, a version and a size before the content, so that a reader can skip it.</summary>
        public static void WriteChunk(this BinaryWriter writer, uint type, uint version, Action<BinaryWriter> writeContent)
        {
            var content = new MemoryStream();
            writeContent(new BinaryWriter(content, Utf8));
            writer.Write(type);
            writer.Write(version);
            writer.WriteSizedBytes(content.ToArray());
        }

        /// <summary>Moves past the next chunk, and gives a reader of its content, or null if nothing is left.</summary>
        [return: MaybeNull]
        public static BinaryReader ReadChunk(this BinaryReader reader, out uint type, out uint version)
        {
            type = version = 0;
            if (reader.BaseStream.Position == reader.BaseStream.Length) return null;
            type = reader.ReadUInt32();
            version = reader.ReadUInt32();
            return new BinaryReader(new MemoryStream(reader.ReadSizedBytes()), Utf8);
        }
    }
}
