"""Hands in which everyone is made to pay, and play begins on the flop."""

from ingest.events import ANTE, BIG_BLIND, BRING_IN, SMALL_BLIND
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.text_reader import Unsupported


def is_bomb_pot(builder: HandBuilder) -> bool:
    """Ask as the flop is dealt: there have been antes, but no blinds and no turns."""
    anted = False
    for event in builder.hand.events:
        if event.kind <= BRING_IN or event.kind in (SMALL_BLIND, BIG_BLIND):
            return False
        anted = anted or event.kind == ANTE
    return anted and len([s for s in builder.states if s.put_in and not s.all_in]) > 1


def refuse_bomb_pot(builder: HandBuilder) -> None:
    if is_bomb_pot(builder):
        raise Unsupported("a bomb pot, which has no betting before the flop, is not audited")
