"""A table's log of steps, and how any earlier game is got back from it."""

from typing import Protocol

from closecall.rules.play.events import Event
from closecall.rules.play.fold import replay
from closecall.rules.play.state import Game
from closecall.rules.values import Value

SNAPSHOT_EVERY = 16


class Step(Value, frozen=True):
    """One press and its follow-ups, or one undo. Steps are numbered from 1 and never removed.

    `base` is the step whose game this one builds on: the one before it or, for an undo, the one
    before what it took back. `depth` counts the steps down that line. `undoable` is the step that
    an undo would take back next, or 0.
    """

    number: int
    base: int
    depth: int
    undoable: int
    events: tuple[Event, ...]

    @property
    def keeps_snapshot(self) -> bool:
        return self.depth % SNAPSHOT_EVERY == 0


BEGINNING = Step(0, 0, 0, 0, ())


class History(Protocol):
    def step(self, number: int) -> Step: ...

    def snapshot(self, number: int) -> Game | None:
        """The game after that step, if it was kept. Any snapshot can be rebuilt from the steps."""


def game_after(history: History, number: int) -> Game:
    steps: list[Step] = []
    game = None
    while number and (game := history.snapshot(number)) is None:
        steps.append(history.step(number))
        number = steps[-1].base
    return replay((event for step in reversed(steps) for event in step.events), game)


class MemoryHistory:
    """A history with no database, for the terminal and for Python."""

    def __init__(self) -> None:
        self.steps: dict[int, Step] = {}
        self._games: dict[int, Game] = {}

    def add(self, step: Step, game: Game) -> None:
        self.steps[step.number] = step
        self._games[step.number] = game

    def step(self, number: int) -> Step:
        return self.steps[number]

    def snapshot(self, number: int) -> Game | None:
        return self._games.get(number)
