"""The scene screen, as the Warden, a player and the display each have it."""

from markupsafe import Markup
from starlette.responses import Response

from closecall.files import typed
from closecall.files.scene_file import examples
from closecall.host.seating import free_characters
from closecall.table.asks import asks
from closecall.table.log import by_round, entries
from closecall.table.prep import Orders
from closecall.table.roles import Role
from closecall.web.access import get
from closecall.web.site import Visit
from closecall.web.sockets import live

_STEPS_A_PAGE = 60


def draw(visit: Visit) -> str:
    table, actor = visit.table, visit.actor
    drawn = visit.site.screens.draw(visit.table_id, table, table.sight(actor))
    odds = visit.host.odds.latest(visit.table_id, actor)
    if actor.role is Role.DISPLAY:
        return visit.html("live/display.html", drawn=drawn, odds=odds)
    if not (actor.is_warden or actor.character):
        return visit.html("live/join.html", free=free_characters(table))
    mine = {scene.id: asks(table, scene, actor) for scene in table.game.scenes.values()}
    if actor.character:
        return visit.html(
            "live/player.html",
            drawn=drawn,
            asks=mine,
            odds=odds,
            me=table.game.people[actor.character],
            orders=table.prep.orders.get(actor.character, Orders()),
            settings=table.prep.settings,
        )
    return visit.html(
        "live/warden.html",
        drawn=drawn,
        asks=mine,
        odds=odds,
        settings=table.prep.settings,
        undoable=table.head.undoable,
        undo_label=table.undo_label,
        examples={} if mine else examples(),
        prepared=table.prep.scenes,
        has_roster=bool(table.game.people),
        tired=not mine and any(person.is_winded for person in table.game.people.values()),
    )


async def screen(visit: Visit) -> Response:
    return visit.page("screen.html", live=Markup(draw(visit)), role=visit.actor.role)


async def log(visit: Visit) -> Response:
    before = visit.request.query_params.get("before")
    number = typed.read(before, int, "before") if before else None
    steps, undone = visit.host.tables.log(visit.table_id).page(_STEPS_A_PAGE, number)
    told = by_round(entries(steps, visit.table.sight(visit.actor), undone))
    earlier = steps[0].number if steps and steps[0].number > 1 else None
    scenes = [] if before else visit.host.tables.log(visit.table_id).scenes()
    return visit.page("log.html", entries=told[::-1], earlier=earlier, scenes=scenes)


ROUTES = [
    *(get(role, "/", screen) for role in Role),
    *(live(role, "/socket", draw) for role in Role),
    *(get(role, "/log", log) for role in (Role.WARDEN, Role.PLAYER)),
]
