"""The roster page: a table's PCs, NPCs and vehicles."""

from typing import Any, TypeVar

import msgspec
from markupsafe import Markup
from msgspec.structs import asdict, replace
from starlette.responses import Response

from closecall.files import typed
from closecall.files.scene_file import naming
from closecall.files.vehicles import read_vehicle
from closecall.rules.people import Person, Vehicle, same_name
from closecall.rules.play.commands import SavePerson, SaveVehicle
from closecall.rules.values import Refusal, Stale
from closecall.table.roles import Role
from closecall.web import forms
from closecall.web.access import get, post
from closecall.web.site import Visit, done
from closecall.web.sockets import live

Sheet = TypeVar("Sheet", Person, Vehicle)


def draw(visit: Visit) -> str:
    table = visit.table
    return visit.html(
        "live/roster.html",
        people=table.game.people,
        vehicles=table.game.vehicles,
        edition=table.game.options.edition,
        undoable=table.head.undoable,
        undo_label=table.undo_label,
    )


async def page(visit: Visit) -> Response:
    return visit.page("roster.html", live=Markup(draw(visit)))


async def person_form(visit: Visit) -> Response:
    name, people = visit.request.query_params.get("name"), visit.table.game.people
    if name is not None and name not in people:
        raise Stale(f"{name} has no numbers on the roster. Add them there.")
    person = Person() if name is None else people[name]
    opened = msgspec.json.encode(person).decode()
    return visit.page("dialogs/person.html", name=name, person=person, opened=opened)


async def vehicle_form(visit: Visit) -> Response:
    name = visit.request.query_params.get("name")
    vehicle = visit.table.game.vehicles.get(name or "")
    opened = msgspec.json.encode(vehicle).decode()
    return visit.page(
        "dialogs/vehicle.html", name=name if vehicle else None, vehicle=vehicle, opened=opened
    )


def read_person(fields: dict[str, Any]) -> Person:
    rows = [forms.table(row) for row in forms.listed(fields.get("skills"))]
    skills = {str(row["name"]): row.get("bonus") for row in rows if "name" in row}
    return typed.read({**forms.table(fields.get("person")), "skills": skills}, Person)


def _names(visit: Visit) -> tuple[str, str | None]:
    """The name typed, and the one that the form was opened for."""
    name = typed.read_name(visit.fields.get("name", ""))
    was, game = visit.fields.get("was"), visit.table.game
    if was is None and same_name(name, game.roster):
        raise Refusal(f'The roster already has "{name}". Edit them, or choose another name.')
    return name, was and str(was)


def _edits_onto(now: Sheet | None, edited: Sheet, visit: Visit) -> Sheet:
    """Only what was edited is saved, so what play changed while the form was open is kept."""
    if now is None or "opened" not in visit.fields:
        return edited
    try:
        opened = msgspec.json.decode(str(visit.fields["opened"]), type=type(edited))
    except msgspec.DecodeError:
        raise forms.Garbled from None
    changes = {key: new for key, new in asdict(edited).items() if new != getattr(opened, key)}
    return replace(now, **changes)


async def save_person(visit: Visit) -> Response:
    name, was = _names(visit)
    with naming(name):
        edited = read_person(visit.fields)
    person = _edits_onto(visit.table.game.people.get(was or ""), edited, visit)
    visit.play(SavePerson(name, person, was))
    return done()


async def save_vehicle(visit: Visit) -> Response:
    name, was = _names(visit)
    edited = read_vehicle(name, forms.table(visit.fields.get("vehicle")))
    vehicle = _edits_onto(visit.table.game.vehicles.get(was or ""), edited, visit)
    visit.play(SaveVehicle(name, vehicle, was))
    return done()


ROUTES = [
    get(Role.WARDEN, "/roster", page),
    live(Role.WARDEN, "/roster/socket", draw),
    get(Role.WARDEN, "/person", person_form),
    post(Role.WARDEN, "/person", save_person),
    get(Role.WARDEN, "/vehicle", vehicle_form),
    post(Role.WARDEN, "/vehicle", save_vehicle),
]
