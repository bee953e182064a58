"""Real Full Tilt, Winamax, GGPoker and KingsClub hands, as they are and tampered with."""

import re
from functools import cache

import pytest

from ingest import events as ev
from ingest.cards import UNKNOWN, card_text
from ingest.money import money_text
from tests.ingest import support
from tests.ingest.support import audit, errors
from tests.outside import needs_corpus

SITES = ["fulltilt", "winamax", "ggpoker", "kingsclub"]
pytestmark = [needs_corpus, pytest.mark.parametrize("site", SITES)]

NOT_CLEAN = {
    "fulltilt": {
        "3-draw-limit-201101-dead-hand": "void",
        "3-draw-limit-201101-partial": "truncated",
        "nlhe-200610-observed-no-player-stacks": "unreadable",
        "t-nlhe-matrix-26-201211-match2": "truncated",
        "t-nlhe-matrix-26-201211-match4": "truncated",
    },
    "winamax": {
        "hh-act-postingdead": "violations",
        "hh-street-flop": "unreadable",
        "plo-eur-201408-bad-pot": "violations",
        "t-nlhe-ticket-mtt-201010-side-pot": "unsupported",
        "t-nlhe-ticket-mtt-201010-written-as-bet-preflop": "unsupported",
    },
    "ggpoker": {"hh-general-multipleposts": "violations"},
    "kingsclub": {
        "2-7-drawmaha-fl-202108-showdown": "unsupported",
    },
}
TURNS = {ev.FOLD, ev.CHECK, ev.CALL, ev.BET, ev.RAISE}


class Sample:
    """A clean hand whose first line is line 1, and ways to tamper with it."""

    def __init__(self, text):
        self.text = text
        self.outcome = audit(text)
        self.events = self.outcome.hand.events
        self.players = self.outcome.replay.table.players

    def all(self, *kinds):
        return [event for event in self.events if event.kind in kinds]

    def name(self, event):
        return self.players[event.player].name

    def edit(self, event, change):
        lines = self.text.split("\n")
        lines[event.line - 1] = change(lines[event.line - 1])
        assert lines != self.text.split("\n")
        return audit("\n".join(lines))

    def add(self, event, extra):
        """Move the first amount after the player's name."""
        start = len(self.name(event))

        def moved(number):
            return money_text(round(float(number[0].replace(",", "")) * 10_000) + extra)

        pattern = re.compile(r"(?<!pot )\d[\d,]*(?:\.\d+)?(?<!,)")
        return self.edit(event, lambda line: line[:start] + pattern.sub(moved, line[start:], 1))


@cache
def judged(site):
    return [support.auditor().audit(p) for p in support.corpus_hand_texts(f"{site}/*/*")]


@cache
def samples(site):
    return [Sample(o.hand_text.text) for o in judged(site) if o.verdict == "clean"]


def several(cases):
    assert len(cases) >= 2
    return cases


def test_only_the_damaged_files_are_not_clean(site):
    found = {
        (o.hand_text.file.rpartition("/")[2].removesuffix(".txt"), o.verdict)
        for o in judged(site)
        if o.verdict != "clean" or o.findings
    }
    assert found == set(NOT_CLEAN[site].items())
    listed = sum(int(row["hands"]) for row in support.manifest() if row["site"] == site)
    assert len(judged(site)) == listed


def test_the_money_balances(site):
    for sample in samples(site):
        outcome = sample.outcome
        from_house = sum(event.amount for event in sample.all(ev.HOUSE_MONEY, ev.SIDE_PAYMENT))
        assert sum(outcome.net.values()) + outcome.rake + outcome.replay.fees == from_house


def test_a_short_call(site):
    calls = [(s, call) for s in samples(site) for call in s.all(ev.CALL)[-1:]]
    for sample, call in several([(s, c) for s, c in calls if not any(p.all_in for p in s.players)]):
        tampered = sample.add(call, -(call.amount // 2))
        assert errors(tampered)[0] == ("call-wrong-amount", sample.name(call), call.line)


def test_a_big_blind_that_is_too_big(site):
    posts = [(s, post) for s in samples(site) for post in s.all(ev.BIG_BLIND)]
    for sample, post in several(posts):
        if not (sample.players[post.player].all_in or sample.outcome.hand.stakes.inferred):
            found = errors(sample.add(post, post.amount // 2))
            assert ("blind-wrong", sample.name(post), post.line) in found, sample.text


def test_an_award_that_is_too_big(site):
    for sample in samples(site):
        award = sample.all(ev.AWARD)[0]
        if sample.text.split("\n")[award.line - 1].startswith(sample.name(award)):
            found = errors(sample.add(award, 70_000))
            assert [rule for rule, _, _ in found] == ["pot-mismatch"], sample.text


def test_two_actions_swapped(site):
    pairs = [
        (sample, one, two)
        for sample in samples(site)
        for one, two in zip(sample.events, sample.events[1:], strict=False)
        if one.kind in (ev.FOLD, ev.CHECK, ev.CALL) and two.kind in TURNS - {ev.BET}
    ]
    for sample, one, two in several(list({pair[0]: pair for pair in pairs}.values())):
        found = errors(audit(support.swapped(sample.text, one.line, two.line)))
        assert {"out-of-turn", "wrong-opener"} & {rule for rule, _, _ in found}, sample.text


def test_the_pot_paid_to_a_loser(site):
    cases = [
        (sample, award, show)
        for sample in samples(site)
        for award in sample.all(ev.AWARD)
        for show in sample.all(ev.SHOW)
        if len(sample.all(ev.AWARD)) == 1
        and show.player != award.player
        and not any(UNKNOWN in p.down for p in sample.players if not p.folded)
    ]
    for sample, award, show in several(cases):
        winner, loser = sample.name(award), sample.name(show)
        tampered = sample.edit(award, lambda line, a=winner, b=loser: line.replace(a, b, 1))
        assert [rule for rule, _, _ in errors(tampered)] == ["wrong-winner"], sample.text


def test_one_card_in_two_places(site):
    cases = []
    for sample in samples(site):
        dealt = [event for event in sample.all(ev.DEAL, ev.BOARD, ev.SHOW) if not event.run]
        cards = [(e.player, card) for e in dealt for card in e.cards + e.up if card != UNKNOWN]
        others = [card for holder, card in cards if holder != cards[0][0]]
        if others and not sample.all(ev.DISCARD):
            cases.append(
                re.sub(
                    rf"(?<=[\[ ]){card_text(others[0])}(?=[\] ])",
                    card_text(cards[0][1]),
                    sample.text,
                )
            )
    for text in several(cases):
        assert "duplicate-card" in [rule for rule, _, _ in errors(audit(text))], text


def test_a_hand_that_is_cut_short_is_not_accused(site):
    for sample in samples(site)[::4]:
        for end in range(len(sample.text) // 3, len(sample.text), 97):
            assert audit(sample.text[:end]).verdict != "violations", sample.text[:end]


def one_from_each_file(site):
    return list({o.hand_text.file: o.hand_text.text for o in judged(site) if o.hand}.values())


def test_saved_another_way(site):
    texts = one_from_each_file(site)[::2]
    support.assert_same_however_saved("\n".join(text.rstrip() + "\n" for text in texts))


def test_fuzz(site):
    support.fuzz(one_from_each_file(site), 600)
