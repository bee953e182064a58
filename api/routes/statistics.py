"""Players, their statistics and their sessions."""

from typing import Annotated

from fastapi import APIRouter

from api.context import TheDatabase, TheScope
from api.filters import filtered
from warehouse.filters import PLAYERS, STATS, Filters
from warehouse.queries import statistics
from warehouse.queries.paging import Page, Paging
from warehouse.stats.results import Player, PlayerStats, Session

router = APIRouter(tags=["players"])

StatsSearch = Annotated[tuple[Filters, Paging], filtered(STATS, Paging)]


@router.get("/players")
def list_players(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Paging], filtered(PLAYERS, Paging)],
) -> Page[Player]:
    """Players, by site and name."""
    with database.read() as connection:
        return statistics.list_players(connection, scope, *search)


@router.get("/stats")
def list_stats(database: TheDatabase, scope: TheScope, search: StatsSearch) -> Page[PlayerStats]:
    """One item for each site, player, game and currency, as `handaudit stats` gives them."""
    with database.read() as connection:
        return statistics.list_stats(connection, scope, *search)


@router.get("/sessions")
def list_sessions(database: TheDatabase, scope: TheScope, search: StatsSearch) -> Page[Session]:
    """Sessions, oldest first. One ends when a player starts no hand for 30 minutes."""
    with database.read() as connection:
        return statistics.list_sessions(connection, scope, *search)
