"""The raw declarations for LuaJIT."""

from header import NOTICE, Header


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
