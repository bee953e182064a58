"""The integrity tests and their leads. They are for auditors."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from api.context import TheDatabase, TheScope, TheViewer
from api.filters import filtered
from api.triage import Triage, decide_leads
from integrity.results import Examination, Lead
from integrity.review import find_lead, review
from warehouse.filters import STATS, Filters
from warehouse.queries.paging import Options, Page
from warehouse.queries.values import Status

router = APIRouter(tags=["integrity"])

Search = Annotated[tuple[Filters, Options], filtered(STATS)]


class Standing(Options):
    status: Status | None = Field(default=None, description="Leads with this status in triage.")


@router.get("/integrity")
def get_integrity(database: TheDatabase, scope: TheScope, search: Search) -> Examination:
    """Each test's state, the leads, and the deal's, returns' and pairs' figures. For auditors."""
    return review(database, scope, search[0])


@router.get("/leads")
def list_leads(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Standing], filtered(STATS, Standing)],
) -> Page[Lead]:
    """Every lead, as one page. For auditors."""
    wanted, asked = search
    leads = review(database, scope, wanted).leads
    return Page(items=[lead for lead in leads if asked.status in (None, lead.status)], next=None)


@router.get("/leads/{lead_id}")
def get_lead(database: TheDatabase, scope: TheScope, lead_id: str, search: Search) -> Lead:
    """One lead, with its triage history. For auditors."""
    return find_lead(database, scope, search[0], lead_id)


@router.post("/leads/{lead_id}/triage")
def triage_lead(
    database: TheDatabase, viewer: TheViewer, lead_id: str, decision: Triage, search: Search
) -> Lead:
    """Confirm, dismiss or reopen a lead, in the token's name. For auditors."""
    seen = {} if decision.seen is None else {lead_id: decision.seen}
    decide_leads(database, viewer, search[0], [lead_id], decision, seen)
    return find_lead(database, viewer.scope, search[0], lead_id)
