"""A spreadsheet, saved or pasted: a row for each person, under columns named for the stats."""

import re

from closecall.files.rosters import columns, figures, skills
from closecall.files.rosters.grids import Row, find_rows, header_strength
from closecall.files.rosters.reading import Reading, name_of, quoted
from closecall.rules.people import speed_from_top_speed
from closecall.rules.values import Refusal

_SUMS = {"total", "totals", "grandtotal", "subtotal", "sum", "average", "avg", "mean"}
_OF_VEHICLES = ("fuel", "thrusters", "top_speed")


class _Header:
    """Which column holds each key."""

    def __init__(self, row: Row, reading: Reading) -> None:
        keys = columns.keys_for(row.cells)
        self.width = len(keys)
        self.places = {"name": _name_column(row, keys)}
        for place, key in enumerate(keys):
            if key and key != "name" and self.places.setdefault(key, place) != place:
                both = f"{quoted(row.cells[self.places[key]])} and {quoted(row.cells[place])}"
                raise Refusal(f"{row.where}: the columns {both} are both {key}. Keep one.")
        for place, heading in enumerate(row.cells):
            if place in self.places.values() or not heading:
                continue
            if either := columns.UNCLEAR.get(skills.bare(heading)):
                unclear = f"the column {quoted(heading)} could be {either}"
                raise Refusal(f"{row.where}: {unclear}. Spell it out.")
            reading.skip(f"Column {quoted(heading)}", "Close Call has no use for it.")

    def cells(self, row: Row) -> dict[str, str]:
        """The cells that aren't blank, by key."""
        unread_between = len(self.places) <= max(self.places.values())
        ends_unread = self.width - 1 not in self.places.values()
        # Words that spill out of a last column of notes do no harm. Elsewhere, numbers would shift.
        spilt = any(row.cells[self.width :]) and (unread_between or not ends_unread)
        short = row.spaced and 1 < len(row.cells) <= max(self.places.values())
        if spilt or short:
            raise Refusal(
                f"{row.where} has {len(row.cells)} cells under {self.width} headings. "
                "Give each column one cell, with quotes around any that holds a separator."
            )
        found = {key: "".join(row.cells[place : place + 1]) for key, place in self.places.items()}
        return {
            key: cell
            for key, cell in found.items()
            if cell and (key == "name" or not figures.is_blank(cell))
        }


def _name_column(row: Row, keys: list[str | None]) -> int:
    words = [skills.bare(cell) for cell in row.cells]
    for word in columns.NAMES:
        if word in words:
            return words.index(word)
    first = next(place for place, key in enumerate(keys) if key)
    if first and words[first - 1] in ("", "stat", "stats", "player"):
        return first - 1
    raise Refusal(f'{row.where}: no column is headed "Name". Head the names with that.')


def read(text: str) -> Reading | None:
    rows = find_rows(text)
    if rows is None:
        return None
    reading = Reading("spreadsheet")
    header, headings = None, None
    for row, below in zip(rows, [*rows[1:], None], strict=True):
        strength = header_strength(row.cells)
        # Of two header rows, the upper only groups the columns. A sheet may hold several tables.
        if strength and not (below and header_strength(below.cells) > strength):
            if row.cells != headings:
                header, headings = _Header(row, reading), row.cells
        elif header is None or strength:
            reading.skip(_shown(row), "it is above the header.")
        elif any(cell.strip("-:=+ ") for cell in row.cells):
            _add(row, header, reading)
    return reading


def _shown(row: Row) -> str:
    return f"{row.where}, {quoted(' '.join(row.cells))}"


def _add(row: Row, header: _Header, reading: Reading) -> None:
    filled = [cell for cell in row.cells if cell]
    in_words = len(row.cells) != header.width and not re.search(r"\d", "".join(filled[1:]))
    if in_words or len(filled) == 1 or filled[0].startswith("# "):
        reading.skip(_shown(row), "it is not a name with stats.")
        return
    cells = header.cells(row)
    called = cells.pop("name", "")
    if skills.bare(called) in _SUMS:
        reading.skip(_shown(row), "it sums up the other rows.")
    elif not called:
        reading.skip(_shown(row), "it has no name.")
    elif not cells:
        reading.skip(_shown(row), "it has no stats.")
    else:
        name = name_of(called, row.where)
        add = _add_vehicle if cells.keys() & _OF_VEHICLES else _add_person
        add(name, cells, f"{row.where} ({name})", reading)


def _add_person(name: str, cells: dict[str, str], where: str, reading: Reading) -> None:
    raw: dict[str, object] = {}
    for key, cell in cells.items():
        if key == "skills":
            raw[key] = skills.from_list(skills.split(cell), name, reading)
        elif key == "edge":
            raw[key] = cell
        else:
            for found, value in figures.figures(key, cell, where).items():
                if raw.setdefault(found, value) != value:
                    raise Refusal(f"{where}: two cells disagree about {found}. Mend one.")
    if "instinct" in raw and raw.get("wounds") and "max_wounds" not in raw:
        raw["max_wounds"] = raw.pop("wounds")
        reading.note(name, "an NPC's Wounds are read as their maximum, as in a stat line.")
    reading.add(name, raw, where)


def _add_vehicle(name: str, cells: dict[str, str], where: str, reading: Reading) -> None:
    speed = figures.number(cells.get("thrusters") or cells.get("speed"), f"{where}, speed")
    if speed is None and "top_speed" in cells:
        metric, from_miles = figures.top_speed(cells["top_speed"], f"{where}, top speed")
        top = metric or from_miles or figures.number(cells["top_speed"], f"{where}, top speed")
        speed = speed_from_top_speed(top or 0)
    fuel = figures.number(cells.get("fuel"), f"{where}, fuel")
    reading.add(name, {"speed": speed, "fuel": fuel}, where, vehicle=True)
