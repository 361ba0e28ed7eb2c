"""Loads the shared library, which the package carries under one name everywhere."""

import ctypes
from pathlib import Path
from typing import Any

_library = ctypes.CDLL(str(Path(__file__).with_name("tilevault.bin")))


def declare(name: str, result: Any, *parameters: Any) -> Any:
    function = _library[name]
    function.restype, function.argtypes = result, parameters
    return function
