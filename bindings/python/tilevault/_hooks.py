"""The methods of a world for hooks, which run around saves, loads and snapshots."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from . import raw
from ._calls import call
from ._registry import Registry
from .raw import Kind, Moment


@dataclass(frozen=True)
class HookInfo:
    """`status` tells how a save or a load ended. `entity` is 0 at most moments."""

    moment: Moment
    kind: Kind
    status: int
    as_new: bool
    entity: int


@dataclass(frozen=True, eq=False)
class Hook:
    """What `add_hook` gives, and `remove_hook` takes."""

    _function: Any


class Hooks(Registry):
    def add_hook(self, moments: Moment, hook: Callable[[HookInfo], object]) -> Hook:
        """Join moments with `|`. An exception before the work cancels the work."""

        def work(pointer: Any) -> None:
            info = pointer.contents
            moment, kind = Moment(info.moment), Kind(info.kind)
            hook(HookInfo(moment, kind, info.status, bool(info.as_new), info.entity))

        function = self._keep_callback(raw.tv_hook_fn, work)
        call(raw.tv_hook_add, self.handle, moments, function, None)
        return Hook(function)

    def remove_hook(self, hook: Hook) -> None:
        call(raw.tv_hook_remove, self.handle, hook._function, None)
