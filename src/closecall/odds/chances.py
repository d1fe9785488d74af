"""The chances of one roll."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from operator import sub

from closecall.rules import checks
from closecall.rules.checks import Grade
from closecall.rules.dice import Dice, Edge, d100
from closecall.rules.options import Edition

NEGLIGIBLE = 1e-16
"""A position less likely than this is dropped."""
SETTLED = 1e-13
"""A scene that could go on for ever is followed until this little of it is left."""

GRADES = tuple(Grade)
FACES = d100().faces
_CRITICALS = [
    face
    for face in FACES
    if checks.grade(face, 0, Edition.FIRST) in (Grade.CRITICAL_SUCCESS, Grade.CRITICAL_FAILURE)
]


def kept(chances: Sequence[float], edge: Edge) -> Sequence[float]:
    """The chances of results listed from worst to best, once [+] or [-] has chosen between two."""
    if edge is Edge.NONE:
        return chances
    if edge is Edge.DISADVANTAGE:
        return kept(chances[::-1], Edge.ADVANTAGE)[::-1]
    return [p * (2 * up_to - p) for p, up_to in zip(chances, accumulate(chances), strict=True)]


def grades(target: int, edge: Edge, edition: Edition) -> Sequence[float]:
    """The chance of each of `GRADES`."""
    good = checks.successes(target, edition)
    best = bisect_left(_CRITICALS, good)
    worst = len(_CRITICALS) - best
    return kept((worst / 100, (100 - good - worst) / 100, (good - best) / 100, best / 100), edge)


def failure(target: int, edge: Edge, edition: Edition) -> float:
    chances = zip(GRADES, grades(target, edge, edition), strict=True)
    return sum(chance for grade, chance in chances if not grade.succeeded)


@lru_cache(maxsize=64)
def totals(dice: Dice) -> dict[int, float]:
    """The chance of each total."""
    ways, sides = [1], len(dice.faces)
    for _ in range(dice.count):
        running = list(accumulate(ways + [0] * (sides - 1)))
        ways = list(map(sub, running, [0] * sides + running))
    least, every = dice.count * dice.faces[0] + dice.plus, sides**dice.count
    found: dict[int, float] = {}
    for total, chance in enumerate(kept([n / every for n in ways], dice.edge), least):
        found[max(0, total)] = found.get(max(0, total), 0.0) + chance
    return found
