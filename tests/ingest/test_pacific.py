"""The 888 reader, on hands written for these tests."""

import re

import pytest

from ingest.cards import cards_text
from ingest.money import parse_money as money
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    changed,
    errors,
    fuzz,
    inferred,
    read,
)

HAND = """\
#Game No : 5501
***** 888poker Hand History for Game 5501 *****
$5/$10 Blinds No Limit Holdem - *** 02 03 2019 18:00:00
Table Porto 6 Max (Real Money)
Seat 1 is the button
Total number of players : 4
Seat 1: ann ( $1,200 )
Seat 2: bo ( $400 )
Seat 4: cy ( $1,199.50 )
Seat 6: di ( $900 )
bo posts small blind [$5]
cy posts big blind [$10]
di posts dead blind [$5 + $10]
** Dealing down cards **
Dealt to ann [ Js, Jd ]
di checks
ann raises [$1,200]
bo folds
cy calls [$1,189.50]
di folds
** Dealing flop ** [ 2c, 7d, Qh ]
** Dealing turn ** [ 3s ]
** Dealing river ** [ 9c ]
** Summary **
ann shows [ Js, Jd ]
cy shows [ As, Ad ]
cy collected [ $2,415 ]
"""
NET = {"ann": -money("1199.50"), "bo": -money("5"), "cy": money("1215.50"), "di": -money("15")}


def test_the_rake_and_the_uncalled_bet_are_inferred():
    outcome = audit(HAND)
    assert (outcome.verdict, outcome.site, outcome.table) == ("clean", "888", "Porto")
    assert (outcome.net, outcome.rake) == (NET, money("4"))


def test_an_uncalled_bet_that_is_collected_and_is_less_than_the_rake():
    outcome = audit(HAND + "ann collected [ $0.50 ]\n")
    assert (outcome.verdict, outcome.net) == ("clean", NET)


@pytest.mark.parametrize("thousands", [".", " ", "\xa0"])
def test_the_players_own_locale(thousands):
    text = HAND.replace(".50", "#50").replace("$1,", f"$1{thousands}").replace("#50", ",50")
    assert audit(text.replace("$2,", f"$2{thousands}")).net == NET


def in_language(ranks, suits, text=HAND):
    """`ranks` are the jack to the ace, and `suits` clubs, diamonds, hearts and spades."""
    english = ["J", "Q", "K", "A", "c", "d", "h", "s"]
    words = dict(zip(english, ranks.split() + suits.split(), strict=True))
    return re.sub(r"\b([2-9TJQKA])([cdhs])\b", lambda m: words.get(m[1], m[1]) + words[m[2]], text)


@pytest.mark.parametrize(
    ("ranks", "suits"),
    [
        ("Kn D K E", "c d h s"),
        ("B V H A", "c d h s"),
        ("B V H A", "k r h s"),
        ("B D K A", "Kreuz Karo Herz Pik"),
        ("V D R A", "t k c p"),
        ("V D R A", "t ca co p"),
        ("J Q K A", "t d c p"),
        ("V D R A", "p o c e"),
        ("J Q K A", "f q c p"),
        ("\u0412 \u0414 \u041a \u0422", "c d h s"),
        ("Â Ä Ê Ò", "c d h s"),
        ("J Q K A", "♣ ♦ ♥ ♠"),
    ],
)
def test_cards_in_the_players_language(ranks, suits):
    text = HAND.replace("9c", "Kc")
    outcome = audit(in_language(ranks, suits, text))
    assert (outcome.verdict, inferred(outcome)) == ("clean", [])
    assert [e.cards for e in outcome.hand.events] == [e.cards for e in read(text).events]
    twice = in_language(ranks, suits, text.replace("3s", "Js"))
    assert errors(audit(twice))[0][0] == "duplicate-card"


@pytest.mark.parametrize(
    ("site", "cards", "meant", "inferences"),
    [
        ("888poker", "Vs, 8d", "Qs 8d", ["card-language"]),
        ("888poker", "Vt, 8d", "Jc 8d", []),
        ("888poker", "8p, 8c", "8s 8h", ["card-language"]),
        ("888poker", "8d, 8c", "8d 8c", []),
        ("888poker.es", "8d, 8c", "8d 8c", ["card-language"]),
    ],
)
def test_cards_that_fit_two_languages_are_marked(site, cards, meant, inferences):
    text = HAND[: HAND.index("cy calls")].replace("Js, Jd", cards).replace("888poker", site)
    outcome = audit(text + "cy folds\ndi folds\n** Summary **\nann collected [ $40 ]\n")
    dealt = next(event.cards for event in outcome.hand.events if event.cards)
    assert (cards_text(dealt), inferred(outcome)) == (meant, inferences)


@pytest.mark.parametrize("card", ["Zs", "3x", "3t"])
def test_a_card_of_no_language_that_fits_the_others(card):
    assert "is not a card" in audit(HAND.replace("3s", card)).reason


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("bo folds", "bo fold"),
        ("cy calls", "cy call"),
        ("posts small", "posts the small"),
        ("ann shows", "ann mucked"),
        ("ann shows [ Js, Jd ]", "ann mucks her hand"),
        ("cy collected", "Thanks for playing\ncy collects"),
    ],
)
def test_other_wordings(old, new):
    outcome = audit(HAND.replace(old, new))
    assert (outcome.verdict, outcome.net) == ("clean", NET)


def test_the_button_may_post_the_small_blind_only_among_three():
    four = HAND.replace("Seat 1 is", "Seat 2 is")
    assert errors(audit(four))[0][0] == "blind-wrong"
    three = "".join(
        line for line in four.splitlines(True) if "di " not in line and ": di" not in line
    )
    assert audit(three.replace("2,415", "2,400")).verdict == "clean"
    assert errors(audit(three.replace("Seat 2 is", "Seat 4 is")))[0][0] == "blind-wrong"


def test_a_fold_before_the_deal_declines_a_blind():
    text = HAND.replace("Seat 4:", "Seat 3: ed ( $50 )\nSeat 4:")
    assert audit(text.replace("cy posts", "ed folds\ncy posts")).net == NET
    assert audit(text).verdict == "violations"


@pytest.mark.parametrize(
    ("old", "new", "rule"),
    [
        ("cy collected", "ann collected", "wrong-winner"),
        ("[ $2,415 ]", "[ $2,515 ]", "pot-mismatch"),
        ("small blind [$5]", "small blind [$3]", "blind-wrong"),
        ("bo folds\n", "", "out-of-turn"),
        ("[ 3s ]", "[ Js ]", "duplicate-card"),
    ],
)
def test_faults(old, new, rule):
    assert errors(audit(changed(HAND, old, new)[0]))[0][0] == rule


def test_a_hand_cut_short():
    assert audit(HAND[: HAND.index("cy collected")]).verdict == "truncated"
    assert audit(HAND[:-6]).verdict == "truncated"


def test_saved_another_way_and_damaged():
    assert_same_however_saved(HAND)
    fuzz([HAND], 200)
