"""Starting hands in classes: the squares of hold'em's grid, and what stud players call theirs."""

from collections.abc import Callable
from functools import cache
from itertools import combinations, combinations_with_replacement
from typing import Final

from audit.facts.record import NO_DOOR
from audit.facts.starting import Starting, pack_starting, unpack_starting
from ingest.cards import ACE, RANKS
from poker.games import GAMES, STUD, Game
from warehouse.sql import Sql, bind, joined

_SEVEN: Final = RANKS.index("7")
_TEN: Final = RANKS.index("T")

# In the order in which they are shown. A hand is in the first that it fits.
HIGH: Final = {
    "rolled_up": "Rolled up",
    "big_pair_buried": "Tens to aces, buried",
    "big_pair_split": "Tens to aces, split",
    "medium_pair_buried": "Sevens to nines, buried",
    "medium_pair_split": "Sevens to nines, split",
    "small_pair_buried": "Twos to sixes, buried",
    "small_pair_split": "Twos to sixes, split",
    "three_straight_flush": "Three to a straight flush",
    "three_flush": "Three to a flush",
    "three_straight": "Three in a row",
    "three_high": "Three cards ten or higher",
    "other": "Anything else",
}
HIGH_LOW: Final = {
    "rolled_up": HIGH["rolled_up"],
    "aces": "Pair of aces",
    "low_suited": "Three low cards, suited",
    "low_connected": "Three low cards in a row",
    "low_with_ace": "Three low cards with an ace",
    "three_low": "Other three low cards",
    "low_pair": "Low pair with a low card",
    "high_pair": "Nines to kings",
    "other_pair": "Low pair with a high card",
    "three_flush": HIGH["three_flush"],
    "other": HIGH["other"],
}
LOW: Final = {
    "three_to_5": "Three-card five or better",
    "three_to_6": "Three-card six",
    "three_to_7": "Three-card seven",
    "three_to_8": "Three-card eight",
    "three_to_9": "Three-card nine",
    "high_card_hidden": "Two to an eight, high card hidden",
    "high_card_showing": "Two to an eight, high card showing",
    "paired": "Paired",
    "other": HIGH["other"],
}
THIRD_STREET: Final = HIGH | HIGH_LOW | LOW


def _pips(rank: int, aces_low: bool = True) -> int:
    return 1 if rank == ACE and aces_low else rank + 2


def _in_a_row(pips: list[int]) -> bool:
    return max(pips) - min(pips) == len(set(pips)) - 1 == 2


def _square(hand: Starting, game: Game) -> str:
    high, low = (RANKS[rank] for rank in hand.ranks)
    return high + low + ("" if high == low else "s" if hand.suited else "o")


def _for_high(hand: Starting, game: Game) -> str:
    high, middle, low = hand.ranks
    if high == low:
        return "rolled_up"
    if middle in (high, low):
        size = "big" if middle >= _TEN else "medium" if middle >= _SEVEN else "small"
        return f"{size}_pair_{'split' if hand.door == middle else 'buried'}"
    in_a_row = _in_a_row(hand.ranks) or _in_a_row([_pips(rank) for rank in hand.ranks])
    if hand.suited:
        return "three_straight_flush" if in_a_row else "three_flush"
    return "three_straight" if in_a_row else "three_high" if low >= _TEN else "other"


def _for_high_low(hand: Starting, game: Game) -> str:
    low, middle, high = pips = sorted(map(_pips, hand.ranks))
    if high == low:
        return "rolled_up"
    if middle == 1:
        return "aces"
    if middle in (high, low):
        return "low_pair" if high <= 8 else "high_pair" if middle > 8 else "other_pair"
    if high > 8:
        return "three_flush" if hand.suited else "other"
    if hand.suited:
        return "low_suited"
    return "low_connected" if _in_a_row(pips) else "low_with_ace" if low == 1 else "three_low"


def _for_low(hand: Starting, game: Game) -> str:
    low, middle, high = sorted(_pips(rank, game.ranking.aces_low) for rank in hand.ranks)
    if middle in (high, low):
        return "paired"
    if high <= 9:
        return f"three_to_{max(high, 5)}"
    if middle > 8:
        return "other"
    showing = _pips(hand.door, game.ranking.aces_low) == high
    return "high_card_showing" if showing else "high_card_hidden"


def has_grid(game: Game) -> bool:
    return game.streets[0].down + game.streets[0].up == 2


def _sorter(game: Game) -> tuple[Callable[[Starting, Game], str], dict[str, str]] | None:
    """What puts a hand in its class, and the names of the classes."""
    if has_grid(game):
        return _square, {square: square for row in grid() for square in row}
    if game.family != STUD:
        return None
    if game.split:
        return _for_high_low, HIGH_LOW
    return (_for_low, LOW) if game.ranking.lowball else (_for_high, HIGH)


def grid() -> list[list[str]]:
    """Aces first, with the suited hands above the pairs."""
    places = list(enumerate(reversed(RANKS)))
    return [
        [a + b if i == j else f"{a}{b}s" if i < j else f"{b}{a}o" for j, b in places]
        for i, a in places
    ]


@cache
def names_in(game: str) -> dict[str, str]:
    """The game's classes with their words; none if it has more than three starting cards."""
    sorter = _sorter(GAMES[game])
    return sorter[1] if sorter else {}


def names() -> list[str]:
    return list(dict.fromkeys(name for game in GAMES for name in names_in(game)))


def words(name: str) -> str:
    return THIRD_STREET.get(name, name)


@cache
def classes_in(name: str) -> dict[int, str]:
    """The class of each value of `starting` that the game can have."""
    game = GAMES[name]
    if not (sorter := _sorter(game)):
        return {}
    size = game.streets[0].down + game.streets[0].up
    hands = [
        [4 * rank + suit for suit, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(len(RANKS)), size)
    ]
    hands += [[4 * rank for rank in ranks] for ranks in combinations(range(len(RANKS)), size)]
    packed = {
        pack_starting(cards, card >> 2 if game.family == STUD else NO_DOOR)
        for cards in hands
        for card in cards
    }
    return {one: sorter[0](unpack_starting(one), game) for one in sorted(packed)}


def in_class(name: str) -> Sql:
    tests = []
    for game in GAMES:
        if name in names_in(game):
            values = [str(value) for value, found in classes_in(game).items() if found == name]
            tests.append(bind(f"game = ? AND starting IN ({', '.join(values)})", game))
    return joined(" OR ", tests)
