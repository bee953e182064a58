"""Corners that simulated play turned up. Seats run ana, bo, cy, dee, with the button on dee."""

import pytest

from audit.auditor import Auditor, start_replay
from audit.rulebooks import load_rulebooks
from ingest.read import hand_texts_of
from tests.hands import FIXED_LIMIT, audit, rules

STACKS = dict.fromkeys(("ana", "bo", "cy", "dee"), 200)
DEAL = "preflop; ana gets 6c 7d; bo gets 6d 8d; cy gets As Ah; dee gets Ks Kh;"
BLINDS = "ana small_blind 1; bo big_blind 2;"


def test_the_turn_goes_on_past_a_wrong_opener_who_only_calls():
    play = BLINDS + DEAL + "ana call 1; bo check; cy fold; dee fold; flop; board 9c Jd 4h;"
    outcome = audit(play + "ana fold; bo award 4", game="holdem", stacks=STACKS, button=4)
    assert [finding.rule for finding in outcome.findings] == ["wrong-opener"]
    replay = start_replay(outcome.hand, outcome.settings)
    for event in outcome.hand.events[:8]:
        replay.apply(event)
    assert outcome.hand.seats[replay.to_act()].name == "bo"


def test_a_skipped_player_who_is_left_out_does_not_keep_the_cap_on():
    war = "bo bet 2; dee raise 4;" + "bo raise 4; dee raise 4;" * 2
    play = BLINDS + DEAL + "cy fold; dee raise 4; ana call 3; bo raise 4; dee call 2;"
    play += f"flop; board 9c Jd 4h; {war} bo fold; dee award 38"
    found = rules(
        play, game="holdem", stakes=FIXED_LIMIT, stacks=STACKS, button=4, rulebook="standard"
    )
    assert found == ["round-unfinished"]


def test_a_short_deck_button_whom_the_ante_leaves_broke_owes_no_blind():
    stakes = {"limit": "none", "ante": 2, "big_blind": 2, "chip": 1}
    board = "flop; board 9c Jd Qh; turn; board Qs; river; board 7c; showdown;"
    play = f"antes; {DEAL} ana fold; bo fold; cy call 2; cy return 2; {board} cy award 8"
    table = {"game": "short-deck", "stakes": stakes, "button": 4}
    assert rules(play, stacks=STACKS | {"dee": 2}, **table) == []
    assert "blind-wrong" in rules(play, stacks=STACKS, **table)


def test_a_wrong_call_does_not_excuse_leaving_the_main_pots_winner_unpaid():
    play = BLINDS + DEAL + "cy call 2; dee raise 20; ana fold; bo check; flop; board 9c Jd 4h;"
    play += "bo check; dee check; turn; board 2s; bo check; dee check; river; board 2d;"
    play += "bo check; dee check; showdown;"
    table = {"game": "holdem", "stacks": STACKS | {"cy": 2}, "button": 4}
    assert rules(play + "cy award 7; dee award 18", **table) == ["check-facing-bet"]
    assert rules(play + "dee award 25", **table) == ["check-facing-bet", "wrong-winner"]


def test_a_folded_player_who_draws_is_reported_once():
    play = """antes; predraw; ana gets 2c 3c 4c 5c 7d; bo gets 2d 3d 4d 5d 8h; cy gets Ah As Ad Kc Kd
        ana bet 1; bo fold; cy call 1; draw; ana discard; bo discard 2d; bo gets 9c; cy discard
        postdraw; ana check; cy check; carry 5"""
    assert rules(play, game="blind-draw") == ["out-of-turn"]


def test_a_second_turn_taken_early_leaves_the_next_player_the_bet_as_it_was():
    play = BLINDS + DEAL + "cy fold; dee fold; ana call 1; bo check; flop; board 9c Jd 4h;"
    play += "ana check; ana raise 6; bo bet 2; bo fold; ana return 4; ana award 8"
    assert rules(play, game="holdem", stacks=STACKS, button=4) == ["out-of-turn"]


SITE_HAND = """PokerStars Game #1001:  Hold'em No Limit ($1/$2 USD) - 2006/03/04 10:00:00 ET
Table 'Larch' 6-max Seat #3 is the button
Seat 1: ana ($200 in chips)
Seat 2: bo ($200 in chips)
Seat 3: cy ($200 in chips)
ana: posts small blind $1
bo: posts big blind $2
*** HOLE CARDS ***
cy: raises $4 to $6
ana: folds
{}cy collected $5 from pot
*** SUMMARY ***
Total pot $5 | Rake $0
"""


@pytest.mark.parametrize(
    ("line", "expected"),
    [("bo: folds\n", []), ("", ["round-unfinished"]), ("bo: checks\n", ["check-facing-bet"])],
)
def test_a_site_may_go_on_as_if_the_player_at_fault_had_folded(line, expected):
    (hand_text,) = hand_texts_of(SITE_HAND.format(line))
    outcome = Auditor(load_rulebooks([])).audit(hand_text)
    assert (outcome.reason, [finding.rule for finding in outcome.findings]) == ("", expected)
