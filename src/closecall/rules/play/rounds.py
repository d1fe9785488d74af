"""The order of a round, for each kind of scene. A scene moves on whenever it has no prompt."""

from closecall.rules.endings import Kind, Outcome, Why
from closecall.rules.play import barricades, choices, finishing, ground, halts, tasks
from closecall.rules.play import events as e
from closecall.rules.play.draft import Draft, is_roll_for
from closecall.rules.play.prompts import Call, Purpose, Question
from closecall.rules.play.standing import Standing
from closecall.rules.play.state import Phase


def advance(draft: Draft) -> None:
    step = {Kind.CHASE: _chase, Kind.CHALLENGE: _challenge, Kind.CONTEST: _contest}[
        draft.scene.kind
    ]
    while not draft.scene.prompts and draft.scene.outcome is None:
        draft.withdraw()
        step(draft)


def _open_round(draft: Draft) -> None:
    draft.emit(e.RoundOpened(draft.scene.played + 1))


def _chase(draft: Draft) -> None:
    match draft.scene.phase:
        case Phase.READY:
            halts.miss_deadline(draft)
            finishing.ask_pushes(draft)
        case Phase.PUSH:
            finishing.judge_outs(draft)
        case Phase.OPEN:
            _open_round(draft)
            choices.declare_due(draft)
            halts.begin_due(draft)
            if draft.scene.task:
                tasks.ask_actions(draft, halts.present(draft))
            elif draft.scene.barricade:
                barricades.ask_who_stays(draft, halts.present(draft))
            else:
                choices.ask_choices(draft)
        case Phase.STAY:
            barricades.ask_rolls(draft, halts.present(draft))
            if not draft.scene.prompts and not Standing(draft.game, draft.scene).movers():
                halts.lift(draft, Outcome.ABANDONED)
                draft.reach(Phase.READY)
        case Phase.WORK if draft.scene.task:
            halts.finish_door_work(draft)
        case Phase.WORK:
            halts.finish_barricade_work(draft)
        case Phase.CHOOSE:
            choices.ask_checks(draft)
        case Phase.ROLL:
            ground.resolve(draft)
        case Phase.AFTERMATH:
            finishing.judge_ground(draft)


def _challenge(draft: Draft) -> None:
    if draft.scene.phase is Phase.WORK:
        draft.emit(e.RoundPlayed(draft.scene.round))
        if ending := tasks.verdict(draft.task, draft.scene.round):
            draft.end(*ending)
            return
    _open_round(draft)
    able = [
        name for name in draft.task.who if not draft.person(name).is_down(draft.options.edition)
    ]
    tasks.ask_actions(draft, able or [tasks.ANYONE])


def _contest(draft: Draft) -> None:
    match draft.scene.phase:
        case Phase.STAY if draft.scene.people:
            barricades.ask_rolls(draft, draft.scene.people)
        case Phase.STAY:
            draft.end(
                Outcome.HOLDS if draft.barricade.held else Outcome.CALLED_OFF, Why.NOBODY_LEFT
            )
        case Phase.WORK:
            outcome = barricades.settle(draft)
            draft.emit(e.RoundPlayed(draft.scene.round))
            draft.reach(Phase.READY)
            if outcome is not None and outcome is not Outcome.HOLDS:
                draft.end(outcome, Why.PROGRESS)
        case _:
            _open_round(draft)
            barricades.ask_who_stays(draft, draft.scene.people)


def restart(draft: Draft) -> None:
    """Begin the present round again, with every prompt reissued."""
    draft.withdraw()
    draft.reach(Phase.READY)


def reopen(draft: Draft, *names: str) -> None:
    """After the Warden has changed something about these runners, reissue what that touches."""
    scene = draft.scene
    standing = Standing(draft.game, scene)
    if scene.phase is Phase.PUSH:
        draft.withdraw(
            lambda p: (
                isinstance(p, Call)
                and p.question is Question.PUSH
                and standing.checks_left(p.who) > 0
            )
        )
    elif not scene.between_rounds:
        for prompt in scene.prompts:
            if prompt.runner in names and is_roll_for(prompt, Purpose.CHASE):
                runner = draft.chase.runner(prompt.runner)
                draft.take(prompt)
                draft.ask(standing.roll(runner, runner.move or standing.usual_move(runner)))
    elif draft.chase.halt is not None or any(map(standing.out, draft.chase.running)):
        restart(draft)
    else:
        draft.withdraw(lambda p: p.runner in names or is_roll_for(p, Purpose.CHASE))
        draft.emit(e.ChoicesReopened(names))
        choices.ask_choices(draft)
