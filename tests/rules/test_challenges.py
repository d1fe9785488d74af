"""Challenges and contests, with the worked examples of the post."""

import pytest

from closecall.rules import challenge as rules
from closecall.rules.chase import Side
from closecall.rules.dice import Edge
from closecall.rules.options import Edition
from closecall.rules.people import Stat
from closecall.rules.play import commands as c
from closecall.rules.play import prompts as p
from closecall.rules.values import Refusal
from tests.rules.playing import CRIT, FUMBLE, HIT, MISS, challenge, contest

BOTH = ["Raza", "Astrid"]


def test_the_posts_blast_door():
    play = challenge(stat="strength", skilled_until="first-success")
    play.answer("Raza", p.Attempt("Crowbar")).roll(34)
    with pytest.raises(Refusal, match="must be new"):
        play.answer("Raza", p.Attempt("Crowbar"))
    task = play.answer("Raza", p.Attempt("Shoulder")).roll(62).scene.task
    assert (rules.percent(task.progress, task.hp), play.person().stress) == (96, 2)


@pytest.mark.parametrize(
    ("stat", "face", "progress", "stress"),
    [
        (None, 99, 99, 2),
        (None, 0, 0, 2),
        ("strength", 49, 49, 2),
        ("strength", CRIT, 11, 2),
        ("strength", 0, 0, 2),
        ("strength", 50, 0, 3),
    ],
)
def test_the_roll_comes_off(stat, face, progress, stress):
    play = challenge(stat=stat).roll(face)
    assert (play.scene.task.progress, play.person().stress) == (progress, stress)


def test_the_percentage_rounds_down():
    assert rules.percent(299, 300) == 99


def test_a_task_stays_skilled_until_a_success():
    play = challenge(stat="strength", skilled_until="first-success").roll(MISS, MISS, HIT, MISS)
    assert [tried.progress for tried in play.scene.task.tried] == [0, 0, HIT, MISS]


def test_the_warden_decides_which_kind_an_action_is():
    play = challenge(stat="strength").answer("Raza", p.Attempt(unskilled=True)).roll(MISS)
    assert play.scene.task.progress == MISS
    play = challenge().answer("Raza", p.Attempt(stat=Stat.INTELLECT, bonus=20)).roll(69, 0)
    assert play.scene.task.progress == 69


@pytest.mark.parametrize(
    ("faces", "target", "more", "less"),
    [
        ((10, 80), None, 80, 10),
        ((11, 45), 50, 45, 11),
        ((0, 67), 50, 0, 67),
        ((55, 98), 50, 98, 55),
    ],
)
def test_an_edge_keeps_the_die_that_makes_more_or_less_progress(faces, target, more, less):
    assert rules.keep(faces, target, Edge.ADVANTAGE, Edition.FIRST) == more
    assert rules.keep(faces, target, Edge.DISADVANTAGE, Edition.FIRST) == less


@pytest.mark.parametrize("again", ["Pry it open", "  PRY it, open! ", "pry-it-open"])
def test_a_repeat_is_refused_whoever_tries_it_and_even_before_its_dice_land(again):
    play = challenge(BOTH).answer("Raza", p.Attempt("Pry it open"))
    with pytest.raises(Refusal, match="must be new"):
        play.answer("Astrid", p.Attempt(again))


@pytest.mark.parametrize("keys", [{"retry_failed": True}, {"options": {"retry_failed": True}}])
def test_a_failed_action_is_used_up_unless_it_may_be_retried(keys):
    def fail_and_retry(play):
        return play.answer("Raza", p.Attempt("Pry")).roll(MISS).answer("Raza", p.Attempt("Pry"))

    with pytest.raises(Refusal, match="must be new"):
        fail_and_retry(challenge(stat="strength"))
    assert fail_and_retry(challenge(stat="strength", **keys)).waiting() == [(p.Roll, "Raza")]


def test_the_warden_is_asked_about_a_near_match_and_may_allow_it():
    play = challenge().answer("Raza", p.Attempt("Pry the door open")).roll(10)
    ruling = play.answer("Raza", p.Attempt("Pry open the doors")).prompt(kind=p.Ruling)
    assert ruling.resembles == "Pry the door open"
    assert play.answer("Raza", ruling.proposal).roll(20).scene.task.progress == 30


@pytest.mark.parametrize("strained", [False, True])
@pytest.mark.parametrize("own", list(Edge))
def test_an_assist_counts_the_same_before_or_after_the_action_is_chosen(own, strained):
    early, late = (challenge(BOTH, people={"Raza": {"strained": strained}}) for _ in range(2))
    early.answer("Astrid", p.Assist("Raza")).answer("Raza", p.Attempt(edge=own))
    late.answer("Raza", p.Attempt(edge=own)).answer("Astrid", p.Assist("Raza"))
    hindered = strained or own is Edge.DISADVANTAGE
    assert early.edges() == late.edges() == {"Raza": "" if hindered else "[+]"}


def test_an_assist_needs_a_roll_to_come():
    for whom in BOTH:
        with pytest.raises(Refusal, match="no roll to come"):
            challenge(BOTH).roll(10).answer("Astrid", p.Assist(whom))


@pytest.mark.parametrize(("last", "outcome"), [(69, "out-of-time"), (70, "done")])
def test_everyone_acts_once_a_round_until_the_deadline(last, outcome):
    assert challenge(BOTH, deadline=2).roll(10, 10, 10, last).scene.outcome == outcome


def test_a_panic_check_is_owed_even_once_the_task_is_done():
    play = challenge(BOTH, hp=20, stat="strength").roll(FUMBLE)
    play.answer("Astrid", p.Attempt()).answer("Astrid", p.Faces((HIT,)))
    assert play.waiting() == [(p.Roll, "Raza")]
    assert play.roll(20).ending == ("done", "progress")


def test_people_join_and_leave_a_task():
    play = challenge().warden(c.Join, "Astrid").warden(c.Leave, "Raza")
    assert play.waiting() == play.roll(10).waiting() == [(p.Act, "Astrid")]


def test_a_plan_skips_the_actions_of_someone_who_is_down():
    actions = [{"what": "Kick", "who": "Raza"}, {"what": "Pull", "who": "Astrid"}]
    play = challenge(actions=actions, deadline=1, people={"Raza": {"wounds": 2}}).roll(40)
    assert [(tried.who, tried.what) for tried in play.scene.task.tried] == [("Astrid", "Pull")]


# Contests


def test_the_posts_barricade():
    play = contest(["Smith"]).roll(32, 31)
    assert play.scene.barricade.progress == 1
    assert play.warden(c.Join, "Astrid").roll(15, 63, 9).scene.barricade.progress == 55
    barricade = play.roll(89, 12, 30).scene.barricade
    assert (barricade.progress, barricade.held) == (100, True)


def test_rolls_can_be_added_on_both_sides():
    play = contest(BOTH, ["Thing", "Drone"], options={"contest_rolls": "sum"})
    assert play.roll(15, 63, 9, 20).scene.barricade.progress == 49


def test_it_breaks_at_nothing():
    assert contest().roll(40, 40).ending == ("breaks", "progress")


def test_only_the_end_of_a_round_counts():
    assert contest(start=90).roll(99, 95).scene.barricade.held is False


def test_once_it_holds_the_crew_leaves_and_attackers_keep_the_lower_die():
    play = contest(start=50).roll(60, 10)
    assert play.edges() == {"Thing": "[-]"}
    assert play.roll(99, 70).scene.barricade.progress == 30
    assert play.roll(30, 31).ending == ("torn-down", "progress")


def test_whoever_stays_adds_up_to_full():
    play = contest(start=50).until(p.Call, 60, 10).pick("stay").until(p.Call, 90, 20, 30)
    assert (play.scene.barricade.progress, play.scene.barricade.held) == (100, True)


def test_anyones_roll_may_have_an_edge():
    play = contest([{"who": "Raza", "edge": "+"}], [{"who": "Thing", "edge": "-"}])
    assert play.roll(20, 70, 60, 5).scene.barricade.progress == 65


def test_someone_who_is_down_neither_builds_nor_tears():
    assert list(contest(BOTH, people={"Raza": {"wounds": 2}}).edges()) == ["Astrid", "Thing"]


def test_it_holds_for_good_once_everyone_has_gone():
    play = contest(start=50).roll(60, 10).warden(c.Leave, "Thing")
    assert play.ending == ("holds", "nobody-left")


def test_a_newcomer_joins_the_threat():
    play = contest(start=50).warden(c.Join, "Another", Side.PURSUER).roll(10, 20, 40)
    assert play.scene.barricade.progress == 20
