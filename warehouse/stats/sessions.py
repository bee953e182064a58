"""Sessions: a player's hands at one site in one currency, until starts are half an hour apart."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from math import inf
from typing import Any, Final

from ingest.money import money_text
from warehouse.database import Connection, Database
from warehouse.filters import About, Filters, values
from warehouse.remembered import remembered
from warehouse.sql import Where, bind
from warehouse.stats.players import batches
from warehouse.stats.results import Session, moment_text
from warehouse.stats.summaries import GAP_SECONDS, PARTS_OF_SITTINGS
from warehouse.stats.survey import Survey, survey

_FIRST_REACH: Final = 2 * 24 * 3600  # seconds of one player's history for each session wanted
_GROWTH: Final = 6

# Sessions are cut from all his sittings, then filtered. `opened` and `closed` ignore the filter.
_SESSIONS: Final = f"""
WITH gaps AS (
    SELECT site, player, currency, game, table_name, started_at, ended_at, hands, net, all_in_net,
        (?) AS chosen,
        started_at - max(ended_at) OVER (seated ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
            > INTERVAL {GAP_SECONDS} SECONDS AS is_new
    FROM ? WHERE started_at IS NOT NULL
    WINDOW seated AS (PARTITION BY site, player, currency ORDER BY started_at)
), numbered AS (
    SELECT *, count(*) FILTER (is_new)
        OVER (PARTITION BY site, player, currency ORDER BY started_at) AS session
    FROM gaps
), sessions AS (
    SELECT site, player, currency, session, min(started_at) AS opened, max(ended_at) AS closed,
        min(started_at) FILTER (chosen) AS first, max(ended_at) FILTER (chosen) AS last,
        sum(hands) FILTER (chosen) AS hands, sum(net) FILTER (chosen) AS net,
        sum(all_in_net) FILTER (chosen) AS all_in_net,
        list_sort(list_distinct(list(game) FILTER (chosen))) AS games,
        list_unique(list(table_name) FILTER (chosen)) AS tables
    FROM numbered GROUP BY ALL
)
SELECT * FROM sessions WHERE first IS NOT NULL AND ? ORDER BY {{order}} LIMIT ?
"""

SessionKey = tuple[datetime, str, str, str]


def session_key(session: Session) -> SessionKey:
    """Its place in a list, to ask for the page after it."""
    started_at = values.start(session["started_at"])
    return started_at, session["site"], session["player"], session["currency"]


def list_sessions(
    connection: Connection,
    wanted: Filters,
    *,
    after: SessionKey | None = None,
    limit: int | None = None,
    newest_first: bool = False,
    who: Where | None = None,
) -> list[Session]:
    """Sessions by their start, each holding only the hands that pass the filter."""
    following = Where()
    if after is not None:
        sign = "<" if newest_first else ">"
        following.add(f"(first, site, player, currency) {sign} (?, ?, ?, ?)", *after)
    way = "DESC" if newest_first else "ASC"
    sql = _SESSIONS.format(order=f"first {way}, site {way}, player {way}, currency {way}")
    chosen = replace(wanted, person=None, player=None).where(About.PLAY | About.SUMS)

    def among(some: Survey) -> list[dict[str, Any]]:
        sittings = some.rows(PARTS_OF_SITTINGS)
        return remembered(connection, *bind(sql, chosen, sittings, following, limit))

    # A hand at another table can hold a session together, but one outside the period cannot.
    found = survey(connection, replace(wanted, game=None, stake=None, table=None), who)
    if limit:
        start = after[0] if after else None
        for near, middle, back, on in _stretches(found, start, limit, newest_first):
            rows = among(near)
            ends = [_since(middle, row[end]) for row in rows for end in ("opened", "closed")]
            is_full = len(rows) == limit or (back if newest_first else on) == inf
            if is_full and all(-back < end < on for end in ends):
                return [_session(row, wanted.timezone) for row in rows]
    return [_session(row, wanted.timezone) for row in among(found)]


def _stretches(
    found: Survey, start: datetime | None, limit: int, newest_first: bool
) -> Iterator[tuple[Survey, datetime, float, float]]:
    """Ever more of the batches around a page's start, but never all of them.

    With each go that moment, and the seconds back and on from it within which sessions are whole.
    """
    spans = {s.batch_id: (s.first_at, s.last_at) for s in found.shares if s.first_at and s.last_at}
    if not spans:
        return
    ends = [end for span in spans.values() for end in span]
    middle = start or (max(ends) if newest_first else min(ends))
    away = {key: _since(middle, min(max(middle, a), b)) for key, (a, b) in spans.items()}
    reach = _FIRST_REACH * max(limit / max(share.players for share in found.shares), 1)
    tried = 0
    while reach < max(map(abs, away.values())):
        near = [key for key, seconds in away.items() if abs(seconds) <= reach]
        if len(near) > tried:
            back = min((-seconds for seconds in away.values() if seconds < -reach), default=inf)
            on = min((seconds for seconds in away.values() if seconds > reach), default=inf)
            yield found.within(near), middle, back - GAP_SECONDS, on - GAP_SECONDS
        tried, reach = len(near), reach * _GROWTH


def _since(start: datetime, end: datetime) -> float:
    return (end - start).total_seconds()


def all_sessions(database: Database, wanted: Filters) -> Iterator[Session]:
    """Every session, by site, player and start. No connection is held while the caller works."""
    for who in batches(database, wanted):
        with database.read() as connection:
            sessions = list_sessions(connection, wanted, who=who)
        yield from sorted(sessions, key=lambda session: (session["site"], session["player"]))


def _session(row: dict[str, Any], zone: str | None) -> Session:
    return Session(
        site=row["site"],
        player=row["player"],
        currency=row["currency"],
        started_at=moment_text(row["first"], zone),
        ended_at=moment_text(row["last"], zone),
        minutes=round((row["last"] - row["first"]).total_seconds() / 60),
        hands=row["hands"],
        net=money_text(row["net"]),
        all_in_net=money_text(row["all_in_net"]),
        games=row["games"],
        tables=row["tables"],
    )
