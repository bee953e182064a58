"""What is said of a statistic. Its sums, its keys, its labels and its filter all follow."""

from collections.abc import Callable
from typing import Any, Final

from audit.engine.pot_table import PotTable
from audit.engine.trace import Decision
from audit.facts.record import PACKED, SeatFacts
from poker.games import ULTIMATE, Game

# The tables in which a statistic can be given again.
BY_POSITION: Final = "by_position"
BY_DOOR_CARD: Final = "by_door_card"


class Count:
    """A number kept for each seat, in `width` bits of one of the PACKED columns."""

    def __init__(self, column: str, shift: int, width: int = 1, equals: int = 0) -> None:
        self.column = column
        self.shift = shift
        self.width = width
        self.equals = equals  # if given, the count is 1 where the bits hold this, and else 0
        self.top = (1 << width) - 1
        self.name = f"{column}_{shift}" + (f"_is_{equals}" if equals else "")  # of its sum
        self.at = list(PACKED).index(column)  # in `SeatFacts.packed`

    def of(self, seat: SeatFacts) -> int:
        held = seat.packed[self.at] >> self.shift & self.top
        return int(held == self.equals) if self.equals else held

    def add(self, seat: SeatFacts, count: int = 1) -> None:
        """It stops at its top rather than spill into its neighbour."""
        packed = seat.packed[self.at]
        count = min(count, self.top - (packed >> self.shift & self.top))
        if count:
            seat.packed[self.at] = packed + (count << self.shift)


class Rate:
    """The counts that add up to how often he did a thing, and those for how often he could."""

    def __init__(self, did: list[Count], could: list[Count], rare: bool = False) -> None:
        self.did = did
        self.could = could
        self.rare = rare  # left out of the statistics of one who never did it


class Once(Rate):
    """What happens at most once a hand: the same bit of `chances` and of `taken`."""

    def __init__(self, bit: int, chances: str = "chances", taken: str = "taken") -> None:
        super().__init__([Count(taken, bit)], [Count(chances, bit)])
        self._bit = 1 << bit
        self._taken = self.did[0].at
        self._chances = self.could[0].at

    def note(self, seat: SeatFacts, did: bool) -> None:
        """He had the chance, and perhaps took it."""
        packed = seat.packed
        packed[self._chances] = packed[self._chances] | self._bit
        if did:
            packed[self._taken] = packed[self._taken] | self._bit


class Play:
    """A replayed hand of a game with a pot."""

    def __init__(self, table: PotTable) -> None:
        self.table = table
        self.first_round: list[Decision] = []
        self.later_rounds: list[Decision] = []
        for decision in table.decisions:
            (self.later_rounds if decision.round else self.first_round).append(decision)


def has_pot(game: Game) -> bool:
    return game.family != ULTIMATE


class Statistic:
    def __init__(
        self,
        key: str,
        label: str,
        meaning: str,
        rate: Rate | Callable[[Game], dict[str, Rate]],
        count: Callable[[list[SeatFacts], Any], None],
        games: Callable[[Game], bool] = has_pot,
        heading: str = "",
        by: tuple[str, ...] = (),
        is_ratio: bool = False,
        is_flag: bool = False,
    ) -> None:
        self.key = key  # in JSON, CSV and filters
        self.label = label  # in text and on pages; `{}` stands for the street, if it goes by them
        self.meaning = meaning
        self.rate = rate  # one, or a game's several by what follows the key and a dot
        # Notes one hand in its seats, given its Play or UltimateReplay. Statistics may share one.
        self.count = count
        self.games = games
        self.heading = heading  # of its column, if it has one in a terminal's list of players
        self.by = by
        self.is_ratio = is_ratio  # its count may exceed its opportunities
        self.is_flag = is_flag  # each hand in its count is a likely mistake

    def rates(self, game: Game) -> dict[str, Rate]:
        """Those that the game has, by their whole keys, such as `continuation.flop`."""
        if not self.games(game):
            return {}
        rate = self.rate
        if isinstance(rate, Rate):
            return {self.key: rate}
        return {f"{self.key}.{part}": one for part, one in rate(game).items()}
