"""Play a scene through by its plans, with dice from wherever the caller likes."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from closecall.rules.dice import Dice
from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play.engine import Decision, decide
from closecall.rules.play.plans import next_in_plan
from closecall.rules.play.prompts import Act, Faces, Missing, Roll
from closecall.rules.play.state import Game, Scene
from closecall.rules.setups import Setup

Roller = Callable[[Dice], Faces | None]
"""Gives the faces for a roll, or None when it has run out."""


def random_dice(source: Random) -> Roller:
    return lambda dice: Faces(tuple([source.choice(dice.faces) for _ in range(dice.needed)]))


def listed_dice(faces: Iterable[int]) -> Roller:
    left = iter(faces)

    def roll(dice: Dice) -> Faces | None:
        taken = tuple(face for _, face in zip(range(dice.needed), left, strict=False))
        return Faces(taken, typed=True) if len(taken) == dice.needed else None

    return roll


def follow_plans(game: Game, scene_id: int, roller: Roller) -> Iterator[Decision]:
    """Yield each whole round, or action of a challenge, until the scene, plans or dice end."""
    events: list[e.Event] = []
    round_number = game.scenes[scene_id].round
    while step := next_in_plan(game, game.scenes[scene_id]):
        prompt, answer = step
        if isinstance(prompt, Missing):
            raise prompt.refusal()
        if isinstance(prompt, Roll):
            answer = roller(prompt.dice)
        if answer is None:
            return
        game, new = decide(game, c.Respond(prompt.id, answer))
        events += new
        if _is_whole(scene := game.scenes[scene_id], round_number):
            yield Decision(game, events)
            events, round_number = [], scene.round


def _is_whole(scene: Scene, round_before: int) -> bool:
    between_actions = not scene.chase and all(isinstance(p, Act) for p in scene.prompts)
    return scene.round != round_before or not scene.prompts or between_actions


def play_out(setup: Setup, roller: Roller) -> Decision:
    """A scene played from its start on a table of its own, with all its events."""
    game, events = decide(Game(), c.Start(setup))
    for decision in follow_plans(game, next(iter(game.scenes)), roller):
        game = decision.game
        events += decision.events
    return Decision(game, events)
