"""The house-rule options. Each default is the rule as first written."""

from collections.abc import Mapping
from enum import StrEnum

import msgspec

from closecall.rules.values import Refusal, Value


class Edition(StrEnum):
    FIRST = "1e"
    ZERO = "0e"


class Boon(StrEnum):
    NONE = "none"
    EXTRA_CHECK = "extra-check"
    ADVANTAGE = "advantage"


class BoonWhen(StrEnum):
    CRITICAL = "critical"
    DOUBLE_CRITICAL = "double-critical"


class FuelMinimum(StrEnum):
    ROUND_START = "round-start"
    CHASE_START = "chase-start"


class Harm(StrEnum):
    DAMAGE = "damage"
    STRESS = "stress"


class ContestRolls(StrEnum):
    HIGHEST = "highest"
    SUM = "sum"


class Options(Value, frozen=True):
    edition: Edition = Edition.FIRST
    boon: Boon = Boon.NONE
    boon_when: BoonWhen = BoonWhen.CRITICAL
    pushing: bool = False
    fatigue: bool = False
    catch_when_adjacent: bool = False
    fuel_minimum: FuelMinimum = FuelMinimum.ROUND_START
    critical_panic: bool = False
    accident_harm: Harm = Harm.DAMAGE
    retry_failed: bool = False
    contest_rolls: ContestRolls = ContestRolls.HIGHEST

    def but(self, changes: Mapping[str, str | bool]) -> "Options":
        """These options with some replaced, as a scene's own replace its table's."""
        if not changes:
            return self
        try:
            return msgspec.convert({**msgspec.structs.asdict(self), **changes}, Options)
        except msgspec.ValidationError as error:
            raise Refusal(f"That is not a house rule: {error}.") from None


CHOICES: dict[str, tuple[str | bool, ...]] = {
    key: tuple(type(usual)) if isinstance(usual, StrEnum) else (True, False)
    for key, usual in msgspec.structs.asdict(Options()).items()
}
"""Every value that each option can take."""

SomeOptions = dict[str, str | bool]
"""Only the options that were given, so that the rest can come from the table."""
