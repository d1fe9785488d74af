"""A table as an immutable value, and the steps that lead from one to the next."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from closecall.rules import limits
from closecall.rules.play import events as e
from closecall.rules.play.auto import Roller
from closecall.rules.play.commands import Command
from closecall.rules.play.fold import replay
from closecall.rules.play.state import Game
from closecall.rules.values import Refusal, Stale, Value
from closecall.table.history import BEGINNING, History, Step, game_after
from closecall.table.narrator import headline
from closecall.table.prep import Prep
from closecall.table.press import Pilot, Press
from closecall.table.recent import Told, enough, told
from closecall.table.roles import Actor, owners, require_warden
from closecall.table.secrets import Sight


class Table(Value, frozen=True):
    """`head` is the latest step, `recent` what screens tell, and `seated` the PCs with a player.

    `undo_label` names, for the Warden, the step that an undo would take back.
    """

    prep: Prep
    game: Game = Game()
    head: Step = BEGINNING
    recent: tuple[Told, ...] = ()
    seated: frozenset[str] = frozenset()
    undo_label: str = ""

    def sight(self, actor: Actor) -> Sight:
        if actor.is_warden:
            return Sight.WARDEN
        return Sight.REVEALED if self.prep.settings.reveal_npcs else Sight.PLAYERS

    def play(self, actor: Actor, commands: Sequence[Command | Press], roller: Roller) -> "Table":
        """The table after one step made of these commands, or itself if they change nothing."""
        pilot = Pilot(self.game, self.prep, self.seated, actor, roller)
        for command in map(_within_limits, commands):
            if isinstance(command, Press):
                pilot.press(command)
            else:
                pilot.command(command)
        return self._after(pilot)

    def follow_orders(self, actor: Actor, who: str, roller: Roller) -> "Table":
        """Follow someone's new standing orders, wherever they are being waited on."""
        pilot = Pilot(self.game, self.prep, self.seated, actor, roller)
        for scene in self.game.scenes.values():
            if any(who in owners(self.game, scene, prompt) for prompt in scene.prompts):
                pilot.follow_orders([scene.id])
        return self._after(pilot)

    def _after(self, pilot: Pilot) -> "Table":
        if not pilot.events:
            return self
        head, events = self.head, tuple(pilot.events)
        step = Step(head.number + 1, head.number, head.depth + 1, head.number + 1, events)
        return self._with(step, pilot.game, label_of(step))

    def _with(self, step: Step, game: Game, undo_label: str) -> "Table":
        recent = enough([told(step), *reversed(self.recent)])
        return replace(self, game=game, head=step, recent=recent, undo_label=undo_label)

    def undo(self, actor: Actor, number: int, history: History) -> "Table":
        """Take back the latest step. Naming it means that a second tap takes back nothing more."""
        require_warden(actor)
        if not self.head.undoable:
            raise Refusal("There is nothing to undo.")
        if number != self.head.undoable:
            raise Stale("That is no longer the latest step. Nothing changed.")
        undone = history.step(number)
        base = history.step(undone.base) if undone.base else BEGINNING
        game = game_after(history, base.number)
        events = (
            e.Undone(number, headline(undone.events, Sight.PLAYERS), label_of(undone)),
            _reissue(game, self.game),
        )
        step = Step(self.head.number + 1, base.number, base.depth + 1, base.undoable, events)
        label = label_of(history.step(base.undoable)) if base.undoable else ""
        return self._with(step, replay(events, game), label)


def label_of(step: Step) -> str:
    return headline(step.events, Sight.WARDEN) or "The last answer"


def _reissue(restored: Game, present: Game) -> e.Reissued:
    """Prompts that come back get new ids, so that a button from before the undo stays dead."""
    back = [
        prompt.id
        for scene in restored.scenes.values()
        for prompt in scene.prompts
        if not present.find(prompt.id)
    ]
    ids = {old: new for new, old in enumerate(back, present.issued + 1)}
    return e.Reissued(ids, present.issued + len(ids))


def _within_limits(command: Command | Press) -> Command | Press:
    """Only a reader checks a value's limits, so a command built in code is read back here."""
    try:
        return msgspec.convert(msgspec.to_builtins(command), type(command))
    except msgspec.ValidationError as error:
        raise limits.outside(error) from None
