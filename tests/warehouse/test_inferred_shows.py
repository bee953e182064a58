"""A show that is only inferred must not give a hero's cards away."""

import pytest

from ingest.cards import parse_card
from tests.ingest.support import audit
from tests.ingest.test_ipoker import RUN_TWICE
from warehouse.queries.redaction import hide_cards
from warehouse.queries.scope import Scope
from warehouse.queries.sources import Reading

SHARED = RUN_TWICE.replace("b&amp;o", "cy")
LOST = SHARED.replace(' win="€8.50" board1win="€0" board2win="€8.50"', "").replace(">C5<", ">C4<")


@pytest.mark.parametrize(("text", "seen"), [(SHARED, True), (LOST, False)])
def test_an_opponent_sees_the_heros_cards_only_if_they_won(text, seen):
    outcome = audit(text)
    hand = hide_cards(Reading(outcome.hand, outcome.settings), Scope("ipoker", "ana")).hand
    assert any(parse_card("5h") in event.cards for event in hand.events) == seen
