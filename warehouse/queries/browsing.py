"""What only the pages ask: neighbouring hands, and the player that a page opens on."""

from typing import Final

from warehouse import stats
from warehouse.database import Connection, scalar
from warehouse.filters import Filters
from warehouse.queries.paging import beyond, direction, windows
from warehouse.queries.records import HandRow
from warehouse.queries.scope import Scope
from warehouse.remembered import remembered
from warehouse.sql import bind
from warehouse.stats.results import Player, Session

RECENT: Final = 5


def neighbour(connection: Connection, scope: Scope, hand: HandRow, order: str) -> str | None:
    """The id of the nearest hand at the same table: the one before for `newest`, else after.

    It looks only among hands imported near this one, so a table's last hand costs no full scan.
    """
    near = next(windows(connection, order, hand.hand_key))
    where = scope.hands(near).equal(site=hand.site, table_name=hand.table_name)
    where.add(f"hand_key {beyond(order)} ?", hand.hand_key)
    sql = f"SELECT hand_id FROM hands WHERE ? ORDER BY hand_key {direction(order)} LIMIT 1"
    found: str | None = scalar(connection, *bind(sql, where))
    return found


def find_player(
    connection: Connection, scope: Scope, site: str | None, player: str | None
) -> Player | None:
    """The one meant: a token's own, the busiest of that name, the site's hero, or its busiest."""
    wanted = scope.statistics(Filters(site=site, player=player))
    if wanted.player is None and (hero := stats.hero(connection, site)):
        return hero
    found = stats.list_players(connection, wanted, limit=1, busiest_first=True)
    return found[0] if found else None


def is_a_players(connection: Connection) -> bool:
    """Whether most of the hands come from somebody's own histories."""
    sql = "SELECT 2 * sum(hands) FILTER (hero <> '') > sum(hands) AS most FROM derived_tallies"
    return bool(remembered(connection, sql)[0]["most"])


def has_only_summaries(connection: Connection) -> bool:
    sql = "SELECT EXISTS (FROM derived_results) AND NOT EXISTS (FROM derived_players)"
    return bool(scalar(connection, sql))


def recent_sessions(connection: Connection, scope: Scope, wanted: Filters) -> list[Session]:
    """The latest few of the viewer, of the player searched for, or else of the site's hero."""
    site, player = scope if scope.restricted else (wanted.site, wanted.player)
    who = find_player(connection, scope, site, player) if player else stats.hero(connection, site)
    if who is None:
        return []
    own = Filters(site=who["site"], player=who["player"])
    return stats.list_sessions(connection, own, limit=RECENT, newest_first=True)
