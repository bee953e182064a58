"""Tournament results."""

from typing import Annotated

from fastapi import APIRouter

from api.context import TheDatabase, TheScope
from api.filters import filtered
from warehouse import tournaments
from warehouse.filters import TOURNAMENTS, Filters
from warehouse.queries.paging import Options, Page
from warehouse.tournaments import Showing

router = APIRouter(tags=["players"])


@router.get("/tournaments")
def list_tournaments(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Showing], filtered(TOURNAMENTS, Showing)],
) -> Page[tournaments.Tournament]:
    """The latest first: of the player named, or else of those whose own histories these are."""
    with database.read() as connection:
        return tournaments.list_tournaments(connection, scope, *search)


@router.get("/tournaments/totals")
def tournament_totals(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Options], filtered(TOURNAMENTS)],
) -> Page[tournaments.Totals]:
    """Profit, return on investment and cashes in each currency, as one page."""
    with database.read() as connection:
        return Page(items=tournaments.totals(connection, scope, search[0]), next=None)
