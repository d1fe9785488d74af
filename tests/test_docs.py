"""The README's commands run, the manual's links lead somewhere, and no option is undocumented."""

import re
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from closecall.cli import main
from closecall.rules import limits
from closecall.table.prep import SETTINGS, Settings

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
README = PAGES[0].read_text("utf-8")
RUNNING = (ROOT / "docs" / "running.md").read_text("utf-8")


@pytest.mark.parametrize("command", re.findall(r"^closecall (.*)", README, re.M))
def test_the_readmes_commands_run_anywhere(command, tmp_path):
    arguments = [sys.executable, "-m", "closecall", *shlex.split(command)]
    run = subprocess.run(arguments, cwd=tmp_path, capture_output=True, encoding="utf-8")
    assert (run.returncode, run.stderr) == (0, "")
    assert "%" in run.stdout


def test_the_start_script_prints_the_hosts_link(tmp_path):
    command = [ROOT / "scripts" / "start", "--no-browser", "--port", "0", "--data", tmp_path]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        link = process.stdout.readline()
        process.kill()
    assert re.fullmatch(r"http://127\.0\.0\.1:\d+/\?key=\S{32}\n", link)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings]


def test_the_readme_lists_every_page():
    assert [page.name for page in PAGES[1:] if f"(docs/{page.name})" not in README] == []


def options_of(command):
    yield from (option.opts[0] for option in command.params if isinstance(option, click.Option))
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from options_of(command.get_command(None, name))


def test_every_option_is_documented():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    assert {option for option in options_of(main) if option not in manual} <= {"--version"}


def test_every_setting_is_documented_with_its_default():
    assert list(SETTINGS) == list(Settings.__struct_fields__)
    for key in SETTINGS:
        assert f"| `{key}` | {'on' if getattr(Settings(), key) else 'off'} |" in RUNNING


def test_the_documented_limits_are_the_real_ones():
    rows = (
        (limits.PEOPLE_IN_SCENE, limits.ROSTER),
        (limits.STAT, limits.FUEL, limits.HP),
        (limits.DICE,),
        (limits.NAME, limits.TEXT),
        (limits.OPEN_SCENES,),
        (limits.OBSTACLES, limits.ACTIONS),
    )
    for row in rows:
        assert f"| {'; '.join(f'{limit:,}' for limit in row)} |" in RUNNING
