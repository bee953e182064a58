"""The parts of a rulebook that depend on a hand's stakes or date: tables, buy-ins, rake, fees."""

from datetime import UTC, datetime
from typing import Final

from ingest.model import FIXED_LIMIT, PLAY_MONEY, TOURNAMENT_CHIPS, Hand, Stakes
from ingest.money import UNIT

# RakeSchedule.rounding
DOWN: Final = "down"
NEAREST: Final = "nearest"
UP: Final = "up"


def seconds_at(written: str, day_ends: bool = False) -> int:
    """The second at which a UTC date or time begins; for a whole day, perhaps at which it ends."""
    start = int(datetime.fromisoformat(written).replace(tzinfo=UTC).timestamp())
    return start + 86_400 if day_ends and "T" not in written else start


def stakes_of(hand: Hand) -> tuple[int, int]:
    return figures(hand.limit, hand.stakes)


def figures(limit: str, stakes: Stakes) -> tuple[int, int]:
    """The two figures by which a table is known: its bets, its range, or its blinds."""
    if stakes.guessed:
        return 0, 0
    if limit == FIXED_LIMIT and stakes.small_bet:
        return stakes.small_bet, stakes.big_bet
    if stakes.max_bet:
        return stakes.min_bet, stakes.max_bet
    return stakes.small_blind, stakes.big_blind


class Scope:
    """The hands that an entry covers. What is left empty does not narrow it."""

    def __init__(self) -> None:
        self.limits: list[str] = []
        self.currencies: list[str] = []
        self.stakes: list[tuple[int, int]] = []
        self.start: int | None = None  # seconds since 1970
        self.end: int | None = None  # the first second not covered

    def covers(self, hand: Hand) -> bool:
        if self.currencies:
            if hand.currency not in self.currencies:
                return False
        elif hand.currency in (PLAY_MONEY, TOURNAMENT_CHIPS):
            return False
        if self.limits and hand.limit not in self.limits:
            return False
        if self.stakes and stakes_of(hand) not in self.stakes:
            return False
        return self.in_force(hand.started_at)

    def in_force(self, time: int | None) -> bool:
        if time is None:
            return self.start is None and self.end is None
        return (self.start is None or time >= self.start) and (self.end is None or time < self.end)


FORCED_BETS: Final[tuple[str, ...]] = ("ante", "bring_in", "small_blind", "big_blind")


class ApprovedTable:
    min_trips: int = 0
    max_trips: int | None = None

    def __init__(self, scope: Scope, forced: dict[str, list[int]], kills: list[str]) -> None:
        self.scope = scope
        self.forced = forced  # the sizes allowed, for those of FORCED_BETS that it lists
        self.kills = kills


class BuyIns:
    def __init__(self, scope: Scope, minimum: int, maximum: int) -> None:
        self.scope = scope
        self.minimum = minimum  # 0 where the entry gives none
        self.maximum = maximum


class RakeSchedule:
    """What the house takes from a pot, as rake or as fees."""

    step: int = 0  # it is taken in multiples of this; 0 for the smallest chip
    rounding: str = ""  # if the rulebook leaves it open, the house may round either way
    min_pot: int = 0  # a smaller pot pays nothing

    def __init__(self, scope: Scope, percent: int) -> None:
        self.scope = scope
        self.percent = percent  # scaled as money is
        self.caps: list[tuple[int, int]] = []  # (from this many players, the cap), rising
        self.free_streets: frozenset[str] = frozenset()  # a hand that ends on one pays nothing

    def share(self, pot: int, chip: int, rounding: str) -> int:
        """The percentage of a pot, in whole steps."""
        step = self.step or chip
        exact, divisor = pot * self.percent, 100 * UNIT * step
        if rounding == UP:
            exact += divisor - 1
        elif rounding == NEAREST:
            exact += divisor // 2
        return exact // divisor * step

    def cap(self, players: int) -> int | None:
        if not self.caps:
            return None
        cap = self.caps[0][1]
        for fewest, amount in self.caps:
            if players >= fewest:
                cap = amount
        return cap
