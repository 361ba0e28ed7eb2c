"""The raw declarations for C#."""

from header import NOTICE, Function, Header, Struct, Variable

# C#'s bool and char are not blittable, so both cross as bytes.
CSHARP_TYPES = {
    "void": "void",
    "bool": "byte",
    "char": "byte",
    "float": "float",
    "double": "double",
    "size_t": "UIntPtr",
    "int8_t": "sbyte",
    "int16_t": "short",
    "int32_t": "int",
    "int64_t": "long",
    "uint8_t": "byte",
    "uint16_t": "ushort",
    "uint32_t": "uint",
    "uint64_t": "ulong",
}


def csharp(header: Header) -> list[str]:
    types = CSHARP_TYPES | {n: CSHARP_TYPES[t] for n, t in header.aliases.items()}
    for known in header.types:
        types[known.name] = known.name if isinstance(known, Struct) else "IntPtr"

    def declare(value: Variable) -> str:
        # The @ lets a name be one of C#'s keywords.
        return f"{types[value.base]}{'*' * value.pointers} @{value.name}"

    def signature(call: Function) -> str:
        parameters = ", ".join(map(declare, call.parameters))
        return f"{declare(call.result).replace('@', '')}({parameters});"

    body = [
        "#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR",
        'const string Library = "__Internal";',
        "#else",
        'const string Library = "tilevault";',
        "#endif",
        "const CallingConvention Cdecl = CallingConvention.Cdecl;",
        "",
    ]
    for name, value in header.constants.items():
        is_status = name == "TV_OK" or name.startswith("TV_ERROR_")
        body.append(f"public const {'int' if is_status else 'uint'} {name} = {value};")
    for known in header.types:
        if isinstance(known, Struct):
            body += ["", f"public struct {known.name}", "{"]
            body += [f"    public {declare(value)};" for value in known.fields] + ["}"]
        else:
            body += ["", "[UnmanagedFunctionPointer(Cdecl)]"]
            body.append(f"public delegate {signature(known)}")
    for call in header.functions:
        body += ["", "[DllImport(Library, CallingConvention = Cdecl)]"]
        body.append(f"public static extern {signature(call)}")
    return [
        f"// {NOTICE}",
        "using System;",
        "using System.Runtime.InteropServices;",
        "",
        "namespace Tilevault",
        "{",
        "    public static unsafe class Raw",
        "    {",
        *[" " * 8 + line if line[:1] not in ("", "#") else line for line in body],
        "    }",
        "}",
    ]
