"""Checks of single values in a rulebook. Each takes the key's path, and returns plain JSON."""

import difflib
from collections.abc import Callable, Collection, Iterable, Mapping
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any, Final, NoReturn

from ingest.money import MAX_DIGITS, money_text, parse_money

Check = Callable[[str, Any], Any]

NONE: Final = "none"
LOSES: Final = "loses"
PUSHES: Final = "push"


class RulebookError(ValueError):
    """A rulebook cannot be used. The message names the file, the key and the way out."""


def nearest(word: str, valid: Iterable[str]) -> str:
    return difflib.get_close_matches(word[:60].lower(), list(valid), n=1, cutoff=0)[0]


def refuse(path: str, value: object, wanted: str) -> NoReturn:
    raise RulebookError(f"{path}: {_shown(value)} is not {wanted}")


def _shown(value: object) -> str:
    if isinstance(value, dict | list):
        return "a table" if isinstance(value, dict) else "this list"
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, int) and value.bit_length() > 200:
        return "so large a number"
    return f'"{value[:60]}"' if isinstance(value, str) else str(value)[:60]


def boolean(path: str, value: object) -> bool:
    if not isinstance(value, bool):
        refuse(path, value, "true or false (without quotes)")
    return value


def text(path: str, value: object) -> str:
    if not isinstance(value, str) or not value.strip():
        refuse(path, value, "some text in quotes")
    return value


def amount(path: str, value: object) -> str:
    written = value
    if type(value) is int and abs(value) < 10**MAX_DIGITS:
        written = str(value)
    elif isinstance(value, Decimal) and abs(value.adjusted()) < 2 * MAX_DIGITS:
        written = format(value, "f")
    if not isinstance(written, str):
        refuse(path, value, "an amount such as 2.50")
    try:
        return money_text(parse_money(written))
    except ValueError as error:
        raise RulebookError(f"{path}: {error}") from None


def positive(path: str, value: object) -> str:
    checked = amount(path, value)
    if checked == "0":
        refuse(path, value, "above zero")
    return checked


def stakes(path: str, value: object) -> str:
    if not isinstance(value, str) or value.count("/") != 1:
        refuse(path, value, 'a pair of stakes such as "0.50/1"')
    return "/".join(amount(path, figure.strip()) for figure in value.split("/"))


def odds(path: str, value: object) -> str:
    """`7`, `1.5` or `"3:2"`, always returned in the last form."""
    if value == PUSHES:
        return "0:1"
    winnings, stake = value.split(":", 1) if isinstance(value, str) and ":" in value else (value, 1)
    try:
        ratio = Decimal(amount(path, winnings)).as_integer_ratio()
        divisor = Decimal(positive(path, stake)).as_integer_ratio()
    except RulebookError:
        refuse(path, value, 'odds such as 7, "3:2" or "push"')
    return f"{ratio[0] * divisor[1]}:{ratio[1] * divisor[0]}"


def moment(path: str, value: object) -> str:
    """A date, or a time in UTC, in ISO 8601."""
    try:
        if isinstance(value, str):
            value = (datetime if len(value) > 10 else date).fromisoformat(value)
        if isinstance(value, datetime):
            return value.replace(tzinfo=value.tzinfo or UTC).astimezone(UTC).isoformat()
    except (ValueError, OverflowError):
        refuse(path, value, "a date such as 2024-03-31")
    if not isinstance(value, date):
        refuse(path, value, "a date such as 2024-03-31")
    return value.isoformat()


def seconds_at(written: str, day_ends: bool = False) -> int:
    """The second at which a checked `moment` begins; for a whole day, perhaps at which it ends."""
    if "T" in written:
        return int(datetime.fromisoformat(written).timestamp())
    midnight = datetime.combine(date.fromisoformat(written), time(), UTC)
    return int(midnight.timestamp()) + (86_400 if day_ends else 0)


def whole(least: int, most: int) -> Check:
    def check(path: str, value: object) -> int:
        if type(value) is not int or not least <= value <= most:
            refuse(path, value, f"a whole number from {least} to {most}")
        return value

    return check


def one_of(choices: Collection[str]) -> Check:
    def check(path: str, value: object) -> str:
        if isinstance(value, str) and value in choices:
            return value
        hint = f'; did you mean "{nearest(value, choices)}"?' if isinstance(value, str) else ""
        refuse(path, value, f"one of {', '.join(choices)}{hint}")

    return check


def or_word(word: str, other: Check) -> Check:
    def check(path: str, value: object) -> object:
        try:
            return word if value == word else other(path, value)
        except RulebookError as error:
            raise RulebookError(f'{error}, nor "{word}"') from None

    return check


def some(each: Check) -> Check:
    """One value or a list of them, always returned as a list."""

    def check(path: str, value: object) -> list[object]:
        if value == []:
            raise RulebookError(f"{path}: the list is empty; fill it or leave the key out")
        return [each(path, item) for item in (value if isinstance(value, list) else [value])]

    return check


def table(checks: Mapping[str, Check], elsewhere: Mapping[str, str] | None = None) -> Check:
    """`elsewhere` says where keys that are valid, but not here, belong."""

    def check(path: str, value: object) -> dict[str, object]:
        if not isinstance(value, dict):
            refuse(path, value, f"a table; write it as [{path}]")
        prefix = path + "." if path else ""
        for key in value:
            if key not in checks:
                hint = (elsewhere or {}).get(key) or f"did you mean {nearest(key, checks)}?"
                raise RulebookError(f"{prefix}{key[:60]}: unknown key; {hint}")
        return {key: checks[key](prefix + key, item) for key, item in value.items()}

    return check
