"""Keep the roster and the house rules: add, change, remove and rest."""

from collections.abc import Iterable, Iterator

from msgspec.structs import asdict

from closecall.rules import limits
from closecall.rules.casting import whole
from closecall.rules.options import SomeOptions
from closecall.rules.people import Person, Vehicle, same_name
from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play import reissuing, rounds
from closecall.rules.play.draft import Draft
from closecall.rules.play.state import Scene
from closecall.rules.values import Refusal, Value


def carry_out(draft: Draft, command: c.RosterCommand) -> None:
    match command:
        case c.SavePerson():
            name = _rename(draft, command.name, command.was)
            _log(draft, name, draft.game.people.get(name), command.person, command.person.is_npc)
            save_person(draft, name, command.person)
        case c.SaveVehicle():
            name = _rename(draft, command.name, command.was)
            _log(draft, name, draft.game.vehicles.get(name), command.vehicle, npc=True)
            save_vehicle(draft, name, command.vehicle)
        case c.Remove():
            _remove(draft, known(draft, command.name))
        case c.Rest():
            rest(draft, [known(draft, name) for name in command.who], hours=command.hours)
        case c.SetOptions():
            _set_options(draft, command.options, command.scene)
    catch_up(draft)


def catch_up(draft: Draft) -> None:
    """Someone's numbers have changed, which any open scene may have been counting on."""
    for _ in _open_scenes(draft):
        reissuing.refresh(draft)
        rounds.advance(draft)


def _open_scenes(draft: Draft) -> Iterator[Scene]:
    """Turn the draft to each open scene in turn."""
    for scene in list(draft.game.scenes.values()):
        if scene.outcome is None:
            draft.scene_id = scene.id
            yield scene
    draft.scene_id = 0


def known(draft: Draft, name: str) -> str:
    if found := same_name(name, draft.game.roster):
        return found
    raise Refusal(f'Nobody on the roster is called "{name}". Add them first.')


def check_distinct(name: str, others: Iterable[str]) -> None:
    if same_name(name, others):
        raise Refusal(f'A person and a vehicle can\'t both be called "{name}". Rename one.')


def _make_room(draft: Draft, name: str, others: Iterable[str]) -> None:
    check_distinct(name, others)
    if len(draft.game.people) + len(draft.game.vehicles) >= limits.ROSTER:
        raise Refusal(f"The roster is at its limit of {limits.ROSTER}. Remove someone first.")


def save_person(draft: Draft, name: str, person: Person) -> None:
    if name not in draft.game.people:
        _make_room(draft, name, draft.game.vehicles)
    if (person := whole(name, person)) != draft.game.people.get(name):
        draft.emit(e.PersonSaved(name, person))


def save_vehicle(draft: Draft, name: str, vehicle: Vehicle) -> None:
    if name not in draft.game.vehicles:
        extras = (who for scene in draft.game.scenes.values() for who in scene.people)
        _make_room(draft, name, [*draft.game.people, *extras])
    if vehicle != draft.game.vehicles.get(name):
        draft.emit(e.VehicleSaved(name, vehicle))


def _log(draft: Draft, name: str, old: Value | None, new: Value, npc: bool) -> None:
    if old is None:
        draft.emit(e.RosterChanged(name, "added", npc=npc))
        return
    before = asdict(old)
    npc = npc or before.get("instinct") is not None
    for key, value in asdict(new).items():
        if value != before[key]:
            shown = ", ".join(value) if isinstance(value, dict) else str(value)
            draft.emit(e.Overruled(name, key, shown, npc=npc))


def _rename(draft: Draft, name: str, was: str | None) -> str:
    """The name to save under, with any old one taken off the roster."""
    taken = same_name(name, draft.game.roster)
    if was is None or was == name:
        return taken or name
    was = known(draft, was)
    if taken not in (None, was):
        raise Refusal(f'The roster already has someone called "{taken}". Choose another name.')
    _remove(draft, was)
    return name


def _remove(draft: Draft, name: str) -> None:
    for scene in list(draft.game.scenes.values()):
        vehicles = [runner.vehicle for runner in scene.chase.runners] if scene.chase else []
        if name in (*scene.people, *vehicles, *(prompt.who for prompt in scene.prompts)):
            if scene.outcome is None:
                raise Refusal(
                    f'{name} is in "{scene.title}". Take them out of it, or end it, first.'
                )
            clear(draft, scene.id)
    npc = name in draft.game.vehicles or draft.person(name).is_npc
    draft.emit(e.RosterChanged(name, "removed", npc=npc))
    draft.emit(e.Removed(name))


def clear(draft: Draft, scene_id: int) -> None:
    was, draft.scene_id = draft.scene_id, scene_id
    draft.emit(e.SceneCleared())
    draft.scene_id = was


def rest(draft: Draft, names: list[str], *, hours: bool) -> None:
    """PCs and NPCs rest in separate events, since the players may not know of the NPCs."""
    resting = [name for name in names or draft.game.people if name in draft.game.people]
    for npc in (False, True):
        if who := tuple(name for name in resting if draft.person(name).is_npc is npc):
            draft.emit(e.Rested(who, hours, npc=npc))


def _set_options(draft: Draft, wanted: SomeOptions, scene_id: int) -> None:
    """A scene keeps its own options, except for those that have just changed."""
    was = draft.game.scene(scene_id).options if scene_id else draft.game.options
    options = was.but(wanted)
    changes = {key: value for key, value in wanted.items() if value != getattr(was, key)}
    if not changes:
        return
    draft.scene_id = scene_id
    draft.emit(e.OptionsChanged(options, changes))
    for key, value in changes.items() if scene_id else ():
        draft.emit(e.Overruled(draft.scene.title, key, str(value)))
    for scene in _open_scenes(draft):
        if not scene_id:
            draft.emit(e.OptionsChanged(scene.options.but(changes), changes))
        if scene.chase and scene_id in (0, scene.id) and "fuel_minimum" in changes:
            reissuing.reopen(draft, *(r.name for r in scene.chase.running if r.vehicle))
