"""Real partypoker, 888 and Bovada hands, as they are and tampered with."""

import re
from collections import Counter
from functools import cache

import pytest

from ingest.cards import card_text
from ingest.events import AWARD, BIG_BLIND, BOARD, CALL, CHECK, DEAL, FOLD, RAISE, SHOW
from ingest.money import money_text
from tests.ingest.support import (
    assert_same_however_saved,
    audit,
    auditor,
    corpus_hand_texts,
    errors,
    fuzz,
    manifest,
    swapped,
)
from tests.outside import needs_corpus

pytestmark = [needs_corpus, pytest.mark.parametrize("site", ["partypoker", "888", "bovada"])]

# Each hand that is not clean: its file, and its reason or rule.
NOT_CLEAN = {
    "partypoker": {
        "hh-player-withanonomous": "is not in the seat list",
        "nldhe-201205-double-holdem": "not one that is audited",
        "nlhe-201209-silent-post-both": "post is not printed",
        "nlhe-201301-partial-player-names": "is not in the seat list",
        "plo-201601-unknown-preamble": "is not in the seat list",
    },
    "888": {
        "888-nlhe-0-01-0-02-rake-greater-than-25-pct": "wrong-winner",
        "nlhe-201406-blank-player-names": "has no name",
        "t-nlhe-mtt-201901-blast": "put all-in",
        "t-plo8-mtt-201306-all-in-blind-bad-pot": "pot-mismatch",
    },
    "bovada": {
        "lhe-201204-old-format": "belongs to another hand",
        "nlhe-201511-concatenated-partial": "first line is missing",
        "t-nlhe-hu-stt-201509-partial-hand": "cut off",
        "t-nlhe-mtt-9-000-guarant-201408-corrupted-lines": "repeated",
    },
}
NUMBER = r"\d(?:[\d.,]|[ \xa0](?=\d{3}))*(?<![.,])"


@cache
def outcomes(site):
    return [auditor().audit(hand_text) for hand_text in corpus_hand_texts(f"{site}/*/*")]


@cache
def clean(site):
    """Each clean hand, audited afresh so that its first line is line 1."""
    return [audit(o.hand_text.text) for o in outcomes(site) if o.verdict == "clean"]


def of_kind(outcome, *kinds):
    return [event for event in outcome.hand.events if event.kind in kinds]


def line_of(outcome, event):
    return outcome.hand_text.text.split("\n")[event.line - 1]


def rewritten(outcome, lines):
    """The hand audited again, with new text for the lines of some events."""
    text = outcome.hand_text.text.split("\n")
    for event, line in lines:
        assert line != text[event.line - 1]
        text[event.line - 1] = line
    return audit("\n".join(text))


def with_amount(outcome, event, amount):
    line = line_of(outcome, event)
    last = list(re.finditer(NUMBER, line))[-1]
    return rewritten(
        outcome, [(event, line[: last.start()] + money_text(amount) + line[last.end() :])]
    )


def name(outcome, event):
    return outcome.hand.seats[event.player].name


def rules(outcome):
    return [rule for rule, _, _ in errors(outcome)]


def has_all_in(outcome):
    return any(player.all_in for player in outcome.replay.table.players)


def test_only_the_damaged_hands_are_not_clean(site):
    found = set()
    for outcome in outcomes(site):
        if outcome.verdict != "clean" or outcome.findings:
            stem = outcome.hand_text.file.rpartition("/")[2].removesuffix(".txt")
            assert NOT_CLEAN[site][stem] in f"{outcome.reason} {rules(outcome)}"
            found.add(stem)
    assert found == set(NOT_CLEAN[site])


def test_every_hand_is_accounted_for(site):
    counted = Counter(o.hand_text.file.split("/corpus/")[-1] for o in outcomes(site) if o.hand_id)
    assert counted == {row["path"]: int(row["hands"]) for row in manifest() if row["site"] == site}


def test_nets_and_rake_add_up_to_zero(site):
    for outcome in clean(site):
        if "Cashout" not in outcome.hand_text.text:
            assert sum(outcome.net.values()) + outcome.rake + outcome.replay.fees == 0
            assert 0 <= outcome.rake <= outcome.replay.pot // 5, outcome.hand_text.text


def test_a_call_of_the_wrong_amount(site):
    calls = [
        (o, of_kind(o, CALL)[-1]) for o in clean(site) if of_kind(o, CALL) and not has_all_in(o)
    ]
    assert len(calls) > 100
    for outcome, call in calls:
        tampered = with_amount(outcome, call, call.amount // 200 * 100 or 2 * call.amount)
        assert errors(tampered)[0] == ("call-wrong-amount", name(outcome, call), call.line)


def test_a_big_blind_that_the_header_belies(site):
    stated = [o for o in clean(site) if not o.hand.stakes.inferred and not has_all_in(o)]
    posts = [(o, post) for o in stated for post in of_kind(o, BIG_BLIND)]
    posts = [
        (o, post)
        for o, post in posts
        if "lind" in line_of(o, post) and "Dealing" not in line_of(o, post)
    ]
    assert len(posts) > 100
    for outcome, post in posts:
        if (
            post.amount * 3 < outcome.hand.seats[post.player].stack
            and post is not outcome.hand.events[0]
        ):
            assert with_amount(outcome, post, post.amount * 3).verdict == "violations"


def test_two_actions_swapped(site):
    tried = 0
    for outcome in clean(site):
        events = outcome.hand.events
        for before, one, two in zip(events, events[1:], events[2:], strict=False):
            if {before.kind, one.kind, two.kind} <= {FOLD, CHECK, CALL, RAISE} and one.kind == CALL:
                tampered = audit(swapped(outcome.hand_text.text, one.line, two.line))
                assert "out-of-turn" in rules(tampered), tampered.hand_text.text
                tried += 1
                break
    assert tried > 50


def test_the_pot_paid_to_a_loser(site):
    tried = 0
    for outcome in clean(site):
        awards, shows = of_kind(outcome, AWARD), of_kind(outcome, SHOW)
        if len(awards) != 1 or len(shows) != 2 or " balance " in outcome.hand_text.text:
            continue
        award, loser = awards[0], next(s for s in shows if s.player != awards[0].player)
        label = re.split(r" : | shows| doesn't show", line_of(outcome, loser))[0]
        paid = re.sub(
            r"^.*?(?= : | wins | collected )", lambda _, to=label: to, line_of(outcome, award)
        )
        assert rules(rewritten(outcome, [(award, paid)])) == ["wrong-winner"], (
            outcome.hand_text.text
        )
        tried += 1
    assert tried > 20


def test_a_board_card_that_a_player_holds(site):
    tried = 0
    for outcome in clean(site):
        boards, held = of_kind(outcome, BOARD), [e for e in of_kind(outcome, DEAL, SHOW) if e.cards]
        if boards and held:
            old, new = card_text(boards[0].cards[0]), card_text(held[0].cards[0])
            text = re.sub(rf"(?<=[\[ ,-]){old}\b", new, outcome.hand_text.text)
            if text != outcome.hand_text.text:
                assert "duplicate-card" in rules(audit(text)), text
                tried += 1
    assert tried > 50


def varied_texts(site):
    return list({o.hand_text.file: o.hand_text.text for o in outcomes(site) if o.hand}.values())


def test_saved_another_way(site):
    assert_same_however_saved("\n".join(text.rstrip() + "\n" for text in varied_texts(site)))


def test_fuzz(site):
    fuzz(varied_texts(site), 700)
