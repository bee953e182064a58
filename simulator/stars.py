"""A simulated hand as PokerStars would write it for one player at the table."""

from converter.pokerstars.history import History
from converter.tables import Heading
from ingest import events as ev
from ingest.cards import UNKNOWN
from ingest.model import Hand
from simulator.plan import TablePlan
from simulator.styles import HERO


def stars_text(plan: TablePlan, hand: Hand) -> str:
    _hide_from_hero(hand)
    return History(hand, Heading(plan.seats)).text() + "\n\n\n"


def _hide_from_hero(hand: Hand) -> None:
    """He learns another's down cards only at the showdown, where even a mucked hand is named."""
    held: list[list[int]] = [[] for _ in hand.seats]
    for event in hand.events:
        if event.kind == ev.DEAL:
            held[event.player] += event.cards + event.up
        elif event.kind == ev.DISCARD:
            held[event.player] = [card for card in held[event.player] if card not in event.cards]
        elif event.kind == ev.MUCK:
            event.cards = event.cards or tuple(held[event.player])
        if event.kind in (ev.DEAL, ev.DISCARD) and hand.seats[event.player].name != HERO:
            event.cards = (UNKNOWN,) * len(event.cards)
