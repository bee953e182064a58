"""The queue of findings, and deciding about them."""

from collections import defaultdict
from decimal import Decimal
from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from api.triage import Ruling, decide
from dashboards.visit import Context, TheVisit
from warehouse.database import Connection
from warehouse.filters import FINDINGS, Filters
from warehouse.queries.findings import Queued, findings_by_id, list_findings, totals
from warehouse.queries.overview import choices
from warehouse.queries.paging import MAX_LIMIT
from warehouse.queries.scope import Scope
from warehouse.triage import STATUSES

router = APIRouter()


class Decisions(Ruling):
    findings: list[str] = Field(min_length=1, max_length=MAX_LIMIT)
    seen: dict[str, int] = Field(default={}, description="How many decisions the page showed.")


@router.get("/findings")
def findings_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def queue(wanted: Filters) -> Context:
            page = list_findings(connection, visit.scope, wanted, visit.paging(Queued))
            return {"page": page, **_tabs(connection, visit.scope, wanted)}

        known = choices(connection, visit.scope)
        return visit.filtered("findings.html", FINDINGS, queue, choices=known)


@router.get("/findings/triage")
def decided(
    visit: TheVisit,
    finding: Annotated[tuple[str, ...], Query(max_length=MAX_LIMIT)] = (),
    tabs: bool = False,
) -> Response:
    """How these findings stand, and the queue's tabs, for a page that is already open."""
    visit.scope.require_auditor("triage findings")
    visit.path = "/findings"  # where the tabs lead
    visit.given = {name: v for name, v in visit.given.items() if name not in ("finding", "tabs")}
    with visit.read() as connection:
        found = findings_by_id(connection, visit.scope, list(finding))
        context = _tabs(connection, visit.scope, visit.wanted(FINDINGS)) if tabs else {}
    return visit.page("findings_decided.html", findings=found, **context)


def _tabs(connection: Connection, scope: Scope, wanted: Filters) -> Context:
    """How many findings each tab holds, and the money in the one that is open."""
    tabs: dict[str | None, tuple[str, ...]] = {status: (status,) for status in STATUSES}
    if wanted.status == "not-dismissed":
        tabs[wanted.status] = ("open", "confirmed")
    tabs[None] = STATUSES
    found = totals(connection, scope, wanted)
    money: defaultdict[str, Decimal] = defaultdict(Decimal)
    for total in found:
        if total.amount and total.status in tabs[wanted.status]:
            money[total.currency] += total.amount
    return {
        "counts": {
            tab: sum(total.findings for total in found if total.status in statuses)
            for tab, statuses in tabs.items()
        },
        "money": dict(sorted(money.items())),
    }


@router.post("/findings/triage")
def triage(visit: TheVisit, decisions: Decisions) -> dict[str, str]:
    """Several findings in one write, which the API's route for a single one cannot do."""
    seen = {one: decisions.seen[one] for one in decisions.findings if one in decisions.seen}
    decide(visit.service.database, visit.viewer, decisions.findings, decisions, seen)
    return {"who": visit.viewer.name}
