"""Cheating by the room itself: its shuffle and its deal."""

from collections.abc import Callable
from typing import Final

from ingest import events as ev
from ingest.cards import ACE
from ingest.events import HOUSE, Event
from poker.games import ULTIMATE
from simulator.chance import Deck, Dice
from simulator.cheats.cheat import Cheat
from simulator.dealer import Dealer
from simulator.strength import strength

ACES_PUT_BACK: Final = 0.5
STORED_SHUFFLES: Final = 50


class _AceShyDeck(Deck):
    def draw(self) -> int:
        card = super().draw()
        if card >> 2 != ACE or not self._dice.chance(ACES_PUT_BACK):
            return card
        self.cards.append(card)
        return super().draw()


class BiasedDeal(Cheat):
    name = "deal-bias"
    what = "the shuffle tends to leave aces at the bottom of the deck"

    def shuffle(self, dealer: Dealer) -> None:
        dealer.deck = _AceShyDeck(dealer.game, dealer.dice)


class RepeatedDecks(Cheat):
    name = "deal-repeats"
    what = "some hands are dealt from a small stock of stored shuffles"
    rate = 0.1

    def shuffle(self, dealer: Dealer) -> None:
        stored = dealer.dice.below(STORED_SHUFFLES)
        dealer.deck = Deck(dealer.game, Dice(f"{dealer.plan.simulation.seed} shuffle {stored}"))


class FavouredPlayer(Cheat):
    name = "favoured-player"
    what = "on each street he gets the better of two deals, of his own cards or the board's"
    takes = 1

    def deal(self, dealer: Dealer, planned: list[Event]) -> None:
        for player in self.still_in(dealer):
            self._favour(dealer, planned, player.index, dealer.cards_of(player))

    def _favour(self, dealer: Dealer, planned: list[Event], index: int, own: list[int]) -> None:
        game, board = dealer.game, dealer.table.board
        his = [event for event in planned if event.player == index]
        if his:
            _better_of_two(dealer.deck, his, lambda new: strength(game, own + new, board))
        else:
            common = [event for event in planned if event.kind == ev.BOARD]
            _better_of_two(dealer.deck, common, lambda new: strength(game, own, board + new))


class HouseCards(Cheat):
    name = "house-edge"
    what = "the house gets the better of two starting hands"
    families = (ULTIMATE,)

    def deal(self, dealer: Dealer, planned: list[Event]) -> None:
        its = [event for event in planned if event.player == HOUSE]
        _better_of_two(dealer.deck, its, lambda new: strength(dealer.game, new, []))


def _better_of_two(deck: Deck, deals: list[Event], merit: Callable[[list[int]], float]) -> None:
    """Draw these cards a second time, and put the worse lot back in the deck."""
    first = [card for deal in deals for card in deal.cards + deal.up]
    if not 0 < len(first) <= len(deck.cards):
        return
    better, worse = sorted([first, list(deck.take(len(first)))], key=merit, reverse=True)
    deck.cards += worse
    for deal in deals:
        deal.cards = tuple([better.pop(0) for _ in deal.cards])
        deal.up = tuple([better.pop(0) for _ in deal.up])
