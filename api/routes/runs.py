"""Runs, and what they could not import. For auditors."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from api.context import TheDatabase, TheScope, TheViewer
from api.filters import filtered
from api.triage import LONGEST_NOTE
from warehouse.filters import SET_ASIDE, Filters
from warehouse.queries import runs
from warehouse.queries.paging import Ordered, Page, Paging
from warehouse.withdraw import Withdrawal, withdraw

router = APIRouter(tags=["runs"])


class Grounds(BaseModel):
    model_config = ConfigDict(extra="forbid", str_strip_whitespace=True)

    reason: str = Field(min_length=1, max_length=LONGEST_NOTE)


@router.get("/runs")
def list_runs(
    database: TheDatabase, scope: TheScope, paging: Annotated[Paging, Query()]
) -> Page[runs.Run]:
    """Runs, newest first. For auditors."""
    with database.read() as connection:
        return runs.list_runs(connection, scope, paging)


@router.get("/runs/{run_id}")
def get_run(database: TheDatabase, scope: TheScope, run_id: int) -> runs.RunDetail:
    """One run, with its rulebooks and the quality gate's results. For auditors."""
    with database.read() as connection:
        return runs.get_run(connection, scope, run_id)


@router.post("/runs/{run_id}/withdraw")
def withdraw_run(
    database: TheDatabase, viewer: TheViewer, run_id: int, grounds: Grounds
) -> Withdrawal:
    """Take back an import, in the token's name. Nothing is deleted. For auditors."""
    viewer.scope.require_auditor("withdraw a run")
    return withdraw(database, run_id, grounds.reason, viewer.name)


@router.get("/runs/{run_id}/files")
def list_files(
    database: TheDatabase, scope: TheScope, run_id: int, paging: Annotated[Paging, Query()]
) -> Page[runs.RunFile]:
    """A run's files, with their hashes. For auditors."""
    with database.read() as connection:
        return runs.list_files(connection, scope, run_id, paging)


@router.get("/set-aside")
def list_set_aside(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Ordered], filtered(SET_ASIDE, Ordered)],
) -> Page[runs.SetAsideItem]:
    """What was not imported, and why. For auditors."""
    with database.read() as connection:
        return runs.list_set_aside(connection, scope, *search)


@router.get("/set-aside/{hand_key}")
def get_set_aside(database: TheDatabase, scope: TheScope, hand_key: int) -> runs.SetAsideDetail:
    """One set-aside item, with its text. For auditors."""
    with database.read() as connection:
        return runs.get_set_aside(connection, scope, hand_key)
