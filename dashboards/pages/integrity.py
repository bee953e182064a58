"""The integrity tests, their leads, and deciding about those. Only auditors get past `review`."""

from typing import Final

from fastapi import APIRouter, Response

from api.triage import decide_leads
from dashboards.pages.findings import Decisions
from dashboards.visit import Context, TheVisit
from integrity.catalogue import CHECKS
from integrity.review import find_lead, review
from warehouse.filters import STATS, Filters
from warehouse.queries.overview import choices

router = APIRouter()

PATIENCE: Final = 15  # seconds; after that a page shows what there is, and the tests go on


@router.get("/integrity")
def integrity_page(visit: TheVisit) -> Response:
    visit.scope.require_auditor("see the integrity tests and their leads")
    with visit.read() as connection:
        known = choices(connection, visit.scope)

    def results(wanted: Filters) -> Context:
        found = review(visit.service.database, visit.scope, wanted, PATIENCE)
        return {"found": found, "checks": CHECKS}

    return visit.filtered("integrity/integrity.html", STATS, results, choices=known)


@router.get("/lead")
def lead_page(visit: TheVisit) -> Response:
    lead_id = visit.given.pop("id", "")
    lead = find_lead(visit.service.database, visit.scope, visit.wanted(STATS), lead_id, PATIENCE)
    return visit.page("integrity/lead.html", lead=lead, check=CHECKS[lead.test])


@router.get("/integrity/triage")
def decided(visit: TheVisit) -> Response:
    """How the leads stand, for a page that is already open."""
    found = review(visit.service.database, visit.scope, visit.wanted(STATS), PATIENCE)
    return visit.page("integrity/decided.html", leads=found.leads)


@router.post("/integrity/triage")
def triage(visit: TheVisit, decisions: Decisions) -> dict[str, str]:
    database, wanted = visit.service.database, visit.wanted(STATS)
    decide_leads(
        database, visit.viewer, wanted, decisions.findings, decisions, decisions.seen, PATIENCE
    )
    return {"who": visit.viewer.name}
