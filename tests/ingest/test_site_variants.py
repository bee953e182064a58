"""Other ways in which sites, skins and trackers write a hand. None may change its result."""

import pytest

from tests.ingest import test_bovada as bovada
from tests.ingest import test_ipoker as ipoker
from tests.ingest import test_pacific as pacific
from tests.ingest import test_partypoker as party
from tests.ingest import test_winning as winning
from tests.ingest.support import audit, changed, errors
from tests.ingest.test_ohh import BLINDS, HOLDEM, ohh

DEAL = "** Dealing down cards **\n"
LEVEL = "Trny:4455 Level:4\nBlinds(50/100)\n"
TERMS = "NL Texas Hold'em $5 USD Buy-in Trny:4455 Level:3  Blinds(30/60)"
POSTED = party.UNPRINTED_BLINDS.replace(
    LEVEL, LEVEL + "ann posts small blind [50].\nbo posts big blind [100].\n"
)
GAME_TYPE = "Holdem NL €0.10/€0.20"
RAISED = "Dealer [ME] : Raises 250 to 250\n"

VARIANTS = {
    party.CASH: [
        ("77001 *****\n", "77001 *****\nzed has left the table.\n"),
        ("77001 *****\n", "77001 *****\nzed finished in 7 place.\n"),
        ("77001 *****\n", "77001 ***** (Party)\n"),
        ("$50 USD NL", "$0.25/$0.50 USD fastforward NL"),
        ("$50 USD NL Texas Hold'em - ", "$50 NL Hold'em -"),
        ("Table Lisbon (", "Table  Speed #12 (No DP) ("),
        ("( $60 USD )", "( $60.00 USD ) - VPIP: 21, PFR: 17, 3B: 4, AF: 2.5, Hands: 310"),
        ("Seat 2: bo", "zed has left the table.\nSeat 2: bo"),
        ("Seat 2: bo", "cy: ann folds\nSeat 2: bo"),
        (DEAL, "The Small Blind left the table. The Dealer button remains in place.\n" + DEAL),
        ("bo folds", "bo could not respond in time.(disconnected)\nbo folds"),
        ("bo folds", "bo has been reconnected and has 20 seconds to act.\nbo folds"),
        ("$11.90 USD", "$11.90 USD from main pot"),
        ("$11.90 USD", "$11.90 USD from the pot"),
    ],
    POSTED: [
        (TERMS, "Tourney Hand NL Texas Hold'em"),
        (" - Monday", "- Monday"),
        ("450 chips", "450 chips\ncy wins $2 USD for eliminating zed."),
        ("450 chips", "450 chips\nPlayer zed finished in 3 place and received $6 USD"),
    ],
    party.EXPORTED: [
        ("ann raises 29.50 to 30\nann is all-In.", "ann raises (29.50) to 30\nann is all-In."),
        ("ann raises 29.50 to 30\nann is all-In.", "ann calls all-In."),
    ],
    pacific.HAND: [
        ("888poker Hand", "Cassava Hand"),
        ("888poker Hand", "888poker.es Snap Poker Hand"),
        ("Porto 6 Max", "Porto (Push or Fold) 6 Max"),
    ],
    bovada.TOURNAMENT: [
        ("Ignition Hand #8801", "Bodog Canada Hand #C8801"),
        ("Ignition Hand", "Bodog88 Hand"),
        ("Turbo-", "1 on 1 No Limit Normal -"),
        ("Folds(timeout)", "Fold(Blind Disconnected)"),
        (RAISED, RAISED + "UTG : Disconnected\nUTG : Reconnect\n"),
        (RAISED, RAISED + "Small Blind : Time bank\n"),
    ],
    winning.NEW: [
        ("Holdem(No", "Holdem (No"),
        ("ana folds", "ana folds (disconnect)"),
        ("Seat 5: cy (b", "Seat 4: dee will be allowed to play after the button\nSeat 5: cy (b"),
    ],
    winning.OLD: [
        ("(Hold'em)", "(Hold'em) 6-max"),
        ("mucks (does not show cards).", "shows: High card A [10h As] (kicker [10h])."),
    ],
    ipoker.HAND: [
        (GAME_TYPE, "Holdem No limit 0,10 €/0,20 €"),
        (GAME_TYPE, "Holdem SL €0,10/€0,20 Ante €0"),
        ('bet="€1.60"', 'bet="€1.60" rakeamount="€0.05" muck="0" cashout="0" cashout_fee=""'),
    ],
    HOLDEM: [('"dealer_seat": 6', '"dealer_seat": 0')],
}  # fmt: skip


@pytest.mark.parametrize(
    ("text", "old", "new"),
    [pytest.param(text, *pair, id=pair[1]) for text, pairs in VARIANTS.items() for pair in pairs],
)
def test_another_wording_gives_the_same_result(text, old, new):
    usual, outcome = audit(text), audit(changed(text, old, new)[0])
    assert (outcome.verdict, outcome.reason, outcome.findings) == ("clean", "", [])
    assert (outcome.net, outcome.hand.currency) == (usual.net, usual.hand.currency)


def test_a_trackers_wording_of_antes():
    antes = "".join(f"{name} posts ante of [5].\n" for name in ("ann", "bo", "cy"))
    assert audit(POSTED.replace(LEVEL, LEVEL + antes).replace("450", "465")).verdict == "clean"


@pytest.mark.parametrize("level", ["Blinds(50/100)", "Stakes(100/200)"])
def test_unprinted_blinds_in_a_limit_tournament(level):
    text = party.UNPRINTED_BLINDS.replace("NL ", "").replace("Blinds(50/100)", level)
    assert audit(text.replace("[300]", "[200]").replace("450", "350")).verdict == "clean"


def test_a_disconnected_player_who_stays_in_is_protected():
    text = party.CASH.partition("cy checks\nann bets [$5")[0] + (
        "cy checks\nann bets [$5 USD]\ncy could not respond in time.(disconnected)\n"
        "ann shows [ Ks, Kd ]a pair of Kings.\ncy shows [ As, Ad ]a pair of Aces.\n"
        "ann wins $5 USD from the side pot 1 with a pair of Kings.\n"
        "cy wins $6.90 USD from the main pot with a pair of Aces.\n"
    )
    assert audit(text).verdict == "clean"
    assert errors(audit(text.replace("Lisbon", "Lisbon (No DP)")))[0][0] == "round-unfinished"


def test_a_level_in_the_header_survives_a_table_line_without_one():
    text = bovada.TOURNAMENT.replace("Seat 310", "Table Info: Version: 1, Type: MVS\nSeat 310", 1)
    assert errors(audit(text.replace("blind 50", "blind 40")))[0][0] == "blind-wrong"


def test_a_notice_with_an_amount_is_not_passed_over():
    text = bovada.TOURNAMENT.replace(RAISED, RAISED + "UTG : Moves 20\n")
    assert audit(text).verdict == "unreadable"


@pytest.mark.parametrize("wording", ["raises {} and has reached the $5 cap", "caps {}"])
def test_a_raise_that_reaches_the_cap(wording):
    text = winning.NEW.replace("raises $0.75 to $0.75", wording.format("$5 to $5"))
    text = text.partition("bo calls")[0] + (
        "bo folds\nUncalled bet ($4.75) returned to cy\n*** SUMMARY ***\nTotal pot $0.60\n"
        "Seat 1: ana folded on the Pre-Flop\nSeat 2: bo folded on the Pre-Flop\n"
        "Seat 5: cy did not show and won $0.60\n"
    )
    assert audit(text).verdict == "clean"


SHOWS = ("Showdown", "", "bo Shows_Cards Kc Kd; cy Shows_Cards Ac Ad")


def test_two_runs_that_are_dealt_a_street_at_a_time():
    rounds = [
        ("Preflop", "", BLINDS + "cy Raise 100; ana Fold; bo Call 98"),
        ("Flop", "2c 7d 9s", ""),
        *[("Turn", card, "") for card in ("3s", "Kh")],
        *[("River", card, "") for card in ("Jd", "4h")],
        SHOWS,
    ]
    assert audit(ohh(rounds, {"bo": 100, "cy": 100}, rake=1)).verdict == "clean"
    assert errors(audit(ohh(rounds, {"cy": 200}, rake=1)))[0][0] == "wrong-winner"


def test_betting_on_two_boards_is_unsupported():
    rounds = [
        ("Preflop", "", BLINDS + "cy Call 2; ana Fold; bo Check"),
        ("Flop", "2c 7d 9s", ""),
        ("Flop", "3c 8d Ts", "bo Bet 2; cy Fold"),
    ]
    assert audit(ohh(rounds, {"bo": 5})).verdict == "unsupported"
