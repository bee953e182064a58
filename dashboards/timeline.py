"""Stretches of time: the overview's counts as columns on an unbroken axis, and a session's span."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.charts import Column, Series, column_chart
from warehouse.days import Calendar
from warehouse.filters import values
from warehouse.queries.overview import ByTime, Overview
from warehouse.stats.results import Session, moment_text

MOST_MONTHS: Final = 60  # a longer stretch is drawn by the year
MOST_COLUMNS: Final = 120  # past this, as with one wild date, empty years are left out

_LENGTHS: Final = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(days=7)}
_LABELS: Final = {"hour": "{0:%a %H:%M}", "month": "{0:%b %Y}", "year": "{0.year}"}
_FINDINGS: Final = {"errors": Series("Errors", "error"), "warnings": Series("Warnings", "warning")}
_HANDS: Final = {"hands": Series("Hands audited", "calm")}


class Span(NamedTuple):
    start: datetime
    end: datetime


Linker = Callable[[Span], str]


def interval_of(audit: Overview) -> str:
    """What one column stands for."""
    rows = audit.by_time
    long = rows and (rows[-1].start - rows[0].start).days > MOST_MONTHS * 31
    return "year" if long else audit.interval


def findings_chart(audit: Overview, zone: str, link_to: Linker) -> Markup:
    return _chart("Findings", audit, _FINDINGS, Calendar(zone), link_to)


def hands_chart(audit: Overview, zone: str, link_to: Linker) -> Markup:
    return _chart("Hands", audit, _HANDS, Calendar(zone), link_to)


def _chart(
    noun: str, audit: Overview, series: dict[str, Series], calendar: Calendar, link_to: Linker
) -> Markup:
    interval = interval_of(audit)
    # Days are counted on the zone's clocks. Hours are not, since a clock may repeat one.
    clocks = Calendar() if interval == "hour" else calendar
    rows: dict[datetime, list[ByTime]] = {}
    for row in audit.by_time:
        start = clocks.local(row.start).replace(tzinfo=None)
        start = start if interval == "hour" else start.replace(hour=0, minute=0, second=0)
        rows.setdefault(start.replace(month=1) if interval == "year" else start, []).append(row)
    columns = [
        Column(
            _LABELS.get(interval, "{0.day} {0:%b}").format(calendar.local(clocks.utc(span.start))),
            tuple(sum(getattr(row, name) for row in rows.get(span.start, ())) for name in series),
            link_to(Span(*(_whole_hour(clocks.utc(end)) for end in span))),
        )
        for span in _spans(list(rows), interval)
    ]
    return column_chart(f"{noun} by {interval}", columns, list(series.values()))


def _whole_hour(moment: datetime) -> datetime:
    """Hands are tallied by the hour of UTC, which goes to the day in which it begins."""
    return moment + (datetime.min - moment) % _LENGTHS["hour"]


def _spans(starts: list[datetime], interval: str) -> Iterator[Span]:
    unbroken = starts[:1]
    while unbroken and unbroken[-1] < starts[-1] and len(unbroken) <= MOST_COLUMNS:
        unbroken.append(_after(unbroken[-1], interval))
    for start in unbroken if len(unbroken) <= MOST_COLUMNS else starts:
        yield Span(start, _after(start, interval))


def _after(start: datetime, interval: str) -> datetime:
    try:
        if interval in _LENGTHS:
            return start + _LENGTHS[interval]
        return (start + timedelta(days=366 if interval == "year" else 31)).replace(day=1)
    except OverflowError:
        return datetime.max.replace(tzinfo=start.tzinfo)


def session_period(session: Session) -> dict[str, str]:
    """The filters that find a session's hands. `to` is left out of a period, so it is later."""
    last = values.start(session["ended_at"])
    second = timedelta(seconds=1)
    end = min(last, datetime.max - second) + second
    return {"from": moment_text(values.start(session["started_at"])), "to": moment_text(end)}
