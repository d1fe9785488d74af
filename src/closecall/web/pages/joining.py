"""A player takes a seat, and leaves standing orders."""

from msgspec.structs import replace
from starlette.responses import Response

from closecall.files import typed
from closecall.host import seating
from closecall.table.prep import Orders
from closecall.table.roles import Forbidden, Role
from closecall.web.access import post
from closecall.web.pages.roster import read_person
from closecall.web.site import Visit, done


async def sit(visit: Visit) -> Response:
    name = typed.read_name(visit.fields.get("name", ""))
    new = read_person(visit.fields) if "new" in visit.fields else None
    seating.sit(visit.host, visit.table_id, seating.WEB + visit.session, name, new)
    return done()


async def orders(visit: Visit) -> Response:
    who = visit.actor.character
    if who is None:
        raise Forbidden("Pick a character first.")
    given = visit.table.prep.orders.get(who, Orders())
    changed = replace(given, **typed.read_fields(visit.fields, Orders))
    visit.host.give_orders(visit.table_id, visit.actor, who, changed)
    return done()


ROUTES = [post(Role.PLAYER, "/sit", sit), post(Role.PLAYER, "/orders", orders)]
