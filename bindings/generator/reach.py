"""Lists the functions of tilevault.h that a language's wrapper does not call, and fails if there are any.

A wrapper may do without a function that another one stands in for. `left-out.txt` in its folder has a line for each:
the function, a colon, and the reason.
"""

import argparse
import re
import sys

from header import BINDINGS, NOTICE, read_header

# Each wrapper's source, and what starts a comment in it.
SOURCES = {
    "cpp": ("../include/**/*.hpp", "//"),
    "csharp": ("csharp/Tilevault/**/*.cs", "//"),
    "js": ("js/src/**/*.ts", r"//|/\*\*|^\s*\*"),
    "lua": ("lua/tilevault*.lua", "--"),
    "python": ("python/tilevault/**/*.py", "#"),
}


def faults(language: str, functions: set[str]) -> list[str]:
    pattern, comment = SOURCES[language]
    texts = [path.read_text("utf-8") for path in BINDINGS.glob(pattern)]
    written = "\n".join(text for text in texts if NOTICE not in text)
    code = re.sub(f"(?:{comment}).*", "", written, flags=re.MULTILINE)
    called = set(re.findall(r"\btv_\w+", code)) & functions
    listing = BINDINGS / language / "left-out.txt"
    lines = listing.read_text("utf-8").splitlines() if listing.exists() else []
    left_out = {line.split(":")[0] for line in lines if re.fullmatch(r"\w+: .+", line)}
    unreached, stale = functions - called - left_out, left_out - (functions - called)
    return [
        *(f"{language} does not reach {name}" for name in sorted(unreached)),
        *(f"{listing} need not list {name}" for name in sorted(stale)),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("languages", nargs="+", choices=SOURCES)
    functions = {function.name for function in read_header().functions}
    languages = parser.parse_args().languages
    found = [fault for language in languages for fault in faults(language, functions)]
    sys.exit("\n".join(found) or None)


if __name__ == "__main__":
    main()
