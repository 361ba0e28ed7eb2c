"""Runs two releases of the command, and fails if the later one's JSON lacks or changes anything of the earlier one's.

Usage: same_json.py OLD_COMMAND NEW_COMMAND FOLDER_OF_GOLDEN_FILES
"""

import json
import subprocess
import sys
from pathlib import Path

# The words of a message are not promised.
FOR_PEOPLE = {"message"}


def differences(old, new, place):
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old.keys() - FOR_PEOPLE:
            if name in new:
                yield from differences(old[name], new[name], f"{place}.{name}")
            else:
                yield f"{place}.{name} is gone"
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, (earlier, later) in enumerate(zip(old, new)):
            yield from differences(earlier, later, f"{place}[{index}]")
    elif old != new:
        yield f"{place} was {old!r:.80}, and is {new!r:.80}"


def outcome(command, arguments, folder):
    run = subprocess.run([command, *arguments], cwd=folder, capture_output=True, check=False)
    return {"status": run.returncode, "json": json.loads(run.stdout or "null")}


def main(old_command, new_command, folder):
    names = sorted(path.name for path in Path(folder).iterdir() if path.is_file())
    calls = [
        [*words, name] for name in names for words in (["export"], ["info", "--json"], ["verify", "--json"])
    ]
    for name in (name for name in names if name.endswith(".sav")):
        calls.append(["diff", "--json", "maps-1.tv", name])
        calls.append(["check", "--json", name, "--baseline", "maps-2.tv", "--update", "update.tvu"])
    found, with_json = [], 0
    for call in calls:
        old, new = (outcome(command, call, folder) for command in (old_command, new_command))
        found.extend(differences(old, new, " ".join(call) + ": "))
        with_json += old["json"] is not None
    print(*found, f"{with_json} of {len(calls)} calls gave JSON", sep="\n")
    return bool(found) or with_json < len(calls) / 2


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
