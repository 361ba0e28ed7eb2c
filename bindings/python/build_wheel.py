"""Writes a wheel around a prebuilt shared library. It needs no Rust and no network."""

import argparse
import base64
import hashlib
import re
import sys
import sysconfig
import tomllib
import zipfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
CHECKOUT = HERE.parent.parent
LIBRARIES = ("lib*/libtilevault.so", "lib*/libtilevault.dylib", "bin/tilevault.dll")


def find_library(prefix: Path) -> Path:
    for pattern in LIBRARIES:
        for path in sorted(prefix.glob(pattern)):
            return path
    sys.exit(f"{prefix} holds none of {', '.join(LIBRARIES)}")


def package_files(prefix: Path) -> dict[str, bytes]:
    sources = [*sorted(HERE.glob("tilevault/*.py")), HERE / "tilevault/py.typed"]
    files = {f"tilevault/{path.name}": path.read_bytes() for path in sources}
    files["tilevault/tilevault.bin"] = find_library(prefix).read_bytes()
    return files


def metadata_files(prefix: Path, version: str, tag: str) -> dict[str, bytes]:
    project = tomllib.loads((HERE / "pyproject.toml").read_text("utf-8"))["project"]
    files = {
        "METADATA": (
            "Metadata-Version: 2.1\n"
            f"Name: {project['name']}\n"
            f"Version: {version}\n"
            f"Summary: {project['description']}\n"
            f"Requires-Python: {project['requires-python']}\n"
        ).encode(),
        "WHEEL": (
            "Wheel-Version: 1.0\n"
            "Generator: tilevault\n"
            "Root-Is-Purelib: false\n"
            f"Tag: {tag}\n"
        ).encode(),
    }
    # A release's prefix also has the licences of what is linked into the library.
    licences = [*CHECKOUT.glob("LICENSE-*"), *prefix.glob("share/licenses/tilevault/*")]
    for path in sorted(licences):
        if path.name != "linked-into-command.txt":
            files[f"licenses/{path.name}"] = path.read_bytes()
    return files


def record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
    return f"{name},sha256={digest.decode()},{len(content)}\n"


def write_wheel(prefix: Path, out_dir: Path, platform: str) -> Path:
    cargo = tomllib.loads((CHECKOUT / "Cargo.toml").read_text("utf-8"))
    version = cargo["workspace"]["package"]["version"]
    # The library is loaded through ctypes, so one wheel serves every Python.
    tag = "py3-none-" + re.sub(r"[-.]", "_", platform)
    info = f"tilevault-{version}.dist-info"

    files = package_files(prefix)
    for name, content in metadata_files(prefix, version, tag).items():
        files[f"{info}/{name}"] = content
    record = "".join(record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()

    out_dir.mkdir(parents=True, exist_ok=True)
    path = out_dir / f"tilevault-{version}-{tag}.whl"
    with zipfile.ZipFile(path, "w") as wheel:
        for name, content in files.items():
            # The entry's date stays fixed, so the same files give the same wheel.
            entry = zipfile.ZipInfo(name)
            entry.external_attr = 0o100644 << 16
            wheel.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return path


def main() -> None:
    parser = argparse.ArgumentParser(prog="pack", description=__doc__)
    parser.add_argument("prefix", type=Path, help="where the library is installed")
    parser.add_argument("out_dir", type=Path, help="where to write the wheel")
    parser.add_argument(
        "--platform",
        default=sysconfig.get_platform(),
        help="the wheel's platform tag, if the library is not for this machine",
    )
    arguments = parser.parse_args()
    print(write_wheel(arguments.prefix, arguments.out_dir, arguments.platform))


if __name__ == "__main__":
    main()
