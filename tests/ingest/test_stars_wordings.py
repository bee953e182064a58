"""PokerStars text as converters, other sites and other years write it."""

import pytest

from ingest.framing.leftovers import HEADLESS
from ingest.framing.other_formats import OTHER_FORMAT, OTHER_LANGUAGE
from ingest.identity import play_digest
from ingest.money import money_text
from tests.ingest import test_fulltilt as fulltilt
from tests.ingest import test_ggpoker as ggpoker
from tests.ingest import test_winamax as winamax
from tests.ingest import test_winning as winning
from tests.ingest.stars_hands import DRAW, HOLDEM, STUD
from tests.ingest.support import audit, audit_all, changed, errors, read

TERMS = " Hold'em No Limit ($0.50/$1.00 USD)"
CONVERTED = HOLDEM.replace("#9001", "#" + "9" * 24)
CY_LOSES = "showed [Qc Qd] and lost with a pair of Queens"

SAME_HAND = {
    HOLDEM: [
        (TERMS, "No Limit Texas Hold'em ($0.50/$1.00 USD)"),
        (TERMS, "NLH ($0.50/$1)"),
        (TERMS, "Holdem (No Limit) (0,50 $ / 1 $)"),
        (TERMS, "Hold'em No-Limit ($0.50/$1/$0)"),
        ("USD) - 2021/07/04", "USD) 2021.07.04"),
        ("#9001", "#900100000000000000000000042"),
        ("#9001", "#pn-9a01"),
        ("Table 'Larch' 6-max", "Table ID 'Larch' 6-Max"),
        ("Table 'Larch'", "Table Larch"),
        ("$100 in chips", "$100 in Chips"),
        ("$100 in chips", "$100"),
        ("$1,200 in chips", "1 200 $ in chips"),
        ("posts small blind", "posts the small blind of"),
        ("posts big blind", "post a big blind"),
        ("bo: folds", "bo: Fold"),
        ("bo: folds", "bo: folds (timeout)"),
        ("cy: calls $2", "cy: call $2"),
        ("ana: raises", "ana: raise"),
        ("cy: shows [", "cy: show hand ["),
        ("*** HOLE CARDS ***", "*** Preflop ***"),
        ("2s] [9h]", "2s 9h]"),
        ("2s]\ncy", "2s] (Total Pot: $6.50)\ncy"),
        ("ana collected $33 from pot", "ana: collects $33 from Main pot"),
        ("ana collected $33 from pot", "ana wins $33 from the pot with a pair of Kings"),
        ("Total pot ", "Total Pot: "),
        ("Board [", "Board: ["),
        ("won ($33)", "won $33"),
        ("Seat 3: bo (small", "Seat 4: dee is sitting out\nSeat 3: bo (small"),
    ],
    STUD: [
        ("Uncalled bet ($1)", "Uncalled bet of $1"),
        ("brings in for", "brings-in low"),
        ("ana: posts the ante", "ana: antes"),
        ("doesn't show hand", "did not show cards"),
    ],
    DRAW: [("stands pat", "stand pat"), ("discards 2 cards", "discard 2")],
    CONVERTED: [("$2 to $3", "$3 to $3"), ("Board [", "Seat 3: bo showed []\nBoard [")],
    fulltilt.HAND: [
        ("Ivy calls", "Ivy call"),
        ("$1/$2", "$ 1/$ 2"),
        ("Ivy wins the", "Ivy win the"),
        ("Elm folds", "Elm folds\n5 seconds left to act\nAsh adds $1 000"),
    ],
    ggpoker.HAND: [("Hold'em No Limit", "NLH"), ("2023/05/06", "2023-05-06")],
    winamax.HAND: [("Oak folds", "Oak fold"), ("won 20.50€", "won 20,50 €")],
    winning.NEW: [
        ("bo calls", "bo call"),
        ("cy raises $0.75 to", "cy raises to"),
        ("JP Fee", "Beast Fee"),
        ("bo did not show and", "bo didn't show cards and"),
    ],
    winning.OLD: [
        ("cy raises", "cy raise"),
        ("ana folds", "ana fold"),
        ("bo mucks (does not show cards).", "bo mucks cards."),
    ],
}


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [(text, old, new) for text, pairs in SAME_HAND.items() for old, new in pairs],
    ids=lambda value: value[:25] if len(value) < 200 else "",
)
def test_another_wording_is_the_same_hand(text, old, new):
    outcome = audit(changed(text, old, new)[0])
    assert (outcome.verdict, outcome.reason, outcome.hand.passed_over) == ("clean", "", ())
    assert play_digest(outcome.hand) == play_digest(read(text))


@pytest.mark.parametrize(
    ("title", "game"),
    [("5-Card Omaha Pot Limit", "5-card-omaha"), ("PLO6", "6-card-omaha"),
     ("Short Deck Hold'em No Limit", "short-deck"), ("Pot Limit Omaha Hi-Lo", "omaha-hilo")],
)  # fmt: skip
def test_a_game_is_not_taken_for_one_inside_its_title(title, game):
    assert read(HOLDEM.replace("Hold'em No Limit", title)).game == game


def test_figures_in_a_header_are_read_whole_or_refused():
    stakes = read(HOLDEM.replace(TERMS, "Hold'em No Limit (1 000 €/2 000 €, Ante 1 500 €)")).stakes
    figures = (stakes.small_blind, stakes.big_blind, stakes.ante)
    assert [money_text(figure) for figure in figures] == ["1000", "2000", "1500"]
    assert read(HOLDEM.replace(" USD)", ", Ante ¤5)")).verdict == "unreadable"


@pytest.mark.parametrize(
    ("opening", "site", "rulebook"),
    [("Betfair Hand", "betfair", "pokerstars"), ("Full Tilt Hand", "pokerstars", "pokerstars"),
     ("Run It Once Poker Hand", "runitoncepoker", "standard"),
     ("PokerBros Game", "pokerbros", "standard")],
)  # fmt: skip
def test_another_sites_header_names_that_site(opening, site, rulebook):
    text = HOLDEM.replace("PokerStars Hand", opening)
    found = [(one.site, one.rulebook, one.verdict) for one in audit_all(text + "\n" + text)]
    assert found == [(site, rulebook, "clean")] * 2
    text, line = changed(text, "ana collected", "cy collected")
    assert errors(audit(text)) == [("wrong-winner", "cy", line)]


def test_only_a_converter_may_leave_out_the_uncalled_bet():
    text = STUD.replace("Uncalled bet ($1) returned to ana\n", "")
    assert errors(audit(text))
    assert audit(text.replace("#9002", "#" + "9" * 24)).net == audit(STUD).net


def test_a_converters_pot_that_keeps_the_uncalled_bet_is_restated():
    outcome = audit(STUD.replace("#9002", "#" + "9" * 24).replace("pot $2.20", "pot $3.20"))
    assert (outcome.verdict, outcome.hand.inferences[0].name) == ("clean", "restated-pot")


def test_only_a_converters_raise_before_the_deal_is_a_straddle():
    def straddled(text):
        text = text.replace("*** HOLE", "ana: raises $1 to $2\n*** HOLE")
        play = "ana: raises $2 to $3\nbo: folds\ncy: calls $2\n"
        text = text.replace(play, "bo: folds\ncy: calls $1\nana: checks\n")
        return audit(text.replace("$33", "$31").replace("$34.50", "$32.50"))

    assert (straddled(CONVERTED).verdict, straddled(HOLDEM).verdict) == ("clean", "unreadable")


def test_a_muck_in_new_words_is_listed_and_the_summarys_cards_are_still_compared():
    text = HOLDEM.replace("shows [Qc Qd] (a pair of Queens)", "throws his hand away")
    outcome = audit(text.replace(CY_LOSES, "gave up [Qc Qd]"))
    assert (outcome.verdict, outcome.hand.passed_over[0].line) == ("clean", 24)
    assert errors(audit(text.replace(CY_LOSES, "gave up [Qc Kd]")))[0][0] == "duplicate-card"


def test_a_winners_result_in_new_words_is_listed():
    outcome = audit(HOLDEM.replace("and won ($33)", "and scooped $33"))
    assert (outcome.verdict, outcome.hand.passed_over[0].line) == ("clean", 30)


def test_a_bare_name_is_ignored_only_after_an_all_in():
    assert audit(HOLDEM.replace("*** SHOW", "cy:\n*** SHOW")).verdict == "unreadable"
    text = HOLDEM.replace("$100 in", "$17 in").replace("calls $10", "calls $10 and is all-in\ncy: ")
    assert audit(text).verdict == "clean"


@pytest.mark.parametrize("gap", ["", "\n\n"])
def test_a_downloads_numbered_banners_are_no_items(gap):
    text = f"Hand #99: \n\n{HOLDEM}{gap}Hand #100: \n\n{STUD}{gap}Hand #1000:\n{DRAW}"
    assert [(o.verdict, o.hand.passed_over) for o in audit_all(text)] == [("clean", ())] * 3


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Main PokerStars n° 2500001: Hold'em - 04/07/2021 18:00:05\nPlace 1 : a (5 €)\n",
         OTHER_LANGUAGE),
        (HOLDEM.replace("Seat", "Platz").replace("Table", "Tisch"), OTHER_LANGUAGE),
        ("Deal 2500001 at 18:00\nSeat 1: a (5)\nSeat 2: b (5)\n", OTHER_FORMAT),
        ("Stage #2500001: Holdem No Limit $1\nSeat 1 - a ($5 in chips)\n", "Absolute Poker"),
        ("Full Tilt Tournament #25, No Limit Hold'em\nBuy-In: 9/1\n", "tournament summary"),
        ("PokerStars Tournament #25, Razz\nBuy-In: $1\n\n" + HOLDEM.partition("\n")[2], HEADLESS),
    ],
)  # fmt: skip
def test_what_is_not_read_is_named_for_what_it_is(text, reason):
    assert reason in audit(text).reason


def tied(date, less):
    """ana and cy tie for 33 after a rake of 1.50, and cy is paid `less` than ana."""
    ana, cy = (f"${16.5 + sign * less / 2:.2f}" for sign in (1, -1))
    text = HOLDEM.replace("Qc Qd", "As Ks").replace("2021/07/04", date).partition("Seat 1: ana (b")
    return text[0].replace("$33 from pot", f"{ana} from pot\ncy collected {cy} from pot")


@pytest.mark.parametrize(
    ("date", "less", "faults"),
    [("2021/07/04", 0.5, 0), ("2021/07/04", 0.52, 1), ("2021/06/04", 0.2, 1), ("2021/06/04", 0, 0)],
)
def test_tied_winners_may_be_raked_unevenly_within_bounds(date, less, faults):
    found = [rule for rule, _, _ in errors(audit(tied(date, less)))]
    assert found == ["payout-wrong-amount"] * faults


@pytest.mark.parametrize(
    ("site", "raised", "faults"),
    [("PokerStars", 1, 0), ("PokerStars", 2, 1), ("PokerBros", 1, 1)],
)
def test_whoever_checked_may_complete_a_short_all_in_bet_at_pokerstars(site, raised, faults):
    text = f"""\
{site} Hand #9005: Hold'em No Limit ($0.50/$1 USD) - 2021/07/04 12:00:05 ET
Table 'Larch' 6-max Seat #1 is the button
Seat 1: ana ($100 in chips)
Seat 2: bo ($100 in chips)
Seat 3: cy ($1.25 in chips)
bo: posts small blind $0.50
cy: posts big blind $1
*** HOLE CARDS ***
ana: calls $1
bo: calls $0.50
cy: checks
*** FLOP *** [Kd 7c 2s]
bo: checks
cy: bets $0.25 and is all-in
ana: calls $0.25
bo: raises to ${raised}
ana: folds
Uncalled bet (${raised - 0.25}) returned to bo
*** TURN *** [Kd 7c 2s] [9h]
*** RIVER *** [Kd 7c 2s 9h] [3d]
*** SHOW DOWN ***
bo: shows [Ah Kh]
cy: shows [Qc Qd]
bo collected $3.75 from pot
*** SUMMARY ***
Total pot $3.75 | Rake $0
"""
    outcome = audit(text)
    assert outcome.net["bo"] > 0
    assert errors(outcome) == [("raise-not-reopened", "bo", 16)] * faults
