"""Draw the parts of a scene screen that viewers share, once for each change and each sight."""

from dataclasses import dataclass, field
from typing import NamedTuple

from markupsafe import Markup

from closecall.table.board import Board, boards
from closecall.table.log import entry
from closecall.table.recent import taken_back
from closecall.table.secrets import Sight
from closecall.table.table import Table
from closecall.web.templating import render

_ENTRIES_SHOWN = 8


class Drawn(NamedTuple):
    """Each board with its picture, and the log, newest first."""

    scenes: list[tuple[Board, Markup]]
    log: Markup


@dataclass
class _Kept:
    table: Table | None = None
    drawn: Drawn | None = None
    entries: dict[tuple[int, bool], str] = field(default_factory=dict)


class Screens:
    def __init__(self) -> None:
        self._kept: dict[tuple[str, Sight], _Kept] = {}

    def draw(self, table_id: str, table: Table, sight: Sight) -> Drawn:
        kept = self._kept.setdefault((table_id, sight), _Kept())
        if kept.drawn is None or kept.table is not table:
            scenes = [
                (one, Markup(render("parts/board.html", board=one))) for one in boards(table, sight)
            ]
            kept.entries = _entries(table, sight, kept.entries)
            kept.table, kept.drawn = table, Drawn(scenes, Markup("".join(kept.entries.values())))
        return kept.drawn


def _entries(
    table: Table, sight: Sight, before: dict[tuple[int, bool], str]
) -> dict[tuple[int, bool], str]:
    """A step is told only once, unless it is then undone."""
    entries: dict[tuple[int, bool], str] = {}
    undone, shown = taken_back(table.recent), 0
    for step in reversed(table.recent):
        key = (step.number, step.number in undone)
        if key in before:
            entries[key] = before[key]
        else:
            told = entry(step, sight, undone=key[1])
            entries[key] = render("parts/entry.html", entry=told) if told.lines else ""
        shown += bool(entries[key])
        if shown == _ENTRIES_SHOWN:
            break
    return entries
