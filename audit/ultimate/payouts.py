"""What each bet should make, given how the hand came out."""

from typing import Final

from audit.setting import Odds
from audit.ultimate.layout import ANTE, BLIND, TRIPS, Wager
from audit.ultimate_settings import HANDS, PUSH, UltimateSettings

# How a player fared against the house.
WON: Final = 0
TIED: Final = 1
LOST: Final = 2
FOLDED: Final = 3
NOT_DEALT: Final = 4

EVEN_MONEY: Final = (1, 1)
LOSS: Final = (-1, 1)


class Result:
    """One way that a player's hand may have come out. Known cards leave only one."""

    def __init__(self, fate: int, qualifies: bool, line: str) -> None:
        self.fate = fate
        self.qualifies = qualifies  # the house does
        self.line = line  # his hand's line of the pay table


def qualifies(terms: UltimateSettings, house_line: str) -> bool:
    return HANDS.index(house_line) >= HANDS.index(terms.qualifier)


def odds_for(terms: UltimateSettings, spot: str, result: Result) -> Odds:
    fate = result.fate
    if fate == NOT_DEALT:
        return PUSH
    if spot == TRIPS:
        if fate == FOLDED and terms.fold_forfeits_trips:
            return LOSS
        return terms.trips_pays.get(result.line, LOSS)
    if fate == FOLDED:
        return LOSS
    if fate == TIED or (spot == ANTE and not result.qualifies):
        return PUSH
    if fate == LOST:
        return LOSS
    return terms.blind_pays.get(result.line, PUSH) if spot == BLIND else EVEN_MONEY


def payout(stake: int, odds: Odds, chip: int) -> int:
    """The net result of a stake. Winnings round down to the smallest chip."""
    winnings, per = odds
    return -stake if winnings < 0 else stake * winnings // per // chip * chip


def fair_amounts(wager: Wager, odds: Odds, chip: int) -> tuple[int, int]:
    """Several stakes on a spot may be rounded one by one, or as one pile."""
    one_by_one = 0
    for stake in wager.stakes:
        one_by_one += payout(stake, odds, chip)
    return one_by_one, payout(wager.staked, odds, chip)
