"""A rulebook as the replay sees it: the resolved settings for one game, in plain values."""

from typing import Final

from audit.schedules import BuyIns, RakeSchedule
from audit.ultimate_settings import UltimateSettings
from ingest.model import Hand

NO_CAP: Final = -1

# Settings.short_all_in
HALF_BET: Final = "half-bet"
HALF_BET_OR_MULTIPLE: Final = "half-bet-or-multiple"
EITHER_FORM: Final = "either"

# Settings.tied_boards and Settings.odd_chip
ANY: Final = "any"
LOWEST_SEAT: Final = "lowest-seat"
BY_SUIT: Final = "suit"
LEFT_OF_BUTTON: Final = "left-of-button"

# Settings.short_buys
NEVER: Final = "none"
ONE_PER_FULL: Final = "one-per-full"
NOT_APPLICABLE: Final = "not-applicable"

OFF: Final = "off"


class Settings:
    """Each attribute has the name of its key in a rulebook file."""

    double_bet: bool = False
    double_bet_opener_needs_pair: bool = False
    tied_boards: str = ANY
    next_best_board_opens: bool = True  # when the best board is all-in
    raise_cap: int = 4
    cap_heads_up: bool = False
    cap_two_handed: bool = True  # when false, a table of two players has cap_heads_up false
    short_all_in: str = EITHER_FORM
    short_buys: str = ONE_PER_FULL
    time_limit: int = 0  # microseconds; 0 for none
    odd_chip: str = ANY
    max_discards: int = 5
    trips_beat_straight: bool | None = None  # short deck; None accepts either
    button_moves: bool = False

    def __init__(self, rulebook: str) -> None:
        self.rulebook = rulebook
        self.severities: dict[str, str] = {}  # rule id to error, warning or off
        self.assumed: frozenset[str] = frozenset()  # keys that are common practice, not house text
        self.ultimate = UltimateSettings()
        self.buy_ins: list[BuyIns] = []  # for this game; the first that covers a hand governs it
        self.rake_schedules: list[RakeSchedule] = []  # likewise

    def min_buy_in(self, hand: Hand) -> int:
        """The rulebook's minimum for this hand's stakes, else the record's own; 0 if unknown."""
        for entry in self.buy_ins:
            if entry.minimum and entry.scope.covers(hand):
                return entry.minimum
        return hand.stakes.min_buy_in

    def max_buy_in(self, hand: Hand) -> int:
        for entry in self.buy_ins:
            if entry.maximum and entry.scope.covers(hand):
                return entry.maximum
        return hand.stakes.max_buy_in
