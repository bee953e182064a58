"""The server, the caller and the audit at a glance."""

from typing import Annotated, Literal

from fastapi import APIRouter

from api.context import TheDatabase, TheScope, TheViewer
from api.filters import filtered
from audit.version import VERSION
from warehouse.filters import OVERVIEW, Filters
from warehouse.queries.overview import Overview, overview
from warehouse.queries.paging import Options
from warehouse.queries.values import Record

router = APIRouter(tags=["status"])


class Health(Record):
    status: Literal["ok"]
    version: str


class Caller(Record):
    name: str
    role: Literal["auditor", "player"]
    site: str | None
    player: str | None


@router.get("/health")
async def health() -> Health:
    """Whether the server is up. It needs no token."""
    return Health(status="ok", version=VERSION)


@router.get("/me")
async def me(viewer: TheViewer) -> Caller:
    """Whose token this is."""
    role: Literal["auditor", "player"] = "player" if viewer.scope.restricted else "auditor"
    return Caller(name=viewer.name, role=role, site=viewer.scope.site, player=viewer.scope.player)


@router.get("/overview")
def get_overview(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Options], filtered(OVERVIEW)],
) -> Overview:
    """Hands, coverage, findings and money at stake. For auditors."""
    with database.read() as connection:
        return overview(connection, scope, search[0])
