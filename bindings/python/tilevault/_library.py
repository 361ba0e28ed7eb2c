"""Loads the shared library that TILEVAULT_LIBRARY names, or else the package's own."""

import ctypes
import os
from pathlib import Path
from typing import Any

# The package carries the library under one name on every platform.
_bundled = Path(__file__).with_name("tilevault.bin")
_path = os.environ.get("TILEVAULT_LIBRARY") or str(_bundled)

try:
    _library = ctypes.CDLL(_path)
except OSError as error:
    raise ImportError(
        f"cannot load {_path}: {error}. TILEVAULT_LIBRARY can name another library."
    ) from error


def declare(name: str, result: Any, *parameters: Any) -> Any:
    try:
        function = _library[name]
    except AttributeError:
        raise ImportError(
            f"{_path} has no {name}, so it is not tilevault or is older than this package"
        ) from None
    function.restype, function.argtypes = result, parameters
    return function
