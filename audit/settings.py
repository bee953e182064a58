"""A rulebook's settings, each declared once, and their values for one game."""

from typing import Final

from audit.result import Unchecked
from audit.schedules import ApprovedTable, BuyIns, RakeSchedule
from audit.setting import NONE, Book, choice, declared_in, microseconds, pair, setting
from audit.ultimate_settings import UltimateSettings
from ingest.model import Hand
from poker.games import GAMES, STUD_GAMES, ULTIMATE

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

LISTS: Final = ("buy_ins", "rake", "fees", "tables")  # the keys that hold lists of entries


_POT_GAMES: Final = [name for name, game in GAMES.items() if game.family != ULTIMATE]
_OPEN_PAIR_GAMES: Final = [name for name, game in GAMES.items() if game.open_pair]


class Settings:
    """Each setting is a key of a rulebook file, at its top level or for one game."""

    double_bet: bool = setting(False, bool, _OPEN_PAIR_GAMES)
    double_bet_opener_needs_pair: bool = setting(False, bool, _OPEN_PAIR_GAMES)
    tied_boards: str = choice(ANY, LOWEST_SEAT, BY_SUIT, games=STUD_GAMES)
    next_best_board_opens: bool = setting(True, bool, STUD_GAMES)  # when the best is all-in
    raise_cap: int = setting(4, int, _POT_GAMES, none=NO_CAP)
    cap_heads_up: bool = setting(False, bool, _POT_GAMES)
    # When false, a table of two players has cap_heads_up false.
    cap_two_handed: bool = setting(True, bool, _POT_GAMES)
    short_all_in: str = choice(EITHER_FORM, HALF_BET, HALF_BET_OR_MULTIPLE, games=_POT_GAMES)
    # No limit and pot limit: whoever checked may make a short all-in bet up to the least bet.
    complete_after_check: bool = setting(False, bool, _POT_GAMES)
    short_buys: str = choice(ONE_PER_FULL, NEVER, NOT_APPLICABLE)
    time_limit: int = setting(NONE, microseconds, _POT_GAMES, none=0)
    odd_chip: str = choice(ANY, BY_SUIT, LEFT_OF_BUTTON, games=_POT_GAMES)
    max_discards: int = setting(5, int, ["five-card-draw"], most=5)
    trips_beat_straight: bool | None = setting("either", bool, ["short-deck"], either=None)
    # Where there are blinds, a dead button may lawfully stay put.
    button_moves: bool = setting(False, bool, ["blind-draw", "ultimate-holdem"])
    bet_range: tuple[int, int] = setting(NONE, pair, ["blind-draw"], none=(0, 0))  # if unstated
    ratholing_minutes: int = setting(NONE, int, most=525_600, none=0)
    report_low_rake: bool = setting(False, bool, _POT_GAMES)

    def __init__(self, rulebook: str, stated: Book | None = None) -> None:
        stated = stated or {}
        for key, declared in KEYS.items():
            setattr(self, key, declared.read(stated.get(key, declared.default)))
        self.rulebook = rulebook
        self.severities: dict[str, str] = {}  # rule id to error, warning or off
        self.remedies: dict[str, str] = {}  # rule id to refund, stands or undetermined
        self.room_rules: tuple[Unchecked, ...] = ()  # as they are listed where there is no database
        self.assumed: frozenset[str] = frozenset()  # keys that are common practice, not house text
        self.ultimate = UltimateSettings(stated.get("ultimate"))
        self.buy_ins: list[BuyIns] = []  # for this game; the first that covers a hand governs it
        self.rake_schedules: list[RakeSchedule] = []  # likewise
        self.fee_schedules: list[RakeSchedule] = []
        self.tables: list[ApprovedTable] | None = None  # None if it lists none for any game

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


KEYS: Final = declared_in(Settings)
