"""Amounts as the replayer writes them: in chips, or in big blinds."""

from decimal import Decimal
from typing import Final, NamedTuple

from dashboards.formats import chips, money
from ingest.events import BIG_BLIND
from ingest.model import Hand
from ingest.money import UNIT, money_text
from poker.games import GAMES, ULTIMATE


class Amounts(NamedTuple):
    size: int = 0  # of the unit; 0 for the table's own chips
    name: str = ""
    short: str = ""

    def __call__(self, amount: int, sign: bool = False) -> str:
        if not self.size:
            return chips(amount, sign)
        return f"{money(round(Decimal(amount) / self.size, 2), sign=sign)}\xa0{self.short}"

    def in_sentence(self, amount: int) -> str:
        return self(amount) if self.size else money_text(amount)

    def stored(self, amount: Decimal | None, currency: str, sign: bool = False) -> str:
        if amount is None or not self.size:
            return money(amount, currency, sign)
        return self(int(amount * UNIT), sign)


IN_CHIPS: Final = Amounts()


def in_big_blinds(hand: Hand) -> Amounts | None:
    """A game with no blinds is counted in big bets."""
    stakes = hand.stakes
    posted = [event.amount for event in hand.events if event.kind == BIG_BLIND]
    if blind := stakes.big_blind or max(posted, default=0):
        return Amounts(blind, "Big blinds", "bb")
    bet = stakes.big_bet or stakes.max_bet
    return Amounts(bet, "Big bets", "BB") if bet and GAMES[hand.game].family != ULTIMATE else None
