"""Runs, and what they could not import. For auditors."""

from typing import Annotated

from fastapi import APIRouter, Query

from api.context import TheDatabase, TheScope
from api.filters import filtered
from warehouse.filters import SET_ASIDE, Filters
from warehouse.queries import runs
from warehouse.queries.paging import Ordered, Page, Paging

router = APIRouter(tags=["runs"])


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
