"""The words and abbreviations that people head a column with, and the keys that they stand for."""

import re
from functools import lru_cache

from closecall.files.rosters.skills import bare

# Of several columns that could hold the name, the earliest here does.
NAMES = (
    "charactername", "character", "charname", "pcname", "npcname", "name", "names", "fullname",
    "pc", "npc", "char", "who", "creature", "monster", "person", "crew", "crewmember", "vehicle",
    "ship",
)  # fmt: skip
_HEADINGS = {
    "strength": "strength str strg",
    "speed": "speed spd spe sp",
    "intellect": "intellect int intel intelligence",
    "combat": "combat com cmb cbt cmbt comb c",
    "sanity": "sanity san sty snty",
    "fear": "fear fea fer fr",
    "body": "body bod bdy",
    "instinct": "instinct ins inst instincts",
    "stress": "stress strs",
    "health": "health hp hlth hitpoints",
    "max_health": "maxhealth healthmax maxhp hpmax maxhitpoints",
    "wounds": "wounds wound wnd wnds woundstaken",
    "max_wounds": "maxwounds woundsmax maxwnd maxwnds maxw w hits maxhits",
    "resolve": "resolve res",
    "skills": "skills skill",
    "edge": "edge",
    "fuel": "fuel",
    "thrusters": "thrusters thr",
    "top_speed": "topspeed topspeedkmh topspeedkph speedkmh speedkph spdkmh spdkph",
}
_KEYS = {word: key for key, words in _HEADINGS.items() for word in words.split()}
_STAT_LINE_LETTERS = {"i": "instinct", "s": "speed", "h": "max_wounds"}
UNCLEAR = {
    "i": "Intellect or Instinct",
    "s": "Strength, Speed, Sanity or Stress",
    "st": "Strength or Stress",
}
_FILLER = re.compile(r"^(?:current|cur)|(?:saves?|stat|score|current|currentmax|curmax)$")


@lru_cache(maxsize=1024)
def key_for(heading: str) -> str | None:
    """The key under a heading such as "STR", "Body Save", "Max. HP" or "Speed (SPD)"."""
    word = _FILLER.sub("", bare(heading).replace("maximum", "max"))
    if word in NAMES:
        return "name"
    before, bracket, inside = heading[:100].partition("(")
    if word not in _KEYS and bracket and bare(inside) in _KEYS:
        return _KEYS.get(bare(before))
    return _KEYS.get(word)


def keys_for(headings: list[str]) -> list[str | None]:
    """A lone I, S or H means what it does in a stat line, if the sheet is headed like one."""
    words = [bare(heading) for heading in headings]
    keys = [key_for(heading[:100]) for heading in headings]
    if "i" in words and {"c", "w", "h"} & set(words) and not {"strength", "fear"} & set(keys):
        return [_STAT_LINE_LETTERS.get(word, key) for word, key in zip(words, keys, strict=True)]
    return keys
