"""Takes the seal off saves, patches, replays and pages, from docs/format-seal.md."""

import zlib

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import AESGCMSIV

from container import read_file
from wire import Reader, require

SAVE, PAGE, PATCH, STEP = range(1, 5)
SEALED_BIT = 0x80
SEALED_CHUNK = 18
TAG_BYTES = 16


class BadSeal(Exception):
    pass


def opened(key: bytes, kind: int, beside: bytes, sealed: bytes) -> bytes:
    try:
        return AESGCMSIV(key).decrypt(b"tilevault\0\0" + bytes([kind]), sealed, beside)
    except InvalidTag as error:
        raise BadSeal from error


def _varint(number: int) -> bytes:
    return bytes([number]) if number < 128 else bytes([number & 127 | 128]) + _varint(number >> 7)


def _blob(contents: bytes) -> bytes:
    return _varint(len(contents)) + contents


def _checksum(value: int) -> bytes:
    return value.to_bytes(4, "little")


def unseal_save(data: bytes, key: bytes) -> bytes:
    head, chunks = read_file(data)
    require(
        [(chunk.type, chunk.required, chunk.version) for chunk in chunks] == [(SEALED_CHUNK, True, 1)],
        "not sealed",
    )
    rest = opened(key, SAVE, data[: len(data) - head.following], chunks[0].contents)
    contents = Reader(data[7:]).blob()
    after_following = contents[3 + len(_varint(head.following)) :]
    start = data[:7] + _blob(contents[:3] + _varint(len(rest)) + after_following)
    return start + _checksum(zlib.crc32(start)) + rest


def unseal_patch(data: bytes, key: bytes) -> bytes:
    require(_checksum(zlib.crc32(data[:-4])) == data[-4:] and data[4] & SEALED_BIT, "not a sealed patch")
    plain = data[:4] + bytes([data[4] ^ SEALED_BIT]) + opened(key, PATCH, data[:5], data[5:-4])
    return plain + _checksum(zlib.crc32(plain))


def unseal_steps(frames: list[bytes], first_step: int, key: bytes) -> list[bytes]:
    links = [first_step.to_bytes(TAG_BYTES, "little"), *(frame[-TAG_BYTES:] for frame in frames)]
    return [opened(key, STEP, link, frame) for link, frame in zip(links, frames, strict=False)]
