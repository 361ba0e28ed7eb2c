"""The version of the shared library that was loaded."""

from . import raw


def version() -> str:
    return raw.tv_version().decode()


def version_number() -> int:
    """Gives major * 10000 + minor * 100 + patch."""
    return raw.tv_version_number()
