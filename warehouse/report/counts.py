"""Hands and findings counted: in all, by rule, game and table, and over time."""

from datetime import datetime, timedelta
from math import ceil
from typing import Final, NamedTuple

from warehouse.database import Connection, records, scalar
from warehouse.days import DAY, Calendar, clamped
from warehouse.filters import About
from warehouse.queries.values import Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.report.spans import Period
from warehouse.sql import bind

MOST_RULES: Final = 200
MOST_TABLES: Final = 20
MOST_COLUMNS: Final = 62
HOUR: Final = timedelta(hours=1)

_COUNTS: Final = """
SELECT {keys},
    coalesce(sum(hands) FILTER (NOT earlier), 0) AS hands,
    coalesce(sum(hands) FILTER (earlier), 0) AS hands_before,
    count(*) FILTER (severity = 'error' AND NOT earlier) AS errors,
    count(*) FILTER (severity = 'error' AND earlier) AS errors_before,
    count(*) FILTER (severity = 'warning' AND NOT earlier) AS warnings,
    count(*) FILTER (severity = 'warning' AND earlier) AS warnings_before,
    count(*) FILTER (status = 'dismissed' AND NOT earlier) AS dismissed
FROM (FROM all_played UNION ALL BY NAME FROM all_found) {grouping}
"""
_WORST_FIRST: Final = "errors DESC, warnings DESC, errors_before DESC, hands DESC, name, site"


class Counts(Record):
    """Dismissed findings are counted too, so that triage does not bend the comparison."""

    name: str
    site: str
    hands: int
    hands_before: int
    errors: int
    errors_before: int
    warnings: int
    warnings_before: int
    dismissed: int


class Triage(Record):
    open_errors: int
    confirmed_errors: int
    open_warnings: int
    confirmed_warnings: int
    faulty_hands: int  # with an error that stands

    @property
    def errors(self) -> int:
        return self.open_errors + self.confirmed_errors

    @property
    def warnings(self) -> int:
        return self.open_warnings + self.confirmed_warnings


class Slot(NamedTuple):
    start: datetime
    hands: int
    errors: int
    warnings: int


class Timeline(NamedTuple):
    step: timedelta  # an hour, or whole gaming days
    slots: list[Slot]


def totals(connection: Connection) -> Counts:
    sql = _COUNTS.format(keys="'' AS name, '' AS site", grouping="")
    return Counts(**records(connection, sql)[0])


def sites(connection: Connection, selection: Selection) -> list[str]:
    """Whatever the period, since a silent table's site may have no hand in it."""
    where = selection.filters.where(About.PLAY)
    sql = f"SELECT DISTINCT site FROM tallies WHERE ? ORDER BY 1 LIMIT {MOST_TABLES}"
    return [site for (site,) in connection.execute(*bind(sql, where)).fetchall()]


def by_rule(connection: Connection) -> Listed[Counts]:
    sql = _COUNTS.format(keys="rule AS name, '' AS site", grouping="WHERE rule <> '' GROUP BY ALL")
    return listed(connection, Counts, bind(sql), _WORST_FIRST, MOST_RULES)


def by_game(connection: Connection) -> Listed[Counts]:
    sql = _COUNTS.format(keys="game AS name, '' AS site", grouping="GROUP BY ALL")
    return listed(connection, Counts, bind(sql), _WORST_FIRST, MOST_RULES)


def by_table(connection: Connection) -> Listed[Counts]:
    sql = _COUNTS.format(keys="table_name AS name, site", grouping="GROUP BY ALL")
    return listed(connection, Counts, bind(sql), _WORST_FIRST, MOST_TABLES)


def triage(connection: Connection) -> Triage:
    counts = ", ".join(
        f"count(*) FILTER (status = '{status}' AND severity = '{severity}') AS {status}_{severity}s"
        for status in ("open", "confirmed")
        for severity in ("error", "warning")
    )
    faulty = "count(DISTINCT hand_key) FILTER (severity = 'error' AND status <> 'dismissed')"
    return Triage(**records(connection, f"SELECT {counts}, {faulty} AS faulty_hands FROM found")[0])


def timeline(
    connection: Connection, selection: Selection, first: datetime, last: datetime
) -> Timeline:
    """Over the whole period where it has ends, so that days with no hands show."""
    span = selection.span
    if isinstance(span, Period) and span.since and span.until:
        whole = span.since, span.until - timedelta.resolution
        first, last = whole if span.until - span.since <= 366 * DAY else (first, last)
    step, edges = _edges(selection.calendar, clamped(first), clamped(last))
    ends = [edge - timedelta.resolution for edge in edges]  # a bin takes in its upper bound
    counts = [
        scalar(connection, *bind("SELECT histogram(started_at, ?) FROM ?", ends, source)) or {}
        for source in (
            bind("hands WHERE ?", selection.hands(span)),
            bind("found WHERE severity = 'error'"),
            bind("found WHERE severity = 'warning'"),
        )
    ]
    slots = [
        Slot(start, *(count.get(end, 0) for count in counts))
        for start, end in zip(edges, ends[1:], strict=False)
    ]
    return Timeline(step, slots)


def _edges(calendar: Calendar, first: datetime, last: datetime) -> tuple[timedelta, list[datetime]]:
    first_day, last_day = calendar.day_of(first), calendar.day_of(last)
    days = (last_day - first_day).days + 1
    if days <= 2:
        start, end = calendar.start_of(first_day), calendar.start_of(last_day + DAY)
        return HOUR, [start + n * HOUR for n in range(ceil((end - start) / HOUR) + 1)]
    step = ceil(days / MOST_COLUMNS)
    starts = [*(first_day + n * DAY for n in range(0, days, step)), last_day + DAY]
    return step * DAY, [calendar.start_of(day) for day in starts]
