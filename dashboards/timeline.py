"""The overview's counts as columns on an unbroken time axis."""

from collections.abc import Callable, Iterator
from datetime import datetime, timedelta
from typing import Final, NamedTuple

from markupsafe import Markup

from dashboards.charts import Column, Series, column_chart
from warehouse.queries.overview import Overview

MOST_COLUMNS: Final = 400  # past this, as with one wild date, empty months are left out

_LENGTHS: Final = {"hour": timedelta(hours=1), "day": timedelta(days=1), "week": timedelta(days=7)}
_LABELS: Final = {"hour": "{0:%a %H}:00", "month": "{0:%b %Y}"}
_FINDINGS: Final = (Series("Errors", "error"), Series("Warnings", "warning"))
_HANDS: Final = (Series("Hands audited", "calm"),)


class Span(NamedTuple):
    start: datetime
    end: datetime


Linker = Callable[[Span], str]


def findings_chart(audit: Overview, link_to: Linker = lambda span: "") -> Markup:
    counts = {row.start: (row.errors, row.warnings) for row in audit.by_time}
    columns = [
        Column(_label(span, audit), counts.get(span.start, (0, 0)), link_to(span))
        for span in _spans(audit)
    ]
    return column_chart(f"Findings by {audit.interval}", columns, _FINDINGS)


def hands_chart(audit: Overview, link_to: Linker = lambda span: "") -> Markup:
    counts = {row.start: row.hands for row in audit.by_time}
    columns = [
        Column(_label(span, audit), (counts.get(span.start, 0),), link_to(span))
        for span in _spans(audit)
    ]
    return column_chart(f"Hands by {audit.interval}", columns, _HANDS)


def _label(span: Span, audit: Overview) -> str:
    return _LABELS.get(audit.interval, "{0.day} {0:%b}").format(span.start)


def _spans(audit: Overview) -> Iterator[Span]:
    starts = [row.start for row in audit.by_time]
    unbroken = starts[:1]
    while unbroken and unbroken[-1] < starts[-1] and len(unbroken) <= MOST_COLUMNS:
        unbroken.append(_after(unbroken[-1], audit.interval))
    for start in unbroken if len(unbroken) <= MOST_COLUMNS else starts:
        yield Span(start, _after(start, audit.interval))


def _after(start: datetime, interval: str) -> datetime:
    try:
        if interval in _LENGTHS:
            return start + _LENGTHS[interval]
        return (start + timedelta(days=31)).replace(day=1)
    except OverflowError:
        return datetime.max.replace(tzinfo=start.tzinfo)
