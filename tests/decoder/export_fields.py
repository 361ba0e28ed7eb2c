"""Described types and their values, as `tilevault export` prints them."""

import base64
import math
import struct

from entities import FIXED, Type
from fields import Field


def description(type_: Type) -> dict[str, object]:
    fields = [
        {
            "name": each.name,
            "old_name": each.old_name or None,
            "kind": each.kind,
            "offset": each.offset,
            "count": each.count,
        }
        for each in type_.fields
    ]
    form = "fixed" if type_.form == FIXED else "list"
    return {"key": type_.key, "version": type_.version, "form": form, "size": type_.size, "fields": fields}


def by_field(type_: Type, value: bytes) -> object:
    elements = [
        {each.name: _field(each, value[start + each.offset : start + each.end]) for each in type_.fields}
        for start in range(0, len(value), type_.size)
    ]
    return elements[0] if type_.form == FIXED else elements


def _field(field: Field, raw: bytes) -> object:
    if field.kind == "text":
        raw = raw.partition(b"\0")[0]
        if raw.decode(errors="ignore").encode() == raw:
            return raw.decode()
    if field.kind in ("text", "bytes"):
        return {"base64": base64.b64encode(raw).decode()}
    elements = [_element(field.kind, number) for number in struct.unpack(field.layout, raw)]
    return elements[0] if field.count == 1 else elements


def _element(kind: str, number: float) -> object:
    if kind == "entity":
        return hex(int(number))
    if isinstance(number, int):
        return number if abs(number) < 2**53 else str(number)
    if not math.isfinite(number):
        return "NaN" if math.isnan(number) else str(number)
    return _shortest(number) if kind == "f32" else number


def _shortest(number: float) -> float:
    """The number with the fewest digits that is the same float of 32 bits."""
    rounded = (float(f"{number:.{digits}g}") for digits in range(1, 10))
    # Rounding up can leave the range of such floats.
    fitting = (each for each in rounded if abs(each) < 2**128 - 2**103)
    return next(each for each in fitting if struct.pack("<f", each) == struct.pack("<f", number))
