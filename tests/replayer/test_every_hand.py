"""What must hold of any hand's replay, tried on real and simulated ones."""

import re
from itertools import islice

import pytest

from ingest.cards import card_text
from ingest.events import BOARD
from ingest.model import AWARDS
from ingest.read import hand_texts_in, hand_texts_of
from poker.games import GAMES
from replayer import steps_of
from simulator.output import texts
from simulator.plan import Simulation, table_plans
from tests.ingest.support import auditor
from tests.outside import CORPUS, needs_corpus


def check_replay(outcome):
    hand = outcome.hand
    found = steps_of(hand, outcome.settings, outcome.findings)
    end = found[-1]
    assert end.pot == 0
    assert {seat.player: seat.net for seat in end.seats if seat.net} == {
        player: net for player, net in outcome.net.items() if net
    }
    for seat, shown, player in zip(
        hand.seats, end.seats, outcome.replay.table.players, strict=True
    ):
        assert shown.stack in (None, seat.stack + player.bought + shown.net)
    if outcome.verdict == "clean" and hand.records & AWARDS and not end.unprinted:
        # The last step is set from the nets; the one before got there chip by chip.
        assert found[-2].pot == 0
        assert [seat.stack for seat in found[-2].seats] == [seat.stack for seat in end.seats]
    check_boards(hand, found)
    for step in found:
        assert step.taken is None or step.taken.legal or step.findings


def check_boards(hand, found):
    """Each board is the start of what it becomes, and ends with its own cards dealt so far."""
    dealt = {}
    for step in found[1:-1]:
        event = hand.events[step.event]
        if event.kind == BOARD and event.cards:
            dealt[event.run] = dealt.get(event.run, ()) + tuple(map(card_text, event.cards))
        assert len(step.boards) == len(dealt)
        for run, board in enumerate(step.boards):
            assert board == found[-1].boards[run][: len(board)]
            assert board[-len(dealt[run]) :] == dealt[run]


def check_all(hand_texts):
    audited = [outcome for outcome in auditor().audit_all(hand_texts) if outcome.replay]
    assert audited
    for outcome in audited:
        check_replay(outcome)


@pytest.mark.parametrize("game", GAMES)
def test_simulated_hands(game):
    (plan,) = table_plans(Simulation((game,), 6, faults=0.3))
    check_all(hand_texts_of("".join(text for text, _ in texts(plan))))


@needs_corpus
def test_real_hands():
    """The first of each file: every third file, and all that split or rerun a pot."""
    every = [path for path in sorted(CORPUS.glob("*/*/*")) if "pluribus" not in path.name]
    files = every[::3] + [path for path in every if re.search("rit|twice|thrice|o8|hl", path.name)]
    check_all(text for path in files for text in islice(hand_texts_in([str(path)]), 1))
