import pytest

from audit.auditor import Auditor
from audit.facts import record as r
from audit.rulebooks import load_rulebooks
from ingest.read import hand_texts_in
from tests.audit.facts.reading import settled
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
            assert seat.taken & ~(seat.chances | r.DEALT_IN | r.ALL_IN) == 0
            assert seat.taken & r.VPIP or not seat.taken & (r.PFR | r.STEAL | r.THREE_BET)
            assert seat.tallied(r.CHECK_RAISES) <= seat.tallied(r.CHECK_RAISE_CHANCES)
            assert seat.taken & r.ALL_IN or seat.all_in_net == player.net
            assert seat.spots is None or sum(seat.spots[1::2]) == player.net
        if outcome.verdict == "clean" and not any(player.side_money for player in players):
            assert sum(seat.all_in_net for seat in seats) == sum(p.net for p in players)
            assert sum(seat.rake_share for seat in seats) == outcome.rake
    assert checked > 100
