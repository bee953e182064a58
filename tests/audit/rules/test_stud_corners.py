"""Stud where two rules meet: unsettled forms, and play that goes on after a fault."""

import pytest

from tests.audit.rules.test_payouts import run_out
from tests.audit.rules.test_stud_betting import DEEP, FOURTH, THIRD, ended
from tests.hands import audit_log, rules, table_log

SPREAD = {"limit": "spread", "ante": 1, "bring_in": 3, "min_bet": 3, "max_bet": 10, "chip": 1}


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        ("ana bring_in 3; bo raise 4", []),
        ("ana bring_in 3; bo raise 13", []),
        ("ana bring_in 3; bo raise 14", ["bet-wrong-size"]),
        ("ana bring_in 3; bo raise 6; cy raise 7", ["bet-wrong-size"]),
    ],
)
def test_a_spread_limit_bring_in_is_completed_or_raised(play, expected):
    assert ended(THIRD + play, stakes=SPREAD) == expected


@pytest.mark.parametrize(("to", "expected"), [(5, ["bet-wrong-size"]), (6, []), (7, [])])
def test_a_spread_limit_raise_over_a_short_all_in_may_count_from_the_bring_in(to, expected):
    play = THIRD + f"ana bring_in 3; bo raise 4; cy raise {to}; ana fold; cy return {to - 4};"
    play += "fourth; bo gets ^5s; cy gets ^Jd; fifth; bo gets ^6s; cy gets ^Jh;"
    play += "sixth; bo gets ^2s; cy gets ^Js; seventh; bo gets Th; cy gets Jc; cy award 14"
    assert rules(play, stacks=DEEP | {"bo": 5}, stakes=SPREAD) == expected


@pytest.mark.parametrize(("to", "faults"), [(10, 1), (14, 1), (17, 2)])
def test_a_wrong_sized_bet_is_completed_or_raised(to, faults):
    assert ended(FOURTH + f"bo bet 4; cy raise {to}") == ["bet-wrong-size"] * faults


@pytest.mark.parametrize(
    ("ending", "winner", "side_pot", "expected"),
    [("bo fold", "ana", 40, []), ("bo raise 20; ana fold", "bo", 60, ["raise-over-cap"])],
)
def test_a_short_all_in_and_its_completion_count_once(ending, winner, side_pot, expected):
    play = FOURTH + f"bo bet 10; cy raise 15; ana raise 20; bo raise 20; ana raise 20; {ending};"
    play += f"fifth; {winner} gets ^5s; cy gets ^Jd; sixth; {winner} gets ^6s; cy gets ^Jh;"
    play += f"seventh; {winner} gets Th; cy gets Qh; cy award 57; {winner} award {side_pot}"
    assert rules(play, stacks=DEEP | {"cy": 19}, rulebook="pokerstars") == expected


def test_the_cap_holds_at_a_tournament_table_of_two():
    play = "antes; third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h; ana bet 10;"
    play += "bo raise 20; ana raise 20;" * 2
    assert rules(play + "bo fold; ana award 92", rulebook="tda") == []
    found = rules(play + "bo raise 20; ana fold; bo award 112", rulebook="tda")
    assert found == ["raise-over-cap"]


def test_one_who_overdrew_his_stack_may_be_taken_for_all_in():
    """bo shows the best board, so the next best may open, and need only cover ana's chips."""
    play = FOURTH + "ana check; cy bet 4; ana call 4;"
    play = play.replace("ana gets ^3c", "ana gets ^Kc")
    for street, cards in [("fifth", "^5s ^6d ^Jd"), ("sixth", "^6s ^5d ^Jh")]:
        play += street + ";" + dealt(cards)
    play += "seventh;" + dealt("Th Td Qh") + "cy award 20"
    stacks = {"ana": 8, "bo": 2, "cy": 500}
    assert rules(play, stacks=stacks, rulebook="standard") == ["bet-over-stack"]


def dealt(cards):
    return "".join(f"{name} gets {card};" for name, card in zip(DEEP, cards.split(), strict=True))


def test_a_duplicate_hole_card_does_not_hide_a_wrong_bring_in():
    play = THIRD.replace("Ks Kd", "Ks 9d") + "bo bring_in 3"
    assert ended(play) == ["duplicate-card", "bring-in-wrong-player"]


def test_a_duplicate_door_card_leaves_the_bring_in_open():
    assert ended(THIRD.replace("^8h", "^2c") + "bo bring_in 3") == ["duplicate-card"]


@pytest.mark.parametrize(("paid", "expected"), [((8, 7), []), ((7, 8), ["odd-chip-misplaced"])])
def test_an_odd_chip_by_suit_when_every_reading_agrees(paid, expected):
    hands = {
        "ana": "As Kh 2c Jd Ts Qc 3d",
        "bo": "Ah Kd Qs Jc Th 2d 3c",
        "cy": "9s 9h 4c 4s 6d 7c 5d",
    }
    awards = f"ana award {paid[0]}; bo award {paid[1]}"
    play = run_out(hands, "ana bet 4; bo call 4; cy call 4", awards)
    assert rules(play, stacks=dict.fromkeys(hands, 5), rulebook="tda") == expected


@pytest.mark.parametrize(
    "play",
    [
        "ana timeout fold; bo bring_in 3; cy fold; bo award 6",
        "ana timeout fold; cy bring_in 3; bo fold; cy award 6",
        "ana timeout check; ana bring_in 3; bo fold; cy fold; ana award 6",
        "ana timeout check; bo check; cy bet 10; ana fold; bo fold; cy award 13",
    ],
)
def test_anyone_may_start_after_a_time_out_on_the_bring_in(play):
    assert rules(THIRD + play) == []


TWO_DEALT = "ana ante 1; bo ante 1; {} third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h;"


@pytest.mark.parametrize(
    ("ante", "play", "expected"),
    [
        ("", "ana bring_in 3; bo fold; ana award 5", []),
        ("", "cy gets Qs Qd ^7d; ana bring_in 3; bo fold; ana award 5", ["deal-wrong-count"]),
        ("", "ana bring_in 3; cy fold; bo fold; ana award 5", ["out-of-turn"]),
        ("cy ante 1;", "ana bring_in 3; bo fold; ana award 6", ["ante-wrong"]),
        ("cy ante 1;", "cy gets Qs Qd ^7d; ana bring_in 3; bo fold; cy fold; ana award 6", []),
    ],
)
def test_one_slip_does_not_bring_a_seat_that_sits_out_into_the_hand(ante, play, expected):
    log = table_log(TWO_DEALT.format(ante) + play, stacks=DEEP)
    log["seats"][2]["sitting_out"] = True
    assert [finding.rule for finding in audit_log(log).findings] == expected


def test_a_player_who_is_dealt_nothing_owes_no_action():
    play = TWO_DEALT.format("cy ante 1;") + "ana bring_in 3; bo fold; ana award 6"
    assert rules(play, stacks=DEEP) == ["deal-wrong-count"]


@pytest.mark.parametrize(
    ("deal", "expected"),
    [
        ("ana gets 9s 9d; bo gets Ks Kd; ana gets ^2c; bo gets ^8h", []),
        ("ana gets 9s 9d; ana gets ^2c; bo gets Ks Kd; bo gets ^8h", []),
        ("ana gets 9s 9d; bo gets Ks Kd; bo gets ^8h; ana gets ^2c", ["deal-out-of-order"]),
    ],
)
def test_each_round_of_a_deal_in_batches_keeps_the_order(deal, expected):
    assert rules(f"antes; third; {deal}; ana bring_in 3; bo fold; ana award 5") == expected
