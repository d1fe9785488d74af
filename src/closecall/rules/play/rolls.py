"""Read the dice of a roll, and record them."""

from typing import NamedTuple

from closecall.rules import challenge, checks
from closecall.rules.checks import Grade
from closecall.rules.play import events as e
from closecall.rules.play.draft import Draft
from closecall.rules.play.prompts import Faces, Purpose, Roll
from closecall.rules.play.state import Game


class Result(NamedTuple):
    kept: int
    target: int | None
    grade: Grade | None

    @property
    def succeeded(self) -> bool:
        return self.grade is None or self.grade.succeeded


def target_of(game: Game, roll: Roll) -> int | None:
    """What a check is rolled against, if it is a check and its stat is known."""
    if roll.vehicle and roll.stat:
        return game.vehicles[roll.vehicle].speed + roll.bonus
    score = game.person(roll.who).score(roll.stat) if roll.stat else None
    return None if score is None else score + roll.bonus


def record(draft: Draft, roll: Roll, answer: Faces) -> Result:
    faces, edition = roll.dice.read(answer.faces), draft.options.edition
    target = target_of(draft.game, roll)
    if roll.purpose is Purpose.ACTION:
        kept = challenge.keep(faces, target, roll.dice.edge, edition)
    elif target is not None:
        kept = checks.keep(faces, target, roll.dice.edge, edition)
    else:
        kept = roll.dice.total(faces)
    grade = None if target is None else checks.grade(kept, target, edition)
    draft.emit(
        e.Rolled(
            who=roll.who,
            purpose=roll.purpose,
            round=draft.scene.round,
            what=roll.what,
            runner=roll.runner,
            grade=grade,
            dice=roll.dice,
            faces=faces,
            kept=kept,
            stat=roll.stat,
            target=target,
            typed=answer.typed,
            npc=draft.person(roll.who).is_npc,
        )
    )
    return Result(kept, target, grade)
