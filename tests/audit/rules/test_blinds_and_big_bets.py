"""Hold'em at 1/2. Seats run ana, bo, cy, dee, with the button on dee."""

import pytest

from tests.hands import FIXED_LIMIT, NO_LIMIT, POT_LIMIT, rules

DEAL = "preflop; ana gets 2c 7d; bo gets 3c 8d; cy gets As Ah; dee gets Ks Kh;"
BLINDS = "ana small_blind 1; bo big_blind 2;"
BOARD = "flop; board 9c Jd 4h; turn; board Qs; river; board 5d; showdown;"
STACKS = dict.fromkeys(("ana", "bo", "cy", "dee"), 200)


def holdem(play, stakes=NO_LIMIT, button=4, **stacks):
    return rules(play, game="holdem", stakes=stakes, stacks=STACKS | stacks, button=button)


@pytest.mark.parametrize(
    ("play", "expected"),
    [
        (BLINDS + DEAL + "cy fold; dee fold; ana fold; bo award 3", []),
        ("ana big_blind 2;" + DEAL + "bo fold; cy fold; dee fold; ana award 2", []),
        (BLINDS + "dee big_blind 2; dee dead_blind 1;" + DEAL + "cy fold; dee check; ana fold; bo fold; dee award 6", []),
        (BLINDS + "cy straddle 4;" + DEAL + "dee raise 6; ana fold; bo fold; cy fold; dee award 13", []),
        (BLINDS + "cy straddle 4;" + DEAL + "cy check; dee fold; ana fold; bo fold; cy award 7", ["wrong-opener"]),
        ("bo ante 2;" + BLINDS + DEAL + "cy fold; dee fold; ana fold; bo award 5", []),
        ("ana small_blind 1; bo big_blind 3;" + DEAL + "cy call 3; dee fold; ana fold; bo fold; cy award 7", ["blind-wrong"]),
        ("ana small_blind 2; bo big_blind 2;" + DEAL + "cy fold; dee fold; ana fold; bo award 4", ["blind-wrong"]),
        (BLINDS + "bo big_blind 2;" + DEAL + "cy fold; dee fold; ana fold; bo award 5", ["blind-wrong"]),
        ("ana small_blind 1;" + DEAL + "cy fold; dee fold; ana fold; bo award 1", ["blind-wrong"]),
        ("bo small_blind 1; cy big_blind 2;" + DEAL + "dee fold; ana fold; bo fold; cy award 3", ["blind-wrong"]),
        ("ana small_blind 1; cy big_blind 2;" + DEAL + "dee fold; ana fold; bo fold; cy award 3", ["blind-wrong"]),
        (BLINDS + DEAL + "dee fold; ana fold; bo fold; cy award 3", ["wrong-opener"]),
        (BLINDS + DEAL + "cy call 2; dee fold; ana fold; flop; board 9c Jd 4h; bo fold; cy award 5", ["round-unfinished"]),
        (BLINDS + DEAL + "cy raise 4; dee fold; ana fold; bo fold; cy award 7", []),
        (BLINDS + DEAL + "cy raise 3; dee fold; ana fold; bo fold; cy award 6", ["bet-wrong-size"]),
        (BLINDS + DEAL + "cy raise 10; dee raise 18; ana fold; bo fold; cy fold; dee award 31", []),
        (BLINDS + DEAL + "cy raise 10; dee raise 17; ana fold; bo fold; cy fold; dee award 30", ["bet-wrong-size"]),
    ],
)  # fmt: skip
def test_no_limit(play, expected):
    assert holdem(play) == expected


@pytest.mark.parametrize(("to", "expected"), [(7, []), (8, ["bet-wrong-size"])])
def test_the_pot_limit_counts_the_raisers_call(to, expected):
    play = BLINDS + DEAL + f"cy raise {to}; dee fold; ana fold; bo fold; cy award {to + 3}"
    assert holdem(play, POT_LIMIT) == expected


@pytest.mark.parametrize(("second", "expected"), [(17, ["raise-not-reopened"]), (18, [])])
def test_short_all_ins_add_up_to_reopen_the_raising(second, expected):
    play = BLINDS + DEAL + f"cy raise 10; dee raise 14; ana raise {second - 1};"
    play += f"bo call {second - 2}; cy raise 90; bo fold;" + BOARD + f"cy award {114 + 2 * second}"
    assert holdem(play, dee=14, ana=second) == expected


def test_a_short_big_blind_still_costs_the_others_a_full_one():
    play = "ana small_blind 1; bo big_blind 1;" + DEAL + "cy call {}; dee call 2; ana fold;"
    play += "flop; board 9c Jd 4h; cy bet 2; dee fold; turn; board Qs; river; board 5d; cy award {}"
    assert holdem(play.format(2, 8), bo=1) == []
    assert holdem(play.format(1, 7), bo=1) == ["call-wrong-amount"]


@pytest.mark.parametrize(("bet", "expected"), [(4, []), (2, ["bet-wrong-size"])])
def test_fixed_limit_doubles_on_the_turn(bet, expected):
    play = BLINDS + DEAL + "cy fold; dee fold; ana call 1; bo check; flop; board 9c Jd 4h;"
    play += f"ana bet 2; bo call 2; turn; board Qs; ana bet {bet}; bo fold; ana award {8 + bet}"
    assert holdem(play, FIXED_LIMIT) == expected


@pytest.mark.parametrize(
    ("button", "first", "second", "expected"),
    [(1, "bo", "ana", []), (1, "ana", "bo", ["wrong-opener"]), (2, "ana", "bo", [])],
)
def test_heads_up_the_button_acts_last_after_the_flop(button, first, second, expected):
    play = BLINDS + "preflop; ana gets ?? ??; bo gets ?? ??; ana call 1; bo check;"
    if button == 1:
        play = play.replace("ana gets ?? ??; bo gets ?? ??", "bo gets ?? ??; ana gets ?? ??")
    play += f"flop; board 9c Jd 4h; {first} bet 2; {second} fold; {first} award 6"
    assert rules(play, game="holdem", button=button) == expected


@pytest.mark.parametrize("winner", ["ana", "bo"])
def test_omaha_plays_exactly_two_hole_cards(winner):
    play = BLINDS + "preflop; ana gets Ah Kc Qc Jd; bo gets 2c 2d 7s 8s; ana raise 9; bo call 8;"
    play += f"flop; board 3h 5h 9h; turn; board Th; river; board 4s; showdown; {winner} award 20"
    found = rules(play, game="omaha", button=2, stacks={"ana": 10, "bo": 10})
    assert found == ([] if winner == "bo" else ["wrong-winner"])


@pytest.mark.parametrize("winner", ["ana", "bo"])
def test_short_deck_trips_against_a_straight_may_go_either_way(winner):
    play = BLINDS + "preflop; ana gets Ac 6d; bo gets 9h 9d; ana raise 9; bo call 8;"
    play += f"flop; board 7h 8s 9c; turn; board Kd; river; board Qs; showdown; {winner} award 20"
    assert rules(play, game="short-deck", button=2, stacks={"ana": 10, "bo": 10}) == []


@pytest.mark.parametrize(
    ("flop", "expected"),
    [
        ("ana raise 2; bo fold; cy fold; ana award 8", []),
        ("bo raise 2; cy fold; ana fold; bo award 8", []),
        ("cy raise 2; ana fold; bo fold; cy award 8", ["wrong-opener"]),
    ],
)
def test_a_newcomer_ahead_of_the_small_blind_may_or_may_not_start_the_flop(flop, expected):
    posts = "bo small_blind 1; cy big_blind 2; ana big_blind 2;"
    preflop = "dee fold; ana check; bo call 1; cy check; flop; board 9c Jd 4h;"
    assert holdem(posts + DEAL + preflop + flop) == expected
