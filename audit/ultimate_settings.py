"""What a rulebook's `[ultimate]` table settles, each setting declared once."""

from typing import Final

from audit.setting import (
    NONE,
    Book,
    Odds,
    choice,
    declared_in,
    money,
    multiples,
    pay_table,
    pay_table_with_losses,
    setting,
)

PUSH: Final = (0, 1)  # returns the stake

# The keys of a pay table, weakest first.
HANDS: Final = (
    "high_card", "pair", "two_pair", "three_of_a_kind", "straight", "flush",
    "full_house", "four_of_a_kind", "straight_flush", "royal_flush",
)  # fmt: skip
_BLIND_PAYS: Final = {
    "royal_flush": "500:1", "straight_flush": "50:1", "four_of_a_kind": "10:1",
    "full_house": "3:1", "flush": "3:2", "straight": "1:1",
}  # fmt: skip
_TRIPS_PAYS: Final = {
    "royal_flush": "50:1", "straight_flush": "40:1", "four_of_a_kind": "30:1",
    "full_house": "8:1", "flush": "7:1", "straight": "4:1", "three_of_a_kind": "3:1",
}  # fmt: skip


class UltimateSettings:
    flop_bets: tuple[int, ...] = setting([2], multiples)  # the Play bets on the flop, in antes
    qualifier: str = choice(*HANDS, default="pair")  # the least hand that qualifies the house
    payout_cap: int = setting(NONE, money, none=0)  # the most that a player's bets win in a hand
    fold_forfeits_trips: bool = setting(False, bool)
    # A winning hand that is not listed pushes the Blind. A hand that is not listed loses Trips.
    blind_pays: dict[str, Odds] = setting(_BLIND_PAYS, pay_table)
    trips_pays: dict[str, Odds] = setting(_TRIPS_PAYS, pay_table_with_losses)

    def __init__(self, stated: Book | None = None) -> None:
        for key, declared in ULTIMATE_KEYS.items():
            setattr(self, key, declared.read((stated or {}).get(key, declared.default)))


ULTIMATE_KEYS: Final = declared_in(UltimateSettings)
