"""The chips of each table, on each gaming day on which it dealt one of the report's hands."""

from datetime import date, datetime
from typing import Final, NamedTuple

from warehouse.database import Connection, records
from warehouse.days import DAY, EARLIEST, LATEST, Calendar
from warehouse.queries.values import Money, Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.schema.reconciliation import QUERY
from warehouse.sql import Where, bind, joined

MOST_TABLE_DAYS: Final = 60
MOST_STRETCHES: Final = 20

_ON_DAYS: Final = """SELECT h.*, d.day FROM (FROM standing_hands WHERE ?) h ASOF JOIN (
    SELECT unnest(?::DATE[]) AS day, unnest(?::TIMESTAMP[]) AS begins
) d ON h.started_at >= d.begins"""
_CHOSEN: Final = "SELECT DISTINCT day, site, table_name, currency FROM (?)"
_TOTALS: Final = """
SELECT currency, count(*) AS table_days, count(*) FILTER (status = 'differs') AS differing,
    count(*) FILTER (status = 'incomplete') AS incomplete,
    coalesce(sum(difference) FILTER (difference > 0), 0) AS over,
    coalesce(-sum(difference) FILTER (difference < 0), 0) AS short,
    sum(COLUMNS(['buy_ins', 'cash_outs', 'rake', 'fees', 'jackpots', 'house', 'unrecorded']))
FROM reconciled GROUP BY currency ORDER BY currency
"""


class Flows(Record):
    """None is what the records do not state."""

    currency: str
    buy_ins: Money | None
    cash_outs: Money | None
    rake: Money | None
    fees: Money | None
    jackpots: Money | None
    house: Money | None
    unrecorded: Money | None


class TableDay(Flows):
    day: date
    site: str
    table_name: str
    hands: int
    opening: Money | None
    closing: Money | None
    difference: Money | None
    faulty_hands: int
    unchecked_hands: int
    status: str


class Total(Flows):
    table_days: int
    differing: int
    incomplete: int
    over: Money
    short: Money


class Reconciliation(NamedTuple):
    days: Listed[TableDay]
    totals: list[Total]


def reconcile(connection: Connection, selection: Selection) -> Reconciliation:
    """A day is taken whole, with the hand before it, whenever its other hands were stored."""
    hands = selection.hands(selection.span).add("started_at BETWEEN ? AND ?", EARLIEST, LATEST)
    dates = bind("SELECT DISTINCT started_at::DATE FROM standing_hands WHERE ?", hands)
    near = {day + n * DAY for (day,) in connection.execute(*dates).fetchall() for n in range(-4, 3)}
    days = sorted(near)
    begins = [selection.calendar.start_of(day) for day in days]
    chosen = bind(_CHOSEN, bind(_ON_DAYS, hands, days, begins))
    connection.execute(*bind("CREATE OR REPLACE TEMP TABLE table_days AS ?", chosen))
    played = connection.execute("SELECT DISTINCT day FROM table_days ORDER BY 1").fetchall()
    during = _during(selection.calendar, [day for (day,) in played])
    tables = Where().add("(site, table_name) IN (SELECT (site, table_name) FROM table_days)")
    every = bind(QUERY, bind(_ON_DAYS, during & tables, days, begins), during)
    sql = """CREATE OR REPLACE TEMP TABLE reconciled AS
        FROM (?) SEMI JOIN table_days USING (day, site, table_name, currency)"""
    connection.execute(*bind(sql, every))
    order = "status <> 'differs', day DESC, currency, site, table_name"
    return Reconciliation(
        listed(connection, TableDay, bind("FROM reconciled"), order, MOST_TABLE_DAYS),
        [Total(**row) for row in records(connection, _TOTALS)],
    )


def _during(calendar: Calendar, days: list[date]) -> Where:
    """Ranges of time, so that DuckDB skips the history between a late hand and last night's."""
    stretches: list[list[datetime]] = []
    for day in days:
        since, until = calendar.start_of(day) - DAY, calendar.start_of(day + DAY)
        if stretches and (since <= stretches[-1][1] or len(stretches) == MOST_STRETCHES):
            stretches[-1][1] = until
        else:
            stretches.append([since, until])
    ranges = [bind("started_at >= ? AND started_at < ?", *stretch) for stretch in stretches]
    return Where().add("?", joined(" OR ", ranges or [bind("false")]))
