"""A table's prepared scenes. They are outside the log, so nobody else sees one until it starts."""

import secrets
from collections.abc import Iterable

from msgspec import json, to_builtins
from msgspec.structs import replace

from closecall.host.host import Host
from closecall.odds.knobs import Knob
from closecall.rules import limits
from closecall.rules.casting import cast
from closecall.rules.people import Person, Vehicle, same_name
from closecall.rules.play.state import Game
from closecall.rules.setups import ChaseSetup, Setup, SideSetup
from closecall.rules.values import Refusal, Stale
from closecall.table.prep import PREPARED_BYTES, PREPARED_SCENES
from closecall.table.roles import Actor
from closecall.table.table import Table

_COPY = " (copy)"


def prepared(table: Table, key: object) -> Setup:
    if not isinstance(key, str) or key not in table.prep.scenes:
        raise Stale("That prepared scene is no longer there. Reload the page.")
    return table.prep.scenes[key]


def save(host: Host, table_id: str, actor: Actor, setup: Setup, key: str | None = None) -> None:
    """Replace the scene with this key or, if there is none, add one."""
    table = host.table(table_id)
    _check(setup, table.game)
    scenes = table.prep.scenes
    if key not in scenes and len(scenes) >= PREPARED_SCENES:
        raise Refusal(f"A table's limit is {PREPARED_SCENES} prepared scenes. Delete one first.")
    kept_as = key if key in scenes else secrets.token_hex(4)
    scenes = {**scenes, kept_as: setup}
    if len(json.encode(scenes)) > PREPARED_BYTES:
        most = f"{PREPARED_BYTES // 10**6} MB of prepared scenes"
        raise Refusal(f"A table's limit is {most}. Delete a large one first.")
    host.prepare(table_id, actor, scenes=scenes)


def duplicate(host: Host, table_id: str, actor: Actor, key: object) -> None:
    setup = prepared(host.table(table_id), key)
    title = setup.name[: limits.NAME - len(_COPY)] + _COPY
    save(host, table_id, actor, replace(setup, title=title))


def delete(host: Host, table_id: str, actor: Actor, key: object) -> None:
    scenes = host.table(table_id).prep.scenes
    host.prepare(table_id, actor, scenes={k: setup for k, setup in scenes.items() if k != key})


def _sides(setup: Setup) -> tuple[SideSetup, ...]:
    return (setup.quarry, setup.pursuer) if isinstance(setup, ChaseSetup) else ()


def awaited(setup: Setup, game: Game) -> list[str]:
    """The runners whose numbers are neither in the scene nor on the roster."""
    known = [*game.people, *setup.people]
    return [name for side in _sides(setup) for name in side.who if not same_name(name, known)]


def _check(setup: Setup, game: Game) -> None:
    """Refuse what could never be played. The crew and their vehicle may join the roster later."""
    people = dict.fromkeys(awaited(setup, game), Person())
    vehicles = {s.vehicle.name: Vehicle(0) for s in _sides(setup) if s.vehicle and s.vehicle.name}
    cast(setup, game.people | people, game.vehicles | vehicles)


def _rested(person: Person) -> Person:
    return replace(person, spent=0, collapsed=False, strained=False, recent_chases=0)


def standing_alone(setup: Setup, game: Game) -> Setup:
    """The scene as it was written, plus the numbers that it borrows from the roster, for a file."""
    try:
        full = cast(setup, game.people, game.vehicles)
    except Refusal:
        return setup
    borrowed = {
        name: _rested(person)
        for name, person in full.people.items()
        if not same_name(name, setup.people)
    }
    setup = replace(setup, people=setup.people | borrowed)
    if isinstance(setup, ChaseSetup) and isinstance(full, ChaseSetup):
        quarry, pursuer = _driving(setup.quarry, full.quarry), _driving(setup.pursuer, full.pursuer)
        return replace(setup, quarry=quarry, pursuer=pursuer)
    return setup


def _driving(side: SideSetup, full: SideSetup) -> SideSetup:
    borrows = side.vehicle and side.vehicle.speed is None and side.vehicle.top_speed is None
    return replace(side, vehicle=full.vehicle) if borrows else side


def as_it_would_start(setup: Setup, game: Game) -> Setup:
    """With the roster's numbers and the table's house rules, and everyone fit and rested."""
    fit = {
        name: replace(_rested(person), wounds=0, health=None)
        for name, person in game.people.items()
    }
    house_rules = to_builtins(game.options) | setup.options
    return cast(replace(setup, options=house_rules), fit, game.vehicles)


def retune(
    host: Host, table_id: str, actor: Actor, key: str, changes: Iterable[tuple[Knob, int | None]]
) -> None:
    """Change some of a prepared scene's numbers. Those of a PC on the roster stay as they are."""
    game = host.table(table_id).game
    setup = prepared(host.table(table_id), key)
    full = cast(setup, game.people, game.vehicles)
    for knob, value in changes:
        match knob.path:
            case ("people", str(name), stat) if not game.is_pc(name):
                spelt = same_name(name, setup.people)
                if spelt is None:  # an NPC from the roster, who has this number in this scene
                    brought = Person(instinct=full.people[name].instinct)
                    setup = replace(setup, people=setup.people | {name: brought})
                setup = knob._replace(path=("people", spelt or name, stat)).turn(setup, value)
            case ("people", *_):
                pass
            case (side, "vehicle", "speed"):
                setup = knob._replace(path=(side, "vehicle", "top_speed")).turn(setup, None)
                setup = knob.turn(setup, value)
            case _:
                setup = knob.turn(setup, value)
    save(host, table_id, actor, setup, key)
