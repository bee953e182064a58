"""Streets and deals for formats that leave them to be counted."""

from ingest.cards import Cards
from ingest.events import DEAL
from ingest.readers.shared.builder import HandBuilder
from poker.games import GAMES


def first_street(game: str) -> str:
    return GAMES[game].street_names[0]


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
