"""The first edition's skills and their tiers, for files that name a skill without its bonus."""

import re
from collections.abc import Iterable

from closecall.files.rosters.reading import Reading, quoted
from closecall.rules import limits

TIERS = {"trained": 10, "expert": 15, "master": 20}

_BY_TIER = {
    "trained": "Archaeology, Art, Athletics, Botany, Chemistry, Computers, Geology, "
    "Industrial Equipment, Jury-Rigging, Linguistics, Mathematics, Military Training, Rimwise, "
    "Theology, Zero-G, Zoology",
    "expert": "Asteroid Mining, Ecology, Explosives, Field Medicine, Firearms, Hacking, "
    "Hand-to-Hand Combat, Mechanical Repair, Mysticism, Pathology, Pharmacology, Physics, "
    "Piloting, Psychology, Wilderness Survival",
    "master": "Artificial Intelligence, Command, Cybernetics, Engineering, Exobiology, Hyperspace, "
    "Planetology, Robotics, Sophontology, Surgery, Xenoesotericism",
}
_SPELLINGS = {
    "ai": "artificialintelligence",
    "archaelogy": "archaeology",
    "archeology": "archaeology",
    "handtohand": "handtohandcombat",
    "xenoesoterism": "xenoesotericism",
    "zerogravity": "zerog",
}
_WITH_BONUS = re.compile(r"(.+?)[ :(\[+]+(\d{1,3}|trained|expert|master) ?%?[)\]]?", re.I)

NO_TIER = "its bonus is not known. Add the skill on the roster page."


def bare(text: str) -> str:
    """Letters and digits only, so that "zeroG" is "Zero-G" and "Max. HP" is "max hp"."""
    return re.sub(r"[\W_]+", "", text[:100].casefold())


_SKILLS = {
    bare(name): (name, TIERS[tier])
    for tier, names in _BY_TIER.items()
    for name in names.split(", ")
}


def known(name: str) -> tuple[str, int] | None:
    """The rulebook's spelling of a skill, and its bonus."""
    key = bare(name)
    return _SKILLS.get(_SPELLINGS.get(key, key))


def written(text: str) -> tuple[str, int] | None:
    """A skill as someone types it: "Athletics", "Piloting +15" or "Tactics (Expert)"."""
    found = _WITH_BONUS.fullmatch(text[:100])
    if found is None:
        return known(text)
    name, _ = known(found[1]) or (found[1], 0)
    return name, TIERS.get(found[2].casefold()) or int(found[2])


def split(text: str) -> list[str]:
    return re.split(r"[,;/|\n]", text, maxsplit=limits.SKILLS)


def from_list(listed: Iterable[str], whose: str, reading: Reading) -> dict[str, int]:
    """Each skill's bonus. One whose bonus can't be told is skipped, with the mend."""
    found = {}
    for text in filter(None, map(str.strip, listed)):
        if skill := written(text):
            found[skill[0]] = skill[1]
        else:
            why = 'its bonus is not known. Write it after the skill, as in "Tactics +15".'
            reading.skip(f"{whose}'s skill {quoted(text)}", why)
    return found
