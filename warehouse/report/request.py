"""What a report is asked for, by the command line or the API, and the rows that this selects."""

from datetime import date, datetime
from typing import Annotated, Literal, NamedTuple

from pydantic import AfterValidator, Field

from warehouse.database import Connection, scalar
from warehouse.days import DAY, Calendar, parse_bound, parse_clock, parse_zone
from warehouse.filters import About, BadFilter, Filters
from warehouse.frames import now
from warehouse.queries.paging import Options
from warehouse.report.spans import Arrivals, Period, Span, audit_ends, mark_at, period_before
from warehouse.sql import Where

ReportFormat = Literal["html", "csv", "json", "parquet"]


def _bound(text: str) -> str:
    parse_bound(text)
    return text


def _clock(text: str) -> str:
    return f"{parse_clock(text):%H:%M}"


Bound = Annotated[str, AfterValidator(_bound), Field(examples=["2026-03-01"])]


class ReportRequest(Options):
    """All but the filters."""

    format: ReportFormat = "html"
    first: Bound | None = Field(
        default=None, validation_alias="from", description="The first gaming day, or a time."
    )
    last: Bound | None = Field(
        default=None,
        validation_alias="to",
        description="The last gaming day, or the time to stop before.",
    )
    timezone: Annotated[str, AfterValidator(parse_zone)] = Field(
        default="UTC", examples=["Europe/London"]
    )
    day_ends: Annotated[str, AfterValidator(_clock)] = Field(
        default="00:00", description="The local hour at which a gaming day ends."
    )
    undated: bool = Field(default=False, description="Add the hands with no time to a period.")
    since_run: int | None = Field(
        default=None,
        ge=1,
        lt=2**31,
        description="Instead of a period: all that was stored since this run began.",
    )

    def calendar(self) -> Calendar:
        return Calendar(self.timezone, parse_clock(self.day_ends))


class Selection(NamedTuple):
    calendar: Calendar
    filters: Filters  # with no period of their own
    span: Span
    before: Span | None  # what it is compared with

    def hands(self, span: Span) -> Where:
        return self.filters.where(About.PLAY) & span.hands()

    def findings(self, span: Span) -> Where:
        return self.filters.where(About.PLAY | About.FINDING) & span.findings()


def select(connection: Connection, filters: Filters, request: ReportRequest) -> Selection:
    calendar = request.calendar()
    if request.since_run is None:
        period = _period(calendar, request)
        return Selection(calendar, filters, period, _before(connection, calendar, period))
    if request.first or request.last:
        raise BadFilter("since_run", "it takes the place of a period; leave out the dates")
    sql = "SELECT batch_id FROM stored_runs WHERE run_id = ?"
    began = scalar(connection, sql, [request.since_run])
    if began is None:
        raise BadFilter("since_run", f"there is no run {request.since_run}")
    return select_arrivals(connection, calendar, began - 1)._replace(filters=filters)


def select_arrivals(connection: Connection, calendar: Calendar, batch: int) -> Selection:
    """All that was stored after a batch, against what the last audit before it brought."""
    after = mark_at(connection, batch)
    last_audit, the_one_before = audit_ends(connection, batch)
    before = Arrivals(mark_at(connection, the_one_before), after) if last_audit else None
    return Selection(calendar, Filters(), Arrivals(after), before)


def latest_hand(connection: Connection) -> datetime | None:
    """One dated in the future says nothing about how fresh the data is."""
    sql = "SELECT max(started_at) FROM standing_hands WHERE started_at <= ?"
    latest: datetime | None = scalar(connection, sql, [now()])
    return latest


def _period(calendar: Calendar, request: ReportRequest) -> Period:
    since = _moment(calendar, parse_bound(request.first), False) if request.first else None
    until = _moment(calendar, parse_bound(request.last), True) if request.last else None
    if since and until and since >= until and request.first != request.last:
        raise BadFilter("to", "the period ends before it begins")
    return Period(since, until, request.undated or not (since or until))


def _moment(calendar: Calendar, bound: date | datetime, end: bool) -> datetime:
    if isinstance(bound, datetime):
        return calendar.utc(bound)
    return calendar.start_of(bound + DAY if end else bound)


def _before(connection: Connection, calendar: Calendar, period: Period) -> Period | None:
    """A period with no end is measured to the end of the latest hand's day."""
    if period.since is None:
        return None
    until = period.until
    if until is None:
        last = max(latest_hand(connection) or period.since, period.since)
        until = calendar.start_of(calendar.day_of(last) + DAY)
    return period_before(calendar, period.since, max(until, period.since))
