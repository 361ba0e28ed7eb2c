"""The installed wheel, the choice of library, and the manual's samples."""

import importlib.metadata
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import tilevault as tv
from support import Case

PACKAGE = Path(tv.__file__).parent


class Package(Case):
    def run_python(
        self, code: str, **variables: str
    ) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            [sys.executable, "-c", code],
            cwd=self.folder,
            env=os.environ | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    def test_the_installed_wheel_has_the_librarys_version(self) -> None:
        self.assertTrue(PACKAGE.is_relative_to(sys.prefix))
        self.assertEqual(importlib.metadata.version("tilevault"), tv.version())
        self.assertEqual(tv.version_number(), tv.raw.TV_VERSION)

    def test_the_environment_names_a_library(self) -> None:
        bare = shutil.ignore_patterns("tilevault.bin")
        shutil.copytree(PACKAGE, self.folder / "tilevault", ignore=bare)
        code = "import tilevault; print(tilevault.version())"
        self.assertIn("ImportError: cannot load", self.run_python(code).stderr)
        named = self.run_python(code, TILEVAULT_LIBRARY=str(PACKAGE / "tilevault.bin"))
        self.assertEqual(named.stdout, tv.version() + "\n")

    def test_a_wrong_name_does_not_fall_back_to_the_wheels_library(self) -> None:
        result = self.run_python("import tilevault", TILEVAULT_LIBRARY="./missing.so")
        self.assertIn("ImportError: cannot load ./missing.so", result.stderr)

    def test_the_manuals_samples_run(self) -> None:
        page = Path(os.environ["CHECKOUT"], "docs/python.md").read_text("utf-8")
        samples = re.findall(r"^```python\n(.*?)^```", page, re.DOTALL | re.MULTILINE)
        self.assertTrue(samples)
        for sample in samples:
            result = self.run_python(sample)
            self.assertEqual((result.returncode, result.stderr), (0, ""), sample)
