"""A character exported from the official Companion App, with their contractors."""

from typing import Any

from closecall.files.rosters import skills
from closecall.files.rosters.reading import Reading, quoted
from closecall.files.rosters.records import Record
from closecall.rules.dice import Edge
from closecall.rules.people import Stat

SOURCE = "Companion App"


def claims(fields: dict[str, Any]) -> bool:
    return any(stat in fields and not isinstance(fields[stat], dict) for stat in Stat)


def read(character: Record, reading: Reading) -> None:
    _add(character, character.get("name"), reading, npc=False)
    for contractor in character.records("contractors"):
        name = contractor.get("name") or contractor.get("occupation") or "Contractor"
        _add(contractor._replace(where=quoted(name)), name, reading, npc=True)


def _add(person: Record, called: object, reading: Reading, *, npc: bool) -> None:
    if not str(called or "").strip():
        reading.skip(person.where, "it has no name. Give it one, and export it again.")
        return
    name = reading.free_name(called, person.where)
    raw: dict[str, object] = {key: person.number(key) for key in (*Stat, "stress", "resolve")}
    health, most = person.number("health"), person.number("maxHealth")
    if health or most:
        raw |= {"health": health, "max_health": most or None}
    raw |= {"wounds": person.number("wounds"), "max_wounds": person.number("maxWounds") or None}
    if person.get("skills") is not None:
        raw["skills"] = _skills(person, name, reading)
    if isinstance(person.get("armor"), list):
        worn = [armor for armor in person.records("armor") if armor.is_on("equipped")]
        hindered = any(armor.word("armorSpeed") == "disadvantage" for armor in worn)
        raw["edge"] = Edge.DISADVANTAGE.when(hindered)
    reading.add(name, raw, person.where, npc=npc)


def _skills(person: Record, name: str, reading: Reading) -> dict[str, int]:
    found = {}
    for item in person.listed("skills"):
        # Some versions of the app write {"type": "zeroG"} for "zeroG".
        skill = item.get("type") or item.get("name") if isinstance(item, dict) else item
        if known := skills.written(str(skill).strip()):
            found[known[0]] = known[1]
        else:
            reading.skip(f"{name}'s skill {quoted(skill)}", skills.NO_TIER)
    return found
