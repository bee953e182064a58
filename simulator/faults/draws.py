"""Faults in discarding and drawing."""

from typing import Final

from audit.engine.turns import next_pending
from audit.settings import Settings
from ingest.events import DEAL, NOBODY, Event
from poker.ranking.kinds import HIGH
from simulator.dealer import Dealer, with_cards
from simulator.dealing import draw_for, exchange
from simulator.faults.cards import AMPLE_DECK, is_seen
from simulator.faults.fault import DRAW, Fault, actor
from simulator.faults.turns import is_last
from simulator.plan import TablePlan

MISMATCH: Final = "draw-count-mismatch"


def faults(plan: TablePlan, settings: Settings) -> list[Fault]:
    found = [
        Fault("discard-not-held", DRAW, _not_held, "a card is thrown that was never dealt"),
        Fault(MISMATCH, DRAW, _one_more, "a player draws a card more than he threw"),
        Fault(MISMATCH, DRAW, _one_fewer, "a player draws a card fewer than he threw"),
        Fault("duplicate-card", DRAW, _own_discard, "a player draws a card that he just threw"),
        Fault("out-of-turn", DRAW, _draws_early, "a player draws one turn early"),
        Fault("round-unfinished", DRAW, _no_draw, "the last player gets no chance to draw"),
    ]
    if plan.game.ranking is HIGH and settings.max_discards < 5:
        found.append(Fault("discard-over-limit", DRAW, _too_many, "too many cards are thrown"))
    return found


def _is_open_to_view(dealer: Dealer, planned: list[Event]) -> bool:
    """Whether he draws, the record shows what, and no reshuffle is near."""
    ample = len(dealer.deck.cards) >= AMPLE_DECK and dealer.pot_table.cards_out < 52 - AMPLE_DECK
    return ample and len(planned) > 1 and is_seen(dealer, planned[0])


def _put_back(dealer: Dealer, planned: list[Event]) -> None:
    for event in planned[1:]:
        dealer.deck.cards.extend(event.cards)
    planned.clear()


def _not_held(dealer: Dealer, planned: list[Event]) -> int | None:
    if not _is_open_to_view(dealer, planned):
        return None
    # He parts with a card of his own all the same: only the record of it is wrong.
    actor(dealer).down.remove(planned[0].cards[0])
    planned[0].cards = dealer.deck.take(1) + planned[0].cards[1:]
    actor(dealer).down.append(planned[0].cards[0])
    return dealer.actor


def _one_more(dealer: Dealer, planned: list[Event]) -> int | None:
    if not _is_open_to_view(dealer, planned):
        return None
    planned[1].cards += dealer.deck.take(1)
    return dealer.actor


def _one_fewer(dealer: Dealer, planned: list[Event]) -> int | None:
    if not _is_open_to_view(dealer, planned) or len(planned[1].cards) < 2:
        return None
    dealer.deck.cards.append(planned[1].cards[0])
    planned[1].cards = planned[1].cards[1:]
    return dealer.actor


def _own_discard(dealer: Dealer, planned: list[Event]) -> int | None:
    if not _is_open_to_view(dealer, planned):
        return None
    dealer.deck.cards.append(planned[1].cards[0])
    planned[1] = with_cards(DEAL, dealer.actor, planned[0].cards[:1] + planned[1].cards[1:])
    return NOBODY


def _too_many(dealer: Dealer, planned: list[Event]) -> int | None:
    if len(planned[0].cards) < dealer.settings.max_discards or len(dealer.deck.cards) < AMPLE_DECK:
        return None
    held = sorted(dealer.cards_of(actor(dealer)))
    thrown = tuple(held[: dealer.dice.between(dealer.settings.max_discards + 1, len(held))])
    _put_back(dealer, planned)
    planned += exchange(dealer, dealer.actor, thrown)
    return dealer.actor


def _draws_early(dealer: Dealer, planned: list[Event]) -> int | None:
    index = next_pending(dealer.pot_table, dealer.actor)
    if index == dealer.actor or index in dealer.pot_table.round.openers:
        return None
    _put_back(dealer, planned)
    planned += draw_for(dealer, dealer.table.players[index])
    return index


def _no_draw(dealer: Dealer, planned: list[Event]) -> int | None:
    if not is_last(dealer):
        return None
    _put_back(dealer, planned)
    actor(dealer).pending = False
    return NOBODY
