"""`closecall play`: a scene in the terminal."""

from random import Random, SystemRandom

import click
import msgspec

from closecall.files.scene_file import load_scene, naming
from closecall.rules.dice import parse_faces
from closecall.rules.play.auto import listed_dice, play_out, random_dice
from closecall.rules.play.summary import summary


@click.command("play")
@click.argument("scene")
@click.option("--auto", is_flag=True, help="Follow the scene's plans without asking.")
@click.option("--dice", metavar="FACES", help='The faces as rolled at a table, such as "34,62".')
@click.option("--seed", type=int, help="Seed the program's dice, to repeat a game.")
@click.option("--json", "as_json", is_flag=True, help="Print only the result, as JSON.")
def command(scene: str, auto: bool, dice: str | None, seed: int | None, as_json: bool) -> None:
    """Play the scene file SCENE in the terminal."""
    setup = load_scene(scene)
    source = SystemRandom() if seed is None else Random(seed)
    roller = random_dice(source) if dice is None else listed_dice(parse_faces(dice))
    with naming(scene):
        game, _ = play_out(setup, roller)
    click.echo(msgspec.json.encode(summary(game, *game.scenes.values())))
