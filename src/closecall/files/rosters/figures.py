"""Numbers as sheets and stat lines write them: "45%", "12/14", "3(25)", "240kph / 150mph"."""

import re

from closecall.files.rosters.reading import quoted
from closecall.rules.values import Refusal

_BLANKS = {"", "-", "--", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "#n/a", "none", "null"}
# Three digits after a point or a comma could be thousands, so "1.000" is not taken for 1.
_WHOLE = re.compile(r"'?([+-]?\d{1,9})(?:[.,]0{1,2}|[.,]0{4,20})? ?%?")
_OUT_OF = re.compile(r"([^/]{1,20})(?:/| of )([^/]{1,20})")
_WITH_HEALTH = re.compile(r"([^(]{1,20})\((?:health|hp)?:? ?([^)]{1,20}?) ?(?:health|hp)?\)", re.I)
_TOP_SPEED = re.compile(r"(\d[\d.,]{0,9}) ?(kph|km/?h|kmph|km|mph)", re.I)
_KM_IN_A_MILE = 1.609344


def is_blank(raw: object) -> bool:
    return raw is None or (isinstance(raw, str) and raw.strip().lower() in _BLANKS)


def number(raw: object, where: str) -> int | None:
    if is_blank(raw):
        return None
    found = _WHOLE.fullmatch(" ".join(str(raw).replace("\N{MINUS SIGN}", "-").split()))
    if found is None:
        raise Refusal(f"{where}: {quoted(raw)} is not a whole number. Give one, such as 35.")
    return int(found[1])


def figures(key: str, text: str, where: str) -> dict[str, int | None]:
    """One cell can hold two numbers: what is left out of a maximum, or Wounds with their Health."""
    where = f"{where}, {key}"
    if key in ("wounds", "max_wounds") and (pair := _WITH_HEALTH.fullmatch(text)):
        health = number(pair[2], where) or None
        wounds = figures("max_wounds", pair[1].strip(), where.removesuffix(f", {key}"))
        return wounds | {"health": health, "max_health": health}
    kind = key.removeprefix("max_")
    if kind in ("health", "wounds") and not is_blank(text) and (pair := _OUT_OF.fullmatch(text)):
        return {kind: number(pair[1], where), f"max_{kind}": number(pair[2], where)}
    return {key: number(text, where)}


def top_speed(text: str, where: str) -> tuple[int | None, int | None]:
    """The km/h figure if there is one, and the mph figure, as km/h, if there is one."""
    found = {unit.lower() == "mph": figure for figure, unit in _TOP_SPEED.findall(text[:200])}
    miles = number(found.get(True), where) if False not in found else None
    return number(found.get(False), where), miles and round(miles * _KM_IN_A_MILE)
