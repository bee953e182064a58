"""A report's period and times, on its own calendar, and the command that selects the same rows."""

import shlex
from datetime import UTC, datetime

from dashboards import formats
from warehouse.days import DAY, Calendar
from warehouse.report.gather import Report
from warehouse.report.spans import Arrivals, Period, Span


def moment(calendar: Calendar, at: datetime | None) -> str:
    if at is None:
        return "no time"
    local = calendar.local(at)
    return f"{formats.when(local)} {local:%Z}"


def span_title(report: Report, span: Span) -> str:
    if isinstance(span, Period):
        return _period(report.selection.calendar, span)
    if span.upto is not None:
        return "What the audit before brought"
    first, last = report.provenance.first_new, report.provenance.last_new
    if not first:
        return "Nothing new since the last report"
    runs = f"run {last}" if first == last else f"runs {first} to {last}"
    return f"{formats.day(report.selection.calendar.local(report.made_at))}: new in {runs}"


def _period(calendar: Calendar, period: Period) -> str:
    first = period.since and _bound(calendar, period.since, False)
    last = period.until and _bound(calendar, period.until, True)
    if first and last:
        return first if first == last else f"{first} to {last}"
    return f"From {first}" if first else f"Up to {last}" if last else "All time"


def _bound(calendar: Calendar, at: datetime, end: bool) -> str:
    day = calendar.day_of(at)
    if calendar.start_of(day) != at:
        return moment(calendar, at)
    return formats.day((day - DAY if end else day).isoformat())


def filters_of(report: Report) -> dict[str, str]:
    return {one.name: str(value) for one, value in report.selection.filters.in_use()}


def findings_command(report: Report) -> str:
    """Exact times, so that it selects the same rows whatever the time zone."""
    span, flags = report.selection.span, filters_of(report)
    if isinstance(span, Arrivals):
        flags["since-run"] = str(report.provenance.first_new)
    else:
        for flag, at in (("from", span.since), ("to", span.until)):
            if at:
                flags[flag] = at.replace(tzinfo=UTC).isoformat().replace("+00:00", "Z")
    words = [
        word for flag, value in flags.items() for word in (f"--{flag}".replace("_", "-"), value)
    ]
    if isinstance(span, Period) and span.undated and (span.since or span.until):
        words.append("--undated")
    return shlex.join(["handaudit", "report", *words, "--out", "findings.csv"])
