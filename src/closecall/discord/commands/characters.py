"""/character and /join: the roster, and who plays whom."""

import asyncio
from typing import Annotated

import discord
from msgspec.structs import asdict, replace

from closecall.discord.commands.options import (
    FreeCharacter,
    OneOf,
    OnRoster,
    VehicleName,
    roster,
)
from closecall.discord.commands.slash import Users, carry_out, group, slash
from closecall.discord.messages import Message, pages, plain
from closecall.discord.place import Place, given, players
from closecall.files import typed
from closecall.files.rosters import Reading, parse_roster, read_roster
from closecall.files.rosters.changes import Plan, plan
from closecall.files.rosters.skills import from_list, split
from closecall.files.vehicles import read_vehicle
from closecall.host import seating
from closecall.rules.people import Person, Vehicle, same_name
from closecall.rules.play import commands as c
from closecall.rules.play.state import Game
from closecall.rules.values import Refusal
from closecall.table import words
from closecall.table.markup import CHAT

_MOST_LISTED = 40
_BLANK = "none"
character = group("character", "The people and vehicles at this table")


@slash(users=Users.TABLE)
def join(at: Place, character: FreeCharacter) -> list[Message]:
    """Play a character who is on the roster. To bring your own, use /character add.

    Args:
        character: One whom nobody plays yet
    """
    if at.actor.is_warden:
        raise Refusal("As Warden you already answer for anyone. /table seat seats a player.")
    name = seating.sit(at.host, at.table_id, at.holder, character)
    return [Message(f"<@{at.interaction.user.id}> plays **{CHAT.escape(name)}**.", public=True)]


@slash(character, users=Users.TABLE)
async def add(
    at: Place,
    stats: str | None = None,
    file: discord.Attachment | None = None,
    skills: str | None = None,
) -> list[Message]:
    """Add or update people from a stat line or a file. A player adds their own character.

    Args:
        stats: Such as "Raza: Speed 35, Body 40, Athletics" or "The Thing [C:50 I:45]"
        file: From the Companion App or Foundry VTT, a CSV sheet, or stat lines
        skills: For one person. Such as "Athletics 10, Hacking 15"
    """
    if file and not stats:
        reading = await asyncio.to_thread(read_roster, await at.download(file))
    elif stats and not file:
        reading = parse_roster(stats)
    else:
        raise Refusal("Give either a stat line or a file.")
    if skills:
        entry, *others = reading.entries
        if others or entry.vehicle:
            raise Refusal("Skills are for one person at a time. Leave them out, or add just one.")
        listed = entry.given.get("skills", {}) | _skills(skills)
        entry.given.update(typed.read_fields({"skills": listed}, Person))
    if at.actor.is_warden:
        planned = plan(reading, at.table.game)
        at.play(*planned.commands)
        return _summary(planned)
    planned = plan(reading, Game())
    saving = planned.changes[0].command if len(planned.changes) == 1 else None
    if not isinstance(saving, c.SavePerson):
        raise Refusal("A player adds one character, their own. Ask the Warden to add the rest.")
    name = seating.sit(at.host, at.table_id, at.holder, saving.name, saving.person)
    return [*_summary(planned), *plain(f"You play {name}.")]


def _summary(planned: Plan) -> list[Message]:
    lines = [
        f"{one.name} ({one.kind}, {one.verdict}) {'; '.join(map(str, one.differences))}"
        for one in planned.changes
    ]
    doubts = [*(f"Skipped {one}" for one in planned.skipped), *planned.notes]
    return plain(*_some_of(lines), *_some_of(doubts))


def _some_of(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_LISTED
    return [*lines[:_MOST_LISTED], f"…and {more} more."] if more > 0 else lines


@slash(character)
def vehicle(
    at: Place,
    name: VehicleName,
    speed: int | None = None,
    top_speed: int | None = None,
    fuel: int | None = None,
) -> list[Message]:
    """Add a vehicle, or give it new numbers.

    Args:
        name: What it is called
        speed: What it rolls under: its Speed, or a ship's Thrusters
        top_speed: In place of speed, which is then half of this
        fuel: A new vehicle has 10, unless you say
    """
    name, garage = typed.read_name(name), at.table.game.vehicles
    known = garage.get(same_name(name, garage) or name)
    made = read_vehicle(name, given(speed=speed, top_speed=top_speed, fuel=fuel), known)
    return carry_out(at, c.SaveVehicle(name, made))


def _find(at: Place, name: str) -> tuple[str, Person | Vehicle]:
    game = at.table.game
    known = same_name(name, roster(at))
    if known is None:
        raise Refusal(f'Nobody on the roster is called "{name}". Pick from the list.')
    return known, game.people[known] if known in game.people else game.vehicles[known]


_FIELDS = dict.fromkeys(["name", *Person.__struct_fields__, *Vehicle.__struct_fields__])


@slash(character, "set")
def set_(
    at: Place, name: OnRoster, field: Annotated[str, OneOf(list(_FIELDS))], value: str
) -> list[Message]:
    """Change one thing about a person or a vehicle.

    Args:
        name: Who
        field: What to change
        value: A number, yes or no, skills as "Athletics 10, Hacking 15", or "none" to clear it
    """
    was, old = _find(at, name)
    now, new = was, old
    if field == "name":
        now = typed.read_name(value, "value")
    elif value.strip().lower() == _BLANK and isinstance(old, Person) and field in asdict(old):
        new = replace(old, **{field: getattr(Person(), field)})
    else:
        raw = _skills(value) if field == "skills" else value
        new = replace(old, **typed.read_fields({field: raw}, type(old)))
    if isinstance(new, Person):
        return carry_out(at, c.SavePerson(now, new, was))
    return carry_out(at, c.SaveVehicle(now, new, was))


def _skills(text: str) -> dict[str, int]:
    """Read as a sheet's cell is, except that what a file would skip is refused."""
    reading = Reading("typed")
    found = from_list(split(text), "That character", reading)
    if reading.skipped:
        raise Refusal(str(reading.skipped[0]))
    return found


@slash(character, users=Users.TABLE)
def show(at: Place, name: OnRoster | None = None) -> list[Message]:
    """List the roster, or show someone's numbers, privately.

    Args:
        name: Whose numbers
    """
    if name is None:
        users = players(at.host, at.table_id)
        known = roster(at)
        lines = [CHAT.escape(one) + (f" <@{users[one]}>" if one in users else "") for one in known]
        return pages(_some_of(lines) or ["Nobody yet. Use /character add."], Message())
    name, found = _find(at, name)
    numbers = asdict(found)
    skills = [f"{skill} {bonus:+}" for skill, bonus in numbers.pop("skills", {}).items()]
    facts = [
        words.plain(key).capitalize() + ("" if value is True else f" {value}")
        for key, value in numbers.items()
        if value != _BLANK and (value or (value == 0 and key in ("health", "stress", "fuel")))
    ]
    return plain(name, " · ".join(facts), " · ".join(skills))


@slash(character)
def remove(at: Place, name: OnRoster) -> list[Message]:
    """Take a person or a vehicle off the roster.

    Args:
        name: Who
    """
    return carry_out(at, c.Remove(_find(at, name)[0]))
