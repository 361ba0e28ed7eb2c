"""Turns a decoded save into the JSON that `tilevault export` prints."""

import base64
import dataclasses

from container import FORMAT_VERSION
from entities import RESERVED, Column, Type
from export_fields import by_field, description
from objects import object_values, read_object
from save import Save
from squares import SIDE
from wire import RESERVED_TILE, Fate


def export(save):
    head = save.head
    out = {
        "format_version": FORMAT_VERSION,
        "kind": head.kind,
        "level": head.level,
        "baseline": hex(head.stamp.release) if head.stamp else None,
        "details": _details(head.details) if head.details else None,
        **_delta(save.delta),
        "set_aside": [
            {"release": hex(aside.release), "kind": aside.kind, **_delta(aside.edits)}
            for aside in save.asides
        ],
        "unknown_chunks": [
            {"type": chunk.type, "version": chunk.version, "base64": _base64(chunk.contents)}
            for chunk in save.unknown
        ],
    }
    if types := _described_types(save):
        out["types"] = [description(type_) for type_ in types]
    if save.scope:
        out["scope"] = _scope(save.scope)
    if save.whole is not None:
        out["whole"] = _delta(dataclasses.replace(save.shipped, floors=save.whole))
    if save.maps:
        out["maps"] = _maps(save.maps)
    if save.rules:
        out["update"] = _rules(save.rules)
    if save.keys and save.keys.rules:
        out["update"]["keys"] = save.keys.rules
    if save.keys and save.keys.doubts:
        out["update"]["doubts"] = [text for *_, text in save.keys.doubts]
    return out


def _described_types(save: Save) -> list[Type]:
    deltas = [save.delta, save.shipped, *(aside.edits for aside in save.asides)]
    types = {column.type for delta in deltas for chunk in delta.entities for column in chunk.columns}
    types |= {queue.type for delta in deltas for queue in delta.events}
    return sorted(type_ for type_ in types if type_.fields)


def _maps(maps):
    def values(properties):
        return {name: _variable(value) for name, value in properties.items()}

    def tileset(info):
        tiles = {str(number): values(tile) for number, tile in info.tiles.items()}
        return {"properties": values(info.properties), "tiles": tiles}

    def floor(info):
        return {
            "properties": values(info.properties),
            "layers": [values(layer) for layer in info.layers],
            "tilesets": [{"first": first, "index": index} for first, index in info.tilesets],
        }

    floors = {name: floor(info) for name, info in maps.floors.items()}
    return {"tilesets": [tileset(info) for info in maps.tilesets], "floors": floors}


def _base64(data):
    return base64.b64encode(data).decode()


def _details(details):
    return {
        "title": details.title,
        "time": details.time,
        "play_time_ms": details.play_time_ms,
        "game_version": details.game_version,
        "values": dict(details.values),
        "thumbnail_bytes": len(details.thumbnail),
        "thumbnail_base64": _base64(details.thumbnail),
    }


def _chunk_name(number):
    # The number of a keyed entity's chunk is an id, and ids are in hex.
    return hex(number) if number >> 63 else number


def _scope(scope):
    chunks = [{"chunk": _chunk_name(number), "slots": sorted(slots)} for number, slots in scope.slots.items()]
    return {"floors": scope.floors, "entities": chunks, "group": scope.group}


def _delta(delta):
    # The file has entities with a key by key, but the export has all by number.
    chunks = sorted(delta.entities, key=lambda chunk: chunk.number)
    out = {
        "floors": [_floor(floor) for floor in delta.floors],
        "variables": {name: _variable(value) for name, value in delta.variables.items()},
        "sections": {
            name: _section(section) if section else None for name, section in delta.sections.items()
        },
        "entities": [entity for chunk in chunks for entity in _entities(chunk)],
        "events": {queue.type.key: _queue(queue) for queue in delta.events},
        "tick": delta.tracking.tick,
        "tracked": [_tracked(entry) for entry in delta.tracking.entries],
    }
    if destroyed := [each for each in chunks if each.key and each.fate is Fate.NEW and not each.occupied]:
        out["destroyed_keys"] = [{"key": chunk.key, "cluster": chunk.cluster} for chunk in destroyed]
    if delta.dropped is not None:
        out["dropped_chunks"] = [{"first": run.start, "count": len(run)} for run in delta.dropped]
    return out


def _floor(floor):
    out = {"id": floor.id, "change": floor.fate.name.lower()}
    if floor.moved:
        out["moved"] = True
    if floor.background is not None:
        out["background"] = floor.background
    if floor.active is not None:
        out["active"] = floor.active
    if floor.tilesets is not None:
        out["tilesets"] = [
            {"name": each.name, "first_id": each.first, "count": each.count, "columns": each.columns}
            for each in floor.tilesets
        ]
    return out | {"layers": [_layer(layer) for layer in floor.layers]}


def _layer(layer):
    shape = layer.shape
    out = {"z": layer.z, "name": layer.name, "change": layer.fate.name.lower()}
    if shape.keep:
        out["generated"] = shape.keep
    elif shape.sparse:
        out["empty_tile"] = shape.empty_tile
    else:
        out |= {"width": shape.width, "height": shape.height}
    if layer.renamed:
        out["renamed_to"] = layer.new_name
    if layer.resized_from:
        out["resized_from"] = [layer.resized_from.width, layer.resized_from.height]
    if layer.fate is Fate.NEW and not shape.sparse:
        out["tiles"] = [[layer.tile(x, y) for x in shape.columns] for y in shape.rows]
    else:
        out["cells"] = _listed(
            layer.cells, lambda tile: None if shape.keep and tile == RESERVED_TILE else tile
        )
    if shape.keep == "edits" and layer.fate is not Fate.REMOVED:
        out["pins"] = _listed(layer.pins, bool)
        out["grounds"] = [[at.column, at.row, ground] for at, ground in layer.grounds.items() if ground]
    return out


def _listed(cells, convert):
    return [[x, y, convert(cells[x, y])] for x, y in sorted(cells, key=_square_by_square)]


def _square_by_square(cell):
    x, y = cell
    return y // SIDE, x // SIDE, y, x


def _variable(value):
    return {"base64": _base64(value)} if isinstance(value, bytes) else value


def _section(section):
    data = section.data
    return {"version": section.version, "group": section.group, "bytes": len(data), "base64": _base64(data)}


def _entities(chunk):
    if chunk.fate is Fate.REMOVED:
        return [
            {
                "chunk": _chunk_name(chunk.number),
                "key": chunk.key,
                "cluster": chunk.cluster,
                "change": "removed",
            }
        ]
    entities = []
    for slot in sorted(chunk.slots if chunk.fate is Fate.CHANGED else chunk.occupied):
        reuses = chunk.reuses.get(slot, 0)
        if slot in chunk.occupied:
            kept = slot in chunk.shipped and slot not in chunk.reborn
            entity = _entity(chunk, slot, reuses, Fate.CHANGED if kept else Fate.NEW)
            entities.append(entity | _state(chunk, slot))
        elif slot in chunk.shipped:
            # The id is that of the slot's last occupant, which need not be the baseline's.
            entities.append(_entity(chunk, slot, reuses - 1, Fate.REMOVED))
    return entities


def _entity(chunk, slot, reuses, fate):
    entity_id = hex(chunk.entity_id(slot, reuses))
    return {"id": entity_id, "key": chunk.key, "cluster": chunk.cluster, "change": fate.name.lower()}


def _state(chunk, slot):
    removed_by_edits = chunk.removed_by_edits(slot)
    removed = [key for key, slots in chunk.removed_components if slot in slots and key not in RESERVED]
    components = dict.fromkeys(removed + (removed_by_edits or []))
    for column in chunk.columns:
        if slot in column.values and column.type.key not in RESERVED:
            components[column.type.key] = _component(column, slot)
    out = {
        "enabled": slot not in chunk.disabled,
        "loaded": slot not in chunk.unloaded,
        "foreign": chunk.foreign,
        "components": components,
    }
    if removed_by_edits is not None:
        out["generated"] = True
    if cluster := chunk.moved_to(slot):
        out |= {"cluster": cluster, "home": chunk.cluster}
    values = object_values(chunk, slot)
    if found := read_object(values):
        out["components"] = {key: value for key, value in components.items() if key not in values}
        out["object"] = _object(found)
    return out


def _component(column: Column, slot: int) -> dict[str, object]:
    type_, value = column.type, column.values[slot]
    out = {"version": type_.version, "enabled": slot not in column.disabled, "base64": _base64(value)}
    if type_.fields:
        out["fields"] = by_field(type_, value)
    if edited := column.edited.get(slot):
        names = [each.name for index, each in enumerate(type_.fields) if index in edited]
        out["edited"] = {"fields": names, "enabled": len(type_.fields) in edited}
    return out


def _object(found):
    out = {name.rstrip("_"): value for name, value in vars(found).items()}
    return out | {"properties": {name: _variable(value) for name, value in found.properties.items()}}


def _queue(queue):
    events = [_base64(event) for event in queue.events]
    out = {"version": queue.type.version, "base64": events, "read": queue.receivers}
    if queue.type.fields:
        out["fields"] = [by_field(queue.type, event) for event in queue.events]
    return out


def _tracked(entry):
    ids = [hex(entity_id) for entity_id in entry.ids]
    return {"tick": entry.tick, "change": entry.change, "component": entry.component, "entities": ids}


def _rules(rules):
    return {
        "from": hex(rules.old_release),
        "to": hex(rules.new_release),
        "flip_mask": rules.flip_mask,
        "rules": [{"floor": rule.floor, "layer": rule.layer, **_action(rule)} for rule in rules.rules],
    }


def _action(rule):
    match rule.action, rule.fields:
        case "move_layer", (old, new):
            return {"move_layer": {"from": old, "to": new}}
        case "shift" | "shift_into", (x, y, *size):
            return {"offset": {"x": x, "y": y, "size": size or None}}
        case "renumber", (first, count, new_first):
            return {"renumber": {"first": first, "count": count, "to": new_first}}
        case _:
            return {rule.action: rule.fields[0]}
