"""Stat lines pasted from a module, such as "Hull leech [C:55 Bite 2d10 DMG I:40 W:3(25)]".

A PDF wraps them anywhere, so the work is in telling where one creature ends and the next begins.
"""

import re
from dataclasses import dataclass, field

from closecall.files.rosters import figures, skills
from closecall.files.rosters.reading import Reading, name_of, quoted
from closecall.files.rosters.stat_pieces import Piece, Stated, pieces
from closecall.rules.values import Refusal

_DASHES = "-\N{EN DASH}\N{EM DASH}"
_AROUND_A_NAME = f' :;,.|=([{{`_"{_DASHES}'
_TIMES = "[x\N{MULTIPLICATION SIGN}]"
_DICE = r"\d{0,2}d\d{1,3}(?:\+\d{1,2})?"
_BULLET = re.compile(rf"^(?:[{_DASHES}•·▪●>#]+ ?|\d{{1,3}}[.)] |(?:and|or|Name:) )")
_HOW_MANY = rf"(?:{_DICE}|\d{{1,2}}(?:[{_DASHES}]\d{{1,2}})?) ?{_TIMES}?|{_TIMES} ?\d{{1,2}}"
_COUNT = re.compile(rf"^\(?(?:{_HOW_MANY})\)? (?=\w)| \(?{_TIMES} ?\d{{1,2}}\)?$", re.I)
_NAME_START = re.compile(r"(?:\d+ )?[A-Z][a-z]+(?: [a-z]+)?")
_ONLY_PCS_HAVE = {"strength", "intellect", "fear", "body", "stress"}


@dataclass
class _Block:
    """One creature's text."""

    line: int
    heading: str
    bracketed: bool
    stats: list[Stated] = field(default_factory=list)
    skills: list[str] = field(default_factory=list)
    closed: bool = False

    def goes_on_with(self, piece: Piece) -> bool:
        own, new = ({s.key for s in stats} - {"unused"} for stats in (self.stats, piece.stats))
        if self.closed or own & new or "[" in piece.lead:
            return False
        if self.bracketed or not piece.lead.strip(_AROUND_A_NAME):
            return True
        named = piece.lead.rstrip().endswith((":", *_DASHES))
        prose = self.stats[0].labelled and not any(stated.labelled for stated in piece.stats)
        return not (piece.after_gap or named or prose or ("combat" in new and "instinct" in own))


def _name_in(lead: str) -> str:
    before, bracket, inside = lead.rpartition("[")
    if bracket:
        lead = before if before.strip() or re.search(_DICE, inside) else inside
    elif re.search(rf":.*\b{_DICE}\b", lead, re.I):  # an attack comes before the first stat
        lead = lead.partition(":")[0]
    return _BULLET.sub("", lead.lstrip(",;.:|`_ ")).strip(_AROUND_A_NAME)


def _heading(lead: str, above: list[Piece]) -> str:
    """The name before the stats. It, or the start of it, may be taken off the line above."""
    name = _name_in(lead)
    if above and (not name or (name[0].islower() and _NAME_START.fullmatch(above[-1].text))):
        return f"{_name_in(above.pop().text)} {name}".strip()
    return name


def _blocks(text: str, reading: Reading) -> list[_Block]:
    blocks: list[_Block] = []
    loose: list[Piece] = []  # text since the last stat: an attack, a name or a description

    def skip_loose() -> None:
        for piece in loose:
            if re.search(r"\w", piece.text):
                reading.skip(f"Line {piece.line}, {quoted(piece.text)}", "it is not a stat line.")

    for piece in pieces(text):
        if not piece.stats:
            is_theirs = blocks and piece.skills and "[" not in piece.text
            if is_theirs:
                blocks[-1].skills += piece.skills
            if blocks and blocks[-1].bracketed and not blocks[-1].closed and "]" in piece.text:
                blocks[-1].closed = True
                loose.clear()
            elif not is_theirs:
                loose.append(piece)
            continue
        opened_above = bool(loose) and "[" in loose[-1].text and "]" not in loose[-1].text
        if opened_above or not (blocks and blocks[-1].goes_on_with(piece)):
            lead = f"{loose.pop().text} {piece.lead}" if opened_above else piece.lead
            heading = _heading(lead, loose)
            skip_loose()
            blocks.append(_Block(piece.line, heading, "[" in lead))
        loose.clear()
        blocks[-1].stats += piece.stats
        blocks[-1].skills += piece.skills
        blocks[-1].closed = blocks[-1].bracketed and piece.text.endswith("]")
    skip_loose()
    return blocks


def _numbers(block: _Block, name: str, where: str, reading: Reading) -> dict[str, int | None]:
    keys = {stated.key for stated in block.stats}
    raw: dict[str, int | None] = {}
    for key, figure, _ in block.stats:
        if key == "hits" and "max_wounds" in keys:
            key = "health"
            reading.note(name, "it has W: as well as H:, so H: is read as Health.")
        if key == "unused":
            continue
        key = "max_wounds" if key == "hits" else key
        if key not in ("max_wounds", "health") and "(" in figure:
            reading.note(name, f"of {key} {quoted(figure)}, the first number is used.")
            figure = figure.partition("(")[0]
        for found, value in figures.figures(key, figure, where).items():
            if raw.setdefault(found, value) != value:
                raise Refusal(
                    f"{where}: {found} is given twice. Put each creature on its own line."
                )
    return raw


def read(text: str) -> Reading | None:
    reading = Reading("stat lines")
    blocks = _blocks(text, reading)
    for block in blocks:
        where = f"Line {block.line}"
        keys = {stated.key for stated in block.stats} - {"unused"}
        if len(keys) < 2 and "instinct" not in keys:
            reading.skip(
                f"{where}, {quoted(block.heading)}", "it has too few stats for a stat line."
            )
            continue
        if not block.heading:
            raise Refusal(f"{where}: these stats have no name. Put one before them.")
        name = name_of(_COUNT.sub("", block.heading), f"{where}, the name")
        if _COUNT.search(block.heading):
            reading.note(name, f"{quoted(block.heading)} is added once, without its count.")
        where = f"{where} ({name})"
        listed = skills.from_list(block.skills, name, reading)
        raw = {**_numbers(block, name, where, reading), "skills": listed or None}
        reading.add(name, raw, where, npc=not keys & _ONLY_PCS_HAVE)
    return reading if blocks else None
