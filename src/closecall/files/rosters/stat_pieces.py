"""Cut pasted text into pieces that each belong to one creature at most, and find their stats."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from closecall.files.rosters import stat_skills
from closecall.files.rosters.reading import check_length
from closecall.rules.values import Refusal

_LONGEST = 2_000
_SPELLINGS = {
    "combat": "c combat com cbt",
    "instinct": "i instinct inst ins",
    "max_wounds": "w wounds wound",
    "hits": "h hits hit",
    "speed": "s speed spd",
    "health": "health hp",
    "strength": "strength str",
    "intellect": "intellect int",
    "sanity": "sanity san",
    "fear": "fear",
    "body": "body",
    "stress": "stress",
    "unused": "ap armor armour dr l loyalty",
}
_KEYS = {word: key for key, words in _SPELLINGS.items() for word in words.split()}
_NAMED_BY_ATTACKS = ("strength", "intellect", "sanity", "fear", "body", "stress")
_WORD = "|".join(sorted(_KEYS, key=len, reverse=True))
_LABEL = rf"(?<![\w'-])(?<!to[ -]hand )(?:max(?:imum|\.)? )?(?P<word>{_WORD})(?: save| points)?"
_FIGURE = r"[^\s,;|/:()\[\]]{1,20}(?:,\d+\b|/\d+\b)?(?: ?%)?(?: ?\([^()]{0,8}\d[^()]{0,8}\))?"
_STAT = re.compile(
    rf"{_LABEL}(?:(?P<colon> ?[:=] ?)|(?<=\w\w) (?=\d+\b))(?!(?:{_WORD}) ?[:=])"
    rf"(?P<figure>n/a|{_FIGURE})",
    re.I | re.A,
)
_DANGLING = re.compile(rf"(?:{_LABEL} ?:?|\d ?\(|\(\d+)$", re.I | re.A)
_HYPHENATED = re.compile(r"[a-zA-Z]{2}-$")
_BARE_LETTER = re.compile(r"\b([CIWSH]|AP) ?(?=\d+\b)")
# Such as [+], [Gore] or W:3[25]: brackets that don't hold a stat line.
_ASIDE = re.compile(r"\[([^\[\]:\d]{0,40}|\+?\d{1,4})\]")


class Stated(NamedTuple):
    key: str
    figure: str
    labelled: bool  # with a colon, which prose that mentions a stat lacks


class Piece(NamedTuple):
    line: int
    text: str
    lead: str  # what comes before its first stat
    stats: list[Stated]
    after_gap: bool
    skills: list[str]


def _lines(text: str) -> Iterator[tuple[int, str, bool]]:
    """The lines with something on them, rejoined where a wrap parted a label from its number."""
    held, held_at, gap_before, last = "", 0, False, 0
    filled = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line]
    check_length(len(filled))
    for number, raw in filled:
        line = " ".join(unicodedata.normalize("NFKC", raw).replace("*", "").split())
        if not line:
            continue
        parted = _DANGLING.search(held[-30:]) and re.match(r"[\d:)]", line)
        if held and len(held) < _LONGEST and (parted or re.match(r"\(\d+\)(?! ?[A-Z][a-z])", line)):
            held = f"{held} {line}"
        elif len(held) < _LONGEST and _HYPHENATED.search(held[-3:]) and line[0].islower():
            held = held[:-1] + line
        else:
            if held:
                yield held_at, held, gap_before
            held, held_at, gap_before = line, number, number > last + 1
        last = number
    yield held_at, held, gap_before


def _is_part_of_an_attack(match: re.Match[str], among_labelled: bool) -> bool:
    """As in "Body Save: 1d10 DMG" or "1 Wound 3 times"."""
    word = match["word"].lower()
    if among_labelled and not match["colon"] and word in ("wound", "hit"):
        return True
    if _KEYS[word] not in _NAMED_BY_ATTACKS:
        return False
    return (among_labelled and not match["colon"]) or not re.match(r"\d++(?!d\d)", match["figure"])


def _piece(line: int, text: str, after_gap: bool) -> Piece:
    if len(text) > _LONGEST and re.search(r"[:=] ?\d", text):
        raise Refusal(
            f"Line {line} is over {_LONGEST:,} characters. Paste one stat line to a line."
        )
    if {"C", "I"} <= set(_BARE_LETTER.findall(text[:_LONGEST])):  # as in "C55 I40 W3"
        text = _BARE_LETTER.sub(r"\1:", text[:_LONGEST])
    found = list(_STAT.finditer(text[:_LONGEST]))
    opening = text.rfind("[", 0, found[-1].start()) if found else -1
    # Whatever is before the bracket is the name, even "Model C: 7".
    found = [match for match in found if match.start() > opening]
    labelled = any(match["colon"] for match in found)
    found = [match for match in found if not _is_part_of_an_attack(match, labelled)]
    if not any(match["figure"][0].isdecimal() for match in found):
        skills = list(stat_skills.find(text[:_LONGEST], among_stats=False))
        return Piece(line, text, text, [], after_gap, skills)
    stats = [
        Stated(_KEYS[match["word"].lower()], match["figure"].rstrip('.`_"'), bool(match["colon"]))
        for match in found
    ]
    ends = [*(match.start() for match in found[1:]), _LONGEST]
    between = ",".join(text[match.end() : end] for match, end in zip(found, ends, strict=True))
    skills = list(stat_skills.find(between, among_stats=True))
    return Piece(line, text, text[: found[0].start()], stats, after_gap, skills)


def pieces(text: str) -> Iterator[Piece]:
    count = 0
    for number, line, after_gap in _lines(text):
        for part in re.finditer(r"[^\]]+\]?|\]+", _ASIDE.sub(r"(\1)", line)):
            check_length(count := count + 1)
            yield _piece(number, part[0].strip(), after_gap and not part.start())
