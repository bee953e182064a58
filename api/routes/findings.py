"""Findings: the list, its export, and triage."""

from typing import Annotated, Literal

from fastapi import APIRouter
from fastapi.responses import StreamingResponse

from api.context import TheDatabase, TheScope, TheViewer
from api.filters import filtered
from api.triage import Triage, decide
from warehouse.filters import FINDINGS, Filters
from warehouse.queries import findings
from warehouse.queries.findings import Queued
from warehouse.queries.paging import Options, Page
from warehouse.queries.records import Finding, FindingDetail
from warehouse.report.findings_file import MEDIA_TYPES, exported

router = APIRouter(tags=["findings"])


class Export(Options):
    format: Literal["csv", "json", "jsonl"] = "csv"


@router.get("/violations")
def list_violations(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Queued], filtered(FINDINGS, Queued)],
) -> Page[Finding]:
    """Findings, errors and warnings alike."""
    with database.read() as connection:
        return findings.list_findings(connection, scope, *search)


@router.get(
    "/violations/export",
    response_class=StreamingResponse,
    responses={200: {"content": {media: {} for media in MEDIA_TYPES.values()}}},
)
def export_violations(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Export], filtered(FINDINGS, Export)],
) -> StreamingResponse:
    """Every finding that passes the filters, oldest first, as one file."""
    wanted, export = search
    return StreamingResponse(
        exported(database, scope, wanted, export.format),
        media_type=MEDIA_TYPES[export.format],
        headers={"Content-Disposition": f'attachment; filename="findings.{export.format}"'},
    )


@router.get("/violations/{finding_id:name}")
def get_violation(database: TheDatabase, scope: TheScope, finding_id: str) -> FindingDetail:
    """One finding, with its triage history."""
    with database.read() as connection:
        return findings.get_finding(connection, scope, finding_id)


@router.post("/violations/{finding_id:name}/triage")
def triage_violation(
    database: TheDatabase, viewer: TheViewer, finding_id: str, decision: Triage
) -> FindingDetail:
    """Confirm, dismiss or reopen a finding, in the token's name. For auditors."""
    viewer.scope.require_auditor("triage findings")
    get_violation(database, viewer.scope, finding_id)  # one that a reaudit has dropped is a 404
    seen = {} if decision.seen is None else {finding_id: decision.seen}
    decide(database, viewer, [finding_id], decision, seen)
    return get_violation(database, viewer.scope, finding_id)
