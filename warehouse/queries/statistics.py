"""The statistics of `warehouse.stats`, paged, and kept to what the viewer may read."""

from warehouse import stats
from warehouse.database import Connection
from warehouse.filters import Filters, values
from warehouse.queries.paging import Page, Paging, bad_cursor, page_of, place_in
from warehouse.queries.scope import Scope
from warehouse.stats.results import Player, PlayerStats, Session


def list_stats(
    connection: Connection, scope: Scope, wanted: Filters, paging: Paging
) -> Page[PlayerStats]:
    wanted = scope.statistics(wanted)
    after = place_in(paging.cursor, "stats", str, str, str, str)
    found = stats.stats_page(connection, wanted, after, paging.limit + 1)
    return page_of(found, paging.limit, "stats", stats.key_of)


def list_sessions(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Paging,
    newest_first: bool = False,
) -> Page[Session]:
    wanted = scope.statistics(wanted)
    after = place_in(paging.cursor, "sessions", str, str, str, str)
    if after:
        try:
            after = (values.start(after[0]), *after[1:])
        except ValueError:
            raise bad_cursor() from None
    found = stats.list_sessions(
        connection, wanted, after=after, limit=paging.limit + 1, newest_first=newest_first
    )
    return page_of(found, paging.limit, "sessions", _session_place)


def list_players(
    connection: Connection, scope: Scope, wanted: Filters, paging: Paging, busiest: bool = False
) -> Page[Player]:
    """By site and name, or the busiest first."""
    kind, wanted = "busiest" if busiest else "players", scope.statistics(wanted)
    after = place_in(paging.cursor, kind, str, str)
    found = stats.list_players(
        connection, wanted, after=after, limit=paging.limit + 1, busiest_first=busiest
    )
    return page_of(found, paging.limit, kind, lambda last: (last["site"], last["player"]))


def _session_place(session: Session) -> tuple[str, ...]:
    return session["started_at"], session["site"], session["player"], session["currency"]
