"""Streets and deals for formats that leave them to be counted."""

from typing import Final

from ingest.cards import Cards
from ingest.events import DEAL
from ingest.readers.shared.builder import HandBuilder
from poker.games import GAMES

STUD_STREETS: Final = GAMES["stud"].street_names

_WITH_MORE_CARDS: Final = {
    ("omaha", 5): "5-card-omaha",
    ("omaha", 6): "6-card-omaha",
    ("omaha-hilo", 5): "5-card-omaha-hilo",
    ("omaha-hilo", 6): "6-card-omaha-hilo",
}


def first_street(game: str) -> str:
    return GAMES[game].street_names[0]


def omaha_with(game: str, hand_sizes: list[int]) -> str:
    """The Omaha that is meant where only the hands say how many cards it deals."""
    return _WITH_MORE_CARDS.get((game, min([n for n in hand_sizes if n >= 4], default=4)), game)


def deal_stud_in_order(builder: HandBuilder, player: int, cards: Cards) -> None:
    """Any number of a player's next stud cards, whose faces follow from their place."""
    state = builder.states[player]
    event = builder.add(DEAL, player)
    first = GAMES[builder.hand.game].streets[0]
    if builder.street_name == "seventh":
        event.cards = cards
    elif builder.street_name == first.name:
        down = max(first.down - len(state.cards), 0)
        event.cards, event.up = cards[:down], cards[down:]
    else:
        event.up = cards
    state.cards += cards
