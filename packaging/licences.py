"""Prints the licences of all the crates that are linked into a package: licences.py PACKAGE [--features ...]."""

import json
import os
import subprocess
import sys
from pathlib import Path

PREFIXES = ("LICENSE", "LICENCE", "COPYING", "COPYRIGHT", "NOTICE", "UNLICENSE")
# Code that a crate bundles under a licence of its own.
BUNDLED = {"zstd-sys": ["zstd/LICENSE"]}
# Bundled code that comes with no licence file.
NOTES = {
    "libsqlite3-sys": "==== SQLite, in libsqlite3-sys\n\nIts authors have placed it in the public domain.\n\n"
}


def cargo(*arguments: str) -> str:
    command = [os.environ.get("CARGO", "cargo"), *arguments, "--locked"]
    return subprocess.check_output(command, encoding="utf-8")


def main(package: str, *features: str) -> None:
    edges = "--edges=normal,no-proc-macro"
    tree = cargo("tree", "-p", package, edges, "--prefix=none", *features)
    linked = {tuple(line.split()[:2]) for line in tree.splitlines()}
    options = ("--format-version=1", "--filter-platform=host-tuple", *features)
    crates = json.loads(cargo("metadata", *options))["packages"]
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
        sys.stdout.buffer.write(NOTES.get(name, "").encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
