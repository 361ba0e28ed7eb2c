"""The raw declarations for Python."""

from header import NOTICE, Function, Header, Struct, Variable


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
