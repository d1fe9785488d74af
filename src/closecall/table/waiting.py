"""Who a scene needs before it can go on. Plans and standing orders need nobody."""

from typing import NamedTuple

from closecall.rules.play import prompts as p
from closecall.rules.play.state import Scene
from closecall.table.asks import asks
from closecall.table.press import Press, Reply, standing_answer
from closecall.table.roles import WARDEN, owners
from closecall.table.table import Table


class Awaited(NamedTuple):
    """The Warden answers for the PCs who are `unplayed`."""

    players: tuple[str, ...] = ()
    unplayed: tuple[str, ...] = ()
    warden: bool = False


def _standing(table: Table, scene: Scene, prompt: p.Prompt) -> p.Answer | None:
    return standing_answer(table.game, table.prep, table.seated, scene, prompt)


def is_needed(table: Table, scene: Scene, prompt: p.Prompt) -> bool:
    return _standing(table, scene, prompt) is None


def awaited(table: Table, scene: Scene) -> Awaited:
    """No round plays itself, so one in which everybody has orders waits for the Warden."""
    needed = [prompt for prompt in scene.prompts if is_needed(table, scene, prompt)]
    players: list[str] = []
    unplayed: list[str] = []
    warden = bool(scene.prompts) and not needed
    for prompt in needed:
        names = owners(table.game, scene, prompt)
        if seated := [name for name in names if name in table.seated]:
            players += seated
        else:
            unplayed += names
            warden = True
    return Awaited(tuple(dict.fromkeys(players)), tuple(dict.fromkeys(unplayed)), warden)


def as_usual(table: Table, scene: Scene, last: int, *, for_players: bool) -> Press:
    """The Warden's usual answer to each prompt up to the id `last`, keeping to standing orders."""
    replies = []
    for ask in asks(table, scene, WARDEN):
        if ask.id <= last and (for_players or not ask.seated):
            answer = _standing(table, scene, ask.prompt) or ask.usual
            replies.append(Reply(ask.id, None if isinstance(ask.prompt, p.Roll) else answer))
    return Press(tuple(replies), through=True)
