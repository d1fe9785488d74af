"""How much work an answer is worth. It is counted, not timed, so every machine answers alike."""

from closecall.rules.values import Refusal

EXACT = 6_000_000
"""In units of about half a microsecond on a laptop."""


class TooLarge(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This scene is too large to work out quickly, though it can still be played. "
            "For odds, try fewer people, less HP or less fuel."
        )


class Budget:
    def __init__(self, units: float = EXACT) -> None:
        self.left = units

    def spend(self, units: float) -> None:
        self.left -= units
        if self.left < 0:
            raise TooLarge
