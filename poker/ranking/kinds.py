"""The ways in which games rank hands: how each scores a hand, and how it says the score."""

from collections.abc import Callable
from typing import Final

from poker.ranking import high, low, names, omaha


class Ranking:
    def __init__(
        self,
        score: Callable[[list[int], list[int]], int],
        describe: Callable[[int], str],
        lowball: bool = False,
        aces_low: bool = False,
    ) -> None:
        self.score = score  # of a player's own cards and the board
        self.describe = describe
        self.lowball = lowball  # low cards win
        self.aces_low = aces_low

    def place(self, card: int) -> int:
        """A card's place in the deck, by rank and then by suit."""
        return (card + 4) % 52 if self.aces_low else card

    def showing(self, up_cards: list[int]) -> int:
        """A stud board, where straights and flushes count neither for nor against."""
        if self.aces_low:
            return low.best_ace_to_five(up_cards)
        score = high.showing(up_cards)
        return low.LOW_CEILING - score if self.lowball else score


HIGH: Final = Ranking(lambda own, board: high.best_high(own + board), names.describe_high)
OMAHA: Final = Ranking(omaha.best_omaha_high, names.describe_high)
SHORT_DECK: Final = Ranking(
    lambda own, board: high.best_short_deck(own + board, False), names.describe_short_deck
)
SHORT_DECK_TRIPS_FIRST: Final = Ranking(
    lambda own, board: high.best_short_deck(own + board, True), names.describe_short_deck
)
EIGHT_OR_BETTER: Final = Ranking(
    lambda own, board: low.best_eight_low(own + board),
    names.describe_low,
    lowball=True,
    aces_low=True,
)
OMAHA_EIGHT_OR_BETTER: Final = Ranking(
    omaha.best_omaha_low, names.describe_low, lowball=True, aces_low=True
)
ACE_TO_FIVE: Final = Ranking(
    lambda own, board: low.best_ace_to_five(own + board),
    names.describe_low,
    lowball=True,
    aces_low=True,
)
DEUCE_TO_SEVEN: Final = Ranking(
    lambda own, board: low.deuce_to_seven(own + board), names.describe_deuce_to_seven, lowball=True
)
BADUGI: Final = Ranking(
    lambda own, board: low.badugi(own), names.describe_badugi, lowball=True, aces_low=True
)
BADUGI_ACES_HIGH: Final = Ranking(
    lambda own, board: low.badugi(own, aces_low=False),
    lambda score: names.describe_badugi(score, aces_low=False),
    lowball=True,
)
