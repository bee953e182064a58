"""A rule's example, and the tables and deals that examples share. `notation` reads them."""

from typing import Any, Final

Stakes = dict[str, Any]

STUD: Final[Stakes] = {
    "limit": "fixed", "ante": 1, "bring_in": 3, "small_bet": 10, "big_bet": 20, "chip": 1,
}  # fmt: skip
SPREAD: Final[Stakes] = {"limit": "spread", "ante": 1, "min_bet": 1, "max_bet": 10, "chip": 1}
NO_LIMIT: Final[Stakes] = {"limit": "none", "small_blind": 1, "big_blind": 2, "chip": 1}

# Stud. ana is due to bring in, and bo opens fourth street.
THIRD: Final = "antes; third; ana gets 9s 9d ^2c; bo gets Ks Kd ^8h; cy gets Qs Qd ^7d;"
LIMPED: Final = THIRD + "ana bring_in 3; bo call 3; cy call 3;"
FOURTH: Final = LIMPED + "fourth; ana gets ^3c; bo gets ^Ah; cy gets ^4d;"
OPEN_PAIR: Final = LIMPED + "fourth; ana gets ^3c; bo gets ^8s; cy gets ^4d;"

# Hold'em, with the button on cy. ana's aces hold.
PREFLOP: Final = (
    "ana small_blind 1; bo big_blind 2; preflop; ana gets As Ah; bo gets Ks Kh; cy gets Qs Qh;"
)
RUN_OUT: Final = "flop; board 2c 7d 9h; turn; board 3s; river; board Jc; showdown;"
HOLDEM: Final[dict[str, Any]] = {"game": "holdem", "button": 3}

# Blind draw, with ana first.
PREDRAW: Final = "antes; predraw; ana gets As Ah 2c 7d 9h; bo gets Ks Kh 3c 8d Th;"
ALL_CHECK: Final = "postdraw; ana check; bo check; carry 2"

# Ultimate Hold'em. ana's kings beat the house's fours.
ULTIMATE: Final[dict[str, Any]] = {"game": "ultimate-holdem", "stakes": {"chip": 1}, "button": 1}
HOLE: Final = "preflop; ana gets Kc Qc; house gets 4h 9s;"
STAKED: Final = "ana stakes ante=10 blind=10;" + HOLE
TO_THE_RIVER: Final = "flop; board Kh 4s 7c; river; board 8d 2h;"


class Example:
    """`plays` are consecutive hands of one table, of which the last is the example.

    `table` holds arguments of `notation.table_log`. Besides those, `own_rules` is the text of a
    rulebook, and `last` holds the arguments in which the last hand differs.
    """

    def __init__(self, trips: bool, story: str, plays: tuple[str, ...], table: dict[str, Any]):
        self.trips = trips
        self.story = story
        self.plays = plays
        self.own_rules: str = table.pop("own_rules", "")
        self.last: dict[str, Any] = table.pop("last", {})
        self.table = table
