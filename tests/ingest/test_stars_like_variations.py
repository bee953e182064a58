"""Legal hands in the rarer wordings of the sites that share the PokerStars layout."""

import pytest

from tests.ingest import test_fulltilt, test_ggpoker, test_kingsclub, test_winamax
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.support import audit, errors, read

TILT, GG, KINGS, WINAMAX = (
    site.HAND for site in (test_fulltilt, test_ggpoker, test_kingsclub, test_winamax)
)
KINGS_RAZZ = """\
#311: Limit Razz - 20/40
2022-06-07 08:09:10
Table 'Attic'
Seat 1: Ivy (500)
Seat 2: Oak (500)
Seat 3: Elm (500)
Ivy: posts ante 5
Oak: posts ante 5
Elm: posts ante 5
*** 3RD STREET ***
Dealt to Ivy: [2c 3d Kh]
Dealt to Oak: [X X 4s]
Dealt to Elm: [X X 5s]
Ivy brings in for 15
Oak bets 20
Elm raises to 35
Ivy folds
Oak folds
*** SUMMARY ***
Seat 1: Ivy (480) -20
Seat 2: Oak (475) -25
Seat 3: Elm (545) +45
Rake 0
Elm wins pot (70)
"""
STARS_CAP = """\
PokerStars Hand #9004:  Hold'em No Limit ($1/$2 - $40 Cap -  USD) - 2013/01/04 12:00:05 ET
Table 'Yew' 6-max Seat #4 is the button
Seat 1: ana ($90 in chips)
Seat 2: bo ($90 in chips)
Seat 3: cy ($90 in chips)
Seat 4: dee ($90 in chips)
ana: posts small blind $1
bo: posts big blind $2
cy: posts small & big blinds $3
*** HOLE CARDS ***
cy: raises $38 to $40 and has reached the $40 cap
dee: folds
ana: folds
bo: folds
Uncalled bet ($38) returned to cy
cy collected $6 from pot
*** SUMMARY ***
Total pot $6 | Rake $0
Seat 3: cy collected ($6)
"""
STARS_WALK = """\
PokerStars Hand #9005:  Hold'em Limit ({bets}) - 2013/01/04 12:00:05 ET
Table 'Yew' 6-max Seat #1 is the button
Seat 1: ana ($900 in chips)
Seat 2: bo ($900 in chips)
ana: posts small blind ${small}
bo: posts big blind ${big}
*** HOLE CARDS ***
ana: folds
Uncalled bet (${rest:.2f}) returned to bo
bo collected ${pot} from pot
*** SUMMARY ***
Total pot ${pot} | Rake $0
"""
STARS_TERMS = " Hold'em No Limit ($0.50/$1.00 USD)"
TILT_TERMS = "Table Larch (6 max) - $1/$2 - No Limit Hold'em"
TILT_TOURNAMENT = TILT.replace(TILT_TERMS, "Turbo (77), Table 4 - 1/2 - No Limit Hold'em")
GG_RISK = "Hero: Pays Cashout Risk ($9)"

# A hand, then pairs of what it says and what it might have said instead.
VARIATIONS = [
    (HOLDEM, "PokerStars Hand", "Full Tilt Hand"),
    (HOLDEM, "PokerStars Hand", "Full Tilt Rush Hand"),
    (HOLDEM, "PokerStars Hand", "PokerStarsGame"),
    (HOLDEM, "PokerStars Hand", "PokerStars Home Game"),
    (HOLDEM, "PokerStars Hand", "POKERSTARS GAME", STARS_TERMS, STARS_TERMS.upper()),
    (HOLDEM, "No Limit", "Pot Limit Pre-Flop, No Limit Post-Flop", "bets $4", "bets $9",
     "calls $4", "calls $9", "$33", "$43", "$34.50", "$44.50"),
    (HOLDEM, STARS_TERMS, " 8-Game (Hold'em No Limit, $0.50/$1.00 USD)"),
    (HOLDEM, STARS_TERMS, " {Club: 1/2 (a)} Hold'em No Limit ($0.50/$1.00)"),
    (HOLDEM, STARS_TERMS, "Zoom Tournament #8, 10FPP Hold'em No Limit - Level I (0.50/1)"),
    (HOLDEM, "$", "Rs. ", "USD", "INR"),
    (HOLDEM, "bo: folds", "bo has timed out while disconnected\nbo: folds (disconnect)"),
    (HOLDEM, "bo: folds", 'eve [observer] said, "bo: calls $2.50"\nbo: folds'),
    (HOLDEM, "cy: shows [Qc Qd] (a pair of Queens)", "cy: mucks hand",
     "showed [Qc Qd] and lost with a pair of Queens", "mucked [Qc Qd]"),
    (HOLDEM, "bo: posts", "Seat 6: eve ($9 in chips)\nbo: posts"),
    (STUD, "Hand #9002", "Game #9002000000", "Uncalled bet ($1) returned to ana\n", ""),
    (STUD, "doesn't", "doesn’t"),
    (STUD, "brings in for", "brings-in low", "raises $0.50 to", "completes it to"),
    (STUD, "7 Card Stud Limit (", "HORSE (7 Card Stud Limit, "),
    (DRAW, "($1/$2 USD)", "($0.50/$1 USD)"),
    (STARS_CAP,),
    (TILT, "wins the pot", "wins the main pot"),
    (TILT, "Total pot $122 |", "Total pot $122 Main pot $100. Side pot 1 $20. Side pot 2 $2. |"),
    (TILT, "wins the pot ($119)", "wins side pot #1 ($19)\nIvy wins main pot 1 ($100)"),
    (TILT, "$1,200", "$1\xa0200"),
    (TILT, "Oak posts", "Ash antes $1\nAnte of $1 returned to Ash\nOak posts"),
    (TILT, "Elm folds", "Time has expired\nElm has timed out\nElm folds"),
    (TILT, "Seat 5: Ash is sitting out", "Seat 6: Fir is sitting out"),
    (TILT_TOURNAMENT, "$", "", "(119)", "(122)", "Rake 3", "Rake 0",
     "Elm folds", "Elm folds\nElm cashes out 50 chips for $1.20"),
    (GG, "Hold'em No Limit", "Tournament #5, Spin&Gold #3 Holdem No Limit - Level1", "$", "",
     "Level1 (", "Level1("),
    (GG, "Hero: Chooses to EV Cashout", "Hero: get an all-in insurance (premium ($0/$9/$0))",
     GG_RISK, "Hero: pay premium of all-in insurance ($9)", ", Cashout Risk ($9)", ""),
    (GG, "($1/$2)", "($1/$2/$4)"),
    (WINAMAX, "CashGame", 'ESCAPE "Lyon - 2"'),
    (WINAMAX, "Seat 1: Ivy (button)", "Seat 5: Fir folded\nSeat 1: Ivy (button)"),
    (WINAMAX, "€", "", "Ivy (200)", "Ivy (90000)", "bets 8", "bets 15520", "pot 20.50", "pot 15.5k",
     "20.50", "15532.50"),
    (KINGS, "'Attic'", "'T55 [2]'"),
    (KINGS, "Dealt", "Ivy: straddles 20\nDealt", "Ivy raises to 300\nOak calls 100, and is all in\n"
     "Elm folds", "Oak raises to 100, and is all in\nElm folds\nIvy calls 100"),
    (KINGS, "Oak: posts", "Ivy: posts ante 10\nOak: posts", "(208)", "(218)"),
    (KINGS_RAZZ,),
    (KINGS_RAZZ, "raises to 35", "raises to 40"),
]  # fmt: skip


def varied(text, *wordings):
    for old, new in zip(wordings[::2], wordings[1::2], strict=True):
        assert old in text
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize("case", VARIATIONS, ids=lambda case: " > ".join(case[1:3])[:60])
def test_a_legal_variation_is_clean(case):
    outcome = audit(varied(*case))
    assert (outcome.verdict, outcome.reason, outcome.findings) == ("clean", "", [])
    assert sum(outcome.net.values()) + outcome.rake + outcome.replay.fees == (
        sum(player.side_money for player in outcome.replay.table.players)
    )


@pytest.mark.parametrize(
    ("case", "rule"),
    [
        ((STARS_CAP, "$38 to $40", "$39 to $41", "($38)", "($39)"), "bet-over-stack"),
        ((HOLDEM, "bo: posts", "Seat 6: eve ($9 in chips)\nbo: posts", "Seat 3: bo (s",
          "Seat 6: eve folded before Flop\nSeat 3: bo (s"), "wrong-opener"),
        ((STUD, "Uncalled bet ($1) returned to ana\n", ""), "pot-mismatch"),
        ((KINGS_RAZZ, "raises to 35", "raises to 36"), "bet-wrong-size"),
        ((KINGS_RAZZ, "for 15", "for 5", "to 35", "to 25"), "bet-wrong-size"),
        ((TILT, "Elm folds", "Elm folds\nAnte of $1 returned to Elm"), "uncalled-bet-wrong"),
    ],
)  # fmt: skip
def test_its_illegal_neighbour_is_caught(case, rule):
    assert errors(audit(varied(*case)))[0][0] == rule


@pytest.mark.parametrize(
    ("big", "small", "legal"),
    [
        (0.05, 0.02, True), (0.25, 0.1, True), (3, 1, True), (3, 1.5, True), (5, 2, True),
        (15, 10, True), (75, 50, True), (1, 0.5, True),
        (1, 0.4, False), (1, 0.6, False), (10, 4, False), (6, 2, False), (0.25, 0.11, False),
    ],
)  # fmt: skip
def test_a_fixed_limit_small_blind_follows_the_sites_structure(big, small, legal):
    bets = f"${big}/${2 * big}"
    text = STARS_WALK.format(bets=bets, small=small, big=big, rest=big - small, pot=2 * small)
    outcome = audit(text)
    assert outcome.verdict == ("clean" if legal else "violations")
    assert [rule for rule, _, _ in errors(outcome)] == ([] if legal else ["blind-wrong"])


def test_games_whose_titles_hold_another_games():
    assert read(GG.replace("Hold'em", "6+ Hold'em")).game == "short-deck"
    assert read(GG.replace("Hold'em No", "Omaha Hi/Lo Pot")).game == "omaha-hilo"


def test_a_kingsclub_tournament_is_played_for_tournament_chips():
    hand = read(KINGS.replace("'Attic'", "'T55 [2]'"))
    assert (hand.tournament, hand.currency) == ("55", "tournament")


def test_two_boards_with_betting_between_them_are_not_accused():
    boards = "".join(
        f"*** BOARD {run} - {street} *** [{cards}]\n"
        for street, both in (("FLOP", ("2c 3c 4c", "2d 3d 4d")), ("TURN", ("2c 3c 4c 5c",) * 2))
        for run, cards in enumerate(both, 1)
    )
    text = KINGS.replace("2-7 Single Draw", "Holdem").replace("*** 1ST BETTING ROUND ***\n", "")
    assert audit(text.replace("*** 1ST DRAW ***\n", boards)).verdict == "unsupported"
