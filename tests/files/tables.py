"""Tables with a past, for the tests of what can be taken away from one."""

from contextlib import suppress
from random import Random

from closecall.rules.play.commands import Start
from closecall.rules.values import Refusal
from closecall.table.prep import Prep, Settings
from closecall.table.roles import WARDEN
from tests.generate import random_command, random_response, random_setup


def played_table(host, seed, turns=60):
    """The id of a table with a random game on it, overrules and undos included."""
    rng = Random(seed)
    settings = Settings(real_dice=rng.random() < 0.5)
    prep = Prep(f"Table {seed}", "Notes", settings, scenes={"a1": random_setup(rng)})
    table_id = host.create(prep)
    host.play(table_id, WARDEN, Start(random_setup(rng)))
    for _ in range(turns):
        table, luck = host.table(table_id), rng.random()
        with suppress(Refusal):
            if luck < 0.15:
                host.undo(table_id, WARDEN, table.head.undoable)
            else:
                answer = random_response(rng, table.game) if luck > 0.4 else None
                host.play(table_id, WARDEN, answer or random_command(rng, table.game))
    return table_id
