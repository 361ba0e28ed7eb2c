"""Digs one cell deeper each time it runs, and resumes from its own save."""

import sys
from dataclasses import dataclass

import tilevault as tv

folder = sys.argv[1] if len(sys.argv) > 1 else "saves"
diggers = bytearray()


@dataclass(frozen=True)
class Stats:
    hp: tv.I32
    speed: tv.F32


def load_diggers(saved: bytes, version: int) -> None:
    diggers[:] = saved


with tv.World() as world:
    world.register_section("diggers", 1, lambda: diggers, load_diggers)
    ground = world.create_floor("mine").create_layer(0, 64, 64)
    ground.fill(0, 0, 64, 64, 1)
    stats = world.register_type("stats", Stats)
    hero = world.create_entity("mine", key="hero")
    stats[hero] = Stats(hp=10, speed=1.0)
    world.set_baseline(world.snapshot())

    if tv.list_slots(folder):
        for note in world.load_slot(folder, "auto").notes:
            print(note.message)
    depth = world.variables.get("depth", 0)
    ground[0, depth] = 2
    world.variables["depth"] = depth + 1
    diggers += b" python"
    stats[hero] = Stats(hp=stats[hero].hp - 1, speed=stats[hero].speed * 1.5)
    world.save_slot(tv.Level.HIGH, folder, "auto")

    shaft = bytearray(3)
    ground.read(0, 0, 1, 3, shaft)
    print(*shaft, " dug by", diggers.decode(), sep="", end=", ")
    print(f"hp {stats[hero].hp}, speed {stats[hero].speed:g}")
