"""One invented hand, as CoinPoker, BetOnline and Seals With Clubs each write it."""

import pytest

from ingest.money import UNIT
from tests.ingest.support import assert_same_however_saved, audit, errors, fuzz, inferred

COINPOKER = """\
CoinPoker Hand #5001: NLH (₮1/₮2) 2026/02/03 10:00:00 CET
Table '77' 6-max Seat #1 is the button
Seat 1: ana (₮100 in chips)
Seat 2: bo (₮100 in chips)
Seat 3: cy (₮20 in chips)
bo: posts small blind ₮1
cy: posts big blind ₮2
*** HOLE CARDS ***
Dealt to ana [Ah Kh]
ana: raises ₮4 to ₮6
bo: folds
cy: ALLIN ₮18
ana: calls ₮14
*** FLOP *** [Kd 7c 2s]
*** TURN *** [Kd 7c 2s] [9h]
*** RIVER *** [Kd 7c 2s 9h] [3d]
*** SHOWDOWN ***
cy: shows [Qc Qd] (One Pair)
ana: shows [Ah Kh] (One Pair)
ana collected ₮40 from pot
*** SUMMARY ***
Total pot ₮41 | Rake ₮0.90 | Splash Fee ₮0.10
Hand was run once
Board [ Kd 7c 2s 9h 3d ]
"""
BETONLINE = """\
BetOnline Poker Game #5002: Hold'em No Limit ($1/2) - 2016/02/03 10:00:00 Eastern Standard Time
Table 'Fern' 10-Max, Seat #0 is the button
Seat 2: cy (20.00 in chips) - Big Blind
Seat 0: ana (100.00 in chips) - The button
Seat 1: bo (100.00 in chips) - Small Blind
bo: posts small blind 1.00
cy: posts big blind 2.00
*** HOLE CARDS ***
Dealt to ana [Ah Kh]
ana: raises 6.00 to 6.00
bo: folds
cy: raises 18.00 to 20.00
ana: calls 14.00
*** SHOW DOWN ***
cy shows Qc Qd
ana shows Ah Kh
*** SUMMARY ***
Total pot 40.00 | Rake 1.00
Board [Kd 7c 2s 9h 3d]
Seat 0: ana showed [Ah Kh] and won (40.00)
"""
SEALS = """\
Hand #5003-1 - 2013-02-03 10:00:00
Game: NL Hold'em (20 - 200) - Blinds 1/2
Site: Seals With Clubs
Table: Fern
Seat 1: ana (100)
Seat 2: bo (100)
Seat 3: cy (20)
ana has the dealer button
bo posts small blind 1
cy posts big blind 2
** Hole Cards **
Dealt to ana [Ah Kh]
ana raises to 6
bo folds
cy raises to 20 (All-in)
ana calls 14
** Flop ** [Kd 7c 2s]
** Turn ** [9h]
** River ** [3d]
** Pot Show Down ** [Kd 7c 2s 9h 3d]
cy shows [Qc Qd] (a Pair of Queens)
ana shows [Ah Kh] (a Pair of Kings)
ana wins Pot (40) with a Pair
Rake (1)
"""
HANDS = {"coinpoker": COINPOKER, "betonline": BETONLINE, "sealswithclubs": SEALS}
each_site = pytest.mark.parametrize("site", HANDS)


def rules(text):
    return {rule for rule, _, _ in errors(audit(text))}


@each_site
def test_the_hand_is_clean_however_it_is_saved(site):
    outcome = audit(HANDS[site])
    assert (outcome.verdict, outcome.hand.site) == ("clean", site)
    assert outcome.net == {"ana": 20 * UNIT, "bo": -UNIT, "cy": -20 * UNIT}
    assert_same_however_saved(HANDS[site])


@each_site
@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("14", "13", "call-wrong-amount"),
        ("40", "39", "pot-mismatch"),
        ("Qc Qd", "Qc 7c", "duplicate-card"),
        ("Qc Qd", "7d 7h", "wrong-winner"),
    ],
)
def test_tampering_is_caught(site, old, new, rule):
    assert rule in rules(HANDS[site].replace(old, new))


@each_site
def test_a_turn_out_of_order_is_caught(site):
    lines = HANDS[site].split("\n")
    fold = next(at for at, line in enumerate(lines) if line.endswith("folds"))
    lines[fold : fold + 2] = lines[fold + 1], lines[fold]
    assert "out-of-turn" in rules("\n".join(lines))


def test_betonline_may_list_a_player_before_he_has_bought_chips():
    outcome = audit(BETONLINE.replace("ana (100.00", "ana (0.00"))
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["stack-unlisted"])


def test_a_splash_counts_in_the_pot_line_and_in_no_award():
    text = COINPOKER.replace("bo: posts", "SPLASH dropped ₮3\nbo: posts").replace("₮41", "₮44")
    outcome = audit(text)
    assert (outcome.verdict, inferred(outcome)) == ("clean", ["splash-outside-pot"])


def test_damage_never_crashes():
    fuzz(list(HANDS.values()), 300)
