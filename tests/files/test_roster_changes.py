import pytest

from closecall.files.rosters import parse_roster
from closecall.files.rosters.changes import plan
from closecall.rules.dice import Edge
from closecall.rules.people import Person, Vehicle
from closecall.rules.play.state import Game
from closecall.rules.values import Refusal

RAZA = Person(speed=35, body=30, stress=7, health=9, max_health=14, skills={"Athletics": 10})


def changed(text, person=RAZA):
    return plan(parse_roster(text), Game(people={"Raza": person})).changes[0]


def test_an_update_keeps_what_the_file_does_not_give():
    change = changed("name,speed,fear\nRAZA,40,25")
    assert (change.name, change.verdict) == ("Raza", "updated")
    assert [str(found) for found in change.differences] == ["Speed 40 (was 35)", "Fear 25"]
    assert (change.command.person.stress, change.command.person.skills) == (7, RAZA.skills)


def test_the_same_file_again_changes_nothing():
    planned = plan(parse_roster("name,speed\nRaza,35"), Game(people={"Raza": RAZA}))
    assert (planned.changes[0].verdict, planned.commands) == ("unchanged", [])


@pytest.mark.parametrize(("column", "value"), [("hp", 20), ("max hp", 5)])
def test_health_and_its_maximum_stay_in_order(column, value):
    person = changed(f"name,{column}\nRaza,{value}").command.person
    assert (person.health, person.max_health) == (value, value)


@pytest.mark.parametrize(
    ("was", "now"), [(Edge.DISADVANTAGE, Edge.NONE), (Edge.ADVANTAGE, Edge.ADVANTAGE)]
)
def test_taking_a_suit_off(was, now):
    text = '{"name": "Raza", "speed": 35, "armor": []}'
    assert changed(text, Person(edge=was)).command.person.edge is now


def test_a_creature_with_no_instinct_never_becomes_a_pc():
    planned = plan(parse_roster("Turret [C:50 W:1]"), Game())
    assert planned.commands == []
    assert "would pass for a player character" in planned.skipped[0].why


def test_a_person_cannot_take_a_vehicles_name():
    with pytest.raises(Refusal, match="can't both be called"):
        plan(parse_roster("name,speed\nrover,35"), Game(vehicles={"Rover": Vehicle(40)}))


def test_the_rosters_limit_counts_those_already_on_it():
    full = Game(people={f"P{number}": RAZA for number in range(500)})
    with pytest.raises(Refusal, match="limit is 500"):
        plan(parse_roster("name,speed\nRaza,35"), full)
