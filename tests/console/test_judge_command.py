import json
import shlex

import pytest

from rulekit.console.app import main


@pytest.fixture
def judge(capsys):
    def run(arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(["judge", *shlex.split(arguments)])
        printed = capsys.readouterr()
        assert stop.value.code == status, printed.err
        return " ".join(printed.err.replace("│", "").split()) if status else printed.out

    return run


def test_side_pots_and_the_odd_chip(judge):
    call = 'holdem AsKd "Qh Qd" fold AhKc --board "Ac 7d 2s 9h 3c" --paid 20,50,11,50'
    printed, data = judge(call), json.loads(judge(f"{call} --json"))
    assert "Main pot: 71, for hands 1, 2 and 4\n  Hand 1 takes 36, with the odd chip: pair of aces" in printed
    assert "pair of queens, ace-nine-seven kickers" in printed
    assert (data["won"], [pot["amount"] for pot in data["pots"]]) == ([36, 0, 0, 95], [71, 60])
    assert data["pots"][1]["shares"][0]["wins"][0]["cards"] == ["Ah", "Ac", "Kc", "9h", "7d"]


def test_declarations_and_what_is_assumed_without_them(judge):
    hands = 'stud-declare "As 2d 3c 4h 5s Kd Kc" "Qh Qd Qs Jc Jd 9c 8c" "2s 3s 4d 6h 7h Td Tc" --paid 25'
    assert "Hand 1 does not win or tie all that it declared" in judge(f"{hands} --declare high+low,high,low")
    assert json.loads(judge(f"{hands} --declare both,high,low --json"))["won"] == [0, 38, 37]
    speaking = json.loads(judge(f"{hands} --json"))
    assert (speaking["won"], speaking["notes"][0][:20]) == ([37, 38, 0], "Nothing was declared")


def test_a_price_to_stay_in_is_dead_money_and_does_not_come_back(judge):
    hands = 'baseball "As Ad 3h 2c 7d 8d Kc" "Ks Kd 9h Qc Jc 5d Kh"'
    assert json.loads(judge(f"{hands} --paid 20 --dead-money 10 --json"))["won"] == [0, 50]
    assert "give their total as --dead-money" in judge(f"{hands} --paid 30,20")


def test_a_share_with_spaces_in_its_name_is_declared_beside_another(judge, tmp_path):
    shares = '<share/><share ranking="ace-to-five"/><share name="best spades" suit="s"/>'
    steps = f'<ante amount="1"/><deal to="players" down="5"/><declare/><showdown>{shares}</showdown>'
    file = tmp_path / "three.xml"
    file.write_text(f'<variant title="T"><table seats="2"/><play>{steps}</play></variant>', encoding="utf-8")
    call = f'{file.as_posix()} "As Ks Qs Js 9s" "2c 3d 4h 5c 7d" --paid 3 --declare "best spades and high,low" --json'
    assert json.loads(judge(call))["won"] == [4, 2]


def test_the_rank_that_followed_is_worked_out_or_named(judge):
    hands = 'follow-the-queen "As 2d Qc 4h 5s Kd Kc" "7h Jh 7s 3c Td 9c Ad" --json'
    found = [json.loads(judge(f"{hands} {more}")) for more in ("", "--wild none", "--wild 9")]
    assert [one["wild"] for one in found] == [["7"], [], ["9"]]
    assert [one["hands"][1]["text"].partition(",")[0] for one in found] == [
        "straight",
        "pair of sevens",
        "three of a kind",
    ]


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("holdem AsKd", 2, "give at least two"),
        ("holdem AsKd QhQd --paid 1,x", 2, "write amounts as in 20,50,50"),
        ("holdem AsKd QhQd --paid 1,2,3", 1, "2 hands need 2 amounts"),
        ("holdem AsKd QhQd --paid 0", 1, "one must be above it"),
        ("holdem AsKd fold --paid 1,2", 1, "cannot have paid more"),
        ("holdem fold fold", 1, "every hand has folded"),
        ("holdem AsKd AsQd", 1, "As is named 2 times"),
        ("holdem AsKdQd 2c2d", 1, "hand 1: 3 cards are named"),
        ("holdem AsKd 2c2d --declare high,low", 1, "nobody declares"),
        ("stud-declare As 2c --declare high,mid", 1, "choose from: high, low"),
        ("stud-declare As 2c --declare high", 1, "must each declare"),
        ("stud-declare As 2c --declare and,low", 1, "no share 'and'"),
        ("holdem AsKd QhQd --dead-money=-1", 1, "below 0"),
        ("chicago As2d3h4c5dKcKh KsKd9hQcJc5c --board 9s", 1, "at most 6 beside the 1 shared card"),
        ("house As 2c", 1, "played against a dealer"),
        ("holdem AsKd QhQd --board 2c7h9d3s4s --second-run Ah", 1, "is run only once"),
        ("home-holdem AsKd QhQd --board 2c7h9d --second-run Ah", 1, "needs the whole of the first"),
        ("home-holdem AsKd QhQd --board 2c7h9d3s4s --second-run 2c7h9d3s4s", 1, "no card of its own"),
        ("home-holdem AsKd QhQd --board 2c7h9d3s4s --second-run 4s", 1, "4s is named 2 times"),
    ],
)
def test_a_showdown_that_cannot_be_is_refused(judge, arguments, status, message):
    assert message in judge(arguments, status)


def test_losers_pay_into_the_next_pot_up_to_the_cap(judge):
    printed = judge("guts AsAd KsKd QsJd fold --paid 1")
    assert "Hand 2 pays 4 to the next pot.\nHand 3 pays 4 to the next pot.\nCarried to the next round: 8" in printed
    assert "A player with fewer chips pays only those" in printed
    capped = json.loads(judge("guts AsAd KsKd --paid 1 --dead-money 80 --json"))
    assert (capped["won"], capped["carried"]) == ([82, 0], 50)
    assert capped["payments"] == [{"hand": 1, "amount": 50, "to": None}]
    assert json.loads(judge("guts AsKd AhKc --paid 1 --json"))["carried"] == 0


def test_a_pot_that_nobody_contests_or_qualifies_for_is_carried(judge):
    assert "Nobody stays, so 2 is carried" in judge("guts fold fold --paid 1")
    hands = "archie AsKdQh9s2c 8s8dKsQd3c --paid 10"
    assert json.loads(judge(f"{hands} --json"))["won"] == [10, 10]
    assert "Nobody qualifies, so 20 is carried" in judge(f"{hands} --set showdown.unclaimed=carry")


def test_a_high_hand_must_qualify(judge):
    assert json.loads(judge("archie 9s9dKhQs2c 8s7d5c4c3c --paid 10 --json"))["won"] == [10, 10]
    assert json.loads(judge("archie 8h8dKhQs2c 8s7d5c4c3c --paid 10 --json"))["won"] == [0, 20]


def test_the_bets_of_brag_make_one_pot(judge):
    assert json.loads(judge("teen-patti 3s3d3c AsKs2d fold --paid 10,20,25 --json"))["won"] == [55, 0, 0]


def test_a_bounty_is_paid_by_everyone_else(judge):
    printed = judge("home-holdem 7s2d AsKd fold --board 2c7h9d3s4s --paid 50,50,1")
    assert "Hand 1 collects 20 in bounties, 10 from each other hand" in printed
    assert "bount" not in judge("home-holdem 7s2d 7c2h --board 2c7h9d3s4s")


@pytest.mark.parametrize("again", ["AhJc", "2c7h9dAhJc"])
def test_each_run_takes_half_of_every_pot(judge, again):
    call = f"home-holdem QsQd AsKd JsJd --board 2c7h9d3s4s --second-run {again} --paid 51,51,21"
    assert json.loads(judge(f"{call} --json"))["won"] == [62, 30, 31]
    assert "Second run: 31\n    Hand 3 takes 31: three of a kind" in judge(call)
