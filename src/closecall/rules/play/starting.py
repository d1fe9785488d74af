"""Turn a set-up into a scene on the table."""

from closecall.rules import limits
from closecall.rules.casting import cast
from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play import opening, roster
from closecall.rules.play.draft import Draft
from closecall.rules.setups import ChaseSetup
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
    scene = opening.new_scene(setup, draft.game.issued + 1, draft.game.options)
    for name, vehicle in opening.vehicles(setup).items() if isinstance(setup, ChaseSetup) else ():
        roster.save_vehicle(draft, name, vehicle)
    for runner in scene.chase.runners if scene.chase else ():
        for name in (runner.name, *runner.members):
            check_free(draft, name)
    for name in scene.people:
        roster.check_distinct(name, draft.game.vehicles)
    draft.scene_id = scene.id
    draft.emit(e.SceneStarted(scene.title, scene.kind, scene))
    if isinstance(setup, ChaseSetup):
        count_chase(draft)
        draft.ask(*opening.fuel_rolls(setup))
    roster.catch_up(draft)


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


def count_chase(draft: Draft) -> None:
    """Count this chase toward the fatigue of everyone on foot, once."""
    for runner in draft.chase.runners:
        for name in () if runner.vehicle else runner.members:
            if name not in draft.chase.ran:
                draft.emit(e.ChaseEntered(name, draft.person(name).recent_chases + 1))
