"""The games, as `poker` defines them."""

from poker.games import DRAW, FLOP, GAMES, STUD, ULTIMATE, Game, Street
from poker.ranking.kinds import ACE_TO_FIVE, BADUGI, DEUCE_TO_SEVEN, HIGH, OMAHA, SHORT_DECK

__all__ = [
    "ACE_TO_FIVE", "BADUGI", "DEUCE_TO_SEVEN", "DRAW", "FLOP", "GAMES", "HIGH", "OMAHA",
    "SHORT_DECK", "STUD", "ULTIMATE", "Game", "Street",
]  # fmt: skip
