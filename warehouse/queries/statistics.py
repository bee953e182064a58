"""The statistics of `warehouse.stats`, paged, and kept to what the viewer may read."""

from datetime import datetime

from warehouse import stats
from warehouse.database import Connection
from warehouse.queries.filters import PlayerSearch, PlayFilter, StatsSearch
from warehouse.queries.paging import Page, bad_cursor, page_of, place_in
from warehouse.queries.scope import Scope
from warehouse.stats.results import Player, PlayerStats, Session


def stats_filter(scope: Scope, wanted: PlayFilter, player: str | None) -> stats.StatsFilter:
    """The way in to every function of `warehouse.stats` on a viewer's behalf."""
    wanted.check_period()
    site, player = scope.subject(wanted.site, player)
    return stats.StatsFilter(
        player=player,
        site=site,
        currency=wanted.currency,
        game=wanted.game,
        stake=wanted.stake,
        table=wanted.table,
        since=wanted.since,
        until=wanted.until,
    )


def list_stats(connection: Connection, scope: Scope, search: StatsSearch) -> Page[PlayerStats]:
    wanted = stats_filter(scope, search, search.player)
    after = place_in(search.cursor, "stats", str, str, str, str)
    found = stats.stats_page(connection, wanted, after, search.limit + 1)
    return page_of(found, search.limit, "stats", stats.key_of)


def list_sessions(connection: Connection, scope: Scope, search: StatsSearch) -> Page[Session]:
    """Oldest first."""
    wanted = stats_filter(scope, search, search.player)
    after = place_in(search.cursor, "sessions", str, str, str, str)
    if after:
        try:
            after = (datetime.fromisoformat(after[0]).replace(tzinfo=None), *after[1:])
        except ValueError:
            raise bad_cursor() from None
    found = stats.list_sessions(connection, wanted, after=after, limit=search.limit + 1)
    return page_of(found, search.limit, "sessions", _session_place)


def list_players(connection: Connection, scope: Scope, search: PlayerSearch) -> Page[Player]:
    site, player = scope.subject(search.site, None)
    after = place_in(search.cursor, "players", str, str)
    found = stats.list_players(
        connection,
        search=search.search,
        site=site,
        player=player,
        after=after,
        limit=search.limit + 1,
    )
    return page_of(found, search.limit, "players", lambda last: (last["site"], last["player"]))


def _session_place(session: Session) -> tuple[str, ...]:
    return session["started_at"], session["site"], session["player"], session["currency"]
