"""Reading a filter's value as people write it."""

import re
from collections.abc import Collection
from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from typing import Final

from ingest.money import parse_money, to_decimal
from warehouse.sql import Sql, bind

_ONE_DIGIT: Final = re.compile(r"(?<=-)(?<!W\d\d-)(?=\d\b)")  # as in 2026-3-1
_YES: Final = ("true", "t", "yes", "y", "on", "1")
_NO: Final = ("false", "f", "no", "n", "off", "0")


def games() -> Collection[str]:
    from poker.games import GAMES

    return GAMES


def rules() -> list[str]:
    from audit.rules.catalogue import RULES

    return sorted(RULES)


def rates() -> list[str]:
    from audit.facts.statistics import RATES

    return sorted({key for rates in RATES.values() for key in rates})


def rate_words(key: str) -> str:
    from audit.facts.statistics import STATISTICS

    name, _, part = key.partition(".")
    [label] = [one.label for one in STATISTICS if one.key == name]
    draw, _, cards = part.partition(".")
    return f"{label}: {cards} at draw {draw}" if cards else label.format(part)


def start(text: str) -> datetime:
    """A date or an RFC 3339 time, as it is stored: in UTC, without a zone."""
    try:
        if _is_date(text):
            return datetime.combine(date.fromisoformat(_ONE_DIGIT.sub("0", text)), time())
        moment = datetime.fromisoformat(text)
        return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment
    except (ValueError, OverflowError):
        raise ValueError(
            f"{text[:40]!r} is not a date; write 2026-01-31 or 2026-01-31T18:00:00Z"
        ) from None


def end(text: str) -> datetime:
    """A date takes in its whole day."""
    moment, day = start(text), timedelta(days=1)
    return min(moment, datetime.max - day) + day if _is_date(text) else moment


def states_offset(text: str) -> bool:
    return not _is_date(text) and datetime.fromisoformat(text).tzinfo is not None


def _is_date(text: str) -> bool:
    return len(text) <= len("2026-01-31")


def amount(text: str) -> Decimal:
    return to_decimal(parse_money(text.strip()))


def number(text: str) -> int:
    if not re.fullmatch(r"\s*\+?[0-9]{1,10}\s*", text):
        raise ValueError(f"{text[:40]!r} is not a number such as 7")
    return int(text)


def yes_or_no(text: str) -> bool:
    if text.lower() not in _YES + _NO:
        raise ValueError("write true or false")
    return text.lower() in _YES


def pasted_id(text: str) -> Sql:
    """As it stands, since an id may hold anything; or without what was copied along with it."""
    after_hash = re.findall(r"#\s*([^\s:,]+)", text)[:1]
    ids = {text, text.strip(), "".join(text.split()).strip("#:,"), *after_hash} - {""}
    return bind(f"hand_id IN ({', '.join('?' * len(ids))})", *sorted(ids))
