"""Find the skills among a stat line's stats, attacks and prose."""

import re
from collections.abc import Iterator

from closecall.files.rosters import skills

_LABEL = re.compile(r"\bskills? ?[:=]", re.I)
_BETWEEN = re.compile(r"[,;|/\]]|\.(?: |$)|(?<=[\d)]) (?=[^\W\d])")
_SIGNED = re.compile(r"[^\W\d][^\d(:+]*[ (:]*\+\d{1,2}\)?")


def find(text: str, *, among_stats: bool) -> Iterator[str]:
    """Each skill as it was written. Without a "Skills:" label, prose needs a signed bonus."""
    before, *labelled = _LABEL.split(text, maxsplit=1)
    for item in _items(before):
        written = skills.written(item)
        is_known = written is not None and skills.known(written[0]) is not None
        is_signed = _SIGNED.fullmatch(item) is not None
        if (is_known or is_signed) if among_stats else (is_known and is_signed):
            yield item
    for listed in labelled:
        yield from _items(listed)


def _items(text: str) -> Iterator[str]:
    return filter(None, (item.strip(" :`_") for item in _BETWEEN.split(text)))
