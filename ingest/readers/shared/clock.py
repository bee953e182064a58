"""Times as sites print them, to UTC."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Final
from zoneinfo import ZoneInfo

from ingest.readers.shared.amounts import small_number

# Sites print these all year round, so they name a region whose clocks change.
_REGIONS: Final = {
    "ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver",
    "PT": "America/Los_Angeles", "AT": "America/Halifax", "NT": "America/St_Johns",
    "AKT": "America/Anchorage", "HT": "Pacific/Honolulu", "BRT": "America/Sao_Paulo",
    "ART": "America/Argentina/Buenos_Aires", "WET": "Europe/Lisbon", "CET": "Europe/Paris",
    "EET": "Europe/Helsinki", "MSK": "Europe/Moscow", "CCT": "Asia/Shanghai",
    "AWT": "Australia/Perth", "ACT": "Australia/Adelaide", "AET": "Australia/Sydney",
    "NZT": "Pacific/Auckland",
}  # fmt: skip
_HOURS_EAST: Final = {
    "UTC": 0.0, "GMT": 0.0, "Z": 0.0, "BST": 1.0, "WEST": 1.0, "CEST": 2.0, "MEZ": 1.0, "MESZ": 2.0,
    "EEST": 3.0, "MSD": 4.0, "MSKS": 4.0, "IST": 5.5, "ICT": 7.0, "SGT": 8.0, "HKT": 8.0,
    "JST": 9.0, "KST": 9.0, "AWST": 8.0, "ACST": 9.5, "AEST": 10.0, "AEDT": 11.0, "NZST": 12.0,
    "NZDT": 13.0, "BRST": -2.0, "AST": -4.0, "ADT": -3.0, "EST": -5.0, "EDT": -4.0, "CST": -6.0,
    "CDT": -5.0, "MST": -7.0, "MDT": -6.0, "PST": -8.0, "PDT": -7.0, "AKST": -9.0, "AKDT": -8.0,
    "HST": -10.0, "SAST": 2.0, "TRT": 3.0, "YEKT": 5.0, "YEKST": 6.0, "COT": -5.0,
}  # fmt: skip
_MONTHS: Final = (
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
)  # fmt: skip
_OFFSET: Final = re.compile(r"(?:UTC|GMT)?([+-])(\d\d?):?(\d\d)?")
_STAMP: Final = re.compile(
    r"(\d{4})[/.-](\d\d?)[/.-](\d\d?)[ T-]{1,3}(\d\d?):(\d\d?)(?::(\d\d?))?(?: \(?([A-Z]{1,5})\b)?"
)
_CACHE_SIZE: Final = 20_000

_hours: Final[dict[str, int]] = {}


def utc_seconds(
    year: int, month: int, day: int, hour: int, minute: int, second: int, zone: str = "UTC"
) -> int | None:
    """Seconds since 1970, or None for a zone or date that does not exist.

    `zone` is an abbreviation, an offset such as `GMT+2`, or a name such as `Europe/Rome`.
    An hour that came twice is taken as the first.
    """
    rules = _zone(zone)
    if rules is None:
        return None
    try:
        return int(datetime(year, month, day, hour, minute, second, tzinfo=rules).timestamp())
    except (ValueError, OverflowError):
        return None


def find_time(text: str, zone: str = "UTC") -> int | None:
    """The first year-month-day time in `text`, in the zone printed after it or else in `zone`."""
    # Hands come in runs within an hour, so what surrounds the `:mm:ss` is worked out only once.
    colon = text.find(":")
    minute = small_number(text, colon + 1, colon + 3)
    second = small_number(text, colon + 4, colon + 6)
    if not (0 <= minute < 60 and 0 <= second < 60 and len(text) < 60 and text[colon + 3] == ":"):
        return _read_time(text, zone)
    key = text[:colon] + ":00:00" + text[colon + 6 :]
    hour = _hours.get(key + zone)
    if hour is None:
        hour = _read_time(key, zone)
        if hour is None or hour == _read_time(text[:colon] + ":00:01" + text[colon + 6 :], zone):
            return _read_time(text, zone)  # that colon was no part of the time
        if len(_hours) >= _CACHE_SIZE:
            _hours.clear()
        _hours[key + zone] = hour
    return hour + minute * 60 + second


def _read_time(text: str, zone: str) -> int | None:
    match = _STAMP.search(text)
    if match is None:
        return None
    year, month, day, hour, minute, second = [int(part or "0") for part in match.groups()[:6]]
    return utc_seconds(year, month, day, hour, minute, second, match[7] or zone)


def month_number(name: str) -> int:
    """1 for `January` or `Jan`; 0 for anything that is no English month."""
    short = name[:3].lower()
    return _MONTHS.index(short) + 1 if short in _MONTHS else 0


def _zone(name: str) -> tzinfo | None:
    if name == "UTC":
        return UTC
    if name in _HOURS_EAST:
        return timezone(timedelta(hours=_HOURS_EAST[name]))
    offset = _OFFSET.fullmatch(name)
    try:
        if offset is not None:
            east = timedelta(hours=int(offset[2]), minutes=int(offset[3] or "0"))
            return timezone(-east if offset[1] == "-" else east)
        return ZoneInfo(_REGIONS.get(name, name)) if name in _REGIONS or "/" in name else None
    except (KeyError, ValueError, OSError):
        return None
