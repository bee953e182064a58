"""The queue of findings, and deciding about them."""

from fastapi import APIRouter, Response
from pydantic import Field

from api.triage import Triage, decide
from audit.rules.catalogue import RULES
from dashboards.visit import Context, TheVisit
from warehouse.queries.browsing import counts_by_status
from warehouse.queries.filters import MAX_LIMIT, FindingSearch
from warehouse.queries.findings import list_findings
from warehouse.queries.overview import choices

router = APIRouter()


class Decisions(Triage):
    findings: list[str] = Field(min_length=1, max_length=MAX_LIMIT)


@router.get("/findings")
def findings_page(visit: TheVisit) -> Response:
    with visit.read() as connection:

        def queue() -> Context:
            search = visit.search(FindingSearch)
            counts = counts_by_status(connection, visit.scope, search)
            total = sum(counts.values())
            if search.status == "not-dismissed":
                counts[search.status] = total - counts["dismissed"]
            return {
                "page": list_findings(connection, visit.scope, search),
                "counts": {**counts, None: total},
            }

        offered = choices(connection, visit.scope)
        return visit.filtered("findings.html", queue, choices=offered, rules=sorted(RULES))


@router.post("/findings/triage")
def triage(visit: TheVisit, decisions: Decisions) -> dict[str, str]:
    """Several findings in one write, which the API's route for a single one cannot do."""
    decide(visit.service.database, visit.viewer, decisions.findings, decisions)
    return {"who": visit.viewer.name}
