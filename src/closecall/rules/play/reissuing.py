"""After the Warden has changed something, ask again whatever that has made out of date."""

from msgspec.structs import replace

from closecall.rules.chase import Side
from closecall.rules.play import choices
from closecall.rules.play import events as e
from closecall.rules.play.draft import Draft, is_roll_for, roll_of
from closecall.rules.play.prompts import Call, Missing, Prompt, Purpose, Question
from closecall.rules.play.standing import Standing
from closecall.rules.play.state import Phase


def restart(draft: Draft) -> None:
    """Begin the present round again, with every prompt reissued."""
    draft.withdraw()
    draft.reach(Phase.READY)


def reopen(draft: Draft, *names: str) -> None:
    """Let these runners choose and bid again, unless a chase check is already down."""
    scene, chase = draft.scene, draft.chase
    if names and scene.between_rounds and chase.halt is not None:
        restart(draft)
    elif names and scene.phase in (Phase.CHOOSE, Phase.ROLL) and not chase.checks_down:
        # Whoever bids again would know the other's bid, so both do.
        rivals = (r.name for r in chase.running if r.vehicle and chase.bids_shown)
        names = tuple(dict.fromkeys((*names, *rivals)))
        draft.withdraw(lambda p: p.runner in names or is_roll_for(p, Purpose.CHASE))
        draft.emit(e.ChoicesReopened(names))
        choices.ask_choices(draft)
    refresh(draft)


def refresh(draft: Draft) -> None:
    """Choices stand, but new numbers may change a roll, put a runner out, or spare them."""
    if draft.scene.chase:
        _reconsider_outs(draft)
    for prompt in draft.scene.prompts:
        fresh = _as_of_now(draft, prompt)
        if fresh is None or replace(fresh, id=prompt.id) != prompt:
            draft.take(prompt)
            draft.ask(*([fresh] if fresh else []))


def _reconsider_outs(draft: Draft) -> None:
    scene, standing = draft.scene, Standing(draft.game, draft.scene)
    if scene.phase is Phase.OPEN:
        draft.withdraw(lambda p: isinstance(p, Call) and p.question is Question.OUT)
        draft.reach(Phase.READY)
    elif scene.between_rounds:
        # Only a quarry at a door can be out without that ending anything.
        sheltered = Side.QUARRY if scene.task and draft.chase.stopped is Side.QUARRY else None
        runners = (runner for runner in draft.chase.running if runner.side is not sheltered)
        if any(standing.out(r) or (r.bid or 0) > standing.fuel(r) for r in runners):
            restart(draft)


def _as_of_now(draft: Draft, prompt: Prompt) -> Prompt | None:
    """The prompt as it would be asked now, if at all."""
    if isinstance(prompt, Call) and prompt.question is Question.PUSH:
        spared = Standing(draft.game, draft.scene).checks_left(prompt.who)
        return prompt if draft.options.pushing and not spared else None
    if roll := roll_of(prompt):
        if roll.purpose is Purpose.CHASE:
            standing, runner = Standing(draft.game, draft.scene), draft.chase.runner(roll.runner)
            roll = standing.roll(runner, runner.move or standing.usual_move(runner))
        return draft.needing(roll)
    if isinstance(prompt, Missing) and draft.person(prompt.who).score(prompt.stat) is not None:
        return None
    return prompt
