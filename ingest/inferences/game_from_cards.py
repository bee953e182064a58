"""Omaha under a header that names a game with fewer cards, as clients do for games that are new."""

from typing import Final

from ingest.cards import UNKNOWN
from ingest.events import DEAL, MUCK, SHOW
from ingest.inference import Inference
from ingest.model import POT_LIMIT, Hand
from ingest.readers.shared.card_lists import known

GAME_FROM_CARDS: Final = Inference(
    "game-from-cards",
    "the hands have more cards than the header's game, so they are taken to say which Omaha it is",
    ("deal-wrong-count",),
)


def game_from_cards(hand: Hand) -> None:
    """The hands that are seen decide, since a client may print four marks for any hidden one."""
    omaha = "omaha" if hand.game == "holdem" and hand.limit == POT_LIMIT else hand.game
    if omaha not in ("omaha", "omaha-hilo"):
        return
    deals = [event for event in hand.events if event.kind == DEAL]
    hidden = [deal for deal in deals if not known(deal.cards)]
    seen = [deal for deal in deals if known(deal.cards)]
    shown = [e for e in hand.events if e.kind in (SHOW, MUCK) and len(e.cards) >= 4]
    size = min([len(event.cards) for event in seen or shown or hidden], default=0)
    game = omaha if size == 4 else f"{size}-card-{omaha}"
    if 4 <= size <= 6 and game != hand.game:
        hand.game = game
        mark = hand.infer(GAME_FROM_CARDS)
        for deal in hidden:
            if len(deal.cards) != size:
                deal.cards, deal.inferred = (UNKNOWN,) * size, mark
