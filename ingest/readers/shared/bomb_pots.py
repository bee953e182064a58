"""Hands in which everyone is made to pay, and play begins on the flop."""

from ingest.events import ANTE, BIG_BLIND, BRING_IN, SMALL_BLIND
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.text_reader import Unsupported


def refuse_bomb_pot(builder: HandBuilder) -> None:
    """Call as the flop is dealt. With no blinds and no turns, the usual rules do not apply."""
    anted = False
    for event in builder.hand.events:
        if event.kind <= BRING_IN or event.kind in (SMALL_BLIND, BIG_BLIND):
            return
        anted = anted or event.kind == ANTE
    if anted and len([s for s in builder.states if s.put_in and not s.all_in]) > 1:
        raise Unsupported("a bomb pot, which has no betting before the flop, is not audited")
