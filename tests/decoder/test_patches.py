"""Holds docs/format-patch.md against the files that tests/api/golden_patches.rs describes."""

import copy
import dataclasses
import itertools
import unittest
import zlib

import digests
from entities import FIXED, Type, id_of_key
from patch import (
    PIECES,
    Elsewhere,
    FewCells,
    PatchScope,
    SectionEdit,
    Values,
    decode_patch,
    spliced,
)
from replay import decode_replay
from save import Delta
from tables import Queue, Section
from test_golden import GOLDEN, load, read
from test_rules import block
from wire import U32, Damaged, Fate, NeedsNewer

CAMPED = ["values", "variables", "tracking", "events", "sections"]
TICK = ["few_cells", *CAMPED]
PIECES_OF = {
    "aside-high": [*CAMPED, "set_aside"],
    "camped-high": CAMPED,
    "camped-low": CAMPED,
    "camped-none": CAMPED,
    "from-baseline-high": [*CAMPED, "start"],
    "from-nothing-low": [*CAMPED[1:], "start"],
    "guessed-low": ["set_aside"],
    "scoped-catch-up-low": ["few_cells", "values", "scope", "elsewhere", "start"],
    "scoped-high": ["few_cells", "values", "tracking", "events", "scope", "elsewhere"],
    "tick-back-none": TICK,
    "tick-low": TICK,
}
HIT = Type("hit", 0, FIXED, 2, ())
HERO = b"sword, shield; " * 6
CHEST, MOVED_CHEST, MERCHANT = map(id_of_key, ("town#2", "town#3", "wandering merchant"))


def patch(name):
    return decode_patch(read(f"patches/{name}.tvp"))


def few(floor, z, cells):
    return FewCells(digests.floor_tag(floor), z, cells)


def applied(state, edits):
    """A state is a delta from nothing. This is enough for a patch of everything whose chunks only add."""
    state = copy.deepcopy(state)
    for cells in edits.few_cells:
        (floor,) = (floor for floor in state.floors if digests.floor_tag(floor.id) == cells.floor_tag)
        (layer,) = (layer for layer in floor.layers if layer.z == cells.z)
        layer.cells |= cells.cells
    for run in edits.values:
        apply_values(state, run)
    assert all(thing.fate is Fate.NEW for thing in edits.chunks.floors + edits.chunks.entities)
    state.floors += edits.chunks.floors
    state.entities += edits.chunks.entities
    state.variables = {
        name: value for name, value in (state.variables | edits.variables).items() if value is not None
    }
    for name, edit in edits.sections.items():
        old = state.sections.pop(name, Section(0, None, b""))
        if edit:
            state.sections[name] = Section(edit.version, edit.group, spliced(old.data, edit.splices))
    if edits.tracking:
        state.tracking.tick = edits.tracking.tick
    queues = {queue.type.key: queue for queue in state.events}
    for edit in edits.events:
        old = queues.pop(edit.key, Queue(edit.type, [], {}))
        newest_first = old.events[::-1][edit.dropped :][: edit.kept]
        if events := newest_first[::-1] + edit.added:
            queues[edit.key] = Queue(old.type, events, {})
    state.events = [queues[key] for key in sorted(queues)]
    return state


def apply_values(state, run):
    places = [divmod(number, 256) for number in run.numbered]
    places += [(id_of_key(entity) if isinstance(entity, str) else entity, 0) for entity in run.keyed]
    for (number, slot), change in zip(places, run.changes, strict=True):
        (chunk,) = (chunk for chunk in state.entities if chunk.number == number)
        (values,) = (column.values for column in chunk.columns if column.type.key == run.key)
        if run.width:
            values[slot] = bytes(change.get(place, byte) for place, byte in enumerate(values[slot]))
        else:
            values[slot] = spliced(values[slot], change)


def camped():
    return applied(Delta(), patch("from-nothing-low"))


def framed(body, version=1):
    start = b"TVpa" + bytes([version]) + bytes(12) + body
    return start + zlib.crc32(start).to_bytes(4, "little")


class Contents(unittest.TestCase):
    def test_every_patch_has_its_pieces_and_every_piece_a_patch(self):
        found = {path.stem: patch(path.stem).pieces for path in (GOLDEN / "patches").glob("*.tvp")}
        self.assertEqual(found, PIECES_OF)
        self.assertEqual(set(itertools.chain(*found.values())), {name for name, _ in PIECES})

    def test_the_level_changes_nothing_but_the_bytes(self):
        self.assertEqual(patch("camped-none"), patch("camped-low"))
        self.assertEqual(patch("camped-high"), patch("camped-low"))
        self.assertLess(len(read("patches/camped-high.tvp")), len(read("patches/camped-low.tvp")))

    def test_a_patch_from_the_baseline_has_what_the_save_has(self):
        saved = load("world-low.sav").delta
        self.assertEqual(patch("camped-low").variables, saved.variables)
        for name in ("camped-low", "from-baseline-high"):
            with self.subTest(name):
                edits = patch(name)
                self.assertEqual(edits.chunks.floors, saved.floors)
                self.assertEqual(edits.values, [Values("hp", 4, [39], [], [{0: 1}])])
                self.assertEqual(edits.sections["hero"], SectionEdit(2, "player", [(0, 0, HERO)]))
                keys = [chunk.key for chunk in edits.chunks.entities if chunk.key]
                self.assertEqual(keys, ["leader", "town#1", "town#2", "wandering merchant"])
                self.assertEqual(edits.after, digests.state(camped()) & U32)

    def test_a_tick(self):
        tick = patch("tick-low")
        cells = [few("cave/žluť", 3, {(-70, -1): 5}), few("plain", 0, {(40, 2): 300, (3, 20): 0})]
        self.assertEqual(tick.few_cells, cells)
        masked = [{0: 2}, {1: 1, 3: 7}, {0: 8}, {0: 7}, {0: 19}]
        hp = Values("hp", 4, [0, 5], ["town#2", "town#3", MERCHANT], masked)
        self.assertEqual(tick.values, [hp, Values("title", 0, [], ["town#3"], [[(0, 0, b"open ")]])])
        self.assertEqual(tick.variables, {"gold": 990, "speed": None})
        hero = SectionEdit(2, "player", [(0, 1, b"S"), (21, 1, b"S")])
        self.assertEqual(tick.sections, {"hero": hero, "weather": None})
        (hit,) = tick.events
        self.assertEqual((hit.type, hit.added, hit.dropped, hit.kept), (HIT, [b"\4\0"], 0, 3))
        changed = sorted([1 << 32, 1 << 32 | 5, CHEST, MOVED_CHEST, MERCHANT])
        changes = [(4, "changed", "hp", changed, []), (4, "changed", "title", [MOVED_CHEST], [])]
        self.assertEqual(dataclasses.astuple(tick.tracking), (4, 2, changes))
        self.assertEqual(tick.chunks, Delta())

    def test_the_reverse_of_a_tick_drops_its_event_and_its_tick(self):
        back = patch("tick-back-none")
        (hit,) = back.events
        self.assertEqual((hit.key, hit.type, hit.added, hit.dropped, hit.kept), ("hit", None, [], 1, 3))
        self.assertEqual(dataclasses.astuple(back.tracking), (3, 2, []))

    def test_a_scope_and_the_entity_that_left_it(self):
        floors = {"plain": [(10, 20, 4, 3), (-2, 50, 5, 200)], "well": []}
        scope = PatchScope(floors, ["town"], ["hit", "hp"], sections=False)
        tick, catch_up = patch("scoped-high"), patch("scoped-catch-up-low")
        self.assertEqual((tick.scope, tick.start), (scope, None))
        self.assertEqual(catch_up.scope, dataclasses.replace(scope, variables=False, events=False))
        self.assertEqual(catch_up.start, "baseline")
        self.assertEqual(tick.few_cells, [few("plain", 0, {(11, 21): 77}), few("well", 0, {(1, 1): 79})])
        for edits in (tick, catch_up):
            self.assertEqual(edits.values, [Values("hp", 4, [], ["town#2"], [{0: 1}])])
            self.assertEqual(edits.elsewhere, Elsewhere([MOVED_CHEST], [("town", "town#3")]))

    def test_what_is_set_aside_is_that_of_the_save_that_was_loaded(self):
        kept, saved = patch("aside-high").set_aside, load("aside-low.sav")
        self.assertEqual(
            (kept.save.head.level, kept.save.head.stamp, kept.save.delta), ("low", None, Delta())
        )
        unplaced = [
            [aside for aside in save.asides if aside.kind == "unplaced"] for save in (kept.save, saved)
        ]
        self.assertTrue(unplaced[0])
        self.assertEqual(*unplaced)
        self.assertEqual((kept.sequences, kept.guessed), (sorted(kept.sequences), []))
        guessed = patch("guessed-low").set_aside.guessed
        self.assertEqual(guessed, [(load("rules-low.sav").head.stamp.release, 0)])


class Checks(unittest.TestCase):
    def test_each_patch_of_a_row_leads_from_its_first_check_to_its_second(self):
        state = Delta()
        for name in ("from-nothing-low", "tick-low", "tick-back-none"):
            edits = patch(name)
            (hit,), held = edits.events, digests.queue_check(state.events[0]) if state.events else 0
            self.assertEqual(
                (edits.before, hit.held, hit.known_before), (digests.state(state), held, held), name
            )
            state = applied(state, edits)
            self.assertEqual(edits.after, digests.state(state) & U32, name)
            self.assertEqual(hit.known_after, digests.queue_check(state.events[0]), name)
        self.assertEqual(digests.state(state), digests.state(camped()))

    def test_a_catch_up_patch_starts_from_only_the_maps_and_entities_of_the_baseline(self):
        baseline = load("maps-1.tv").delta
        self.assertEqual(patch("camped-low").before, digests.state(baseline))
        maps = Delta(floors=baseline.floors, entities=baseline.entities)
        self.assertEqual(patch("from-baseline-high").before, digests.state(maps))

    def test_a_scoped_patch_checks_its_view(self):
        state, edits = camped(), patch("scoped-high")
        floors = {floor.id: floor for floor in state.floors}
        (layer,) = floors["plain"].layers
        areas = (
            itertools.product(range(x, x + width), range(y, y + height))
            for x, y, width, height in edits.scope.floors["plain"]
        )
        layer.cells = {cell: layer.cells[cell] for cell in itertools.chain(*areas) if cell in layer.cells}
        chests = [chunk for chunk in state.entities if chunk.cluster == "town"]
        for chest in chests:
            chest.columns = [column for column in chest.columns if column.type.key == "hp"]
        view = dataclasses.replace(
            state, floors=[floors["plain"], floors["well"]], entities=chests, sections={}
        )
        self.assertEqual(edits.before, digests.state(view))


class Refusals(unittest.TestCase):
    def test_any_flipped_bit_or_cut_is_damage(self):
        sound = read("patches/tick-low.tvp")
        for position, byte in enumerate(sound):
            flipped = [
                sound[:position] + bytes([byte ^ 1 << bit]) + sound[position + 1 :] for bit in range(8)
            ]
            for damaged in [sound[:position], *flipped]:
                with self.assertRaises(Damaged, msg=f"byte {position}"):
                    decode_patch(damaged)

    def test_a_later_version_piece_or_required_chunk_needs_a_newer_tilevault(self):
        self.assertEqual(decode_patch(framed(block(b"\0"))).pieces, [])
        for later in (
            framed(block(b"\0"), 2),
            framed(block(b"\x80\x08")),
            framed(block(b"\0") + b"\x7f\1\0"),
        ):
            with self.assertRaises(NeedsNewer):
                decode_patch(later)

    def test_what_the_page_rules_out_is_damage(self):
        twins = {
            "start": (block(b"\x80\2\2"), block(b"\x80\2\3")),
            "mask": (block(b"\2\1\1a\2\1\0\0\2x"), block(b"\2\1\1a\2\1\0\0\4x")),
            "history": (block(b"\x08\1\1\0"), block(b"\x08\1\2\0")),
            "optional chunk": (block(b"\0"), block(b"\0") + b"\x7e\1\0"),
        }
        for rule, (sound, damaged) in twins.items():
            with self.subTest(rule):
                decode_patch(framed(sound))
                self.assertRaises(Damaged, decode_patch, framed(damaged))


class Replays(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.data = read("patches/game.replay")
        cls.replay = decode_replay(cls.data)

    def test_the_steps_have_their_numbers_and_data(self):
        steps = self.replay.steps
        expected = [(number, b"wasd"[: number % 5]) for number in range(3, 63)]
        self.assertEqual([(step.number, step.data) for step in steps], expected)
        self.assertEqual([step.number for step in steps if step.key_frame], [3, 25, 44])
        self.assertEqual(self.replay.unread, 0)

    def test_patches_and_key_frames_lead_to_the_recorded_states(self):
        state = None
        for step in self.replay.steps:
            states = [applied(state, step.patch)] if step.patch else []
            if step.key_frame:
                states.append(applied(Delta(), step.key_frame))
                checks = digests.state(Delta()), digests.state(states[-1]) & U32
                self.assertEqual((step.key_frame.before, step.key_frame.after), checks)
            for state in states:
                self.assertEqual(digests.state(state, digests.queues(state)) & U32, step.digest, step.number)
                self.assertEqual(state.variables, {"turn": step.number})
                yard = {(turn % 8, turn // 8): 100 + turn for turn in range(step.number + 1)}
                self.assertEqual(state.floors[0].layers[0].cells, yard)
        self.assertEqual([floor.id for floor in state.floors], ["yard", "shed"])
        self.assertEqual(state.events, [Queue(HIT, [bytes([turn, 0]) for turn in (10, 30, 50)], {})])

    def test_a_replay_ends_before_a_cut_or_damaged_frame(self):
        for data in (self.data[:-1], self.data[:-1] + bytes([self.data[-1] ^ 1])):
            replay = decode_replay(data)
            self.assertEqual(replay.steps, self.replay.steps[:-1])
            self.assertEqual(decode_replay(data[: -replay.unread]).unread, 0)
        self.assertEqual(decode_replay(self.data + bytes(9)).unread, 9)
        for length in range(40):
            self.assertRaises(Damaged, decode_replay, self.data[:length])
