"""The base game's checks and saves: grades, [+] and [-], and what a failure costs."""

from collections.abc import Sequence
from enum import StrEnum

from closecall.rules.dice import Dice, Edge
from closecall.rules.options import Edition


class Grade(StrEnum):
    CRITICAL_FAILURE = "critical-failure"
    FAILURE = "failure"
    SUCCESS = "success"
    CRITICAL_SUCCESS = "critical-success"

    @property
    def rank(self) -> int:
        """From 0 for the worst grade to 3 for the best."""
        return _RANKS[self]

    @property
    def succeeded(self) -> bool:
        return self is Grade.SUCCESS or self is Grade.CRITICAL_SUCCESS


_RANKS = {grade: rank for rank, grade in enumerate(Grade)}


def successes(target: int, edition: Edition) -> int:
    """How many faces succeed, counting up from 00, which always does."""
    if edition is Edition.ZERO:
        return max(1, min(target + 1, 99))
    return max(1, min(target, 90))


def grade(face: int, target: int, edition: Edition) -> Grade:
    doubles = face % 11 == 0
    if face < successes(target, edition):
        return Grade.CRITICAL_SUCCESS if doubles else Grade.SUCCESS
    return Grade.CRITICAL_FAILURE if doubles else Grade.FAILURE


def keep(faces: Sequence[int], target: int, edge: Edge, edition: Edition) -> int:
    """The die with the better grade for [+], or the worse for [-]. In a grade, lower is better."""
    choose = max if edge is Edge.ADVANTAGE else min
    return choose(faces, key=lambda face: (grade(face, target, edition).rank, -face))


def gives_stress(result: Grade, edition: Edition, *, save: bool = False) -> bool:
    """Whether a PC gains 1 Stress. In zero edition only a save can give it."""
    return not result.succeeded and (save or edition is Edition.FIRST)


def calls_for_panic(result: Grade, edition: Edition, *, save: bool = False) -> bool:
    return result is Grade.CRITICAL_FAILURE and gives_stress(result, edition, save=save)


def panic_dice(edition: Edition) -> Dice:
    return Dice(2, 10) if edition is Edition.ZERO else Dice(1, 20)


def panics(rolled: int, stress: int) -> bool:
    return rolled <= stress
