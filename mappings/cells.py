"""One cell of any type as the table log writes it.

A cell that makes no sense is handed on as it is, so that the table log's reader names it.
"""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import Any, Final

FLAGS: Final = {
    **dict.fromkeys(["1", "t", "true", "y", "yes"], True),
    **dict.fromkeys(["0", "f", "false", "n", "no"], False),
}

_CARD: Final = re.compile(r"(?:10|[^\s,;|/\[\]{}'\"-])[^\s,;|/\[\]{}'\"-]?")
_SUITS: Final = str.maketrans("♣♦♥♠", "cdhs")
_NUMBER: Final = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d{1,2})?")
_DECIMAL_COMMA: Final = re.compile(r"[+-]?\d+,\d+")
_TWO_READINGS: Final = re.compile(r"[+-]?[1-9]\d{0,2}[.,]\d{3}")
_DOTTED_DATE: Final = re.compile(r"^(\d\d)\.(\d\d)\.(\d{4})")
_FLOAT_PLACES: Final = 9  # beyond these, a float's digits are noise
_EPOCH_SECONDS: Final = (6 * 10**8, 4 * 10**9)  # 1989 to 2096


def text(cell: object) -> str:
    """A whole number reads the same whatever its column's type, so that ids match."""
    if isinstance(cell, str):
        return cell.strip()
    if isinstance(cell, int):
        return str(int(cell))
    if isinstance(cell, float | Decimal):
        exact = number(cell)
        return str(cell) if exact is None else f"{exact.normalize():f}"
    if isinstance(cell, bytes):
        return cell.hex()
    return "" if cell is None else str(cell)


def number(cell: object) -> Decimal | None:
    if isinstance(cell, int):
        return Decimal(cell)
    written = str(round(cell, _FLOAT_PLACES) if isinstance(cell, float) else cell).strip()
    if _DECIMAL_COMMA.fullmatch(written):
        written = written.replace(",", ".")
    return Decimal(written) if _NUMBER.fullmatch(written) else None


def whole(cell: object) -> object:
    exact = number(cell)
    return int(exact) if exact is not None and exact == int(exact) else text(cell)


def flag(cell: object) -> object:
    return FLAGS.get(text(cell).lower(), text(cell))


def word(words: dict[str, object], cell: object) -> object:
    """`words` has the log's own words by their `spelling`."""
    return words.get(spelling(text(cell)), text(cell))


def spelling(written: str) -> str:
    return re.sub(r"[\W_]", "", written.lower())


def money(unit: Decimal, cell: object) -> str:
    if isinstance(cell, str) and _TWO_READINGS.fullmatch(text(cell)):
        return f"{text(cell)} (thousands or not?)"
    exact = number(cell)
    return text(cell) if exact is None else f"{(exact * unit).normalize():f}"


def cards(cell: object) -> object:
    written = " ".join(map(text, cell)) if isinstance(cell, list | tuple) else text(cell)
    return _CARD.findall(written.translate(_SUITS)) if written or cell == [] else ""


def seconds(cell: object) -> str:
    return text(cell.total_seconds() if isinstance(cell, timedelta) else number(cell) or cell)


def moment(zone: tzinfo, cell: object) -> str:
    with suppress(ValueError, OverflowError):
        time = cell if isinstance(cell, datetime) else _time_of(text(cell))
        return (
            time.replace(tzinfo=time.tzinfo or zone).astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
        )
    return text(cell)


def _time_of(written: str) -> datetime:
    """ISO 8601, a date with dots, or the seconds, milliseconds or microseconds since 1970."""
    if count := number(written):
        for since in (count, count / 10**3, count / 10**6):
            if _EPOCH_SECONDS[0] < since < _EPOCH_SECONDS[1]:
                return datetime.fromtimestamp(int(since), UTC)
    iso = _DOTTED_DATE.sub(r"\3-\2-\1", written.upper().replace(" UTC", "Z"))
    return datetime.fromisoformat(iso)


@lru_cache(maxsize=10_000)
def place(cell: object) -> tuple[int, Any]:
    """What a sequence sorts by. Numbers held as text still sort as numbers."""
    exact = number(cell)
    return (1, text(cell)) if exact is None else (0, exact)
