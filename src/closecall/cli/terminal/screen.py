"""Everything that the terminal shows: the story, the scene, and what it is waiting for."""

import sys
from collections.abc import Iterable, Iterator, Sequence

import msgspec
from rich.console import Console
from rich.padding import Padding
from rich.text import Text

from closecall.cli.terminal import drawing
from closecall.cli.terminal.drawing import HAZARD, grid, text
from closecall.cli.terminal.sitting import Sitting
from closecall.cli.terminal.usage import Usage
from closecall.rules.options import Options
from closecall.rules.play import events as e
from closecall.rules.play import prompts as p
from closecall.rules.play.state import Game, Phase, Scene
from closecall.rules.values import Refusal
from closecall.table import words
from closecall.table.asks import Ask
from closecall.table.board import board
from closecall.table.history import Step
from closecall.table.narrator import Line, Tone, narrate
from closecall.table.prep import Prep
from closecall.table.recent import taken_back
from closecall.table.secrets import Sight
from closecall.table.table import Table

_TONES = {
    Tone.ROUND: "bold underline",
    Tone.RESULT: "bold",
    Tone.HARM: "red",
    Tone.ENDING: HAZARD,
    Tone.WARDEN: "cyan",
    Tone.PROSE: "italic",
}
_WIDEST = 100


class Screen:
    def __init__(self, *, on_stderr: bool = False) -> None:
        self.console = Console(stderr=on_stderr, markup=False, emoji=False, highlight=False)
        self.glyphs = drawing.ASCII if self.console.options.ascii_only else drawing.UNICODE

    def ask(self) -> str:
        if self.console.stderr:
            self.console.print("> ", end="")
        try:
            typed = input("" if self.console.stderr else "> ")
        except (EOFError, KeyboardInterrupt):
            self.console.print()
            raise
        if not sys.stdin.isatty():
            self.console.print(text(typed[:200]))  # so that a scripted game reads as a played one
        return typed

    def note(self, message: str) -> None:
        self.console.print(text(message, "dim"))

    def refuse(self, refusal: Refusal) -> None:
        self.console.print(text(refusal, "red"))

    def tell(self, lines: Iterable[Line]) -> None:
        for line in lines:
            if line.tone is Tone.ROUND:
                self.console.print()
            self.console.print(text(line.text, _TONES.get(line.tone, "")))

    def tell_whole(self, game: Game, scene: Scene, events: list[e.Event]) -> None:
        """A scene that its plans have played, as far as they went."""
        lines = narrate(events, Sight.WARDEN)
        self.tell(lines[:-1] if lines[-1].tone is Tone.ROUND else lines)
        self._show_board(Table(Prep("Terminal"), game), scene)
        if scene.outcome is None:
            self.note("It isn't over: the dice or the planned actions have run out.")

    def tell_step(self, sitting: Sitting) -> None:
        events = sitting.table.head.events
        self.tell(line for line in narrate(events, Sight.WARDEN) if line.tone is not Tone.ROUND)
        if any(isinstance(event, e.SceneStarted) for event in events) and sitting.scene.notes:
            self.note(sitting.scene.notes)
        if not sitting.game.scenes:
            self.note("No scene is on the table. Type start and a file's name, or quit.")
        elif any(isinstance(event, _REDRAWN_BY) for event in events):
            self.show_scene(sitting)
        else:
            self._show_asks(sitting)

    def show_scene(self, sitting: Sitting) -> None:
        self._show_board(sitting.table, sitting.scene)
        self._show_asks(sitting)

    def _show_board(self, table: Table, scene: Scene) -> None:
        seen = board(table, scene, Sight.WARDEN)
        stage = seen.verdict or (f"Round {seen.round}" if seen.round else "Getting ready")
        title = Text.assemble(text(f"{seen.title}: ", "bold"), text(stage, HAZARD))
        self.console.print()
        self.console.print(title)
        width = min(self.console.width, _WIDEST)
        self.console.print(text(self.glyphs.track * width, "dim"))
        for part in drawing.picture(seen, self.glyphs):
            self.console.print(Padding(part, (0, 0, 1, 0), expand=False))

    def _show_asks(self, sitting: Sitting) -> None:
        asks = sitting.asks
        if asks:
            self.console.print(grid([*_chosen(sitting.scene), *_waiting(asks)]))
        others = len(sitting.game.scenes) > 1
        self.note(_hint(asks) + (" Type scene for the next scene." if others else ""))

    def show_log(self, steps: Sequence[Step]) -> None:
        gone = taken_back(steps)
        kept = [event for step in steps if step.number not in gone for event in step.events]
        self.tell(narrate(kept, Sight.WARDEN))

    def show_roster(self, game: Game) -> None:
        everyone = msgspec.to_builtins({**game.people, **game.vehicles})
        self.console.print(
            grid([text(name, "bold"), text(_pairs(keys))] for name, keys in everyone.items())
        )

    def show_options(self, options: Options) -> None:
        values = msgspec.structs.asdict(options)
        self.console.print(
            grid(
                [text(_pairs({key: value}), "bold"), text(words.OPTIONS[key][1])]
                for key, value in values.items()
            )
        )

    def show_help(self, usages: list[Usage], *, keys: bool) -> None:
        self.console.print(grid([text(usage.form, "bold"), text(usage.does)] for usage in usages))
        if keys and usages[0].keys:
            self.note(f"It takes KEY=VALUE for: {', '.join(usages[0].keys.split())}.")
        elif not keys:
            self.note('The start of a name will do. Put "two words" in quotes after a KEY=.')


# A choice or a single roll changes only what is being waited for.
_REDRAWN_BY = (
    e.SceneStarted, e.RoundOpened, e.SceneEnded, e.SceneCleared, e.Undone, e.Overruled, e.Rested,
    e.Regrouped, e.ObstaclePlanned, e.Progressed, e.Contested, e.RunnerFinished,
)  # fmt: skip


def _pairs(keys: dict[str, object]) -> str:
    """Values as they would be typed."""
    skills = keys.pop("skills", {})
    keys |= {f"skill.{name}": to for name, to in skills.items()} if isinstance(skills, dict) else {}
    shown = {
        key: ("yes" if to else "no") if isinstance(to, bool) else to for key, to in keys.items()
    }
    return " ".join(f"{key}={value}" for key, value in shown.items())


def _chosen(scene: Scene) -> Iterator[list[Text]]:
    for runner in scene.chase.running if scene.chase and scene.phase is Phase.CHOOSE else ():
        stunt = runner.move.stunt if runner.move else None
        move = (stunt.what or "a stunt") if stunt else "run" if runner.move else ""
        bid = "" if runner.bid is None else f"burn {runner.bid}"
        if chosen := ", ".join(filter(None, [move, bid])):
            yield [text(runner.name, "dim"), text(f"Chosen: {chosen}", "dim")]


def _waiting(asks: list[Ask]) -> Iterator[list[Text]]:
    """A row for each prompt, with what Enter would answer and what else is on offer."""
    listed: tuple[p.Attempt, ...] = ()
    for ask in asks:
        question = ask.question
        match ask.usual:
            case p.Spend(fuel=fuel):
                question = f"Burn {fuel} fuel"
            case p.Attempt(what=what) if ask.kind == "act":
                question = what or "Work on it"
        yield [text(ask.subject, "bold"), text(question), text(ask.detail)]
        # A list that several people share is shown once.
        for number, action in enumerate(ask.actions if ask.actions != listed else (), 1):
            if action != ask.usual:
                yield [text(""), text(f"do {number}: {action.what}", "dim")]
        listed = ask.actions
        for option, label in ask.picks:
            usual = " (Enter)" if ask.usual == p.Pick(option) else ""
            yield [text(""), Text.assemble(text(option, HAZARD), text(f": {label}{usual}", "dim"))]


def _hint(asks: list[Ask]) -> str:
    if not asks:
        return "Type on to play on, or undo, or quit."
    first = asks[0]
    name = first.subject.removeprefix("The ").split()[0].lower()
    can_hide = any(one.stunt.what == "Hide" for one in first.stunts)
    stunt = "hide" if can_hide else "block" if first.stunts else "run"
    return {
        "choose": f"Enter plays it. Or type real dice, a move ({name} {stunt}), or help.",
        "bid": f"Enter plays it. Or type real dice, a bid ({name} bid 3), or help.",
        "act": f"Enter plays it. Or type real dice, an action ({name} do kick it), or help.",
        "ruling": "Type allow or deny.",
        "roll": "Enter rolls. Or type real dice, in this order.",
        "missing": "Type the number.",
        "call": "Press Enter, or type a choice.",
    }[first.kind]
