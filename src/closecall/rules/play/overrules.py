"""The Warden's word beats the program's: change a number, an obstacle or an ending."""

from msgspec import UNSET
from msgspec.structs import asdict, replace

from closecall.rules import limits
from closecall.rules.casting import cast_obstacle
from closecall.rules.dice import d100
from closecall.rules.endings import OUTCOMES, Ending, Kind, Outcome, Why
from closecall.rules.play import (
    barricades,
    choices,
    finishing,
    halts,
    regrouping,
    roster,
    rounds,
    starting,
)
from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play.draft import Draft, is_not_panic, roll_of
from closecall.rules.play.prompts import Purpose
from closecall.rules.play.standing import Standing
from closecall.rules.play.state import Phase, Runner
from closecall.rules.values import Refusal, Stale


def carry_out(draft: Draft, command: c.Overrule) -> None:
    ended = draft.scene.outcome is not None
    match command:
        case c.End():
            _end(draft, command)
        case c.PlayOn() | c.Clear() if not ended:
            raise Stale("That scene hasn't ended. Nothing changed.")
        case c.PlayOn():
            _play_on(draft, command.how)
        case c.Clear():
            draft.emit(e.SceneCleared())
        case _ if ended:
            raise Refusal("The scene has ended. Play on, or undo, first.")
        case c.AdjustRunner():
            _adjust_runner(draft, command)
        case c.AdjustProgress():
            _adjust_progress(draft, command)
        case c.SetEdge():
            _set_edge(draft, command)
        case c.Declare():
            _declare(draft, command)
        case c.Withdraw():
            _withdraw(draft, command.obstacle)


def _adjust_runner(draft: Draft, command: c.AdjustRunner) -> None:
    who = regrouping.member(draft, command.who)
    runner, standing = draft.chase.runner(who), Standing(draft.game, draft.scene)
    if runner.outcome is not None:
        raise Refusal(f"{runner.name} is out of the chase. Free them, or undo, first.")
    npc = draft.person(who).is_npc or standing.is_npc(runner)
    for key, value in asdict(command).items():
        if key not in ("scene", "who") and value is not None:
            public = key in ("distance", "outcome", "disabled")
            draft.emit(e.Overruled(who, key, str(value), npc=npc and not public))
    _adjust_stamina(draft, runner, who, command)
    changes = {"ruled_edge": command.next_edge, "edge": command.edge, "bonus": command.bonus}
    if changes := {key: value for key, value in changes.items() if value is not None}:
        regrouping.change(draft, runner.name, **changes)
    paired = [runner] if runner.side is draft.chase.spread else draft.chase.field
    touched = {runner.name}
    if command.distance is not None:
        touched |= {draft.chase.lone.name, *(other.name for other in paired)}
        for other in paired:
            began = command.distance if draft.scene.between_rounds else other.began
            regrouping.change(draft, other.name, distance=command.distance, began=began)
    if command.outcome is not None:
        _finish_runners(draft, paired, command.outcome)
    else:
        rounds.reopen(draft, *sorted(touched))


def _adjust_stamina(draft: Draft, runner: Runner, who: str, command: c.AdjustRunner) -> None:
    if command.checks is not None:
        if runner.vehicle:
            raise Refusal(f"{runner.name} uses fuel, not checks. Change its fuel instead.")
        for name in [who] if who in runner.members else runner.members:
            finishing.set_checks(draft, name, command.checks)
    if command.fuel is None and command.disabled is None:
        return
    if not runner.vehicle:
        raise Refusal(f"{runner.name} is on foot, and has no fuel. Change their checks instead.")
    if command.fuel is not None:
        draft.emit(e.FuelChanged(runner.vehicle, command.fuel))
    if command.disabled is not None:
        vehicle = replace(draft.game.vehicles[runner.vehicle], disabled=command.disabled)
        roster.save_vehicle(draft, runner.vehicle, vehicle)


def _finish_runners(draft: Draft, runners: list[Runner], outcome: Outcome) -> None:
    if outcome not in (Outcome.ESCAPED, Outcome.CAUGHT, Outcome.STALEMATE):
        raise Refusal(f'A runner can\'t end as "{outcome}". Use escaped, caught or stalemate.')
    if not draft.scene.between_rounds:
        raise Refusal("This round's dice are down. Finish the round, or end the whole chase.")
    rounds.restart(draft)
    finishing.finish(draft, [(runner, Ending(outcome, Why.WARDEN)) for runner in runners])


def _adjust_progress(draft: Draft, command: c.AdjustProgress) -> None:
    work = draft.scene.task or draft.barricade
    changes = {
        key: value
        for key, value in asdict(command).items()
        if key != "scene"
        and value is not UNSET
        and (value is not None or key in ("deadline", "stat"))
    }
    if draft.scene.barricade and changes.keys() - {"progress", "hp"}:
        raise Refusal("A contest has no deadline, and no skilled actions.")
    for key, value in changes.items():
        draft.emit(e.Overruled(work.title, key, str(value)))
    hp = changes.get("hp", work.hp)
    changes["progress"] = min(changes.get("progress", work.progress), hp)
    if draft.scene.task:
        draft.emit(e.TaskChanged(replace(draft.task, **changes)))
        if draft.task.progress >= hp and draft.scene.chase:
            _lift(draft, Outcome.DONE)
        elif draft.task.progress >= hp:
            draft.end(Outcome.DONE, Why.WARDEN)
    else:
        draft.emit(e.BarricadeChanged(replace(draft.barricade, **changes)))
        if (
            draft.barricade.progress >= hp
            and draft.scene.between_rounds
            and barricades.judge(draft)
        ):
            if draft.scene.chase:
                halts.barricade_decided(draft, Outcome.HOLDS)
            rounds.restart(draft)


def _lift(draft: Draft, outcome: Outcome) -> None:
    """Take a door or a barricade away. A round whose dice are down is played out."""
    halts.lift(draft, outcome)
    if draft.scene.between_rounds:
        rounds.restart(draft)
    elif draft.scene.phase in (Phase.WORK, Phase.CHOOSE):
        draft.withdraw(is_not_panic)
        draft.reach(Phase.AFTERMATH)


def _set_edge(draft: Draft, command: c.SetEdge) -> None:
    who, scene = regrouping.member(draft, command.who), draft.scene
    waiting = [
        (prompt, roll)
        for prompt in scene.prompts
        if (roll := roll_of(prompt)) and roll.who == who and roll.dice.sides == 100
        if roll.purpose not in (Purpose.CHASE, Purpose.DAMAGE, Purpose.FUEL)
    ]
    if not waiting and not scene.barricade:
        if not scene.chase:
            raise Refusal(f"{who} has no roll waiting. Give the edge along with their action.")
        _adjust_runner(draft, c.AdjustRunner(scene.id, who, next_edge=command.edge))
        return
    draft.emit(e.Overruled(who, "next_edge", command.edge.value))
    if barricade := scene.barricade:
        crew, threat = (
            tuple(replace(part, edge=command.edge) if part.who == who else part for part in side)
            for side in (barricade.crew, barricade.threat)
        )
        draft.emit(e.SidesChanged(crew, threat))
    for prompt, roll in waiting:
        draft.take(prompt)
        draft.ask(replace(roll, dice=d100(command.edge)))


def _declare(draft: Draft, command: c.Declare) -> None:
    scene, chase = draft.scene, draft.chase
    if len(chase.obstacles) >= limits.OBSTACLES:
        raise Refusal(f"A chase's limit is {limits.OBSTACLES} obstacles.")
    if command.now and not scene.between_rounds:
        raise Refusal("This round's dice are down. Queue the obstacle for the next round, or undo.")
    if command.now and command.obstacle.halts and chase.halt is not None:
        raise Refusal("A side is already stopped. Queue this one, and it will come next.")
    first = scene.round if command.now else scene.round + 1
    if first + command.rounds - 1 > limits.ROUNDS:
        raise Refusal(f"An obstacle can't last past round {limits.ROUNDS:,}.")
    timed = replace(command.obstacle, round=first, until=first + command.rounds - 1)
    obstacle = cast_obstacle(timed, chase.people)
    draft.emit(e.ObstaclePlanned(obstacle))
    if command.now and obstacle.halts:
        rounds.restart(draft)
    elif command.now:
        choices.declare(draft, len(chase.obstacles))
        rounds.reopen(
            draft, *(r.name for r in chase.running if obstacle.affects(r.side, r.members))
        )


def _withdraw(draft: Draft, index: int) -> None:
    chase = draft.chase
    if index not in range(len(chase.obstacles)) or chase.obstacles[index].over:
        raise Stale("That obstacle is already gone. Nothing changed.")
    if index == chase.halt:
        _lift(draft, Outcome.ABANDONED)
        return
    placed = chase.obstacles[index]
    title = placed.obstacle.title or "The obstacle"
    draft.emit(e.Overruled(title, "withdrawn", "", npc=not placed.declared))
    draft.emit(e.ObstacleRemoved(index))
    if placed.declared:
        affected = (r.name for r in chase.running if placed.obstacle.affects(r.side, r.members))
        rounds.reopen(draft, *affected)


def _end(draft: Draft, command: c.End) -> None:
    scene = draft.scene
    if command.outcome not in OUTCOMES[scene.kind]:
        possible = ", ".join(OUTCOMES[scene.kind])
        raise Refusal(f'A {scene.kind} can\'t end as "{command.outcome}". Use: {possible}.')
    if scene.outcome is command.outcome:
        raise Stale("It has already ended that way. Nothing changed.")
    if scene.chase and scene.outcome is not None:
        _unfinish(draft)
    if scene.phase in (Phase.AFTERMATH, Phase.WORK) and scene.dice_down:
        draft.emit(e.RoundPlayed(scene.round))
    draft.end(command.outcome, Why.WARDEN, command.note)


def _unfinish(draft: Draft) -> None:
    """Bring back the runners whose ending was the chase's last."""
    for runner in draft.chase.runners:
        if runner.outcome and runner.finished == draft.scene.played:
            regrouping.change(draft, runner.name, outcome=None, why=None)


def _play_on(draft: Draft, how: c.Onward) -> None:
    draft.emit(e.PlayedOn())
    draft.reach(Phase.READY)
    scene = draft.scene
    if scene.kind is Kind.CHASE:
        _chase_on(draft, how)
    elif task := scene.task:
        deadline = task.deadline and max(task.deadline, scene.played + 1)
        draft.emit(
            e.TaskChanged(
                replace(task, deadline=deadline, progress=min(task.progress, task.hp - 1))
            )
        )
    elif not scene.people:
        raise Refusal("Nobody is left in the contest. Start a new one instead.")
    elif not draft.barricade.progress:
        draft.emit(e.BarricadeChanged(replace(draft.barricade, held=False)))


def _chase_on(draft: Draft, how: c.Onward) -> None:
    _unfinish(draft)
    if how is c.Onward.RESTED:
        roster.rest(draft, [n for r in draft.chase.running for n in r.members], hours=False)
    if how is c.Onward.ON_FOOT:
        standing = Standing(draft.game, draft.scene)
        vehicles = [runner for runner in draft.chase.running if runner.vehicle]
        if not vehicles:
            raise Refusal("Everyone is already on foot.")
        for runner in [r for r in vehicles if standing.out(r)] or vehicles:
            regrouping.dismount(draft, runner.side)
        starting.count_chase(draft)
    for runner in draft.chase.running:
        regrouping.revive(draft, runner)
