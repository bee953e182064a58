"""What a room does now and then: kill pots, promotions and jackpots. Hand numbers say when."""

from typing import Final

from ingest.events import JACKPOT, PROMOTION, TO_ACCOUNT, Event
from ingest.model import FULL_KILL, HALF_KILL
from simulator.dealer import Dealer, chips, named
from simulator.plan import least_bet

_KILLS: Final = {45: HALF_KILL, 90: FULL_KILL}  # by the hand's place in each hundred
_PROMOTION_EVERY: Final = 170
_JACKPOT_EVERY: Final = 430


def kill_for(number: int) -> str:
    return _KILLS.get(number % 100, "")


def payments(dealer: Dealer) -> list[Event]:
    number, bet = dealer.hand.number, least_bet(dealer.stakes)
    lucky = number % len(dealer.hand.seats)
    if number % _JACKPOT_EVERY == 0:
        return [chips(JACKPOT, lucky, 10 * bet)]
    return [] if number % _PROMOTION_EVERY else [named(PROMOTION, lucky, TO_ACCOUNT, bet)]
