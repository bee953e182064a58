"""Sessions: a player's hands at one site in one currency, until starts are half an hour apart."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any, Final

from ingest.money import money_text
from warehouse.database import Connection, Database, records
from warehouse.stats.filters import EVERYBODY, HANDS, StatsFilter, Who
from warehouse.stats.players import batches
from warehouse.stats.results import Session, moment_text

GAP_SECONDS: Final = 30 * 60

# Hands within one half hour of the clock cannot be parted by a gap, so they are added up first,
# and only the half hours are sorted. Sessions are cut from all his hands, then filtered.
_SESSIONS: Final = f"""
WITH halves AS (
    SELECT site, player, currency, floor(epoch(started_at) / {GAP_SECONDS}) AS half,
        game, table_name, {{chosen}} AS chosen, min(started_at) AS first, max(started_at) AS last,
        {HANDS} AS hands, sum(net) AS net, sum(all_in_net) AS all_in_net
    FROM seat_facts WHERE started_at IS NOT NULL AND {{whose}}
    GROUP BY ALL
), gaps AS (
    SELECT *, first - max(last) OVER (seated ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
        > INTERVAL {GAP_SECONDS} SECONDS AS is_new
    FROM halves WINDOW seated AS (PARTITION BY site, player, currency ORDER BY first)
), numbered AS (
    SELECT *, count(*) FILTER (is_new)
        OVER (PARTITION BY site, player, currency ORDER BY first) AS session
    FROM gaps
), sessions AS (
    SELECT site, player, currency, session, min(first) AS first, max(last) AS last,
        sum(hands) AS hands, sum(net) AS net, sum(all_in_net) AS all_in_net,
        list_sort(list(DISTINCT game)) AS games, count(DISTINCT table_name) AS tables
    FROM numbered WHERE chosen
    GROUP BY ALL
)
SELECT * FROM sessions WHERE {{after}} ORDER BY {{order}} LIMIT $limit
"""

SessionKey = tuple[datetime, str, str, str]


def session_key(session: Session) -> SessionKey:
    """Its place in a list, to ask for the page after it."""
    started_at = datetime.fromisoformat(session["started_at"]).replace(tzinfo=None)
    return started_at, session["site"], session["player"], session["currency"]


def list_sessions(
    connection: Connection,
    wanted: StatsFilter,
    *,
    after: SessionKey | None = None,
    limit: int | None = None,
    newest_first: bool = False,
    who: Who = EVERYBODY,
) -> list[Session]:
    """Sessions by their start, each holding only the hands that pass the filter."""
    whose = StatsFilter(player=wanted.player, site=wanted.site, currency=wanted.currency)
    parameters = who.parameters | wanted.parameters() | {"limit": limit}
    following = "true"
    if after is not None:
        parameters |= dict(zip("abcd", after, strict=True))
        sign = "<" if newest_first else ">"
        following = f"(first, site, player, currency) {sign} ($a, $b, $c, $d)"
    way = "DESC" if newest_first else "ASC"
    sql = _SESSIONS.format(
        chosen=f"({wanted.sql()})",
        whose=f"{whose.sql()} AND {who.sql}",
        after=following,
        order=f"first {way}, site {way}, player {way}, currency {way}",
    )
    return [_session(row) for row in records(connection, sql, parameters)]


def all_sessions(database: Database, wanted: StatsFilter) -> Iterator[Session]:
    """Every session, by site, player and start. No connection is held while the caller works."""
    for who in batches(database, wanted):
        with database.read() as connection:
            sessions = list_sessions(connection, wanted, who=who)
        yield from sorted(sessions, key=lambda session: (session["site"], session["player"]))


def _session(row: dict[str, Any]) -> Session:
    return Session(
        site=row["site"],
        player=row["player"],
        currency=row["currency"],
        started_at=moment_text(row["first"]),
        ended_at=moment_text(row["last"]),
        minutes=round((row["last"] - row["first"]).total_seconds() / 60),
        hands=row["hands"],
        net=money_text(row["net"]),
        all_in_net=money_text(row["all_in_net"]),
        games=row["games"],
        tables=row["tables"],
    )
