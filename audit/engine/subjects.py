"""What the engine shows the rules at a moment, besides the table."""

from typing import Final

from mypy_extensions import mypyc_attr

from audit.engine.state import Player
from ingest.cards import Cards
from ingest.events import Event

# Holders of a card besides a seat index, HOUSE, and NOBODY, which is the board.
BURNT: Final = -3
DISCARDED: Final = -4

# Payout.division
UNDECIDED: Final = 0  # a hand that may have won is not known
FAIR: Final = 1
FAIR_BUT_FOR_ODD_CHIP: Final = 2
UNFAIR: Final = 3
BLURRED: Final = 4  # the winners are paid, and a fault in the money may account for their shares


class Repeat:
    def __init__(self, card: int, first: int, second: int) -> None:
        self.card = card
        self.first = first  # its holders
        self.second = second


class DealOrder:
    def __init__(self, deals: list[tuple[int, Event]], due: list[int]) -> None:
        self.deals = deals  # each with its event index
        self.due = due  # the receivers, in the order that cards go round


class Showing:
    def __init__(self, player: Player, cards: Cards) -> None:
        self.player = player
        self.cards = cards
        self.new = player.not_held(cards)  # those not known to be his


@mypyc_attr(acyclic=True)
class Post:
    """One forced bet."""

    def __init__(self, event: int, kind: int, amount: int, player: Player) -> None:
        self.event = event
        self.kind = kind
        self.amount = amount
        self.player = player


@mypyc_attr(acyclic=True)
class Blinds:
    small: Post | None = None
    big: Post | None = None

    def __init__(self, posts: list[Post]) -> None:
        self.posts = posts  # straddles and newcomers' posts too
        self.order: list[Player] = []  # those dealt in, from the button's left

    def other_posters(self) -> list[Player]:
        return [p.player for p in self.posts if p is not self.small and p is not self.big]


@mypyc_attr(acyclic=True)
class Payout:
    """Where the pot went."""

    left: int = 0  # what awards, rake, fees and carry leave over; negative if they exceed the pot
    sold: bool = False  # a player cashed out, so what is left may be the house's
    misreturned: int = 0  # how much too much was handed back as uncalled
    leeway: int = 0  # how far the faults in the money can move any one award
    unreturned: int = 0  # uncalled bets that went back with no event of their own
    division: int = UNDECIDED
    trips_beat_straight: bool = False  # as the winners were found
    doubt: str = ""  # why the winners are not certain, if they are not

    def __init__(self, rake: int, fees: int, carried: int) -> None:
        self.rake = rake
        self.fees = fees
        self.carried = carried
        self.misreturns: dict[int, int] = {}  # by seat index: too much, or negative for too little

    def taken(self) -> int:
        return self.rake + self.fees + self.carried

    def rakeable(self, pot: int) -> int:
        """After a wrong return, the house may have gone by the pot with it or without it."""
        return pot + max(sum(self.misreturns.values()), 0)
