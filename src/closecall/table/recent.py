"""The end of a table's log, which stays in memory for its screens to tell."""

from collections.abc import Iterable

from msgspec.structs import replace

from closecall.rules.play import events as e
from closecall.table.history import Step
from closecall.table.narrator import is_told
from closecall.table.secrets import is_public

_PUBLIC_EVENTS = 100  # a round of the largest scene, or several of a usual one
_MOST_STEPS = 200


def told(step: Step) -> Step:
    """A step without its bookkeeping, which is most of it."""
    return replace(step, events=tuple([event for event in step.events if is_told(event)]))


def enough(newest_first: Iterable[Step]) -> tuple[Step, ...]:
    """As many told steps as the screens need, oldest first.

    Secrets don't count, so that they can't be noticed by what they push off a player's screen.
    """
    steps: list[Step] = []
    public = 0
    for step in newest_first:
        if step.events:
            steps.append(step)
            public += sum(map(is_public, step.events))
        if public >= _PUBLIC_EVENTS or len(steps) >= _MOST_STEPS:
            break
    return tuple(reversed(steps))


def taken_back(steps: Iterable[Step]) -> set[int]:
    """The numbers of the steps that these steps undid."""
    return {step.events[0].step for step in steps if isinstance(step.events[0], e.Undone)}
