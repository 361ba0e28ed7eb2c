"""Exceptions and real signals in callbacks."""

import ctypes
import itertools
import signal
import sys
from types import FrameType
from typing import Any

import tilevault as tv
from support import LOW, Case, Gold


class Interrupts(Case):
    def setUp(self) -> None:
        super().setUp()
        # A test that runs in the background starts with SIGINT ignored.
        self.set_handler(signal.SIGINT, signal.default_int_handler)
        self.purses = [Gold(self.world, "first"), Gold(self.world, "second")]
        self.set_state(1)
        self.save = self.world.save(LOW)
        self.set_state(2)

    def set_handler(self, number: int, handler: Any) -> None:
        self.addCleanup(signal.signal, number, signal.signal(number, handler))

    def set_state(self, day: int) -> None:
        self.world.variables["day"] = day
        for purse in self.purses:
            purse.coins = day

    def state(self) -> set[int]:
        return {self.world.variables["day"], *(purse.coins for purse in self.purses)}

    def signal_from_c(self, moment: tv.Moment, number: int) -> None:
        """Makes C's `raise` a hook, so Python first hears of it as a callback starts."""
        hook = ctypes.cast(ctypes.CDLL(None)["raise"], tv.raw.tv_hook_fn)
        self.assertEqual(tv.raw.tv_hook_add(self.world.handle, moment, hook, number), 0)

    def test_any_exception_fails_the_call_and_comes_back(self) -> None:
        for error in (SystemExit(3), KeyboardInterrupt(), GeneratorExit(), OSError()):

            def fail(_: tv.HookInfo, error: BaseException = error) -> None:
                raise error

            hook = self.world.add_hook(tv.Moment.BEFORE_LOAD, fail)
            with self.assertRaises(BaseException) as caught:
                self.world.load(self.save)
            self.world.remove_hook(hook)
            self.assertIs(caught.exception, error)
            self.assertEqual(self.state(), {2})

    def test_a_signal_at_the_very_start_fails_a_save(self) -> None:
        self.signal_from_c(tv.Moment.BEFORE_SAVE, signal.SIGINT)
        with self.assertRaises(KeyboardInterrupt):
            self.world.save_file(LOW, self.folder / "save")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertIs(signal.getsignal(signal.SIGINT), signal.default_int_handler)

    def test_the_games_own_handler_fails_a_load(self) -> None:
        self.set_handler(signal.SIGTERM, lambda *_: sys.exit(15))
        self.signal_from_c(tv.Moment.BEFORE_LOAD, signal.SIGTERM)
        self.assertRaises(SystemExit, self.world.load, self.save)
        self.assertEqual(self.state(), {2})

    def test_a_handler_that_does_not_raise_fails_nothing(self) -> None:
        heard: list[int] = []
        self.set_handler(signal.SIGINT, lambda number, _: heard.append(number))
        self.signal_from_c(tv.Moment.BEFORE_LOAD, signal.SIGINT)
        self.world.load(self.save)
        self.assertEqual((heard, self.state()), ([signal.SIGINT], {1}))

    def test_a_signal_stops_a_callback_that_is_under_way(self) -> None:
        def hook(_: tv.HookInfo) -> None:
            signal.raise_signal(signal.SIGINT)
            self.set_state(3)

        self.world.add_hook(tv.Moment.BEFORE_LOAD, hook)
        self.assertRaises(KeyboardInterrupt, self.world.load, self.save)
        self.assertEqual(self.state(), {2})

    def test_an_interrupted_recorder_writes_nothing(self) -> None:
        steps: list[bytes] = []
        recorder = tv.Recorder.to_callback(LOW, steps.append)
        snapshot = self.world.snapshot()

        def at_start(frame: FrameType, event: str, _: object) -> None:
            if event == "call" and frame.f_code.co_name == "entry":
                signal.raise_signal(signal.SIGINT)

        self.addCleanup(sys.setprofile, None)
        sys.setprofile(at_start)
        self.assertRaises(KeyboardInterrupt, recorder.add, snapshot)
        self.assertEqual(steps, [])

    def test_a_signal_at_the_very_end_fails_a_load(self) -> None:
        def at_return(frame: FrameType, event: str, _: object) -> None:
            is_last = frame.f_locals.get("self") is self.purses[-1]
            if event == "return" and frame.f_code is Gold.load.__code__ and is_last:
                sys.setprofile(None)
                signal.raise_signal(signal.SIGINT)

        self.addCleanup(sys.setprofile, None)
        sys.setprofile(at_return)
        self.assertRaises(KeyboardInterrupt, self.world.load, self.save)
        self.assertEqual(self.state(), {2})

    def test_a_signal_at_each_step_leaves_one_whole_state(self) -> None:
        outcomes: list[int] = []
        for step in itertools.count():
            self.set_state(2)
            was_sent, came_back = self.load_with_signal_at(step)
            self.assertEqual(came_back, was_sent, f"at step {step}")
            self.assertIn(self.state(), ({1}, {2}), f"at step {step}")
            if not was_sent:
                break
            outcomes += self.state()
        self.assertEqual(set(outcomes), {1, 2})

    def load_with_signal_at(self, step: int) -> tuple[bool, bool]:
        """A step is the start or the end of any function, the wrapper's own too."""
        steps, was_sent = itertools.count(), False

        def count_step(*_: object) -> None:
            nonlocal was_sent
            if next(steps) == step:
                was_sent = True
                signal.raise_signal(signal.SIGINT)

        try:
            sys.setprofile(count_step)
            # Python drops an exception in a finalizer, so the report outlives the steps.
            _report = self.world.load(self.save)
            sys.setprofile(None)
        except KeyboardInterrupt:
            sys.setprofile(None)
            return was_sent, True
        return was_sent, False
