"""What the tests share. They run in a folder that holds maps.tv, old.tv and update.tv."""

import tempfile
import unittest
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import tilevault as tv

LOW = tv.Level.LOW


@dataclass(frozen=True)
class Stats:
    hp: tv.I32
    speed: tv.F32 = 1.0


@dataclass(frozen=True)
class Hunts:
    prey: tv.Entity


class Gold:
    """A section of one byte."""

    def __init__(self, world: tv.World, id: str = "gold") -> None:
        self.coins = 0
        world.register_section(id, 1, self.save, self.load)

    def save(self) -> bytes:
        return bytes([self.coins])

    def load(self, stored: bytes, _version: int) -> None:
        self.coins = stored[0]


def shipped() -> tv.World:
    world = tv.World()
    world.load_baseline_file("maps.tv")
    return world


def walls(world: tv.World | tv.View) -> tv.Layer:
    return world.floor("cellar").layer("walls")


class Case(unittest.TestCase):
    """Gives each test a world with the packed maps, and an empty folder."""

    def setUp(self) -> None:
        self.world = self.enterContext(shipped())
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory(dir=".")))

    @contextmanager
    def fails_with(self, status: tv.Status) -> Iterator[None]:
        with self.assertRaises(tv.Error) as caught:
            yield
        self.assertEqual(caught.exception.status, status, caught.exception)
