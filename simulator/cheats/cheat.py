"""What a cheat is: someone who steps in at some moments of a hand, within the rules."""

from typing import ClassVar, Final

from audit.engine.state import Option, Player
from ingest.events import Event
from poker.games import DRAW, FLOP, STUD, ULTIMATE
from simulator.dealer import Dealer
from simulator.person import Person
from simulator.strength import strength

POT_GAMES: Final = (STUD, DRAW, FLOP)


class Cheat:
    """Each method is one moment, at which an honest table changes nothing."""

    name: ClassVar[str]
    what: ClassVar[str]  # as the answer key words it
    takes: ClassVar[int] = 0  # people; none if it is the room itself that cheats
    families: ClassVar[tuple[str, ...]] = (*POT_GAMES, ULTIMATE)
    rate: ClassVar[float] = 1.0  # the share of its hands in which it is at work, at full strength

    def __init__(self, people: list[Person], strength: float) -> None:
        self.people = people
        self.names = [person.name for person in people]
        self.strength = strength

    def is_at_work(self, dealer: Dealer) -> bool:
        """Decided afresh for each hand in which all its people are dealt in."""
        return dealer.dice.chance(self.rate * self.strength)

    def shuffle(self, dealer: Dealer) -> None:
        """Change the deck."""

    def deal(self, dealer: Dealer, planned: list[Event]) -> None:
        """Change a street's cards before anyone sees them."""

    def judge(self, dealer: Dealer, player: Player, read: float) -> float:
        """What one of its people takes his hand to be worth."""
        return read

    def act(self, dealer: Dealer, player: Player, options: list[Option], action: Event) -> Event:
        """What one of its people does, instead of the honest action."""
        return action

    def think(self, dealer: Dealer, seconds: float) -> float:
        """How long one of its people takes to act."""
        return seconds

    def still_in(self, dealer: Dealer) -> list[Player]:
        return [player for player in dealer.live() if player.name in self.names]


def worth(dealer: Dealer, player: Player) -> float:
    """How good his cards really are, to someone who can see them."""
    return strength(dealer.game, dealer.cards_of(player), dealer.table.board)
