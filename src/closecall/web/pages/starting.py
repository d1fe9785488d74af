"""Start a scene, from a short form or from a bundled example."""

from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace
from starlette.responses import Response

from closecall.files import typed
from closecall.files.scene_file import examples, read_scene
from closecall.rules.endings import Kind
from closecall.rules.limits import NAME
from closecall.rules.people import Person, same_name
from closecall.rules.play.commands import SavePerson, Start
from closecall.rules.play.state import Game
from closecall.rules.setups import Setup
from closecall.rules.stunts import LISTED
from closecall.rules.values import Refusal
from closecall.table.markup import clip
from closecall.table.roles import Role
from closecall.web import forms
from closecall.web.access import get, post
from closecall.web.site import Visit, go_to


def example(key: object) -> Setup:
    if not isinstance(key, str) or key not in examples():
        raise Refusal("There is no such example. Reload the page.")
    return examples()[key]


async def form(visit: Visit) -> Response:
    kind = typed.read(visit.request.query_params.get("kind", "chase"), Kind, "kind")
    game = visit.table.game
    busy = {name for scene in game.scenes.values() if not scene.outcome for name in scene.people}
    return visit.page(
        f"start/{kind}.html",
        kind=kind,
        people=game.people,
        party=visit.table.seated - busy,
        vehicles=game.vehicles,
        tired=[name for name, person in game.people.items() if person.is_winded],
        examples=examples(),
    )


async def start(visit: Visit) -> Response:
    fields = visit.fields
    if "example" in fields:
        visit.play(Start(example(fields["example"]), rested=True))
    else:
        newcomers = _Newcomers(visit.table.game, forms.table(fields.get("new")))
        setup = _setup(forms.table(fields.get("setup")), newcomers)
        visit.play(*newcomers.commands, Start(setup, rested="rested" in fields))
    return go_to(f"{visit.base}/")


class _Newcomers:
    """The people typed into the form. A number typed for someone already known replaces theirs."""

    def __init__(self, game: Game, rows: dict[str, Any]) -> None:
        self._game, self._rows = game, rows
        self.commands: list[SavePerson] = []

    def names(self, side: str, picked: Any, *, only_a_name: bool = False) -> list[str]:
        names = forms.listed(picked)
        for row in map(forms.table, forms.listed(self._rows.get(side))):
            if "name" not in row:
                raise Refusal(f"Someone in the {side} has numbers but no name. Type one.")
            name = typed.read_name(row.pop("name"), f"{side} name")
            name = same_name(name, self._game.people) or name
            names += [] if name in names else [name]
            if row or not only_a_name:
                person = replace(self._game.person(name), **typed.read_fields(row, Person, name))
                self.commands.append(SavePerson(name, person))
        if not names and side != "workers":
            raise Refusal(f"The {side} has nobody in it. Pick someone, or type a name.")
        return names


def _setup(raw: dict[str, Any], newcomers: _Newcomers) -> Setup:
    match typed.read(raw.get("kind"), Kind, "kind"):
        case Kind.CHASE:
            for side in ("quarry", "pursuer"):
                group = raw[side] = forms.table(raw.get(side))
                group["who"] = newcomers.names(side, group.get("who"))
                driver = group.pop("driver", None)
                group["who"].sort(key=lambda name, driver=driver: name != driver)
                if group.pop("tackles", None):
                    group["stunt"] = to_builtins(LISTED["Tackle"].stunt)
            # An evening has several chases, and their reports need telling apart.
            raw.setdefault("title", clip(f"The flight from {raw['pursuer']['who'][0]}", NAME))
        case Kind.CHALLENGE:
            raw["who"] = newcomers.names("workers", raw.get("who"))
            if "stat" not in raw:
                raw.pop("skilled_until", None)
        case Kind.CONTEST:
            for side in ("crew", "threat"):
                names = newcomers.names(side, raw.get(side), only_a_name=side == "threat")
                raw[side] = [{"who": name} for name in names]
    return read_scene(raw)


ROUTES = [get(Role.WARDEN, "/new", form), post(Role.WARDEN, "/start", start)]
