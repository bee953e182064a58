"""Gaming days: where each begins in UTC, given a time zone and the hour at which they turn."""

import re
from datetime import UTC, date, datetime, time, timedelta
from difflib import get_close_matches
from functools import cache
from typing import Final, NamedTuple
from zoneinfo import ZoneInfo, available_timezones

DAY: Final = timedelta(days=1)
# Far enough inside Python's range that a zone's offset and a day or two can be added.
EARLIEST: Final = datetime(1, 1, 8)
LATEST: Final = datetime(9999, 12, 24)

_CLOCK: Final = re.compile(r"([01]?\d|2[0-3])(?::([0-5]\d))?|(24)(?::00)?", re.ASCII)


class Calendar(NamedTuple):
    """Moments are UTC without a zone, as they are stored."""

    zone: str = "UTC"
    day_ends: time = time()

    @property
    def _shift(self) -> timedelta:
        """A gaming day has the date on which most of it falls."""
        clock = timedelta(hours=self.day_ends.hour, minutes=self.day_ends.minute)
        return clock if clock <= DAY / 2 else clock - DAY

    def start_of(self, day: date) -> datetime:
        """When the clocks repeat the hour, the day turns the first time that they show it."""
        return self.utc(datetime.combine(day, time()) + self._shift)

    def day_of(self, moment: datetime) -> date:
        day = (self.local(moment).replace(tzinfo=None) - self._shift).date()
        # Around a change of the clocks, what they show can be a day out.
        if moment < self.start_of(day):
            return day - DAY
        return day + DAY if moment >= self.start_of(day + DAY) else day

    def local(self, moment: datetime) -> datetime:
        return clamped(moment).replace(tzinfo=UTC).astimezone(ZoneInfo(self.zone))

    def utc(self, written: datetime) -> datetime:
        """A time that states no offset is on this calendar's clocks."""
        zone = written.tzinfo or ZoneInfo(self.zone)
        return clamped(written).replace(tzinfo=zone).astimezone(UTC).replace(tzinfo=None)


def clamped(moment: datetime) -> datetime:
    return min(max(moment.replace(tzinfo=None), EARLIEST), LATEST)


def parse_zone(name: str) -> str:
    if name == "UTC":
        return name
    zones = _zones()
    if name.lower() not in zones:
        cities = [zone for key, zone in zones.items() if key.endswith(f"/{name.lower()}")]
        likely = min(cities or get_close_matches(name[:60], zones.values(), n=1, cutoff=0))
        raise ValueError(
            f"{name[:60]!r} is not a time zone such as Europe/London; did you mean {likely}?"
        )
    return zones[name.lower()]


@cache
def _zones() -> dict[str, str]:
    return {zone.lower(): zone for zone in available_timezones()}


def parse_clock(text: str) -> time:
    found = _CLOCK.fullmatch(text)
    if not found:
        raise ValueError(f"{text[:40]!r} is not an hour of the day; write 6 or 05:30")
    return time(int(found[1] or 0), int(found[2] or 0))


def parse_bound(text: str) -> date | datetime:
    """A gaming day, or an exact time."""
    try:
        if len(text) <= len("2026-01-31"):
            return clamped(datetime.combine(date.fromisoformat(text), time())).date()
        return datetime.fromisoformat(text)
    except ValueError:
        raise ValueError(
            f"{text[:40]!r} is not a date; write 2026-01-31 or 2026-01-31T18:00"
        ) from None
