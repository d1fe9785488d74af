"""Turn a set-up into a scene on the table."""

from msgspec.structs import replace

from closecall.rules import limits
from closecall.rules.casting import cast
from closecall.rules.chase import Side
from closecall.rules.dice import parse_dice
from closecall.rules.people import Vehicle
from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play import roster, tasks
from closecall.rules.play.draft import Draft
from closecall.rules.play.prompts import Purpose, Roll
from closecall.rules.play.state import Barricade, Chase, Placed, Plan, Runner, Scene
from closecall.rules.setups import ChallengeSetup, ChaseSetup, ContestSetup
from closecall.rules.values import Refusal


def start(draft: Draft, command: c.Start) -> None:
    setup = cast(command.setup, draft.game.people, draft.game.vehicles)
    _make_room(draft, setup.name, titled=setup.title is not None)
    for name, person in setup.people.items():
        roster.save_person(draft, name, person)
    if command.rested and (
        tired := [name for name, p in setup.people.items() if p.spent or p.collapsed]
    ):
        roster.rest(draft, tired, hours=False)
    options = draft.game.options.but(setup.options)
    scene = Scene(draft.game.issued + 1, setup.KIND, setup.name, options, setup.notes)
    match setup:
        case ChaseSetup():
            scene = replace(scene, chase=_chase(draft, setup))
        case ChallengeSetup():
            scene = replace(scene, task=tasks.new_task(setup, setup.name, setup.workers, 1))
        case ContestSetup():
            barricade = Barricade(setup.name, setup.hp, setup.crew, setup.threat, setup.start)
            scene = replace(scene, barricade=barricade)
    draft.scene_id = scene.id
    draft.emit(e.SceneStarted(scene.title, scene.kind, scene))
    if isinstance(setup, ChaseSetup):
        count_chase(draft)
        _roll_fuel(draft, setup)


def _make_room(draft: Draft, title: str, *, titled: bool) -> None:
    for scene in list(draft.game.scenes.values()):
        if scene.outcome is not None and not scene.prompts:
            roster.clear(draft, scene.id)
        elif titled and scene.title == title:
            raise Refusal(f'"{title}" is already being played. End it, or choose another title.')
    if len(draft.game.scenes) >= limits.OPEN_SCENES:
        raise Refusal(f"A table's limit is {limits.OPEN_SCENES} open scenes. End one first.")


def check_free(draft: Draft, name: str) -> None:
    """Nobody can be in two chases at once."""
    for scene in draft.game.scenes.values():
        if scene.chase and scene.outcome is None and scene.id != draft.scene_id:
            for runner in scene.chase.running:
                if name in (runner.vehicle, *runner.members):
                    raise Refusal(f'{name} is already in "{scene.title}". End that chase first.')


def _chase(draft: Draft, setup: ChaseSetup) -> Chase:
    runners = []
    for side in Side:
        group = setup.side(side)
        runner = Runner(
            side,
            group.who,
            setup.distance,
            bonus=group.bonus,
            edge=group.edge,
            extra_checks=group.extra_checks,
            plan=Plan(group.stunt, group.push, group.burn),
        )
        if (given := group.vehicle) and given.name:
            fuel = given.fuel if isinstance(given.fuel, int) else 0
            roster.save_vehicle(draft, given.name, Vehicle(given.speed or 0, fuel))
            runner = replace(runner, vehicle=given.name, tank=fuel)
        for name in (runner.name, *runner.members):
            check_free(draft, name)
        runners += apart(runner) if side is setup.apart else [runner]
    obstacles = tuple(Placed(obstacle) for obstacle in setup.obstacles)
    return Chase(tuple(runners), setup.distance, setup.apart or Side.QUARRY, obstacles)


def apart(group: Runner) -> list[Runner]:
    return [replace(group, members=(name,)) for name in group.members]


def count_chase(draft: Draft) -> None:
    """Count this chase toward the fatigue of everyone on foot, once."""
    for runner in draft.chase.runners:
        for name in () if runner.vehicle else runner.members:
            if name not in draft.chase.ran:
                draft.emit(e.ChaseEntered(name, draft.person(name).recent_chases + 1))


def _roll_fuel(draft: Draft, setup: ChaseSetup) -> None:
    for group in (setup.quarry, setup.pursuer):
        if (given := group.vehicle) and isinstance(given.fuel, str):
            dice = parse_dice(given.fuel)
            draft.ask(Roll(who=group.who[0], purpose=Purpose.FUEL, dice=dice, vehicle=given.name))
