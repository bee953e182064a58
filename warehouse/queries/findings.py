"""Findings: the queue, and one finding with its triage history."""

from dataclasses import replace
from decimal import Decimal
from typing import Final, Literal, NamedTuple

from pydantic import Field

from ingest.model import PLAY_MONEY, TOURNAMENT_CHIPS
from ingest.money import UNIT, to_decimal
from warehouse.database import Connection, records
from warehouse.filters import About, Filters
from warehouse.queries.errors import NotFound
from warehouse.queries.paging import Page, Paging, beyond, direction, page_of, place_in, windows
from warehouse.queries.records import Finding, FindingDetail
from warehouse.queries.redaction import hide_cards, may_reveal, redact_finding
from warehouse.queries.scope import Scope
from warehouse.queries.sources import readings
from warehouse.sql import Where, bind
from warehouse.triage import histories

# Amounts in two currencies cannot be ranked, but money at least comes before play chips.
_NO_MONEY: Final = (PLAY_MONEY, TOURNAMENT_CHIPS)
_LARGEST: Final = f"(amount = 0 OR currency IN {_NO_MONEY})::INTEGER, -amount, hand_key, ordinal"


class Queued(Paging):
    order: Literal["newest", "oldest", "largest"] = Field(
        default="newest", description="By order of import, or by amount."
    )


class Total(NamedTuple):
    status: str
    currency: str
    findings: int
    amount: Decimal


def matching(scope: Scope, wanted: Filters) -> Where:
    return scope.findings() & wanted.where(About.PLAY | About.FINDING)


def list_findings(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Queued,
    within: Where | None = None,
) -> Page[Finding]:
    where = matching(scope, wanted) & (within or Where())
    page = (_largest if paging.order == "largest" else _as_imported)(connection, where, paging)
    return Page(items=_redacted(connection, scope, page.items), next=page.next)


def _as_imported(connection: Connection, where: Where, paging: Queued) -> Page[Finding]:
    kind = f"findings {paging.order}"
    after = place_in(paging.cursor, kind, int, int)
    if after:
        later = f"hand_key {beyond(paging.order)} ? OR (hand_key = ? AND ordinal > ?)"
        where.add(later, after[0], *after)
    found: list[Finding] = []
    for window in windows(connection, paging.order, after[0] if after else None):
        ending = (
            f"hand_key {direction(paging.order)}, ordinal LIMIT {paging.limit + 1 - len(found)}"
        )
        found += select_findings(connection, where & window, ending)
        if len(found) > paging.limit:
            break
    return page_of(found, paging.limit, kind, lambda last: (last.hand_key, last.ordinal))


def _largest(connection: Connection, where: Where, paging: Queued) -> Page[Finding]:
    def place(last: Finding) -> tuple[int, ...]:
        no_money = not last.amount or last.currency in _NO_MONEY
        return int(no_money), -int(last.amount * UNIT), last.hand_key, last.ordinal

    if after := place_in(paging.cursor, "findings largest", int, int, int, int):
        where.add(f"({_LARGEST}) > (?, ?, ?, ?)", after[0], to_decimal(after[1]), *after[2:])
    found = select_findings(connection, where, f"{_LARGEST} LIMIT {paging.limit + 1}")
    return page_of(found, paging.limit, "findings largest", place)


def totals(connection: Connection, scope: Scope, wanted: Filters) -> list[Total]:
    """Of the findings that pass the other filters, whichever status is being looked at."""
    sql = "SELECT status, currency, count(*), sum(amount) FROM findings WHERE ? GROUP BY ALL"
    where = matching(scope, replace(wanted, status=None))
    return [Total(*row) for row in connection.execute(*bind(sql, where)).fetchall()]


def get_finding(connection: Connection, scope: Scope, finding_id: str) -> FindingDetail:
    found = findings_by_id(connection, scope, [finding_id])
    if not found:
        raise NotFound("There is no such finding.")
    return FindingDetail(**dict(found[0]))


def findings_by_id(connection: Connection, scope: Scope, ids: list[str]) -> list[Finding]:
    named = Where().add("finding_id IN (SELECT unnest(?::VARCHAR[]))", ids)
    sql = bind("SELECT DISTINCT hand_key FROM finding_history WHERE ?", named)
    keys = [key for (key,) in connection.execute(*sql).fetchall()]
    found = select_findings(connection, scope.findings().among(keys) & named)
    return _redacted(connection, scope, found)


def select_findings(connection: Connection, where: Where, order: str = "ordinal") -> list[Finding]:
    """Not yet redacted."""
    sql = f"SELECT {Finding.columns('history')} FROM findings WHERE ? ORDER BY {order}"
    rows = records(connection, *bind(sql, where))
    past = histories(connection, [row["finding_id"] for row in rows if row["decided_at"]])
    return [Finding.model_validate(row | {"history": past[row["finding_id"]]}) for row in rows]


def _redacted(connection: Connection, scope: Scope, found: list[Finding]) -> list[Finding]:
    if not scope.restricted:
        return found
    runs = {finding.hand_key: finding.run_id for finding in found if may_reveal(finding)}
    hidden = {key: hide_cards(read, scope) for key, read in readings(connection, runs).items()}
    return [redact_finding(finding, hidden.get(finding.hand_key), scope) for finding in found]
