"""Omaha with five or six cards, under a header that says only Omaha."""

from typing import Final

from ingest.cards import UNKNOWN
from ingest.events import DEAL, MUCK, SHOW
from ingest.inference import Inference
from ingest.model import Hand
from ingest.readers.shared.card_lists import known

GAME_FROM_CARDS: Final = Inference(
    "game-from-cards",
    "the header does not say that Omaha is dealt with more than four cards, but the hands do",
    ("deal-wrong-count",),
)


def game_from_cards(hand: Hand) -> None:
    """The hands that are seen decide, since a client may print four marks for any hidden one."""
    if hand.game not in ("omaha", "omaha-hilo"):
        return
    deals = [event for event in hand.events if event.kind == DEAL]
    hidden = [deal for deal in deals if not known(deal.cards)]
    seen = [deal for deal in deals if known(deal.cards)]
    shown = [e for e in hand.events if e.kind in (SHOW, MUCK) and len(e.cards) >= 4]
    size = min([len(event.cards) for event in seen or shown or hidden], default=4)
    if size in (5, 6):
        hand.game = f"{size}-card-{hand.game}"
        mark = hand.infer(GAME_FROM_CARDS)
        for deal in hidden:
            if len(deal.cards) != size:
                deal.cards, deal.inferred = (UNKNOWN,) * size, mark
