"""Seeded chance, and a deck of cards."""

from collections.abc import Sequence
from random import Random
from typing import Final, TypeVar

from ingest.cards import Cards
from poker.games import Game
from poker.ranking.kinds import SHORT_DECK

T = TypeVar("T")

LOWEST_SIX: Final = 16


class Dice:
    """Built on `Random.random` alone, the one method whose sequence Python promises to keep."""

    def __init__(self, seed: str) -> None:
        self._random = Random(seed).random

    def roll(self) -> float:
        return self._random()

    def chance(self, probability: float) -> bool:
        return self.roll() < probability

    def below(self, count: int) -> int:
        return int(self.roll() * count)

    def between(self, least: int, most: int) -> int:
        return least + self.below(most - least + 1)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.below(len(items))]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        left = list(items)
        return [left.pop(self.below(len(left))) for _ in items]


class Deck:
    """Each card is chosen as it is drawn, since most of a shuffle would never be used."""

    def __init__(self, game: Game, dice: Dice) -> None:
        self._dice = dice
        self.cards = list(range(LOWEST_SIX if game.ranking is SHORT_DECK else 0, 52))
        self.muck: list[int] = []  # burns and discards, reshuffled if the deck runs out

    def draw(self) -> int:
        if not self.cards:
            self.cards, self.muck = self.muck, []
        return self.cards.pop(self._dice.below(len(self.cards)))

    def take(self, count: int) -> Cards:
        return tuple([self.draw() for _ in range(count)])
