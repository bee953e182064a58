"""What only the draw games have."""

from typing import Final

from audit.facts.record import SeatFacts
from audit.facts.statistic import Count, Play, Rate, Statistic
from poker.games import DRAW, Game

# For each draw, one more than the cards that he took; 0 for no turn.
DRAWS: Final = [Count("tallies", 43, 3), Count("tallies", 46, 3), Count("tallies", 49, 3)]
_MOST: Final = 5
_MOST_IN_BLIND_DRAW: Final = 3


def _is_draw(game: Game) -> bool:
    return game.family == DRAW


def _draws(seats: list[SeatFacts], play: Play) -> None:
    for draw, index, cards in play.table.draws:
        taken = DRAWS[draw - 1]
        if not taken.of(seats[index]):  # a second discard at one draw is a fault, not a turn
            taken.add(seats[index], min(cards, _MOST) + 1)


def _by_draw_and_cards(game: Game) -> dict[str, Rate]:
    """Every legal number of cards, and any other that he took."""
    most = _MOST_IN_BLIND_DRAW if game.blind_round else game.streets[0].down
    rates: dict[str, Rate] = {}
    for at, draw in enumerate(DRAWS[: game.street_names.count("draw")]):
        turns = [Count(draw.column, draw.shift, draw.width, n + 1) for n in range(_MOST + 1)]
        for cards, took in enumerate(turns):
            rates[f"{at + 1}.{cards}"] = Rate([took], turns, rare=cards > most)
    return rates


STATISTICS: Final = [
    Statistic("cards_drawn", "Cards drawn", "Took so many cards, of his turns at that draw",
              _by_draw_and_cards, _draws, _is_draw),
]  # fmt: skip
