"""Prints the licences of all the crates that are linked into a package: licences.py PACKAGE."""

import json
import os
import subprocess
import sys
from pathlib import Path

PREFIXES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
# Code that a crate bundles under a licence of its own.
BUNDLED = {"zstd-sys": ["zstd/LICENSE"]}


def cargo(*arguments: str) -> str:
    command = [os.environ.get("CARGO", "cargo"), *arguments, "--locked"]
    return subprocess.check_output(command, encoding="utf-8")


def main(package: str) -> None:
    tree = cargo("tree", "-p", package, "--edges=normal,no-proc-macro", "--prefix=none")
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    crates = json.loads(
        cargo("metadata", "--format-version=1", "--filter-platform=host-tuple")
    )["packages"]
    for crate in crates:
        name, version = crate["name"], crate["version"]
        if crate["source"] is None or (name, f"v{version}") not in linked:
            continue
        folder = Path(crate["manifest_path"]).parent
        files = sorted(
            path for path in folder.iterdir() if path.name.upper().startswith(PREFIXES)
        )
        if not files:
            sys.exit(f"{name} {version} has no licence file in {folder}")
        for path in files + [folder / bundled for bundled in BUNDLED.get(name, [])]:
            title = f"==== {name} {version} ({crate['license']}): {path.relative_to(folder)}\n\n"
            sys.stdout.buffer.write(title.encode() + path.read_bytes() + b"\n")


if __name__ == "__main__":
    main(sys.argv[1])
