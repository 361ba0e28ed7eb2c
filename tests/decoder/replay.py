"""Replays, from docs/format-patch.md. `decode_replay` is the way in."""

import zlib
from dataclasses import dataclass

from container import FORMAT_VERSION
from patch import Patch, PatchScope, read_body, read_with_checks
from seal import SEALED_BIT, unseal_steps
from wire import Damaged, NeedsNewer, Reader, require

MAGIC = b"TVre"


@dataclass
class Step:
    number: int
    digest: int
    data: bytes
    patch: Patch | None
    key_frame: Patch | None


@dataclass
class Replay:
    steps: list[Step]
    unread: int


def decode_replay(data, key=None):
    """Gives the Replay in a file's bytes, or raises Damaged or NeedsNewer."""
    reader = Reader(data)
    require(reader.take(4) == MAGIC, "not a replay")
    frames, unread = _whole_frames(reader)
    require(frames, "the header is not whole")
    with Reader(frames[0]) as header:
        if (version := header.u8()) != FORMAT_VERSION | (SEALED_BIT if key else 0):
            raise NeedsNewer(f"format version {version}")
        first = header.varint(63)
    records = unseal_steps(frames[1:], first, key) if key else frames[1:]
    steps = [_step(Reader(frame), first + index, index == 0) for index, frame in enumerate(records)]
    require(steps and steps[0].key_frame, "there is no first step with a key frame")
    return Replay(steps, unread)


def _whole_frames(reader):
    """Gives their contents, and how many bytes follow them."""
    frames, checksum = [], 0
    while True:
        start = reader.position
        try:
            contents = reader.blob()
            checksum = zlib.crc32(reader.data[start : reader.position], checksum)
            require(contents and reader.u32() == checksum, "a frame is not sound")
        except Damaged:
            return frames, len(reader.data) - start
        frames.append(contents)


def _step(reader, number, is_first):
    digest, data, body = reader.u32(), reader.blob(), reader.blob()
    patch = None if is_first else read_body(Reader(body))
    key_frame = read_with_checks(reader) if reader.left else None
    require(not patch or (patch.scope == PatchScope() and not patch.start), "a patch belongs in no replay")
    require(not key_frame or (key_frame.scope == PatchScope() and key_frame.start), "a key frame is none")
    return Step(number, digest, data, patch, key_frame)
