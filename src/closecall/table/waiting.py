"""Who a scene needs before it can go on. Plans and standing orders need nobody."""

from typing import NamedTuple

from closecall.rules.play import prompts as p
from closecall.rules.play.state import Scene
from closecall.table.asks import asks
from closecall.table.press import Press, Reply, standing_answer
from closecall.table.roles import WARDEN, owners
from closecall.table.table import Table

THE_WARDEN = "the Warden"


class Awaited(NamedTuple):
    """The Warden answers for the PCs who are `unplayed`."""

    players: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    warden: bool = False


def _standing(table: Table, scene: Scene, prompt: p.Prompt) -> p.Answer | None:
    return standing_answer(table.game, table.prep, table.seated, scene, prompt)


def is_needed(table: Table, scene: Scene, prompt: p.Prompt) -> bool:
    return _standing(table, scene, prompt) is None


def _needed_from(table: Table, scene: Scene) -> list[list[str]]:
    """The PCs who may answer each prompt that is needed. One with none is the Warden's.

    No round plays itself, so one in which everybody has orders waits for the Warden too.
    """
    needed = [one for one in scene.prompts if is_needed(table, scene, one)]
    if scene.prompts and not needed:
        return [[]]
    return [owners(table.game, scene, one) for one in needed]


def waiting_on(table: Table, scene: Scene) -> tuple[str, ...]:
    """As a screen says it: PCs, played or not, and then the Warden."""
    needed = _needed_from(table, scene)
    pcs = tuple({name: None for names in needed for name in names})
    return pcs if all(needed) else (*pcs, THE_WARDEN)


def awaited(table: Table, scene: Scene) -> Awaited:
    """Who can be called to answer."""
    needed = _needed_from(table, scene)
    unplayed = [names for names in needed if table.seated.isdisjoint(names)]
    return Awaited(
        players=tuple({name: None for names in needed for name in names if name in table.seated}),
        unplayed=tuple({name: None for names in unplayed for name in names}),
        warden=bool(unplayed),
    )


def as_usual(table: Table, scene: Scene, last: int, *, for_players: bool) -> Press:
    """The Warden's usual answer to each prompt up to the id `last`, keeping to standing orders."""
    replies = []
    for ask in asks(table, scene, WARDEN):
        if ask.id <= last and (for_players or not ask.seated):
            answer = _standing(table, scene, ask.prompt) or ask.usual
            replies.append(Reply(ask.id, None if isinstance(ask.prompt, p.Roll) else answer))
    return Press(tuple(replies), through=True)
