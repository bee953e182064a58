import pytest

from audit.auditor import Auditor
from audit.facts import record as r
from audit.facts.statistics.first_round import (
    PFR,
    STEAL,
    THREE_BET,
    VPIP,
)
from audit.facts.statistics.later_rounds import (
    CHECK_RAISE_CHANCES,
    CHECK_RAISES,
)
from audit.rulebooks import load_rulebooks
from ingest.read import hand_texts_in
from tests.audit.facts.reading import did, settled
from tests.outside import CORPUS, EXAMPLES, needs_corpus, needs_examples


@pytest.mark.parametrize(
    "folder",
    [pytest.param(EXAMPLES, marks=needs_examples), pytest.param(CORPUS, marks=needs_corpus)],
    ids=["examples", "corpus"],
)
def test_the_facts_of_every_hand_are_consistent(folder):
    auditor = Auditor(load_rulebooks(()), trace=True)
    checked = 0
    for hand_text in hand_texts_in([str(folder)]):
        outcome = None if "pluribus" in hand_text.file else auditor.audit(hand_text)
        if outcome is None or outcome.replay is None:
            continue
        seats, players = settled(outcome), outcome.replay.table.players
        checked += 1
        for seat, player in zip(seats, players, strict=True):
            chances, taken = seat.packed[:2]
            assert taken & ~(chances | r.DEALT_IN | r.ALL_IN) == 0
            assert did(seat, VPIP) or not any(did(seat, rate) for rate in (PFR, STEAL, THREE_BET))
            assert CHECK_RAISES.of(seat) <= CHECK_RAISE_CHANCES.of(seat)
            assert seat.packed[r.TAKEN] & r.ALL_IN or seat.all_in_net == player.net
            assert seat.spots is None or sum(seat.spots[1::2]) == player.net
        if outcome.verdict == "clean" and not any(player.side_money for player in players):
            assert sum(seat.all_in_net for seat in seats) == sum(p.net for p in players)
            assert sum(seat.rake_share for seat in seats) == outcome.rake
    assert checked > 100
