"""What a report covers: hands played in a `Period`, or the `Arrivals` between two marks."""

from datetime import date, datetime, timedelta
from typing import NamedTuple

from warehouse.database import Connection, scalar
from warehouse.days import EARLIEST, Calendar
from warehouse.schema import standing
from warehouse.sql import Where


class Period(NamedTuple):
    """In UTC. None leaves that side open, and `until` itself is left out."""

    since: datetime | None = None
    until: datetime | None = None
    undated: bool = True  # hands with no time are taken in

    def _during(self, first: str = "started_at", last: str = "started_at") -> Where:
        where = Where()
        if self.since:
            where.add(f"{last} >= ?", self.since)
        if self.until:
            where.add(f"{first} < ?", self.until)
        if self.undated and where:
            return Where().add("coalesce(?, true)", where)
        return where

    def hands(self) -> Where:
        return self._during()

    def findings(self) -> Where:
        return self._during()

    def set_aside(self) -> Where:
        return self._during()

    def gaps(self) -> Where:
        """The missing hands were played at some time between their neighbours."""
        return self._during("after_at", "before_at")

    def runs(self) -> Where:
        """A run that broke later may still have left out hands of this period."""
        within = self._during()
        later = Period(self.since, None, False).hands()
        return Where().add("? OR status <> 'finished' AND ?", within, later)


def period_before(calendar: Calendar, since: datetime, until: datetime) -> Period:
    """As many months if it is whole months, else as many gaming days, else as long."""
    first, end = calendar.day_of(since), calendar.day_of(until)
    if (calendar.start_of(first), calendar.start_of(end)) != (since, until):
        return Period(since - min(until - since, since - datetime.min), since, False)
    if first.day == end.day == 1:
        year, month = divmod(2 * _months(first) - _months(end), 12)
        start = date(year, month + 1, 1) if year > 0 else EARLIEST.date()
    else:
        start = first - min(end - first, max(first - EARLIEST.date(), timedelta()))
    return Period(calendar.start_of(start), since, False)


def _months(day: date) -> int:
    return 12 * day.year + day.month - 1


class Mark(NamedTuple):
    """The database as it stood once a batch was stored. Batch 0 is the empty one."""

    batch: int
    last_key: int

    def had_hand(self) -> str:
        return f"hand_key <= {self.last_key:d}"

    def had_finding(self) -> str:
        """A late hand or a reaudit can give an old hand a new finding, so keys will not do."""
        findings = standing("stored_findings", self.batch)
        return f"finding_id || severity IN (SELECT finding_id || severity FROM {findings})"

    def had_set_aside(self) -> str:
        return f"hand_key IN (SELECT hand_key FROM {standing('stored_set_aside', self.batch)})"


def mark_at(connection: Connection, batch: int) -> Mark:
    sql = "SELECT max(hand_key) FROM stored_texts WHERE batch_id <= ?"
    return Mark(batch, scalar(connection, sql, [batch]) or 0)


def audit_ends(connection: Connection, upto: int) -> list[int]:
    """The batches that closed the last two finished audits up to this one; 0 for none."""
    rows = connection.execute(
        """SELECT e.batch_id FROM stored_run_ends e JOIN stored_runs USING (run_id)
        WHERE status = 'finished' AND kind = 'audit' AND e.batch_id <= ?
        ORDER BY 1 DESC LIMIT 2""",
        [upto],
    ).fetchall()
    return [*(batch for (batch,) in rows), 0, 0][:2]


class Arrivals(NamedTuple):
    """Whatever was stored after a mark, whenever it was played."""

    after: Mark
    upto: Mark | None = None

    def _between(self, earlier: str, later: str | None) -> Where:
        return Where().add(f"NOT {earlier}").add(later or "true")

    def hands(self) -> Where:
        return self._between(self.after.had_hand(), self.upto and self.upto.had_hand())

    def findings(self) -> Where:
        return self._between(self.after.had_finding(), self.upto and self.upto.had_finding())

    def set_aside(self) -> Where:
        return self._between(self.after.had_set_aside(), self.upto and self.upto.had_set_aside())

    def gaps(self) -> Where:
        return self.hands()

    def runs(self) -> Where:
        """Those that began, stored something or ended."""
        active = " UNION ".join(
            f"SELECT run_id FROM {table} WHERE batch_id > {self.after.batch:d}"
            for table in (
                "stored_runs",
                "stored_counts",
                "stored_run_ends",
                "stored_withdrawn_runs",
            )
        )
        return Where().add(f"run_id IN ({active})")


Span = Period | Arrivals
