"""Find the cells in a spreadsheet's text, whatever separates them and wherever its header is."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import NamedTuple

from closecall.files.rosters.columns import key_for
from closecall.files.rosters.reading import check_length
from closecall.rules.values import Refusal

_SEPARATORS = "\t;,|"
_TOP = 50  # the header is among this many lines that aren't blank
_WIDEST = 600
_SPACED = " "


class Row(NamedTuple):
    where: str
    cells: list[str]
    spaced: bool = False  # lined up with spaces, so an empty cell leaves no trace


def header_strength(cells: list[str]) -> int:
    """How many headings we know, or 0 if these cells are not a header."""
    keys = {key_for(cell[:100]) for cell in cells[:_WIDEST]} - {None}
    numbers = sum(cell.rstrip("%").isdecimal() for cell in cells[:_WIDEST])
    return len(keys) if len(keys) > numbers + 1 else 0


def _tidy(cell: str) -> str:
    """Without the stars of Markdown, or the ="..." that keeps a spreadsheet from reformatting."""
    cell = cell.strip()
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return cell[2:-2] if cell.startswith("**") and cell.endswith("**") else cell


def _split(line: str, separator: str) -> list[str]:
    parts = re.split(r" {2,}", line.strip()) if separator == _SPACED else line.split(separator)
    return [part.strip(' "*') for part in parts]


def _rows(text: str, separator: str) -> Iterator[Row]:
    if separator == _SPACED:
        for number, line in enumerate(io.StringIO(text), 1):
            yield Row(f"Line {number}", _split(line[:20_000], separator), spaced=True)
        return
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=separator != "\t")
    start = 1
    try:
        for cells in reader:
            if reader.line_num > start and _swallowed_rows(cells, separator):
                raise Refusal(f"Line {start}: a quote is opened and never closed. Close it.")
            if any(cells[_WIDEST:]):
                raise Refusal(f"Line {start} has over {_WIDEST} cells, the limit. Remove some.")
            if any(cells):
                yield Row(f"Line {start}", [_tidy(cell) for cell in cells[:_WIDEST]])
            start = reader.line_num + 1
    except csv.Error:
        raise Refusal(f"Line {start}: a cell is too long, or its quote never closes.") from None


def _swallowed_rows(cells: list[str], separator: str) -> bool:
    """Whether a cell of several lines holds what look like other people's rows."""
    a_row = re.compile(rf"\n[^\n]{{0,200}}?[{separator}] ?\d+%? ?(?:[{separator}]|$)", re.M)
    return any(a_row.search(cell) for cell in cells[:_WIDEST] if "\n" in cell)


def _turned(rows: list[Row]) -> list[Row]:
    """A sheet with a column for each person, turned to have a row for each."""
    start = next((n for n, row in enumerate(rows) if any(row.cells[1:])), 0)
    columns = zip_longest(*(row.cells for row in rows[start : start + _WIDEST]), fillvalue="")
    return [Row(f"Column {number}", list(cells)) for number, cells in enumerate(columns, 1)]


def _all_rows(text: str, separator: str) -> list[Row]:
    rows = []
    for row in _rows(text, separator):
        if any(row.cells):
            rows.append(row)
            check_length(len(rows))
    return rows


def find_rows(text: str) -> list[Row] | None:
    """The rows that aren't empty, or None if there is no header and so no spreadsheet."""

    top = [line[:20_000] for line in islice(_filled(text), _TOP)]
    separators = _SEPARATORS + _SPACED
    across = {
        sep: max((header_strength(_split(line, sep)) for line in top), default=0)
        for sep in separators
    }
    if any(across.values()):
        return _all_rows(text, max(across, key=across.__getitem__))
    for sep in _SEPARATORS:
        if header_strength([_split(line, sep)[0] for line in top if sep in line]) > 2:
            return _turned(_all_rows(text, sep))
    return None


def _filled(text: str) -> Iterator[str]:
    return (line for line in text.split("\n") if line.strip(_SEPARATORS + ' "'))
