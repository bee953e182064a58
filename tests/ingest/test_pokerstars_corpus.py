"""Real PokerStars hands, as they are and tampered with."""

import random
import re
from functools import cache

import pytest

from ingest.events import AWARD, BET, BRING_IN, CALL, CHECK, FOLD, SHOW, STREET
from ingest.money import money_text
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    auditor,
    corpus_hand_texts,
    errors,
    fuzz,
    swapped,
)
from tests.outside import needs_corpus

pytestmark = needs_corpus

NOT_CLEAN = {
    "3-draw-limit-200809-hand-cancelled": {"void"},
    "hh-validhand-cancelledhand": {"void"},
    "triple-draw-2-7-lowball-206-duplicate-holecards": {"violations"},
    "hh-street-river": {"violations"},
    "6-card-plo-202208-empty-turncard": {"unreadable"},
    "t-triple-stud-2-00-0-20-mtt-201301": {"unreadable"},
    "plo-201403-2-partial": {"truncated"},
    "nlhe-split-201803": {"unsupported"},
}


@cache
def outcomes():
    return [auditor().audit(hand_text) for hand_text in corpus_hand_texts("pokerstars/*/*")]


def sample(folder, count=60):
    """Clean hands with no all-in, each audited afresh so that its first line is line 1."""
    texts = [
        outcome.hand_text.text
        for outcome in outcomes()
        if outcome.verdict == "clean"
        and f"/{folder}/" in outcome.hand_text.file
        and ("pluribus" not in outcome.hand_text.file or outcome.hand_id.endswith("007"))
        and not re.search("all-in|the .* cap|cashed", outcome.hand_text.text)
    ]
    return [audit(text) for text in random.Random(5).sample(texts, min(count, len(texts)))]


def edited(outcome, event, old, new):
    lines = outcome.hand_text.text.split("\n")
    before, found, after = lines[event.line - 1].rpartition(old)
    assert found
    lines[event.line - 1] = before + new + after
    return audit("\n".join(lines))


def name(outcome, event):
    return outcome.hand.seats[event.player].name


def number_in(outcome, event):
    return re.findall(r"[\d.]+", outcome.hand_text.text.split("\n")[event.line - 1])[-1]


def first(outcome, kind):
    return next((event for event in outcome.hand.events if event.kind == kind), None)


def test_only_the_damaged_files_are_not_clean():
    found = {}
    for outcome in outcomes():
        if outcome.verdict != "clean":
            stem = outcome.hand_text.file.rpartition("/")[2].removesuffix(".txt")
            found.setdefault(stem, set()).add(outcome.verdict)
    assert found == NOT_CLEAN


def test_nets_and_rake_add_up_to_zero():
    for outcome in outcomes():
        if outcome.verdict == "clean" and "cashed out" not in outcome.hand_text.text:
            assert sum(outcome.net.values()) + outcome.rake == 0, outcome.hand_text.file


def test_another_player_brings_in():
    for outcome in [outcome for outcome in sample("stud") if first(outcome, BRING_IN)]:
        event = first(outcome, BRING_IN)
        other = outcome.hand.seats[event.player - 1].name
        tampered = edited(outcome, event, name(outcome, event) + ":", other + ":")
        assert errors(tampered)[0] == ("bring-in-wrong-player", other, event.line)


def test_a_big_bet_on_fourth_street_with_no_pair():
    tried = 0
    for outcome in sample("stud"):
        street, bet = "", None
        for event in outcome.hand.events:
            street = event.name if event.kind == STREET else street
            if street == "fourth" and event.kind == BET:
                bet = event
        if bet and outcome.game == "stud" and "Pair on board" not in outcome.hand_text.text:
            big = money_text(outcome.hand.stakes.big_bet)
            tampered = edited(outcome, bet, number_in(outcome, bet), big)
            assert errors(tampered)[0] == ("double-bet-not-allowed", name(outcome, bet), bet.line)
            tried += 1
    assert tried > 3


@pytest.mark.parametrize("folder", ["stud", "draw", "flop"])
def test_two_actions_swapped(folder):
    tried = 0
    for outcome in sample(folder):
        events = outcome.hand.events
        for before, one, two in zip(events, events[1:], events[2:], strict=False):
            if {before.kind, one.kind, two.kind} <= {FOLD, CHECK, CALL} and one.kind == CALL:
                tampered = audit(swapped(outcome.hand_text.text, one.line, two.line))
                assert errors(tampered) == [("out-of-turn", name(outcome, two), one.line)]
                tried += 1
                break
    assert tried > 3


@pytest.mark.parametrize("folder", ["stud", "draw", "flop"])
def test_a_call_of_the_wrong_amount(folder):
    calls = [(outcome, first(outcome, CALL)) for outcome in sample(folder) if first(outcome, CALL)]
    assert len(calls) > 3
    for outcome, call in calls:
        tampered = edited(outcome, call, number_in(outcome, call), money_text(call.amount // 2))
        assert errors(tampered)[0] == ("call-wrong-amount", name(outcome, call), call.line)


def showdowns(folder):
    """Hands with one award, with a loser who showed."""
    found = []
    for outcome in sample(folder, 200):
        awards = [event for event in outcome.hand.events if event.kind == AWARD]
        shows = [event for event in outcome.hand.events if event.kind == SHOW]
        if len(awards) == 1 and len(shows) == 2 and "folds [" not in outcome.hand_text.text:
            shows.sort(key=lambda show, winner=awards[0].player: show.player == winner)
            found.append((outcome, awards[0], *shows))
    assert len(found) > 3
    return found


@pytest.mark.parametrize("folder", ["stud", "draw", "flop"])
def test_the_pot_paid_to_the_loser(folder):
    for outcome, award, loser, _ in showdowns(folder):
        tampered = edited(outcome, award, name(outcome, award) + " c", name(outcome, loser) + " c")
        assert errors(tampered) == [("wrong-winner", name(outcome, loser), award.line)]


@pytest.mark.parametrize("folder", ["stud", "draw", "flop"])
def test_one_card_in_two_hands(folder):
    for outcome, _, loser, winner in showdowns(folder):
        lines = outcome.hand_text.text.split("\n")
        his, hers = (re.findall(r"\[(\w\w)", lines[show.line - 1])[-1] for show in (loser, winner))
        tampered = audit(re.sub(rf"(?<=[\[ ]){his}(?=[\] ])", hers, outcome.hand_text.text))
        assert "duplicate-card" in [rule for rule, _, _ in errors(tampered)]


def varied_texts():
    return list({o.hand_text.file: o.hand_text.text for o in outcomes() if o.hand}.values())


def test_saved_another_way():
    texts = random.Random(2).sample(varied_texts(), 40)
    assert_same_however_saved("\n".join(text.rstrip() + "\n" for text in texts))


def test_fuzz():
    fuzz(varied_texts(), 1000)
