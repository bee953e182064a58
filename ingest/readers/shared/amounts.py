"""Money as sites print it, in any locale."""

import re
from typing import Final

from mypy_extensions import i64

from ingest.money import parse_money, simple_money

_SIGNS: Final = {
    "US$": "USD", "CA$": "CAD", "C$": "CAD", "A$": "AUD", "R$": "BRL", "HK$": "HKD", "$": "USD",
    "€": "EUR", "£": "GBP", "₹": "INR", "¥": "CNY", "￥": "CNY", "₽": "RUB", "₩": "KRW",
    "₱": "PHP", "₴": "UAH", "₺": "TRY", "₸": "KZT", "₫": "VND", "₪": "ILS", "₦": "NGN",
    "zł": "PLN", "Kč": "CZK", "Rs.": "INR", "kr": "SEK", "₮": "USDT",
}  # fmt: skip
_CODES: Final = (
    "USD|EUR|GBP|CAD|AUD|INR|CNY|JPY|RUB|BRL|SEK|NOK|DKK|RSD|RON|BGN|CZK|PLN|HUF|CHF|MXN|COP|ARS"
    "|PEN|UAH|TRY|KRW|PHP|HKD|NZD|ZAR|GEL|KZT"
)
_SIGN: Final = "|".join([re.escape(sign) for sign in _SIGNS])
_CODE: Final = re.compile(rf"(?<![A-Za-z])(?:{_CODES})(?![A-Za-z])")
_UNIT: Final = rf"(?:{_SIGN}|{_CODES}|[Cc]hips?)"
_MARK: Final = rf"^(?:\s*{_UNIT})+|(?:{_UNIT}\s*)+$"
# For a pattern that must take in the whole of an amount, whatever its sign and its grouping.
AMOUNT: Final = (
    rf"(?:(?:{_SIGN})\s?)?\.?\d(?:\d|[.,'’](?=\d)|\s(?=\d{{3}}\b)){{0,24}}"
    rf"(?:\s?(?:{_SIGN})(?![\w.]))?"
)
_LABELLED: Final = re.compile(
    rf"([^\W\d]{{1,20}}(?:[ -][^\W\d]{{1,20}}){{0,6}}?):? {{1,3}}((?:{_UNIT}\s?)?[.\d].{{0,40}})"
)
_SPACING: Final = re.compile("[ \xa0\u202f\u2009'’]")
_GROUPED: Final = re.compile(r"[1-9]\d{0,2}(?:(?: \d{3})+|(?: \d\d)+ \d{3})")
_DOLLAR: Final = 36
_LONGEST: Final = 60
_CACHE_SIZE: Final = 50_000

_amounts: Final[dict[str, int]] = {}


def parse_amount(text: str) -> int:
    """Read `$1,234.50`, `15 788,50 $`, `0,05€` or `1.234,56 EUR`; otherwise a ValueError.

    A lone comma before three digits groups thousands, and a lone point is a decimal point.
    """
    simple = _simple_amount(text)
    if simple >= 0:
        return simple
    amount = _amounts.get(text)
    if amount is None:
        plain = text.removeprefix("$")
        if plain.replace(".", "", 1).isdigit() and not plain.endswith("."):
            amount = parse_money(plain)
        else:
            amount = parse_local_amount(text, False)
        if len(_amounts) >= _CACHE_SIZE:
            _amounts.clear()
        if len(text) <= _LONGEST:
            _amounts[text] = amount
    return amount


def _simple_amount(text: str) -> int:
    return simple_money(text, 1 if text and ord(text[0]) == _DOLLAR else 0, len(text))


def parse_local_amount(text: str, decimal_comma: bool) -> int:
    """As `parse_amount`; with `decimal_comma`, `1.500` is fifteen hundred."""
    number = _SPACING.sub(" ", re.sub(_MARK, "", text[:_LONGEST]).strip())
    whole, fraction = number, "0"
    last = max(number.rfind("."), number.rfind(","))
    if last >= 0 and _is_decimal_mark(number, last, decimal_comma):
        whole, fraction = number[:last] or "0", number[last + 1 :]
    whole = whole.replace(",", " ").replace(".", " ")
    if (
        len(text) > _LONGEST
        or not fraction.isdigit()
        or not (whole.isdigit() or _GROUPED.fullmatch(whole))
    ):
        raise ValueError(f"{text[:30]!r} is not an amount")
    return parse_money(whole.replace(" ", "") + "." + fraction)


def _is_decimal_mark(number: str, at: int, decimal_comma: bool) -> bool:
    mark, before = number[at], number[:at]
    if mark in before:
        return False
    if len(number) - at != 4 or not before.isdigit() or before[0] == "0" or len(before) > 3:
        return True
    return mark == ("," if decimal_comma else ".")


def label_and_figure(text: str) -> tuple[str, str]:
    """`Rake Rs. 3.25` as the words and the whole of what follows; empty if it is not like that."""
    match = _LABELLED.fullmatch(text)
    return ("", "") if match is None else (match[1], match[2])


def labelled_amount(text: str) -> tuple[str, int]:
    """`Rake $1` or `JP Fee 0,25 €` as its label and its amount; otherwise a ValueError."""
    label, _, figure = text.partition(" ")
    simple = _simple_amount(figure)
    if simple >= 0 and label.isalpha():
        return label, simple
    label, figure = label_and_figure(text)
    if not label:
        raise ValueError(f"{text[:30]!r} is not a word and an amount")
    return label, parse_amount(figure)


def currency_in(text: str) -> str:
    """The ISO code of the currency that some stakes are in; empty if they name none."""
    code = _CODE.search(text)
    if code is not None:
        return code[0]
    for sign, currency in _SIGNS.items():
        if sign in text:
            return currency
    return ""


def small_number(text: str, start: i64, end: i64) -> int:
    """The one to four digits of `text[start:end]`, such as a seat number; otherwise -1."""
    if not 0 < end - start < 5 or start < 0 or end > len(text):
        return -1
    number: i64 = 0
    for at in range(start, end):
        digit: i64 = ord(text[at]) - 48
        if not 0 <= digit <= 9:
            return -1
        number = number * 10 + digit
    return number
