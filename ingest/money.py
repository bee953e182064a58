"""Exact money: an integer count of ten-thousandths of the currency's unit, or of a chip."""

from decimal import Decimal
from typing import Final

from mypy_extensions import i64

PLACES: Final = 4
UNIT: Final = 10_000
CENT: Final = 100
MAX_DIGITS: Final = 12

_POINT: Final = 46
_ZERO: Final = 48
_CENTS: Final = tuple([f".{cents:02}" for cents in range(100)])


def parse_money(text: str) -> int:
    """Read a plain, unsigned decimal such as `12.50`. One that cannot be exact is a ValueError."""
    simple = simple_money(text, 0, len(text))
    if simple >= 0:
        return simple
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


def simple_money(text: str, start: i64, end: i64) -> int:
    """Nearly every amount is like `12.50` or `300`, and needs no new strings. Otherwise -1."""
    scale: i64 = UNIT
    point: i64 = end
    if end - start > 3 and ord(text[end - 3]) == _POINT:
        point, scale = end - 3, CENT
    if not 0 < point - start <= MAX_DIGITS:
        return -1
    number: i64 = 0
    for at in range(start, end):
        digit: i64 = ord(text[at]) - _ZERO
        if 0 <= digit <= 9:
            number = number * 10 + digit
        elif at != point:
            return -1
    return number * scale


def money_text(amount: int) -> str:
    """Write whole amounts bare and others with at least two places: `3`, `-0.40`, `0.005`."""
    sign = ""
    if amount < 0:
        sign, amount = "-", -amount
    whole, fraction = amount // UNIT, amount % UNIT
    if fraction == 0:
        return sign + str(whole)
    if fraction % CENT == 0:
        return sign + str(whole) + _CENTS[fraction // CENT]
    return sign + str(whole) + "." + str(UNIT + fraction)[1:].rstrip("0")


def to_decimal(amount: int) -> Decimal:
    return Decimal(money_text(amount))
