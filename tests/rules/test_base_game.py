"""Dice, checks, Stress, Panic and damage, in both editions."""

from collections import Counter
from random import Random

import pytest

from closecall.rules import checks, people
from closecall.rules.dice import Dice, Edge, combine, d100, parse_dice, parse_faces
from closecall.rules.options import Edition
from closecall.rules.people import Person, Stat
from closecall.rules.play import events as e
from closecall.rules.play.auto import random_dice
from closecall.rules.play.prompts import Attempt
from closecall.rules.values import Refusal
from tests.rules.playing import FUMBLE, MISS, challenge

FIRST, ZERO = Edition
PLUS, MINUS = Edge.ADVANTAGE, Edge.DISADVANTAGE


@pytest.mark.parametrize(
    ("face", "target", "first", "zero"),
    [
        (39, 40, "success", "success"),
        (40, 40, "failure", "success"),
        (41, 40, "failure", "failure"),
        (33, 40, "critical-success", "critical-success"),
        (44, 44, "critical-failure", "critical-success"),
        (0, 0, "critical-success", "critical-success"),
        (0, -20, "critical-success", "critical-success"),
        (89, 150, "success", "success"),
        (90, 150, "failure", "success"),
        (98, 97, "failure", "failure"),
        (99, 150, "critical-failure", "critical-failure"),
    ],
)
def test_grades(face, target, first, zero):
    assert (checks.grade(face, target, FIRST), checks.grade(face, target, ZERO)) == (first, zero)


@pytest.mark.parametrize(
    ("faces", "target", "better", "worse"),
    [((11, 5), 40, 11, 5), ((22, 95), 20, 95, 22), ((66, 74), 40, 74, 66), ((30, 12), 40, 12, 30)],
)
def test_an_edge_keeps_a_grade_and_not_a_number(faces, target, better, worse):
    for order in (faces, faces[::-1]):
        assert checks.keep(order, target, PLUS, FIRST) == better
        assert checks.keep(order, target, MINUS, FIRST) == worse


def test_edges_cancel_and_never_stack():
    assert combine(PLUS, PLUS, MINUS) is Edge.NONE
    assert combine(MINUS, MINUS, Edge.NONE) is MINUS
    assert combine() is Edge.NONE


@pytest.mark.parametrize(
    ("text", "dice"),
    [
        ("2d10", Dice(2, 10)),
        (" 5 + 1D10", Dice(1, 10, 5)),
        ("d5 [-]", Dice(1, 5, edge=MINUS)),
        ("2d10-3", Dice(2, 10, -3)),
        ("7", Dice(0, 1, 7)),
    ],
)
def test_written_dice(text, dice):
    assert parse_dice(text) == dice == parse_dice(str(dice))


@pytest.mark.parametrize("text", ["", "lots", "101d10", "0d10", "1d1", "1d101", "1d10+"])
def test_what_is_not_dice_is_refused(text):
    with pytest.raises(Refusal):
        parse_dice(text)


def test_faces_are_read_as_at_a_table():
    assert parse_faces("0, 00;05 34") == (0, 0, 5, 34)
    assert Dice(1, 10).read([0]) == (10,)
    assert d100().read([0]) == (0,)


@pytest.mark.parametrize(
    ("dice", "faces", "message"),
    [(d100(), [100], "00 to 99"), (Dice(1, 20), [0], "1 to 20"), (d100(PLUS), [5], "takes 2")],
)
def test_impossible_faces_are_refused(dice, faces, message):
    with pytest.raises(Refusal, match=message):
        dice.read(faces)


# Each bound is chi-squared's 99.9th percentile, for one degree of freedom fewer than the sides.
@pytest.mark.parametrize(("sides", "bound"), [(5, 18.47), (10, 27.88), (20, 43.82), (100, 148.23)])
def test_the_programs_dice_are_uniform(sides, bound):
    dice, roll, each = Dice(100, sides), random_dice(Random(2027)), 300
    counts = Counter(face for _ in range(sides * each // 100) for face in roll(dice).faces)
    assert sorted(counts) == list(dice.faces)
    assert sum((count - each) ** 2 / each for count in counts.values()) < bound


@pytest.mark.parametrize(
    ("amount", "edition", "health", "wounds", "down"),
    [
        (3, FIRST, 1, 0, False),
        (4, FIRST, 10, 1, False),
        (7, FIRST, 7, 1, False),
        (14, FIRST, 0, 2, True),
        (99, FIRST, 0, 2, True),
        (3, ZERO, 1, 0, False),
        (7, ZERO, 0, 0, True),
    ],
)
def test_damage(amount, edition, health, wounds, down):
    assert people.take_damage(Person(health=4, max_health=10), amount, edition) == (health, wounds)
    assert Person(health=health, wounds=wounds).is_down(edition) is down


def test_damage_changes_nothing_without_a_health_figure():
    assert people.take_damage(Person(instinct=40), 50, FIRST) == (None, 0)


def test_instinct_stands_in_for_what_an_npc_lacks():
    beast = Person(instinct=40, combat=65)
    assert (beast.score(Stat.COMBAT), beast.score(Stat.FEAR)) == (65, 40)


def test_stress_past_20_is_shown_to_the_warden():
    play = challenge(stat="strength", people={"Raza": {"stress": 20}}).roll(MISS)
    assert [(gain.stress, gain.overflow) for gain in play.seen(e.StressGained)] == [(20, 1)]


@pytest.mark.parametrize(("face", "row"), [(3, 3), (4, None)])
def test_panic_is_checked_after_the_stress_is_added(face, row):
    play = challenge(stat="strength").roll(FUMBLE, face)
    assert [(check.stress, check.row) for check in play.seen(e.PanicChecked)] == [(3, row)]


def test_npcs_gain_no_stress_and_never_panic():
    play = challenge("Thing", stat="strength").roll(FUMBLE)
    assert play.seen(e.StressGained | e.PanicChecked) == []
    assert play.scene.round == 2


def test_in_zero_edition_a_failed_check_costs_nothing():
    play = challenge(stat="strength", options={"edition": "0e"}).roll(FUMBLE)
    assert (play.person().stress, play.scene.round) == (2, 2)


@pytest.mark.parametrize(("faces", "row"), [((2, 2), None), ((1, 2, 0, 4), 14 + 3 - 1)])
def test_in_zero_edition_a_failed_save_brings_stress_and_2d10_panic(faces, row):
    play = challenge(options={"edition": "0e"}, people={"Raza": {"resolve": 1}})
    play.answer("Raza", Attempt(stat=Stat.SANITY)).roll(FUMBLE, *faces)
    assert [(check.stress, check.row) for check in play.seen(e.PanicChecked)] == [(3, row)]
