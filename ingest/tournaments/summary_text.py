"""Finding things in a summary or a header, whatever its site."""

import re
from typing import Final

from ingest.readers.shared.clock import find_time

NUMBER: Final = r"(\d[\d,]{0,8})"


def find(pattern: str, text: str) -> str:
    """The first group of the first match, in which ^ and $ bound a line; empty if there is none."""
    match = re.search(pattern, text, re.MULTILINE)
    return "" if match is None else match[1].strip()


def number(pattern: str, text: str) -> int | None:
    digits = find(pattern, text).replace(",", "")
    return int(digits) if digits else None


def buy_in(text: str) -> str:
    """A freeroll may say just that. Empty if the summary goes on without a price."""
    price = find(r"^Buy-?[Ii]n ?:(.+)", text) or find(r"^(Freeroll)\b", text)
    if not (price or find(r"(?i)^(Tournament started|.+ finished)", text)):
        raise ValueError("it ends before its buy-in")
    return price


def started(text: str, zone: str) -> int | None:
    """A second time, in brackets, is the site's own, where the first is in the player's zone."""
    stamp = find(r"^Tournament started:?(.+)", text)
    return find_time(stamp[stamp.rfind("[") + 1 :], zone)


def times(count: int, price: int | None) -> int | None:
    if not count:
        return 0
    return None if price is None else count * price
