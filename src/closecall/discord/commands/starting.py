"""/start: a scene from a few options, or one that was prepared. The options are a file's keys."""

import asyncio
from typing import Annotated, Any

import discord
import msgspec

from closecall.discord.commands.options import (
    Band,
    OneOf,
    Several,
    Suggested,
    VehicleName,
    WhichStat,
    names,
)
from closecall.discord.commands.slash import group, slash
from closecall.discord.messages import Message, plain
from closecall.discord.panel import panel
from closecall.discord.place import Place, given
from closecall.files import scene_file
from closecall.files.scene_file import examples
from closecall.files.text import decode
from closecall.host import library
from closecall.rules.people import same_name
from closecall.rules.play import commands as c
from closecall.rules.setups import Setup, SkilledUntil
from closecall.rules.stunts import LISTED
from closecall.rules.values import Refusal

start = group("start", "Start a chase, a challenge or a contest")


def _begin(at: Place, setup: Setup, *, rested: bool = False) -> list[Message]:
    scenes = at.play(c.Start(setup, rested)).game.scenes
    return panel(at, scenes[max(scenes)], "It has begun. Only you can see this view of it.")


def _party(at: Place, listed: str | None, besides: list[str]) -> list[str]:
    """Those named or, failing that, every other character who has a player."""
    table = at.table
    playing = [n for n in table.game.people if n in table.seated and not same_name(n, besides)]
    return names(listed, table.game.people) or playing


@slash(start)
def chase(
    at: Place,
    pursuer: Several,
    quarry: Several | None = None,
    instinct: int | None = None,
    distance: Band | None = None,
    plan: Annotated[str, OneOf(list(LISTED))] | None = None,
    title: str | None = None,
    together: bool | None = None,
    extra_checks: int | None = None,
    quarry_vehicle: VehicleName | None = None,
    pursuer_vehicle: VehicleName | None = None,
    fuel: str | None = None,
    burn: int | None = None,
    rested: bool = False,
) -> list[Message]:
    """Start a chase.

    Args:
        pursuer: Who chases, with commas between. A vehicle's driver comes first
        quarry: Who flees. Everyone who has joined, unless you say
        instinct: Makes an NPC with this Instinct of each name that isn't on the roster
        distance: Close, unless you say
        plan: The stunt that the NPCs try whenever it is in reach
        title: What the scene is called
        together: The players' characters keep together, and make one roll a round
        extra_checks: More checks for the NPCs or, if negative, fewer
        quarry_vehicle: One from /character vehicle
        pursuer_vehicle: One from /character vehicle
        fuel: Fill each tank with this much, such as 10 or 5+1d10
        burn: How far over the minimum the NPCs bid
        rested: Everyone has had ten minutes' rest first
    """
    roster = at.table.game.people
    chasing = names(pursuer, roster)
    fleeing = _party(at, quarry, chasing)
    if not fleeing:
        raise Refusal("Nobody else has joined yet, so name the quarry.")
    strangers = [name for name in (*fleeing, *chasing) if not same_name(name, roster)]
    if strangers and instinct is None:
        raise Refusal(
            f'Nobody on the roster is called "{strangers[0]}". Give an instinct to make them an '
            "NPC, or use /character add first."
        )
    npcs = [*strangers, *(name for name, person in roster.items() if person.is_npc)]
    stunt = msgspec.to_builtins(LISTED[plan].stunt) if plan else None

    def side(who: list[str], vehicle: str | None) -> dict[str, Any]:
        keys = given(who=who, together=together, vehicle=vehicle and given(name=vehicle, fuel=fuel))
        if all(same_name(name, npcs) for name in who):
            keys |= given(stunt=stunt, burn=burn, extra_checks=extra_checks)
        return keys

    raw = given(
        kind="chase",
        title=title,
        distance=distance,
        people={name: {"instinct": instinct} for name in strangers},
        quarry=side(fleeing, quarry_vehicle),
        pursuer=side(chasing, pursuer_vehicle),
    )
    return _begin(at, scene_file.read_scene(raw), rested=rested)


def task_keys(stat: str | None, eases: bool, actions: str | None) -> dict[str, Any]:
    """What a challenge and a door in a chase have in common."""
    return given(
        stat=stat,
        skilled_until=SkilledUntil.FIRST_SUCCESS if eases else None,
        actions=[{"what": what} for what in (actions or "").split(";") if what.strip()],
    )


@slash(start)
def challenge(
    at: Place,
    title: str,
    who: Several | None = None,
    hp: int | None = None,
    deadline: int | None = None,
    stat: WhichStat | None = None,
    eases: bool = False,
    actions: str | None = None,
) -> list[Message]:
    """Start a challenge: a task with HP to wear down.

    Args:
        title: The task
        who: Who works on it, with commas between. Everyone who has joined, unless you say
        hp: 100, unless you say
        deadline: How many rounds they have
        stat: Makes it skilled: each action is a check against this
        eases: It is skilled only until the first success
        actions: Actions that players may take without waiting on you, with ; between
    """
    keys = given(title=title, who=_party(at, who, []), hp=hp, deadline=deadline)
    raw = {"kind": "challenge", **keys, **task_keys(stat, eases, actions)}
    return _begin(at, scene_file.read_scene(raw))


@slash(start)
def contest(
    at: Place,
    threat: Several,
    crew: Several | None = None,
    title: str | None = None,
    hp: int | None = None,
    progress: int | None = None,
) -> list[Message]:
    """Start a contest: the crew builds while the threat tears down.

    Args:
        threat: Who tears down, with commas between. They need no numbers
        crew: Who builds. Everyone who has joined, unless you say
        title: What is being built
        hp: 100, unless you say
        progress: How much is built already
    """
    tearing = names(threat, at.table.game.people)
    sides = {"crew": _party(at, crew, tearing), "threat": tearing}
    raw = given(kind="contest", title=title, hp=hp, start=progress)
    raw |= {side: [{"who": name} for name in listed] for side, listed in sides.items()}
    return _begin(at, scene_file.read_scene(raw))


def _titles(at: Place) -> dict[str, str]:
    own = {key: setup.name for key, setup in at.table.prep.scenes.items()}
    return own | {key: f"Example: {setup.name}" for key, setup in examples().items()}


@slash(start)
def prepared(
    at: Place,
    name: Annotated[str, Suggested(_titles)],
    rested: bool = False,
) -> list[Message]:
    """Start a scene that you prepared, or an example.

    Args:
        name: Which
        rested: Everyone has had ten minutes' rest first
    """
    for key, setup in {**at.table.prep.scenes, **examples()}.items():
        if same_name(name, [key, setup.name, f"Example: {setup.name}"]):
            return _begin(at, setup, rested=rested)
    raise Refusal(f'No prepared scene is called "{name}". Pick one from the list.')


@slash(start)
async def file(
    at: Place, file: discord.Attachment, later: bool = False, rested: bool = False
) -> list[Message]:
    """Start a scene from a scene file, which can hold every option that there is.

    Args:
        file: The scene, as TOML
        later: Only keep it for /start prepared, in place of any with the same title
        rested: Everyone has had ten minutes' rest first
    """
    data = await at.download(file)
    with scene_file.naming(file.filename):
        setup = await asyncio.to_thread(lambda: scene_file.parse_scene(decode(data)))
        if not later:
            return _begin(at, setup, rested=rested)
        kept = at.table.prep.scenes.items()
        namesake = next((key for key, one in kept if one.title and one.title == setup.title), None)
        library.save(at.host, at.table_id, at.actor, setup, namesake)
    return plain(f'"{setup.name}" is kept. Start it with /start prepared.')
