"""Fuel, bids, passengers, and accidents for all aboard."""

import pytest

from closecall.rules.play import commands as c
from closecall.rules.play import events as e
from closecall.rules.play import prompts as p
from closecall.rules.stunts import LISTED
from closecall.rules.values import Refusal
from tests.rules.playing import FUMBLE, HIT, MISS, chase, vehicle

CREW = ["Raza", "Astrid"]


def bid(play, **bids):
    for who, fuel in bids.items():
        play.answer(who, p.Spend(fuel), p.Bid)
    return play


def two_vehicles(distance="close", fuel=10, other=10):
    return chase(distance, vehicle(fuel=fuel), vehicle("Skiff", other))


@pytest.mark.parametrize(
    ("distance", "minimum"), [("adjacent", 3), ("close", 2), ("long", 1), ("extreme", 1)]
)
def test_a_fleeing_vehicle_spends_from_the_minimum_to_the_whole_tank(distance, minimum):
    for fuel in (minimum - 1, 11):
        with pytest.raises(Refusal, match=f"Bid from {minimum} to 10"):
            bid(two_vehicles(distance), Raza=fuel)


@pytest.mark.parametrize(
    ("quarry", "pursuer", "edges"), [(2, 0, ["[+]", ""]), (4, 4, ["", ""]), (4, 5, ["", "[+]"])]
)
def test_the_higher_bid_gets_advantage(quarry, pursuer, edges):
    play = bid(two_vehicles(), Raza=quarry, Thing=pursuer)
    assert list(play.edges().values()) == edges
    play.roll(*[HIT] * (2 + any(edges)))
    assert (play.fuel(), play.fuel("Skiff")) == (10 - quarry, 10 - pursuer)


def test_bids_are_shown_only_when_everything_is_chosen():
    play = bid(two_vehicles(), Raza=3, Thing=1).answer("Raza", p.Run())
    assert play.seen(e.BidsShown) == []
    assert play.answer("Thing", p.Run()).seen(e.BidsShown)[0].bids == {"Crawler": 3, "Skiff": 1}


@pytest.mark.parametrize(("burn", "edge"), [(0, ""), (1, "[+]")])
def test_against_feet_a_vehicle_has_to_beat_the_minimum(burn, edge):
    assert chase(quarry=vehicle(burn=burn)).edges()["Raza"] == edge
    assert chase(pursuer=vehicle(burn=burn)).edges()["Thing"] == edge


def test_a_vehicle_spends_fuel_and_feet_spend_checks():
    play = chase(quarry=vehicle()).roll(HIT, HIT)
    assert (play.fuel(), play.person().spent, play.checks("Thing")) == (8, 0, 5)


def test_it_rolls_half_its_top_speed_with_the_drivers_skill_and_no_suit():
    driver = {"skills": {"Piloting": 15, "Athletics": 20}, "edge": "disadvantage"}
    play = chase(quarry={"vehicle": {"top_speed": 85}}, people={"Raza": driver}).roll(HIT)
    assert (play.seen(e.Rolled)[0].target, play.fuel("Raza's vehicle")) == (42 + 15, 10)


def test_fuel_is_rolled_before_the_first_round_quarry_first():
    play = two_vehicles(fuel="5+1d10", other="5+1d10").roll(0, 3)
    assert (play.fuel(), play.fuel("Skiff"), play.scene.round) == (15, 8, 1)


@pytest.mark.parametrize(
    ("fuel", "other", "faces", "ending"),
    [
        (4, 10, (HIT, HIT), None),
        (4, 10, (MISS, HIT), ("caught", "no-fuel")),
        (3, 10, (HIT, MISS), None),
        (10, 3, (HIT, HIT), None),
        (10, 2, (HIT, HIT), ("escaped", "no-fuel")),
        (2, 2, (HIT, HIT), ("stalemate", "both-out")),
    ],
)
def test_running_dry(fuel, other, faces, ending):
    assert two_vehicles("close", fuel, other).roll(*faces).ending == ending


@pytest.mark.parametrize(("target", "ending"), [("Raza", ("caught", "down")), ("Astrid", None)])
def test_a_vehicle_is_out_while_its_driver_is_down(target, ending):
    play = chase(quarry=vehicle(who=CREW), people={target: {"health": 1, "wounds": 1}})
    play.answer("Thing", p.TryStunt(LISTED["Attack"].stunt, target=target)).roll(HIT, HIT, 5)
    assert play.ending == ending


def test_a_passenger_who_fails_a_stunt_gains_the_stress():
    play = chase(quarry=vehicle(who=CREW))
    play.answer("Raza", p.TryStunt(LISTED["Attack"].stunt, "astrid")).roll(MISS, MISS)
    assert [play.person(name).stress for name in CREW] == [2, 3]


@pytest.mark.parametrize(("combat", "roller"), [(50, "Raza"), (51, "Astrid")])
def test_the_best_aboard_rolls_a_planned_stunt(combat, roller):
    quarry = vehicle(who=CREW, stunt={"stat": "combat"})
    assert list(chase(quarry=quarry, people={"Astrid": {"combat": combat}}).edges()) == [
        roller,
        "Thing",
    ]


@pytest.mark.parametrize(
    ("faces", "stress", "health"),
    [((1,), [4, 3], 10), ((3, 5, 2), [3, 2], 8), ((10, MISS, 20, HIT), [4, 2], 10)],
)
def test_an_accident_affects_everyone_aboard(faces, stress, health):
    play = chase("long", vehicle(who=CREW)).roll(FUMBLE, HIT, *faces)
    assert [play.person(name).stress for name in CREW] == stress
    assert [play.person(name).health for name in CREW] == [health, health]


def test_drivers_swap_between_rounds():
    play = chase(quarry=vehicle(who=CREW)).warden(c.TakeWheel, "Astrid")
    assert "Astrid" in play.edges()
    with pytest.raises(Refusal, match="dice are down"):
        play.roll(HIT).warden(c.TakeWheel, "Raza")


def test_someone_who_is_down_cannot_take_the_wheel():
    play = chase(quarry=vehicle(who=CREW), people={"Astrid": {"wounds": 2}})
    with pytest.raises(Refusal, match="is down"):
        play.warden(c.TakeWheel, "Astrid")
