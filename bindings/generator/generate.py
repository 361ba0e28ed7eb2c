"""Writes each language's raw declarations from tilevault.h, or checks them."""

import argparse
import sys

from for_csharp import csharp
from for_lua import lua
from for_python import python
from for_typescript import typescript
from header import BINDINGS, read_header


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true", help="fail if a file is stale")
    check = parser.parse_args().check
    header = read_header()
    for name, lines in {
        "csharp/Tilevault/Raw.cs": csharp(header),
        "js/src/raw.ts": typescript(header),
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
