"""Real PHH, OHH, iPoker and Winning hands, as they are and tampered with."""

import json
import re
from collections import Counter
from functools import cache

import pytest
import tomli

from ingest.cards import card_text
from ingest.events import AWARD, BET, BOARD, CALL, CHECK, DEAL, FOLD, RAISE, SHOW
from ingest.money import UNIT, money_text
from tests.ingest import support
from tests.ingest.support import audit, auditor, corpus_hand_texts, errors, text_of
from tests.outside import needs_corpus

pytestmark = needs_corpus
each_site = pytest.mark.parametrize("site", ["phh", "ohh", "ipoker", "winning"])

# Each file with a hand that is not clean, and its reason or rule.
NOT_CLEAN = {
    "ipoker": {
        "plo-201631-partial-format": "stops before the deal",
    },
    "winning": {
        "hh-street-river2": "the summary's board",
        "hh-validhand-cancelledhand": "abandoned",
        "t-nlhe-na-0-0-t1-g0-201601-unknown-player-acts": "not in the seat list",
        "7-stud-hl-201608-g0": "stops before its end",
    },
}
AMOUNT = {
    "phh": r"(?<=cbr )[\d.]+",
    "ohh": r'(?<="amount": )[\d.]+',
    "ipoker": r'(?<=sum=")[^"]+',
    "winning": r"[\d.]+(?=\)?$)",
}


@cache
def outcomes(site):
    return [auditor().audit(hand_text) for hand_text in corpus_hand_texts(f"{site}/*/*")]


def one_event_a_line(site, hand_text):
    """The same hand, laid out so that an event can be changed by changing its line."""
    if site == "phh":
        fields = tomli.loads(hand_text.text)
        lines = [f"{key} = {json.dumps(value)}" for key, value in fields.items()]
        return "\n".join(x.replace('", "', '",\n"') if "d dh" in x else x for x in lines)
    if site == "ohh":
        return (
            json.dumps(json.loads(hand_text.text)).replace("{", "\n{").replace("}", "}\n").strip()
        )
    return re.sub(r"(?=<action|<cards|<player )", "\n", text_of(hand_text))


@cache
def clean(site):
    """Each clean hand, as its new text and that text's outcome."""
    texts = [one_event_a_line(site, o.hand_text) for o in outcomes(site) if o.verdict == "clean"]
    return [(text, audit(text)) for text in texts]


def of_kind(outcome, *kinds):
    return [event for event in outcome.hand.events if event.kind in kinds]


def rewritten(text, event, pattern, new):
    lines = text.split("\n")
    lines[event.line - 1], count = re.subn(pattern, lambda _: new, lines[event.line - 1], count=1)
    assert count, (pattern, lines[event.line - 1])
    return "\n".join(lines)


def rules(outcome):
    return [rule for rule, _, _ in errors(outcome)]


@each_site
def test_only_the_damaged_hands_are_not_clean(site):
    found = set()
    for outcome in outcomes(site):
        if outcome.verdict != "clean" or outcome.findings:
            stem = outcome.hand_text.file.rpartition("/")[2].rpartition(".")[0]
            assert NOT_CLEAN[site][stem] in f"{outcome.reason} {rules(outcome)}"
            found.add(stem)
    assert found == set(NOT_CLEAN.get(site, ()))


@each_site
def test_every_hand_is_accounted_for_and_balances(site):
    counted = Counter(o.hand_text.file.split("/corpus/")[-1] for o in outcomes(site) if o.hand_id)
    rows = [row for row in support.manifest() if row["site"] == site]
    assert counted == {row["path"]: int(row["hands"]) for row in rows}
    for _, outcome in clean(site):
        assert outcome.verdict == "clean"
        assert sum(outcome.net.values()) + outcome.rake + outcome.replay.fees == 0
        assert 0 <= outcome.rake <= outcome.replay.pot // 12


def test_pluribus_hands_give_the_same_nets_from_phh_and_from_site_text():
    from_text = [auditor().audit(p) for p in corpus_hand_texts("pokerstars/*/pluribus-75.txt")]
    from_phh = [o for o in outcomes("phh") if "pluribus-75-" in o.hand_text.file]
    assert len(from_phh) > 20
    for outcome in from_phh:
        assert outcome.net == from_text[tomli.loads(outcome.hand_text.text)["hand"]].net


@each_site
def test_an_amount_changed(site):
    """PHH's calls have no amount, so there a bet is made too small."""
    kinds, expected = (
        ((BET,), "bet-wrong-size") if site == "phh" else ((CALL,), "call-wrong-amount")
    )
    tried = 0
    for text, outcome in clean(site):
        events = of_kind(outcome, *kinds)
        all_in = any(player.all_in for player in outcome.replay.table.players)
        if events and not all_in and outcome.site != "Ten-Four":
            event = events[-1]
            amount = UNIT if site == "phh" else event.amount + 100
            tampered = audit(rewritten(text, event, AMOUNT[site], money_text(amount)))
            found = errors(tampered)[0]
            assert found[2] == event.line, text
            assert found[0] == expected, text
            tried += 1
    assert tried > 30


@each_site
def test_two_actions_swapped(site):
    tried = 0
    for text, outcome in clean(site):
        events = outcome.hand.events
        for before, one, two in zip(events, events[1:], events[2:], strict=False):
            if {before.kind, one.kind, two.kind} <= {FOLD, CHECK, CALL, RAISE} and one.kind == FOLD:
                lines = text.split("\n")
                pattern = {"ipoker": r' no="\d+"', "ohh": r"\{.*\}", "phh": r'"p.*?"'}.get(
                    site, ".+"
                )
                first, second = (re.search(pattern, lines[e.line - 1])[0] for e in (one, two))
                tampered = rewritten(rewritten(text, one, pattern, second), two, pattern, first)
                if outcome.replay.table.live() > 1 or two is not of_kind(outcome, FOLD)[-1]:
                    assert "out-of-turn" in rules(audit(tampered)), tampered
                    tried += 1
                break
    assert tried > 30


def spelt(site, card):
    rank, suit = card_text(card)
    if site == "ipoker":
        return suit.upper() + rank.replace("T", "10")
    return rank + suit


@each_site
def test_a_board_card_that_a_player_holds(site):
    tried = 0
    for text, outcome in clean(site):
        held = [card for e in of_kind(outcome, DEAL, SHOW) for card in e.cards if card >= 0]
        boards = of_kind(outcome, BOARD)
        if boards and held:
            old = spelt(site, boards[0].cards[0]).replace("T", "(?:T|10)")
            tampered = rewritten(text, boards[0], old, spelt(site, held[0]))
            assert "duplicate-card" in rules(audit(tampered)), tampered
            tried += 1
    assert tried > 20


def paid_to(site, text, outcome, award, loser):
    """The text with a hand's one award given to another player."""
    seats = outcome.hand.seats
    if site == "phh":
        stacks = tomli.loads(text)["finishing_stacks"]
        stacks[award.player] -= award.amount // UNIT
        stacks[loser] += award.amount // UNIT
        return rewritten(text, award, r"\[.*\]", str(stacks))
    if site == "ohh":
        players = json.loads(text)["ohh"]["players"]
        key = next(player["id"] for player in players if player["name"] == seats[loser].name)
        return rewritten(text, award, r'(?<="player_id": )\d+', str(key))
    if site == "ipoker":
        text = rewritten(text, award, r'win="[^"]*"', 'win="0"')
        return rewritten(text, seats[loser], r'win="[^"]*"', f'win="{money_text(award.amount)}"')
    line = text.split("\n")[award.line - 1]
    if "Collects" not in line:
        return rewritten(text, award, r".*(?= collected)", seats[loser].name)
    shown = next(event for event in of_kind(outcome, SHOW) if event.player == loser)
    text = rewritten(text, award, r"Collects: [\d.]*\d", "Collects: 0")
    return rewritten(text, shown, r"Collects: 0", f"Collects: {money_text(award.amount)}")


@each_site
def test_the_pot_paid_to_a_loser(site):
    tried = 0
    for text, outcome in clean(site):
        awards, table = of_kind(outcome, AWARD), outcome.replay.table
        losers = [e.player for e in of_kind(outcome, SHOW) if not table.players[e.player].won]
        if len(awards) == 1 and losers and table.showdown:
            tampered = paid_to(site, text, outcome, awards[0], losers[0])
            assert rules(audit(tampered)) == ["wrong-winner"], tampered
            tried += 1
    assert tried > 5


def varied_texts(site):
    return list({o.hand_text.file: text_of(o.hand_text) for o in outcomes(site) if o.hand}.values())


@each_site
def test_saved_another_way(site):
    texts = varied_texts(site)[::3]
    if site == "phh":
        texts = [f"[{at}]\n{text}" for at, text in enumerate(texts)]
    support.assert_same_however_saved("\n".join(text.rstrip() + "\n" for text in texts))


@each_site
def test_fuzz(site):
    support.fuzz(varied_texts(site), 400)
