"""What the commands that work on stored tables share: their options, and finding the table."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import click

from closecall.host.host import Host
from closecall.rules.people import same_name
from closecall.rules.values import Refusal
from closecall.store.backup import back_up
from closecall.store.database import FILE_NAME, Busy, default_folder

data_option = click.option(
    "--data",
    type=click.Path(path_type=Path, file_okay=False),
    default=default_folder,
    metavar="DIR",
    help="The data folder, if it isn't the usual one.",
)
table_option = click.option(
    "--table", metavar="NAME", help="Which table. Not needed when there is only one."
)


@contextmanager
def stopped_host(folder: Path, instead: str) -> Iterator[Host]:
    """The tables, to change. `instead` says what to do if the server has them."""
    try:
        host = Host(folder)
    except Busy:
        raise Refusal(f"Close Call is running on {folder}. {instead}") from None
    with closing(host):
        yield host


@contextmanager
def copied_host(folder: Path) -> Iterator[Host]:
    """A copy of the tables, to read whether or not the server is running."""
    with tempfile.TemporaryDirectory() as scratch:
        back_up(folder, Path(scratch, FILE_NAME))
        with closing(Host(Path(scratch))) as host:
            yield host


def find_table(host: Host, name: str | None) -> str:
    """The id of the table with this name or id or, with neither, of the only table."""
    tables = [table for table in host.tables.all() if not table.deleted]
    found = [t for t in tables if name is None or name == t.id or same_name(name, [t.name])]
    if len(found) == 1:
        return found[0].id
    if not tables:
        raise Refusal("There are no tables yet. Make one on the host's page.")
    if name is not None and found:
        ids = ", ".join(table.id for table in found)
        raise Refusal(
            f'Several tables are called "{name}". Give --table an id, newest first: {ids}.'
        )
    problem = "There are several tables" if name is None else f'No table is called "{name}"'
    names = ", ".join(f'"{table.name}"' for table in tables)
    raise Refusal(f"{problem}. Give --table one of: {names}.")


def check_unused(target: Path) -> None:
    if os.path.lexists(target):  # unlike Path.exists, it never raises
        raise Refusal(f"{target} is already there. Choose another name, or remove it first.")
