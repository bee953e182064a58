"""What was judged and what was not: verdicts, set-aside items, unchecked rules, undated hands."""

from datetime import datetime
from typing import Final

from warehouse.database import Connection, records, scalar
from warehouse.filters import About
from warehouse.queries.overview import Gap, gaps_in
from warehouse.queries.runs import SetAsideItem
from warehouse.queries.set_aside import Reason, count_set_aside, leading_reason, perhaps_aside
from warehouse.queries.values import Record
from warehouse.report.request import Selection
from warehouse.report.rows import Listed, listed
from warehouse.report.spans import Period
from warehouse.sql import Where, bind

MOST_SET_ASIDE: Final = 20
MOST_UNCHECKED: Final = 25


class Coverage(Record):
    clean: int
    violations: int
    void: int
    partly_checked: int
    undated: int
    first_at: datetime | None
    last_at: datetime | None
    set_aside: dict[str, int]  # by verdict, less those since imported
    leading: Reason | None  # the reason that many of them share

    @property
    def audited(self) -> int:
        return self.clean + self.violations + self.void

    @property
    def aside(self) -> int:
        return sum(self.set_aside.values())

    @property
    def seen(self) -> int:
        return self.audited + self.aside


class Elsewhere(Record):
    """What passes the filters but lies outside the span, so that it is not forgotten."""

    open_errors: int
    undated_hands: int = 0
    undated_set_aside: int = 0
    undated_errors: int = 0


def coverage(connection: Connection, selection: Selection) -> Coverage:
    [counts] = records(
        connection,
        """SELECT coalesce(sum(hands) FILTER (verdict = 'clean'), 0) AS clean,
            coalesce(sum(hands) FILTER (verdict = 'violations'), 0) AS violations,
            coalesce(sum(hands) FILTER (verdict = 'void'), 0) AS void,
            coalesce(sum(hands) FILTER (unchecked <> ''), 0) AS partly_checked,
            coalesce(sum(hands - dated), 0) AS undated,
            min(first_at) AS first_at, max(last_at) AS last_at
        FROM played""",
    )
    where = perhaps_aside(selection.filters) & selection.span.set_aside()
    aside = count_set_aside(connection, where)
    seen = counts["clean"] + counts["violations"] + counts["void"] + sum(aside.values())
    return Coverage(**counts, set_aside=aside, leading=leading_reason(connection, where, seen))


def set_aside(connection: Connection, selection: Selection) -> Listed[SetAsideItem]:
    """Each verdict takes its turn, so that a flood of one kind does not hide another."""
    where = perhaps_aside(selection.filters) & selection.span.set_aside()
    sql = """SELECT *, row_number() OVER (PARTITION BY verdict ORDER BY hand_key) AS place
        FROM set_aside WHERE ?"""
    found = listed(connection, SetAsideItem, bind(sql, where), "place, verdict", MOST_SET_ASIDE)
    found.rows.sort(key=lambda item: (item.verdict, item.hand_key))
    return found


def unchecked(connection: Connection) -> Listed[Gap]:
    sql = "SELECT unchecked, sum(hands) FROM played GROUP BY ALL"
    gaps = gaps_in(connection.execute(sql).fetchall())
    return Listed(gaps[:MOST_UNCHECKED], len(gaps))


def elsewhere(connection: Connection, selection: Selection) -> Elsewhere:
    def count(view: str, where: Where) -> int:
        return int(scalar(connection, *bind(f"SELECT count(*) FROM {view} WHERE ?", where)))

    errors = selection.filters.where(About.PLAY | About.FINDING).equal(severity="error")
    is_open = Where().equal(severity="error", status="open")
    outside = count("findings", errors & is_open) - count("found", is_open)
    if not isinstance(selection.span, Period) or selection.span.undated:
        return Elsewhere(open_errors=outside)
    no_time = Where().add("started_at IS NULL")
    return Elsewhere(
        open_errors=outside,
        undated_hands=count("hands", selection.filters.where(About.PLAY) & no_time),
        undated_set_aside=count("set_aside", perhaps_aside(selection.filters) & no_time),
        undated_errors=count("findings", (errors & no_time).add("status <> 'dismissed'")),
    )
