"""Carries exceptions from callbacks, past the library, to the caller.

ctypes drops an exception that leaves a callback, and gives C a random result. A `try`
is not enough to prevent that, since Python may run a signal's handler before a
function's first line. So during a call, what a handler raises outside the game's own
code is held back until it is safe to raise.
"""

import signal
import threading
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from types import FrameType
from typing import Any

from . import raw

# The signals whose handlers commonly raise. Looking at all would slow every call.
_SIGNALS = [
    getattr(signal, name)
    for name in ("SIGINT", "SIGTERM", "SIGHUP", "SIGALRM", "SIGBREAK")
    if hasattr(signal, name)
]


class _Thread(threading.local):
    """The state of this thread's innermost call."""

    is_holding_signals = False
    from_signal: BaseException | None = None
    from_callback: BaseException | None = None


_thread = _Thread()


@dataclass(eq=False)
class _Relay:
    """Stands in for a signal's handler during a call."""

    handler: Callable[[int, FrameType | None], object]

    def __call__(self, number: int, frame: FrameType | None) -> None:
        try:
            self.handler(number, frame)
        except BaseException as error:
            if not _thread.is_holding_signals:
                raise
            _thread.from_signal = error


def run_catching(function: Callable[..., int], arguments: tuple[object, ...]) -> int:
    """Calls a C function, and then raises what its callbacks or a signal raised."""
    outer = _thread.is_holding_signals, _thread.from_signal, _thread.from_callback
    relays: dict[int, _Relay] = {}
    try:
        _thread.from_signal = _thread.from_callback = None
        _thread.is_holding_signals = True
        _install(relays)
        status = function(*arguments)
    finally:
        try:
            _uninstall(relays)
        finally:
            from_signal, from_callback = _thread.from_signal, _thread.from_callback
            _thread.is_holding_signals, _thread.from_signal = outer[:2]
            _thread.from_callback = outer[2]
    if from_signal is not None:
        raise from_signal
    if from_callback is not None:
        raise from_callback
    return status


def _install(relays: dict[int, _Relay]) -> None:
    # Python runs handlers on the main thread alone.
    if threading.current_thread() is not threading.main_thread():
        return
    for number in _SIGNALS:
        handler = signal.getsignal(number)
        if callable(handler) and not isinstance(handler, _Relay):
            relays[number] = _Relay(handler)
            signal.signal(number, relays[number])


def _uninstall(relays: dict[int, _Relay]) -> None:
    for number, relay in relays.items():
        # A callback may have set a handler of its own, which stays.
        original = relay.handler
        if signal.getsignal(number) is relay:
            signal.signal(number, original)


class OnSignal(Enum):
    """What a callback does about a signal that was held back. The caller always gets it."""

    # The work still runs, since it may be the undoing of a failed load.
    FAIL_AFTER = auto()
    # For work that cannot be taken back, and so must not count as failed once done.
    FAIL_BEFORE = auto()
    # For taking and releasing a lock, where a failure would leave it held.
    CARRY_ON = auto()


def callback(
    prototype: Any,
    work: Callable[..., int | None],
    on_signal: OnSignal = OnSignal.FAIL_AFTER,
    *,
    takes_user: bool = False,
) -> Any:
    """Makes a C callback of `work`, which gives a status, or None for success."""

    def entry(*arguments: object) -> int:
        if on_signal is OnSignal.FAIL_BEFORE and _thread.from_signal is not None:
            return raw.TV_ERROR_REFUSED
        was_holding = _thread.is_holding_signals
        try:
            try:
                _thread.is_holding_signals = False
                status = work(*(arguments if takes_user else arguments[1:]))
            finally:
                _thread.is_holding_signals = was_holding
        except BaseException as error:  # noqa: BLE001
            # The first error is the cause, but a later Ctrl-C must not be lost.
            if _thread.from_callback is None or not isinstance(error, Exception):
                _thread.from_callback = error
            return raw.TV_ERROR_REFUSED
        if on_signal is OnSignal.FAIL_AFTER and _thread.from_signal is not None:
            return raw.TV_ERROR_REFUSED
        return status or raw.TV_OK

    return prototype(entry)
