"""The queue of findings, and deciding about them."""

from collections import defaultdict
from decimal import Decimal

from fastapi import APIRouter, Response
from pydantic import Field

from api.triage import Triage, decide
from dashboards.visit import Context, TheVisit, Visit
from warehouse.database import Connection
from warehouse.filters import (
    FINDINGS,
    Filters,
)
from warehouse.queries.findings import Queued, list_findings, totals
from warehouse.queries.overview import choices
from warehouse.queries.paging import MAX_LIMIT
from warehouse.triage import STATUSES

router = APIRouter()


class Decisions(Triage):
    findings: list[str] = Field(min_length=1, max_length=MAX_LIMIT)


@router.get("/findings")
def findings_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def queue(wanted: Filters) -> Context:
            page = list_findings(connection, visit.scope, wanted, visit.paging(Queued))
            return {"page": page, **_tabs(visit, connection, wanted)}

        known = choices(connection, visit.scope)
        return visit.filtered("findings.html", FINDINGS, queue, choices=known)


def _tabs(visit: Visit, connection: Connection, wanted: Filters) -> Context:
    """How many findings each tab holds, and the money in the one that is open."""
    tabs: dict[str | None, tuple[str, ...]] = {status: (status,) for status in STATUSES}
    if wanted.status == "not-dismissed":
        tabs[wanted.status] = ("open", "confirmed")
    tabs[None] = STATUSES
    found = totals(connection, visit.scope, wanted)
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
    decide(visit.service.database, visit.viewer, decisions.findings, decisions)
    return {"who": visit.viewer.name}
