"""The raw declarations for Python."""

from header import NOTICE, Function, Header, Struct, Variable

# Each enum's name, its base, and the prefix of the constants that it gathers.
ENUMS = (
    ("ChangeKind", "IntEnum", "TV_CHANGE_"),
    ("ChunkOwner", "IntEnum", "TV_OWNER_"),
    ("EntityState", "IntEnum", "TV_ENTITY_"),
    ("Flip", "IntFlag", "TV_FLIP_"),
    ("Keep", "IntEnum", "TV_KEEP_"),
    ("Kind", "IntEnum", "TV_KIND_"),
    ("Level", "IntEnum", "TV_LEVEL_"),
    ("Moment", "IntFlag", "TV_HOOK_"),
    ("NoteCode", "IntEnum", "TV_NOTE_"),
    ("OnUpdate", "IntEnum", "TV_ON_UPDATE_"),
    ("SaveFlag", "IntFlag", "TV_SAVE_"),
    ("Status", "IntEnum", "TV_ERROR_"),
    ("Subject", "IntEnum", "TV_SUBJECT_"),
    ("Tracked", "IntEnum", "TV_TRACK_"),
)


def enums(header: Header) -> list[str]:
    lines = []
    for name, base, prefix in ENUMS:
        lines += ["", f"class {name}({base}):"]
        lines.append(f'    """The {prefix}* constants, which tilevault.h explains."""')
        if name == "Status":
            lines.append("    OK = TV_OK")
        lines += [
            f"    {constant.removeprefix(prefix)} = {constant}"
            for constant in header.constants
            if constant.startswith(prefix)
        ]
    return lines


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
        "from enum import IntEnum, IntFlag",
        "from typing import Final",
        "",
        "from ._library import declare",
        "",
        "# fmt: off",
        *[f"{name}: Final = {value}" for name, value in header.constants.items()],
        *enums(header),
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
