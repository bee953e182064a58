"""Players, their statistics, their sessions and their leaks."""

from typing import Annotated

from fastapi import APIRouter

from api.context import TheDatabase, TheScope
from api.filters import filtered
from warehouse.filters import HANDS, PLAYERS, STATS, Filters
from warehouse.queries import statistics
from warehouse.queries.leaks import Leaks, find_leaks
from warehouse.queries.opponents import Opponent, list_opponents, results_against
from warehouse.queries.paging import Options, Page, Paging
from warehouse.stats.results import Group, Player, PlayerStats, Session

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


class AllLeaks(Leaks):
    opponents: list[Group]


@router.get("/leaks")
def get_leaks(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Options], filtered(HANDS)],
) -> AllLeaks:
    """These hands in groups, the costliest first. Add a group's `filters` to list its hands."""
    with database.read() as connection:
        opponents = results_against(connection, scope, search[0])
        return AllLeaks(**find_leaks(connection, scope, search[0]), opponents=opponents)


@router.get("/opponents")
def get_opponents(
    database: TheDatabase,
    scope: TheScope,
    search: Annotated[tuple[Filters, Paging], filtered(PLAYERS, Paging)],
) -> Page[Opponent]:
    """Players, the busiest first, with their style and the hero's result against each."""
    with database.read() as connection:
        return list_opponents(connection, scope, *search)
