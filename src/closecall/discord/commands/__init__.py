"""The slash commands. A docstring's first line and its Args are what Discord shows of each."""

from closecall.discord.commands import (
    characters,
    manual,
    odds,
    overrules,
    playing,
    prepared,
    scenes,
    starting,
    tables,
)
from closecall.discord.commands.slash import COMMANDS

__all__ = [
    "COMMANDS",
    "characters",
    "manual",
    "odds",
    "overrules",
    "playing",
    "prepared",
    "scenes",
    "starting",
    "tables",
]
