"""JSON files: one record, an array of them, or one on each line. Each goes to its app's reader."""

import json
import re
from collections.abc import Iterator
from typing import Any

from closecall.files.rosters import companion, foundry
from closecall.files.rosters.reading import Reading, check_length, quoted
from closecall.files.rosters.records import Record
from closecall.rules.values import Refusal

_LOOKS_LIKE_JSON = re.compile(r"\s*+(?:\[\s*+)*+(?:\{|(?<=[\[\s])\]|(?<=\[)\s*\Z)")
_BETWEEN_RECORDS = re.compile(r"[\s,]*")
_WRAPPERS = 2  # how far down to look, as in {"game": {"actors": [...]}}


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    written: dict[str, Any] = {}
    for key, value in pairs:
        if key in written and written[key] != value:
            raise Refusal(f"The key {quoted(key)} is there twice, with two values. Keep one.")
        written[key] = value
        key = key.strip().lower()
        fields[key[:1] + key[1:].replace("_", "").replace(" ", "")] = value
    return fields


def _values(text: str) -> list[Any]:
    decoder = json.JSONDecoder(object_pairs_hook=_object, strict=False)
    values: list[Any] = []
    at = 0
    try:
        while (gap := _BETWEEN_RECORDS.match(text, at)) and gap.end() < len(text):
            value, at = decoder.raw_decode(text, gap.end())
            values += value if isinstance(value, list) else [value]
            check_length(len(values))
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno}: the JSON is broken or cut short "
            f"({error.msg.removesuffix(' at').lower()}). Export the file again."
        ) from None
    except (ValueError, RecursionError):
        raise Refusal("The JSON is too deep, or has a huge number. Export it again.") from None
    return values


def _latest(values: list[Any]) -> list[Any]:
    """A Foundry pack is a journal: a later line with the same id replaces or deletes a record."""
    kept: dict[object, Any] = {}
    for number, value in enumerate(values):
        own_id = value.get("_id") if isinstance(value, dict) else None
        key = own_id if own_id and isinstance(own_id, str) else number
        kept[key] = value
        if isinstance(value, dict) and (value.get("$$deleted") or "$$indexcreated" in value):
            del kept[key]
    return list(kept.values())


def _people(value: Any, depth: int = _WRAPPERS) -> Iterator[dict[str, Any]]:
    if not isinstance(value, dict):
        return
    if foundry.claims(value) or companion.claims(value):
        yield value
    elif depth:
        for inner in value.values():
            for item in inner if isinstance(inner, list) else [inner]:
                yield from _people(item, depth - 1)


def _where(value: Any, number: int) -> str:
    name = value.get("name") if isinstance(value, dict) else None
    return quoted(name) if name and isinstance(name, str) else f"Record {number}"


def read(text: str) -> Reading | None:
    if not _LOOKS_LIKE_JSON.match(text):
        return None
    reading = Reading("JSON")
    values, is_array = _values(text), text.lstrip().startswith("[")
    for number, value in enumerate(values if is_array else _latest(values), 1):
        people = list(_people(value))
        check_length(len(people))
        for fields in people:
            reader = foundry if foundry.claims(fields) else companion
            reading.source = reader.SOURCE
            reader.read(Record(fields, _where(fields, number)), reading)
        if not people:
            why = "it is not a Companion App character or a Foundry actor."
            reading.skip(_where(value, number), why)
    return reading
