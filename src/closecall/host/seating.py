"""Who plays which character. A holder is "web:" and a session, or "discord:" and a user's id."""

from msgspec.structs import replace

from closecall.host.host import Host, Seats
from closecall.host.links import Door
from closecall.rules.people import Person, same_name
from closecall.rules.play.commands import SavePerson
from closecall.rules.play.state import ANYONE, Game
from closecall.rules.values import Refusal
from closecall.table.roles import WARDEN, Actor, Forbidden, Role, require_warden
from closecall.table.table import Table
from closecall.table.waiting import THE_WARDEN

WEB = "web:"
DISCORD = "discord:"


def player(host: Host, table_id: str, holder: str) -> Actor | None:
    """A holder as an actor, with no character until they pick one; None if they were removed."""
    seats = host.seats(table_id)
    if holder in seats and seats[holder] is None:
        return None
    character = seats.get(holder)
    return Actor(Role.PLAYER, character if character in host.table(table_id).seated else None)


def free_characters(table: Table) -> list[str]:
    people = table.game.people.items()
    return [name for name, person in people if not person.is_npc and name not in table.seated]


def sit(host: Host, table_id: str, holder: str, name: str, new: Person | None = None) -> str:
    """Take a free PC or, with `new`, make one. Returns the name as the roster spells it."""
    table, actor = host.table(table_id), player(host, table_id, holder)
    if actor is None:
        raise Forbidden("The Warden has removed you from this table.")
    if actor.character:
        raise Refusal(f"You already play {actor.character}. Ask the Warden to free them first.")
    if new is not None:
        if new.is_npc:
            raise Refusal("A player's character has no Instinct. Take it out.")
        if same_name(name, _names_in_use(table.game)):
            raise Refusal(f'The name "{name}" is taken. Pick it from the list, or choose another.')
        table = table.play(WARDEN, [SavePerson(name, new)], host.roller)
    character = same_name(name, free_characters(table))
    if character is None:
        raise Refusal(f'"{name}" is not free to play. Pick another, or ask the Warden.')
    _seat(host, table_id, table, holder, character)
    return character


def assign(host: Host, table_id: str, actor: Actor, holder: str, name: str) -> str:
    """Give someone a PC, whoever had it and even if they were removed."""
    require_warden(actor)
    table = host.table(table_id)
    character = same_name(name, [*table.seated, *free_characters(table)])
    if character is None:
        raise Refusal(f'No player character is called "{name}". Add them first.')
    _seat(host, table_id, table, holder, character)
    return character


def unseat(host: Host, table_id: str, actor: Actor, character: str, *, remove: bool) -> None:
    """Free a character. Their player picks again or, with `remove`, loses their session."""
    require_warden(actor)
    before = host.seats(table_id)
    removed = {holder: None for holder, name in before.items() if name == character and remove}
    seats = {**_without(before, character), **removed}
    host.commit(table_id, _no_orders(host.table(table_id), character), seats)


def replace_link(host: Host, door: Door) -> None:
    """End a table's link, with its sessions and the seats that they held."""
    seats = host.seats(door.table)
    if door.role == Role.PLAYER:
        seats = {holder: name for holder, name in seats.items() if not holder.startswith(WEB)}
    with host.all_or_nothing():
        host.links.replace(door)
        if door.role == Role.WARDEN:
            host.channels.drop_code(door.table)
        host.commit(door.table, host.table(door.table), seats)


def _seat(host: Host, table_id: str, table: Table, holder: str, character: str) -> None:
    """A new player starts without the last one's standing orders."""
    seats = {**_without(host.seats(table_id), character), holder: character}
    host.commit(table_id, _no_orders(table, character), seats)


def _names_in_use(game: Game) -> list[str]:
    """A contest's threat need not be on the roster, and its rolls are the Warden's all the same."""
    contests = (scene.barricade for scene in game.scenes.values() if scene.barricade)
    threats = (part.who for contest in contests for part in contest.threat)
    return [*game.roster, *threats, ANYONE, THE_WARDEN]


def _without(seats: Seats, character: str) -> Seats:
    return {holder: name for holder, name in seats.items() if name != character}


def _no_orders(table: Table, character: str) -> Table:
    orders = {name: given for name, given in table.prep.orders.items() if name != character}
    return replace(table, prep=replace(table.prep, orders=orders))
