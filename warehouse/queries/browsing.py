"""What only the pages ask: neighbouring hands, a queue's totals, and lists behind their figures."""

from typing import Final, get_args

from warehouse import stats
from warehouse.database import Connection, scalar
from warehouse.queries.filters import (
    FindingFilter,
    HandSearch,
    PlayerSearch,
)
from warehouse.queries.findings import count_findings
from warehouse.queries.paging import Page, beyond, direction, page_of, place_in, windows
from warehouse.queries.records import HandRow
from warehouse.queries.scope import Scope
from warehouse.queries.values import Status
from warehouse.stats.results import Player, Session

RECENT: Final = 5


def neighbour(connection: Connection, scope: Scope, hand: HandRow, order: str) -> str | None:
    """The id of the nearest hand at the same table: the one before for `newest`, else after.

    It looks only among hands imported near this one, so a table's last hand costs no full scan.
    """
    near = next(windows(connection, order, hand.hand_key))
    where = scope.hands(near).equal(site=hand.site, table_name=hand.table_name)
    where.add(f"hand_key {beyond(order)} ?", hand.hand_key)
    sql = f"SELECT hand_id FROM hands WHERE {where} ORDER BY hand_key {direction(order)} LIMIT 1"
    found: str | None = scalar(connection, sql, where.values)
    return found


def counts_by_status(connection: Connection, scope: Scope, wanted: FindingFilter) -> dict[str, int]:
    """How many findings pass the other filters, whichever status is being looked at."""
    return {
        status: count_findings(connection, scope, wanted.model_copy(update={"status": status}))
        for status in get_args(Status)
    }


def busiest_players(connection: Connection, scope: Scope, search: PlayerSearch) -> Page[Player]:
    site, player = scope.subject(search.site, None)
    found = stats.list_players(
        connection,
        search=search.search,
        site=site,
        player=player,
        after=place_in(search.cursor, "busiest", str, str),
        limit=search.limit + 1,
        busiest_first=True,
    )
    return page_of(found, search.limit, "busiest", lambda last: (last["site"], last["player"]))


def find_player(
    connection: Connection, scope: Scope, site: str | None, player: str | None
) -> Player | None:
    """The one meant: a token's own, the busiest of that name, the files' hero, or the busiest."""
    site, player = scope.subject(site, player)
    if site is None and player is None and (hero := stats.hero(connection)):
        return hero
    found = stats.list_players(connection, site=site, player=player, limit=1, busiest_first=True)
    return found[0] if found else None


def recent_sessions(connection: Connection, scope: Scope, search: HandSearch) -> list[Session]:
    """The latest few of the player searched for, or else of the one that the pages open on."""
    named = (None, None) if scope.restricted else (search.site, search.player)
    who = find_player(connection, scope, *named)
    if who is None:
        return []
    wanted = stats.StatsFilter(site=who["site"], player=who["player"])
    return stats.list_sessions(connection, wanted, limit=RECENT, newest_first=True)
