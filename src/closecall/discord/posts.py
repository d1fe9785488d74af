"""What one step of the log is worth in the channel.

A step that opens a round, ends a scene or is an undo gets a card. Whatever happens in between gets
a note, and a secret gets nothing. A note pings only those who weren't already being waited on.
"""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from closecall.discord.cards import Audience, call, card
from closecall.discord.messages import Message, pages
from closecall.rules.play import events as e
from closecall.rules.play.prompts import Call
from closecall.rules.play.state import Scene
from closecall.table import recap
from closecall.table.history import History, Step, game_after
from closecall.table.markup import CHAT
from closecall.table.narrator import Line, narrate
from closecall.table.roles import DISPLAY
from closecall.table.table import Table
from closecall.table.waiting import Awaited, awaited, is_needed

_TURNS = (e.SceneStarted, e.RoundOpened, e.SceneEnded, e.PlayedOn)


class Post(NamedTuple):
    """`card_of` is the scene whose card this is, if it is one."""

    message: Message
    card_of: int = 0


def posts(audience: Audience, history: History, number: int) -> list[Post]:
    """After an outage each step is shown as it was, but only a round still open pings anyone.

    A post with nothing to say keeps its place, so that a step resumes where it was cut off.
    """
    step = history.step(number)
    before, then = (
        replace(audience.table, game=game_after(history, n), recent=())
        for n in (number - 1, number)
    )
    news = narrate(step.events, then.sight(DISPLAY))
    turned = _turned(step, before, then, has_news=bool(news))
    scenes = then.game.scenes
    found: list[Post] = []
    loose = [line for line in news if line.scene not in scenes]
    for scene in scenes.values():
        mine = [line for line in news if line.scene == scene.id]
        present = audience.table.game.scenes.get(scene.id)
        present = present if present and present.round == scene.round else None
        if scene.id in turned:
            calling = call(audience, present) if present else Message()
            *earlier, last = card(then, scene, loose + mine, calling)
            found += [*map(Post, earlier), Post(last, scene.id)]
            loose = []
        else:
            new = _newly_awaited(before, then, scene)
            asks_more = any(new) or not _questions(then, scene) <= _questions(before, scene)
            calling = call(audience, present, new) if present and asks_more else Message()
            title = CHAT.escape(scene.title) if len(scenes) > 1 else ""
            found += _note(mine, calling._replace(title=title))
    return [*_note(loose, Message()), *found]


def _turned(step: Step, before: Table, then: Table, *, has_news: bool) -> set[int]:
    if isinstance(step.events[0], e.Undone) and has_news:
        was = before.game.scenes
        return {id_ for id_, scene in then.game.scenes.items() if scene != was.get(id_)}
    return {event.scene for event in step.events if isinstance(event, _TURNS)}


def _note(news: list[Line], calling: Message) -> Iterator[Post]:
    return map(Post, pages(recap.told(news, CHAT), calling))


def _questions(table: Table, scene: Scene) -> set[object]:
    """The kinds of thing that people are being asked, each of which has its own buttons."""
    scene = table.game.scenes.get(scene.id, scene)
    needed = (prompt for prompt in scene.prompts if is_needed(table, scene, prompt))
    return {prompt.question if isinstance(prompt, Call) else type(prompt) for prompt in needed}


def _newly_awaited(before: Table, then: Table, scene: Scene) -> Awaited:
    was, now = awaited(before, before.game.scenes.get(scene.id, scene)), awaited(then, scene)
    names = tuple(name for name in now.players if name not in was.players)
    return Awaited(names, warden=now.warden and not was.warden)
