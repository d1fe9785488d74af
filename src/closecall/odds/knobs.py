"""The numbers of a scene that bear on its odds, and how to change one."""

from collections.abc import Iterator
from typing import Any, NamedTuple
from zlib import crc32

from msgspec.structs import replace

from closecall.rules import limits
from closecall.rules.chase import BANDS, Side
from closecall.rules.dice import parse_dice
from closecall.rules.people import Stat
from closecall.rules.setups import ChallengeSetup, ChaseSetup, ContestSetup, Effect, Obstacle, Setup

Path = tuple[str | int, ...]


class Knob(NamedTuple):
    """`usual` is the range worth charting, and `allowed` all that the number may be.

    `value` is None for no deadline, or for fuel that is rolled. A distance counts in bands.
    `wardens` marks those that a Warden would change to suit a party.
    """

    path: Path
    label: str
    value: int | None
    usual: range
    allowed: range
    wardens: bool = False
    blank: str = ""

    @property
    def field(self) -> str:
        """A name for it in a form, whatever the names in its path."""
        return f"k{crc32(repr(self.path).encode()):x}"

    @property
    def is_distance(self) -> bool:
        return self.path == ("distance",)

    def words(self, value: int) -> str:
        return BANDS[value].title() if self.is_distance else str(value)

    @property
    def choices(self) -> list[tuple[int, str]]:
        return [(value, self.words(value)) for value in self.allowed]

    def turn(self, setup: Setup, value: int | None) -> Setup:
        given = BANDS[value] if self.is_distance and value is not None else value
        turned: Setup = _with(setup, self.path, given)
        return turned


def _with(part: Any, path: Path, value: object) -> Any:
    if not path:
        return value
    step, rest = path[0], path[1:]
    if isinstance(part, dict):
        return part | {step: _with(part[step], rest, value)}
    if isinstance(step, int):
        return (*part[:step], _with(part[step], rest, value), *part[step + 1 :])
    return replace(part, **{step: _with(getattr(part, step), rest, value)})


def _score(path: Path, label: str, value: int, *, wardens: bool = False) -> Knob:
    return Knob(path, label, value, range(10, max(90, value) + 1), range(limits.STAT + 1), wardens)


def _people(setup: Setup, names: tuple[str, ...], stats: set[Stat | None]) -> Iterator[Knob]:
    for name in filter(setup.people.__contains__, names):
        for stat in Stat:
            value, instinct = getattr(setup.people[name], stat), stat is Stat.INSTINCT
            if value is not None and stats - {None} and (stat in stats or instinct):
                path = ("people", name, stat.value)
                yield _score(path, f"{name}: {stat.title()}", value, wardens=instinct)


def _work(work: ChallengeSetup | ContestSetup | Obstacle, at: Path, prefix: str) -> Iterator[Knob]:
    start = 0 if isinstance(work, ChallengeSetup) else work.start
    least, most = max(1, start), min(limits.HP, max(400, 2 * work.hp))
    usual, allowed = range(max(least, min(25, work.hp)), most + 1), range(least, limits.HP + 1)
    yield Knob((*at, "hp"), f"{prefix}HP", work.hp, usual, allowed, wardens=True)
    if isinstance(work, ContestSetup) or (
        isinstance(work, Obstacle) and work.effect is Effect.CONTEST
    ):
        span = range(work.hp + 1)
        yield Knob(
            (*at, "start"), f"{prefix}Progress at the start", start, span, span, wardens=True
        )
    else:
        usual, allowed = range(1, max(8, work.deadline or 0) + 1), range(1, limits.ROUNDS + 1)
        yield Knob(
            (*at, "deadline"), f"{prefix}Deadline", work.deadline, usual, allowed, True, "none"
        )


def _stats_of(task: ChallengeSetup | Obstacle) -> set[Stat | None]:
    return {task.stat, *(action.stat for action in task.actions)}


def _side(setup: ChaseSetup, side: Side) -> Iterator[Knob]:
    group, any_modifier = setup.side(side), range(-limits.STAT, limits.STAT + 1)
    stats = {group.stunt.stat if group.stunt else None}.union(*map(_stats_of, setup.obstacles))
    yield from _people(
        setup, group.who, stats if group.vehicle else stats | {Stat.SPEED, Stat.BODY}
    )
    if (vehicle := group.vehicle) is None:
        label, extra = f"The {side}: extra checks", group.extra_checks
        yield Knob((side.value, "extra_checks"), label, extra, range(-3, 5), any_modifier)
        return
    at, name, fuel = (side.value, "vehicle"), vehicle.name, vehicle.fuel or 0
    yield _score((*at, "speed"), f"{name}: Speed", vehicle.speed or 0)
    value, blank, most = (
        (None, fuel, parse_dice(fuel).most) if isinstance(fuel, str) else (fuel, "", fuel)
    )
    usual = range(1, min(limits.FUEL, max(25, 2 * most)) + 1)
    yield Knob((*at, "fuel"), f"{name}: fuel", value, usual, range(limits.FUEL + 1), True, blank)
    yield Knob(
        (side.value, "burn"), f"{name}: bids over by", group.burn, range(-2, 5), any_modifier
    )


def knobs(setup: Setup) -> list[Knob]:
    """For a set-up that has been cast."""
    if isinstance(setup, ContestSetup):
        return list(_work(setup, (), ""))
    if isinstance(setup, ChallengeSetup):
        return [*_work(setup, (), ""), *_people(setup, setup.workers, _stats_of(setup))]
    bands = range(len(BANDS))
    found = [Knob(("distance",), "Starting distance", setup.distance.band, bands, bands, True)]
    found += [knob for side in reversed(Side) for knob in _side(setup, side)]
    for index, obstacle in enumerate(setup.obstacles):
        if obstacle.halts:
            name = obstacle.title or f"Obstacle {index + 1}"
            found += _work(obstacle, ("obstacles", index), f"{name}: ")
    return found
