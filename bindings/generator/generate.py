"""Writes each language's raw declarations from tilevault.h, or checks them."""

import argparse
import sys
from pathlib import Path

from header import Function, Header, Struct, Variable, parse

BINDINGS = Path(__file__).resolve().parent.parent
NOTICE = "Generated from tilevault.h by `make bindings`; do not edit."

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


def lua(header: Header) -> list[str]:
    return [
        f"-- {NOTICE}",
        'local ffi = require("ffi")',
        "",
        "ffi.cdef([[",
        *[
            f"static const {'int32_t' if value < 2**31 else 'uint32_t'} {name} = {value};"
            for name, value in header.constants.items()
        ],
        *[f"{statement};" for statement in header.statements],
        "]])",
        "",
        'return ffi.load(rawget(_G, "TILEVAULT_LIBRARY") or "tilevault")',
    ]


def python(header: Header) -> list[str]:
    def ctype(value: Variable) -> str:
        base, pointers = header.aliases.get(value.base, value.base), value.pointers
        if value.is_text:
            name, pointers = "c.c_char_p", pointers - 1
        elif pointers and base in ("void", "uint8_t"):
            name, pointers = "c.c_void_p", pointers - 1
        elif base == "void":
            name = "None"
        elif base.startswith("tv_"):
            name = base
        else:
            name = "c.c_" + (base if base == "size_t" else base.removesuffix("_t"))
        return "c.POINTER(" * pointers + name + ")" * pointers

    def signature(call: Function) -> str:
        return ", ".join(map(ctype, [call.result, *call.parameters]))

    lines = [
        f'"""{NOTICE}"""',
        "",
        "import ctypes as c",
        "from collections.abc import Callable",
        "from typing import Final",
        "",
        "from ._library import declare",
        "",
        "# fmt: off",
        *[f"{name}: Final = {value}" for name, value in header.constants.items()],
    ]
    for known in header.types:
        if isinstance(known, Struct):
            lines += ["", f"class {known.name}(c.Structure):", "    _fields_ = ("]
            lines += [f'        ("{f.name}", {ctype(f)}),' for f in known.fields]
            lines.append("    )")
        else:
            lines += ["", f"{known.name} = c.CFUNCTYPE({signature(known)})"]
    lines.append("")
    for call in header.functions:
        typed = f"Callable[..., {'bytes' if call.result.is_text else 'int'}]"
        lines.append(
            f'{call.name}: {typed} = declare("{call.name}", {signature(call)})'
        )
    return lines


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    check = parser.parse_args().check
    header = parse((BINDINGS.parent / "include/tilevault.h").read_text("utf-8"))
    for name, lines in {
        "csharp/Tilevault/Raw.cs": csharp(header),
        "lua/tilevault_raw.lua": lua(header),
        "python/tilevault/raw.py": python(header),
    }.items():
        path, text = BINDINGS / name, "\n".join(lines) + "\n"
        if not check:
            path.write_text(text, "utf-8", newline="\n")
        elif path.read_text("utf-8") != text:
            sys.exit(f"{path} is stale: run `make bindings`")


if __name__ == "__main__":
    main()
