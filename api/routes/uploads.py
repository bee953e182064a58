"""Uploads: judge a file, or judge it and keep it."""

from typing import Annotated

from fastapi import APIRouter, File, UploadFile
from fastapi.responses import StreamingResponse
from pydantic import Field

from api.context import TheScope, TheService
from api.uploads import check_files, import_files
from warehouse.queries.paging import Page
from warehouse.queries.records import Unchecked
from warehouse.queries.values import Money, Record, Severity
from warehouse.runs import Summary

router = APIRouter(tags=["uploads"])

Files = Annotated[
    list[UploadFile], File(description="Hand histories or archives of them; may be repeated.")
]


class CheckedFinding(Record):
    rule: str
    severity: Severity
    street: str | None
    player: str | None
    line: int
    event: int | None = Field(None, description="Only in a table log.")
    expected: str
    actual: str
    amount: Money
    message: str
    setting: str | None = None
    owed: dict[str, Money] | None = None


class CheckedHand(Record):
    """The same object as a line of `handaudit check --format jsonl`."""

    file: str
    line: int
    site: str | None
    hand_id: str | None
    game: str | None
    rulebook: str | None
    verdict: str
    reason: str | None = Field(None, description="Why it is void, or was not audited.")
    net: dict[str, Money]
    rake: Money
    findings: list[CheckedFinding]
    unchecked: list[Unchecked]


@router.post("/check", response_model=Page[CheckedHand])
async def check(service: TheService, scope: TheScope, file: Files) -> StreamingResponse:
    """Judge every hand in the files, and store nothing. All the verdicts come in one page."""
    return StreamingResponse(await check_files(service, scope, file), media_type="application/json")


@router.post("/imports")
async def imports(service: TheService, scope: TheScope, file: Files) -> Summary:
    """Audit the files and store them, as one run. It answers when the run ends. For auditors."""
    return await import_files(service, scope, file)
