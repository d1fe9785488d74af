"""`closecall import`: add people and vehicles to a roster, from the files that a group has."""

from pathlib import Path

import click
import msgspec

from closecall.files.rosters import read_roster
from closecall.files.rosters.changes import Plan, plan
from closecall.files.scene_file import naming
from closecall.files.text import read_bytes
from closecall.rules.play.state import Game


def _show_doubts(planned: Plan, *, err: bool) -> None:
    for skipped in planned.skipped:
        click.echo(f"Skipped {skipped}", err=err)
    for note in planned.notes:
        click.echo(f"Note on {note}", err=err)


def _show_changes(planned: Plan) -> None:
    for change in planned.changes:
        click.echo(f"{change.name} ({change.kind}, {change.verdict})")
        if change.differences:
            click.echo(f"    {'; '.join(map(str, change.differences))}")


@click.command("import")
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Only show what was read.")
@click.option("--json", "as_json", is_flag=True, help="Print what was read, as JSON.")
def command(file: Path, dry_run: bool, as_json: bool) -> None:
    """Add the people and vehicles in FILE to a roster.

    FILE comes from the Companion App or Foundry VTT, or holds stat lines or a spreadsheet's rows.
    """
    with naming(file):
        reading = read_roster(read_bytes(file))
        planned = plan(reading, Game())
    if as_json:
        click.echo(msgspec.json.encode([entry.plain() for entry in reading.entries]))
    else:
        _show_changes(planned)
    _show_doubts(planned, err=as_json)
