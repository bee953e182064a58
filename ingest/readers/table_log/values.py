"""Single JSON values, read exactly. Each function raises ValueError with a reason fit to print."""

import json
import re
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Any, Final

from ingest.cards import parse_card
from ingest.compiled import COMPILED
from ingest.events import SECOND
from ingest.money import MAX_DIGITS, parse_money
from ingest.readers.table_log.vocabulary import MAX_HAND_NUMBER

# A number with a point or an exponent decodes to the bytes of its literal. That is exact, costs
# less than a Decimal, and cannot be mistaken for a string.
DECODER: Final = json.JSONDecoder(parse_float=str.encode)

_RFC_3339: Final = re.compile(
    r"(\d{4}-\d\d-\d\d[Tt ]\d\d):([0-5]\d):([0-5]\d|60)(?:\.\d+)?([Zz]|[+-]\d\d(?::?[0-5]\d)?)",
    re.ASCII,
)
_MAX_EXPONENT_DIGITS: Final = 3
_MAX_QUOTED: Final = 40
_MAX_REMEMBERED: Final = 5_000


def read(field: Any, value: object) -> object:
    """A value as one of the types in `fields`. They repeat, and are kept if that is quicker."""
    if not isinstance(value, bytes) and (COMPILED or not isinstance(value, str)):
        return field.read(value)
    known: dict[object, object] = field.known
    result = known.get(value)
    if result is None:
        result = field.read(value)
        if len(known) >= _MAX_REMEMBERED:
            known.clear()
        if len(value) <= _MAX_QUOTED:
            known[value] = result
    return result


def quoted(value: object) -> str:
    """A value as the log spelt it, cut short."""
    if isinstance(value, dict):
        return "an object"
    if isinstance(value, list):
        return "a list"
    text = value.decode() if isinstance(value, bytes) else json.dumps(value)
    return text if len(text) <= _MAX_QUOTED else text[:_MAX_QUOTED] + "..."


def text_of(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not text")
    if not value.isascii():
        try:
            value.encode()
        except UnicodeEncodeError:
            raise ValueError(f"{quoted(value)} holds half of a Unicode surrogate pair") from None
    return value


def name_of(value: object) -> str:
    if value == "":
        raise ValueError("it must not be empty")
    return text_of(value)


def label_of(value: object) -> str:
    """A name that exporters also write as a whole number."""
    return str(value) if type(value) is int else name_of(value)


def hand_number_of(value: object) -> int:
    """A whole number, which exporters also write as "305" or 305.0."""
    text = value if isinstance(value, str) else _literal(value, "a whole number")
    whole, _, fraction = text.partition(".")
    plain = whole.isascii() and whole.isdigit() and len(whole) <= _MAX_QUOTED
    if not plain or fraction.strip("0") or int(whole) > MAX_HAND_NUMBER:
        raise ValueError(f"{quoted(value)} is not a whole number from 0 to {MAX_HAND_NUMBER}")
    return int(whole)


def word_of(words: tuple[str, ...], value: object) -> str:
    if not isinstance(value, str) or value not in words:
        raise ValueError(f"{quoted(value)} is not one of {', '.join(words)}")
    return value


def signed_money_of(value: object) -> int:
    text = value if isinstance(value, str) else _literal(value, "an amount")
    if text.startswith("-"):
        return -parse_money(text[1:])
    return parse_money(text.removeprefix("+"))


def money_of(value: object) -> int:
    amount = signed_money_of(value)
    if amount < 0:
        raise ValueError(f"{quoted(value)} is negative, which only a settlement may be")
    return amount


def chip_of(value: object) -> int:
    chip = money_of(value)
    if not chip:
        raise ValueError("the smallest chip must be worth more than 0")
    return chip


def microseconds_of(value: object) -> int:
    """Seconds, to the nearest microsecond: exporters' clocks are floats, with noise at the end."""
    text = value if isinstance(value, str) else _literal(value, "a number of seconds")
    whole, _, fraction = text.partition(".")
    digits = whole + fraction
    if not (digits.isascii() and digits.isdigit()) or len(whole) > MAX_DIGITS:
        raise ValueError(f"{quoted(value)} is not a number of seconds since the hand began")
    return (int(whole + fraction[:7].ljust(7, "0")) + 5) // 10 if fraction else int(whole) * SECOND


def moment_of(value: object) -> int:
    """Whole seconds since 1970, UTC."""
    match = _RFC_3339.fullmatch(value) if isinstance(value, str) else None
    if match is not None:
        hour, minute, second, zone = match.groups()
        try:
            return _start_of(hour, zone) + 60 * int(minute) + int(second)
        except ValueError:
            pass  # no such day or hour
    raise ValueError(f"{quoted(value)} is not an RFC 3339 time, such as 2026-03-02T21:05:00Z")


@lru_cache(maxsize=_MAX_REMEMBERED)
def _start_of(hour: str, zone: str) -> int:
    if not "1000" <= hour < "9999":
        raise ValueError
    return int(datetime.fromisoformat(f"{hour}:00:00{zone}".upper()).timestamp())


def currency_of(value: object) -> str:
    if isinstance(value, str) and len(value) == 3 and value.isascii() and value.isalpha():
        return value.upper()
    raise ValueError(f"{quoted(value)} is not an ISO 4217 code; leave the key out for chips")


def card_of(value: object) -> int:
    if not isinstance(value, str):
        raise ValueError(f"{quoted(value)} is not a card")
    return parse_card(value)


def _literal(value: object, what: str) -> str:
    """A JSON number in plain digits."""
    if type(value) is int:
        return str(value)
    if not isinstance(value, bytes):
        raise ValueError(f"{quoted(value)} is not {what}")
    text = value.decode().lower()
    if "e" not in text:
        return text
    if len(text.partition("e")[2].lstrip("+-0")) > _MAX_EXPONENT_DIGITS:
        raise ValueError(f"{quoted(value)} cannot be held exactly")
    return format(Decimal(text), "f")
