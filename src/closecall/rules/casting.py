"""Make a set-up ready to play: match its names to people, and refuse what makes no sense."""

from collections.abc import Iterable, Mapping
from typing import TypeVar

from msgspec.structs import asdict, replace

from closecall.rules import limits
from closecall.rules.chase import Side
from closecall.rules.dice import parse_dice
from closecall.rules.people import (
    USUAL_FUEL,
    Person,
    Stat,
    Vehicle,
    same_name,
    speed_from_top_speed,
)
from closecall.rules.setups import (
    Action,
    ChallengeSetup,
    ChaseSetup,
    Contestant,
    ContestSetup,
    Effect,
    Obstacle,
    Setup,
    Sides,
    SideSetup,
    VehicleSetup,
)
from closecall.rules.values import Refusal

Part = TypeVar("Part", Action, Contestant)


def whole(name: str, person: Person) -> Person:
    """Health and its maximum each default to the other."""
    most = person.max_health or person.health
    health = most if person.health is None else person.health
    if most == 0:
        raise Refusal(f"{name} has 0 Health and no max_health. Give the maximum too.")
    if health is not None and most is not None and health > most:
        raise Refusal(f"{name}'s health of {health} is over their max_health of {most}. Lower it.")
    return replace(person, health=health, max_health=most)


def _merged(known: Person, given: Person) -> Person:
    """A person's condition carries over. The roster has a PC's numbers, and the scene an NPC's."""
    blank, own, new = asdict(Person()), asdict(known), asdict(given)
    numbers = {key: new[key] for key in blank if own[key] == blank[key] != new[key]}
    for carried in ("stress", "wounds", "recent_chases", "instinct"):
        numbers.pop(carried, None)
    if known.is_npc:
        numbers |= {stat.value: new[stat] for stat in Stat if new[stat] is not None}
    return replace(known, **numbers)


class _Cast:
    """The people of one scene, gathered as its names are read."""

    def __init__(self, given: Mapping[str, Person], roster: Mapping[str, Person]) -> None:
        self.roster = roster
        self.people: dict[str, Person] = {}
        self.extras: list[str] = []
        for name, person in given.items():
            if same_name(name, self.people):
                raise Refusal(f'people: "{name}" is there twice. Rename or remove one.')
            known, person = same_name(name, roster), whole(name, person)
            self.people[known or name] = _merged(roster[known], person) if known else person

    def name(self, name: str, where: str, *, needs_numbers: bool) -> str:
        if known := same_name(name, self.people):
            return known
        if known := same_name(name, self.roster):
            self.people[known] = self.roster[known]
            return known
        if needs_numbers:
            raise Refusal(f'{where}: nobody is called "{name}". Add [people."{name}"], or mend it.')
        if not same_name(name, self.extras):
            self.extras.append(name)
        return same_name(name, self.extras) or name

    def parts(self, parts: Iterable[Part], where: str) -> tuple[Part, ...]:
        return tuple(
            replace(part, who=self.name(part.who, where, needs_numbers=False)) if part.who else part
            for part in parts
        )


def _once_each(names: Iterable[str]) -> None:
    seen: list[str] = []
    for name in names:
        if same_name(name, seen):
            raise Refusal(f'"{name}" is in the scene twice. List each name once, on one side.')
        seen.append(name)


def speed_of(name: str, given: VehicleSetup, known: Vehicle | None) -> int:
    """What a vehicle rolls against. Without a new figure, one on the roster keeps its own."""
    if given.speed is not None and given.top_speed is not None:
        raise Refusal(f"{name} has both speed and top_speed. Keep one.")
    if given.top_speed is not None:
        return speed_from_top_speed(given.top_speed)
    if given.speed is not None:
        return given.speed
    if known is None:
        raise Refusal(f"{name} needs a speed or a top_speed. Give one.")
    return known.speed


def _vehicle(given: VehicleSetup, driver: str, garage: Mapping[str, Vehicle]) -> VehicleSetup:
    name = given.name or f"{driver[: limits.NAME - 10]}'s vehicle"
    name = same_name(name, garage) or name
    known = garage.get(name)
    speed = speed_of(name, given, known)
    fuel = given.fuel
    if fuel is None:
        fuel = known.fuel if known else USUAL_FUEL
    elif isinstance(fuel, str):
        dice = parse_dice(fuel)
        if dice.most > limits.FUEL:
            raise Refusal(f"{name}'s fuel could be {dice.most}, and the limit is {limits.FUEL}.")
        fuel = fuel if dice.count else dice.plus
    return VehicleSetup(name, speed, fuel=fuel)


def _side(group: SideSetup, side: Side, cast: _Cast, garage: Mapping[str, Vehicle]) -> SideSetup:
    if not group.who:
        raise Refusal(f"{side}.who: the {side} has nobody in it. Name someone.")
    if group.stunt and group.stunt.damage:
        parse_dice(group.stunt.damage)
    who = tuple(cast.name(name, f"{side}.who", needs_numbers=True) for name in group.who)
    vehicle = group.vehicle and _vehicle(group.vehicle, who[0], garage)
    return replace(group, who=who, vehicle=vehicle)


def _check_task(task: ChallengeSetup | Obstacle) -> None:
    if task.skilled_until and not task.stat:
        raise Refusal('skilled_until needs the stat that is rolled. Add one: stat = "strength".')


def _check_contest(contest: ContestSetup | Obstacle) -> None:
    if contest.start > contest.hp:
        raise Refusal(f"start: {contest.start} is more than the hp of {contest.hp}. Lower it.")
    _once_each(part.who for part in (*contest.crew, *contest.threat))


def cast_obstacle(obstacle: Obstacle, runners: Iterable[str]) -> Obstacle:
    """An obstacle with its names spelt as the chase spells them."""
    names = list(runners)

    def runner(name: str) -> str:
        if known := same_name(name, names):
            return known
        raise Refusal(
            f'An obstacle names "{name}", who is not in the chase. Use: {", ".join(names)}.'
        )

    if obstacle.until is not None and obstacle.until < obstacle.round:
        raise Refusal(f"An obstacle's until ({obstacle.until}) is before its round. Raise it.")
    if obstacle.effect is Effect.STUNT and not obstacle.stat:
        raise Refusal('A stunt obstacle needs the stat that is rolled. Add one: stat = "strength".')
    if obstacle.halts and (obstacle.who or obstacle.side is Sides.BOTH):
        raise Refusal(f'A {obstacle.effect} obstacle stops one whole side. Use side = "quarry".')
    if obstacle.effect is Effect.CONTEST and obstacle.side is Sides.PURSUER:
        raise Refusal('It is the quarry who builds a barricade. Use side = "quarry".')
    _check_task(obstacle)
    _check_contest(obstacle)
    return replace(
        obstacle,
        who=tuple(map(runner, obstacle.who)),
        actions=tuple(replace(act, who=act.who and runner(act.who)) for act in obstacle.actions),
        crew=tuple(replace(part, who=runner(part.who)) for part in obstacle.crew),
        threat=tuple(replace(part, who=runner(part.who)) for part in obstacle.threat),
    )


def _chase(setup: ChaseSetup, cast: _Cast, garage: Mapping[str, Vehicle]) -> ChaseSetup:
    quarry, pursuer = (_side(setup.side(side), side, cast, garage) for side in Side)
    runners = (*quarry.who, *pursuer.who)
    vehicles = [group.vehicle.name or "" for group in (quarry, pursuer) if group.vehicle]
    _once_each([*runners, *vehicles])
    obstacles = tuple(cast_obstacle(obstacle, runners) for obstacle in setup.obstacles)
    return replace(setup, quarry=quarry, pursuer=pursuer, obstacles=obstacles)


def _challenge(setup: ChallengeSetup, cast: _Cast) -> ChallengeSetup:
    _check_task(setup)
    who = tuple(cast.name(name, "who", needs_numbers=False) for name in setup.who)
    _once_each(who)
    return replace(setup, who=who, actions=cast.parts(setup.actions, "actions"))


def _contest(setup: ContestSetup, cast: _Cast) -> ContestSetup:
    _check_contest(setup)
    if not (setup.crew and setup.threat):
        raise Refusal("A contest needs someone in its crew and someone in its threat. Name both.")
    return replace(
        setup, crew=cast.parts(setup.crew, "crew"), threat=cast.parts(setup.threat, "threat")
    )


def cast(
    setup: Setup,
    roster: Mapping[str, Person] | None = None,
    garage: Mapping[str, Vehicle] | None = None,
) -> Setup:
    """The set-up standing on its own: each name has one spelling, and each person their numbers."""
    gathered = _Cast(setup.people, roster or {})
    match setup:
        case ChaseSetup():
            setup = _chase(setup, gathered, garage or {})
        case ChallengeSetup():
            setup = _challenge(setup, gathered)
        case ContestSetup():
            setup = _contest(setup, gathered)
    check_headcount(len(gathered.people) + len(gathered.extras))
    return replace(setup, people=gathered.people)


def check_headcount(people: int) -> None:
    if people > limits.PEOPLE_IN_SCENE:
        raise Refusal(
            f"That makes {people} people, and a scene's limit is {limits.PEOPLE_IN_SCENE}."
        )
