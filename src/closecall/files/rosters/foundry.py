"""An actor from Foundry VTT's Mothership system: a character, creature, ship or vehicle."""

from typing import Any

from closecall.files.rosters import figures, skills
from closecall.files.rosters.reading import Reading, name_of, quoted
from closecall.files.rosters.records import Record
from closecall.rules import limits
from closecall.rules.dice import Edge
from closecall.rules.people import Stat, speed_from_top_speed

SOURCE = "Foundry VTT"
_HINDERING = ("[-]", "[\N{MINUS SIGN}]", "[\N{EN DASH}]", "disadvantage")


def claims(fields: dict[str, Any]) -> bool:
    return "type" in fields and any(isinstance(fields.get(key), dict) for key in ("system", "data"))


def _system(document: Record) -> Record:
    """Before Foundry 10, `system` was called `data`."""
    fields = document.get("system") or document.get("data")
    return Record(fields if isinstance(fields, dict) else {}, document.where)


def read(actor: Record, reading: Reading) -> None:
    kind = actor.word("type")
    if kind not in ("character", "creature", "ship", "vehicle"):
        why = f"its type is {quoted(kind)}, not a character, creature, ship or vehicle."
        reading.skip(actor.where, why)
    elif not actor.word("name"):
        reading.skip(actor.where, "it has no name. Give it one, and export it again.")
    elif kind in ("character", "creature"):
        _person(actor, reading, npc=kind == "creature")
    else:
        _vehicle(actor, reading, ship=kind == "ship")


def _stat(system: Record, stat: str) -> int | None:
    """A stat that is switched off is only a placeholder."""
    if system.is_off(f"stats.{stat}.enabled"):
        return None
    value = system.number(f"stats.{stat}.value")
    return None if value is None else max(0, value + (system.number(f"stats.{stat}.mod") or 0))


def _person(actor: Record, reading: Reading, *, npc: bool) -> None:
    system = _system(actor)
    stats = {stat: _stat(system, stat) for stat in Stat if npc or stat is not Stat.INSTINCT}
    if all(value is None for value in stats.values()):
        reading.skip(actor.where, "it has none of Mothership's stats.")
        return
    name = reading.free_name(actor.get("name"), actor.where)
    raw: dict[str, object] = {stat.value: value for stat, value in stats.items()}
    raw |= _condition(system, name, reading)
    if actor.get("items") is not None:
        items = actor.records("items")
        raw["skills"] = _skills(items, name, reading)
        armor = [_system(item) for item in items if item.word("type") == "armor"]
        hindered = any(a.is_on("equipped") and a.word("speed") in _HINDERING for a in armor)
        raw["edge"] = Edge.DISADVANTAGE.when(hindered)
    reading.add(name, raw, actor.where, npc=npc)


def _condition(system: Record, name: str, reading: Reading) -> dict[str, int | None]:
    raw = {
        "resolve": system.number("other.resolve.value"),
        "wounds": system.number("hits.value"),
        "max_wounds": system.number("hits.max") or None,
    }
    if system.is_on("settings.useCalm") or system.word("other.stress.label") == "calm":
        reading.skip(f"{name}'s Stress", "the sheet counts Calm in its place.")
    else:
        raw["stress"] = system.number("other.stress.value")
    # A creature that has only Wounds is saved with 0 Health out of 0.
    health, most = system.number("health.value"), system.number("health.max")
    if health and most and health > most:
        reading.note(name, f"Health {health} is over the maximum of {most}, which is raised to it.")
        most = health
    return raw | ({"health": health, "max_health": most or None} if health or most else {})


def _skills(items: list[Record], name: str, reading: Reading) -> dict[str, int]:
    """A skill's own bonus comes first, because its name and rank may be translated."""
    found: dict[str, int] = {}
    for item in items:
        if item.word("type") != "skill" or not item.word("name"):
            continue
        skill, system = name_of(item.get("name"), item.where), _system(item)
        bonus = system.number("bonus")
        if bonus is None:
            _, usual = skills.known(skill) or (skill, None)
            bonus = skills.TIERS.get(system.word("rank"), usual)
        if bonus is None:
            reading.skip(f"{name}'s skill {quoted(skill)}", skills.NO_TIER)
        else:
            found[skill] = max(bonus, found.get(skill, bonus))
    return found


def _speed(system: Record, *, ship: bool) -> tuple[int | None, str]:
    """The number to roll against, with a remark if it came by a roundabout way."""
    if ship:
        if (thrusters := _stat(system, "thrusters")) is not None:
            return thrusters, ""
        return _stat(system, "speed"), "it has no Thrusters, so its Speed is used."
    written = system.word("topSpeed.value")
    metric, from_miles = figures.top_speed(written, f"{system.where}, topSpeed")
    if metric is None and written.isdecimal():
        metric = system.number("topSpeed.value")
    if metric is None:
        metric = system.number("stats.speed.value") or None
    if metric is not None:
        return speed_from_top_speed(metric), ""
    if from_miles is None:
        return None, ""
    return speed_from_top_speed(from_miles), f"its top speed in mph is taken as {from_miles} km/h."


def _vehicle(actor: Record, reading: Reading, *, ship: bool) -> None:
    system = _system(actor)
    speed, remark = _speed(system, ship=ship)
    if speed is None:
        reading.skip(actor.where, "it has no Thrusters or top speed to roll against.")
    elif speed > limits.STAT:
        reading.skip(actor.where, f"its Speed would be {speed}, and the limit is {limits.STAT}.")
    else:
        name = reading.free_name(actor.get("name"), actor.where)
        raw = {"speed": speed, "fuel": system.number("supplies.fuel.value")}
        reading.add(name, raw, actor.where, vehicle=True)
        if remark:
            reading.note(name, remark)
