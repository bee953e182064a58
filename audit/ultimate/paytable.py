"""Which line of a pay table a hand is on, and what a Trips table is worth to the house."""

from fractions import Fraction
from typing import Final

from audit.ultimate_settings import HANDS, UltimateSettings
from poker.ranking.high import ROYAL_FLUSH_SCORE, category

# How many of the 133,784,560 seven-card hands make each best hand.
HAND_COUNTS: Final = {
    "royal_flush": 4_324,
    "straight_flush": 37_260,
    "four_of_a_kind": 224_848,
    "full_house": 3_473_184,
    "flush": 4_047_644,
    "straight": 6_180_020,
    "three_of_a_kind": 6_461_620,
    "two_pair": 31_433_400,
    "pair": 58_627_800,
    "high_card": 23_294_460,
}
ALL_HANDS: Final = sum(HAND_COUNTS.values())


def pay_line(score: int) -> str:
    return "royal_flush" if score == ROYAL_FLUSH_SCORE else HANDS[category(score) - 1]


def trips_edge(settings: UltimateSettings) -> Fraction:
    """The share of each Trips stake that the house keeps, before rounding, caps and forfeits."""
    returned = Fraction(0)
    for line, count in HAND_COUNTS.items():
        winnings, stake = settings.trips_pays.get(line, (-1, 1))
        returned += Fraction(count * winnings, stake)
    return -returned / ALL_HANDS
