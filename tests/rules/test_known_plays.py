"""Whole scenes with listed dice, against results worked out independently."""

import json
from pathlib import Path

import pytest

from closecall import load_scene
from closecall.rules.dice import parse_faces
from closecall.rules.play.auto import listed_dice, play_out
from closecall.rules.play.summary import summary

PLAYS = [
    pytest.param(path, play["dice"], play["result"], id=f"{path.stem}-{number}")
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.toml"))
    for number, play in enumerate(json.loads(path.with_suffix(".json").read_text())["plays"])
]


def like(wanted, got):
    """`got`, with only the keys that `wanted` has."""
    return {key: like(wanted[key], got[key]) for key in wanted} if isinstance(got, dict) else got


@pytest.mark.parametrize(("path", "dice", "result"), PLAYS)
def test_a_known_play(path, dice, result):
    game, _ = play_out(load_scene(path), listed_dice(parse_faces(dice)))
    assert like(result, summary(game, *game.scenes.values())) == result
