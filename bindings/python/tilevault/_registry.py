"""What the parts of a world that register callbacks have in common."""

from collections.abc import Callable
from typing import Any

from ._callbacks import callback
from ._handles import Handle


class Registry(Handle):
    _kept_callbacks: list[object]

    def _keep_callback(self, prototype: Any, work: Callable[..., None]) -> Any:
        # Another thread may still start a removed callback, so all last as long as the world.
        kept = callback(prototype, work)
        self._kept_callbacks.append(kept)
        return kept
