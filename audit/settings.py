"""A rulebook as the replay sees it: the resolved settings for one game, in plain values."""

from typing import Final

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
