"""Exact money: an integer count of ten-thousandths of the currency's unit, or of a chip."""

from decimal import Decimal
from typing import Final

PLACES: Final = 4
UNIT: Final = 10_000
CENT: Final = 100
MAX_DIGITS: Final = 12

_CENTS: Final = tuple([f".{cents:02}" for cents in range(100)])


def parse_money(text: str) -> int:
    """Read a plain, unsigned decimal such as `12.50`. One that cannot be exact is a ValueError."""
    whole, _, fraction = text.partition(".")
    digits = whole + fraction
    if not (digits.isascii() and digits.isdigit()):
        raise ValueError(f"{text[:30]!r} is not an amount")
    fraction = fraction.rstrip("0")
    if len(fraction) > PLACES:
        raise ValueError(f"{text[:30]} is finer than {PLACES} decimal places, and is never rounded")
    whole = whole.lstrip("0")
    if len(whole) > MAX_DIGITS:
        raise ValueError(f"{text[:30]} has more than {MAX_DIGITS} digits")
    return int(whole + fraction.ljust(PLACES, "0"))


def money_text(amount: int) -> str:
    """Write whole amounts bare and others with at least two places: `3`, `-0.40`, `0.005`."""
    sign = ""
    if amount < 0:
        sign, amount = "-", -amount
    whole, fraction = amount // UNIT, amount % UNIT
    if fraction == 0:
        return sign + str(whole)
    if fraction % CENT == 0:
        return f"{sign}{whole}{_CENTS[fraction // CENT]}"
    return sign + str(whole) + "." + str(UNIT + fraction)[1:].rstrip("0")


def to_decimal(amount: int) -> Decimal:
    return Decimal(money_text(amount))
