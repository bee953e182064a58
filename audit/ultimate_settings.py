"""What a rulebook settles for Ultimate Hold'em, in plain values."""

from typing import Final

# Winnings to stake, so 3:2 is (3, 2). PUSH returns the stake.
Odds = tuple[int, int]
PUSH: Final = (0, 1)

# The keys of a pay table, weakest first.
HANDS: Final = (
    "high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush",
    "full_house", "four_of_a_kind", "straight_flush", "royal_flush",
)  # fmt: skip


class UltimateSettings:
    """Each attribute has the name of its key in a rulebook file."""

    def __init__(self) -> None:
        self.flop_bets: tuple[int, ...] = (2,)  # the Play bets allowed on the flop, in antes
        self.qualifier: str = "pair"  # the least of HANDS with which the house qualifies
        self.payout_cap: int = 0  # the most that one player's bets win in a hand; 0 for no cap
        self.fold_forfeits_trips: bool = False
        # A winning hand that is not listed pushes the Blind.
        self.blind_pays: dict[str, Odds] = {
            "royal_flush": (500, 1),
            "straight_flush": (50, 1),
            "four_of_a_kind": (10, 1),
            "full_house": (3, 1),
            "flush": (3, 2),
            "straight": (1, 1),
        }
        # A hand that is not listed loses Trips.
        self.trips_pays: dict[str, Odds] = {
            "royal_flush": (50, 1),
            "straight_flush": (40, 1),
            "four_of_a_kind": (30, 1),
            "full_house": (8, 1),
            "flush": (7, 1),
            "straight": (4, 1),
            "three_of_a_kind": (3, 1),
        }
