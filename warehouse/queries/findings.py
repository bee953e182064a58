"""Findings: the queue, and one finding with its triage history."""

from warehouse.database import Connection, records, scalar
from warehouse.queries.errors import NotFound
from warehouse.queries.filters import FindingFilter, FindingSearch
from warehouse.queries.paging import Page, beyond, direction, page_of, place_in, windows
from warehouse.queries.records import Decision, Finding, FindingDetail
from warehouse.queries.redaction import hide_cards, may_reveal, redact_finding
from warehouse.queries.scope import Scope, Where
from warehouse.queries.sources import readings


def list_findings(
    connection: Connection, scope: Scope, search: FindingSearch, within: Where | None = None
) -> Page[Finding]:
    kind = f"findings {search.order}"
    after = place_in(search.cursor, kind, int, int)
    wanted = matching(search) & (within or Where())
    if after:
        later = f"(hand_key {beyond(search.order)} ? OR (hand_key = ? AND ordinal > ?))"
        wanted.add(later, after[0], *after)
    found: list[Finding] = []
    for window in windows(connection, search.order, after[0] if after else None):
        ending = (
            f"hand_key {direction(search.order)}, ordinal LIMIT {search.limit + 1 - len(found)}"
        )
        found += select_findings(connection, scope.findings() & window & wanted, ending)
        if len(found) > search.limit:
            break
    found = _redacted(connection, scope, found)
    return page_of(found, search.limit, kind, lambda last: (last.hand_key, last.ordinal))


def count_findings(connection: Connection, scope: Scope, wanted: FindingFilter) -> int:
    where = scope.findings() & matching(wanted)
    return int(scalar(connection, f"SELECT count(*) FROM findings WHERE {where}", where.values))


def get_finding(connection: Connection, scope: Scope, finding_id: str) -> FindingDetail:
    sql = "SELECT DISTINCT hand_key FROM stored_findings WHERE finding_id = ?"
    keys = [key for (key,) in connection.execute(sql, [finding_id]).fetchall()]
    where = scope.findings().among(keys).equal(finding_id=finding_id)
    found = _redacted(connection, scope, select_findings(connection, where))
    if not found:
        raise NotFound("There is no such finding.")
    history = [] if scope.restricted else _history(connection, finding_id)
    return FindingDetail(**dict(found[0]), history=history)


def select_findings(connection: Connection, where: Where, order: str = "ordinal") -> list[Finding]:
    """Not yet redacted."""
    sql = f"SELECT {Finding.columns()} FROM findings WHERE {where} ORDER BY {order}"
    return [Finding(**row) for row in records(connection, sql, where.values)]


def matching(wanted: FindingFilter) -> Where:
    where = wanted.play().equal(
        rule=wanted.rule,
        severity=wanted.severity,
        player=wanted.player,
        hand_id=wanted.hand_id,
    )
    if wanted.status == "not-dismissed":
        where.add("status <> 'dismissed'")
    else:
        where.equal(status=wanted.status)
    if wanted.touching is not None:
        touched = "(player = ? OR list_contains([one.player FOR one IN owed], ?))"
        where.add(touched, wanted.touching, wanted.touching)
    return where


def _history(connection: Connection, finding_id: str) -> list[Decision]:
    sql = f"SELECT {Decision.columns()} FROM triage_history WHERE finding_id = ? ORDER BY sequence"
    return [Decision(**row) for row in records(connection, sql, [finding_id])]


def _redacted(connection: Connection, scope: Scope, found: list[Finding]) -> list[Finding]:
    if not scope.restricted:
        return found
    runs = {finding.hand_key: finding.run_id for finding in found if may_reveal(finding)}
    hidden = {key: hide_cards(read, scope) for key, read in readings(connection, runs).items()}
    return [redact_finding(finding, hidden.get(finding.hand_key), scope) for finding in found]
