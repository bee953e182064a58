"""Which batches hold the hands asked about, and where stored summaries can stand in for seats."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Final, NamedTuple

from warehouse.database import Connection
from warehouse.stats.filters import COUNTED, EVERYBODY, Parameters, StatsFilter, Who
from warehouse.stats.summaries import Summary

_BATCHES: Final = """
SELECT batch_id, min(first_at), max(last_at), sum(hands), count(*), bool_and(summed AND {inside})
FROM stored_players WHERE edition = (SELECT edition FROM current_edition) AND {whose}
GROUP BY batch_id ORDER BY batch_id
"""


class Share(NamedTuple):
    """What one batch has of the players asked about."""

    batch_id: int
    first_at: datetime | None
    last_at: datetime | None
    hands: int
    players: int
    summed: bool  # they all have summaries in it, and the period cuts through none


@dataclass(frozen=True)
class Survey:
    """Its SQL needs `parameters()`."""

    wanted: StatsFilter
    who: Who
    shares: list[Share]

    def parameters(self) -> Parameters:
        return self.wanted.parameters() | self.who.parameters

    def within(self, batch_ids: Iterable[int]) -> "Survey":
        kept = set(batch_ids)
        return replace(self, shares=[share for share in self.shares if share.batch_id in kept])

    def seats(self) -> str:
        """The seats that pass the filter, to select from."""
        return f"(FROM stored_seats WHERE {COUNTED} AND {self._where(self.shares)})"

    def rows(self, summary: Summary) -> str:
        """Those seats summed up, to select from. Stored rows are used wherever they will do."""
        usable = summary.has_tables or self.wanted.table is None
        stored = [share for share in self.shares if usable and share.summed]
        others = [share for share in self.shares if not (usable and share.summed)]
        parts = []
        if stored:
            parts.append(f"(FROM {summary.table} WHERE {self._where(stored)})")
        if others or not stored:
            parts.append(f"({summary.of(replace(self, shares=others).seats())})")
        return f"({' UNION ALL BY NAME '.join(parts)})"

    def _where(self, shares: list[Share]) -> str:
        """A batch belongs to one edition, so naming it is enough."""
        ids = [share.batch_id for share in shares] or [0]
        gaps = sorted(set(range(ids[0], ids[-1])).difference(ids))
        tests = [f"batch_id BETWEEN {ids[0]} AND {ids[-1]}", self.wanted.tests(), self.who.sql]
        if gaps:  # a long list is slow to parse and to test, but lets DuckDB skip what it omits
            few = len(gaps) < len(ids) // 4
            tests.append(f"batch_id NOT IN {tuple(gaps)}" if few else f"batch_id IN {tuple(ids)}")
        return " AND ".join(tests)


def survey(connection: Connection, wanted: StatsFilter, who: Who = EVERYBODY) -> Survey:
    named = StatsFilter(player=wanted.player, site=wanted.site)
    whose, inside = [named.tests(), who.sql], ["true"]
    parameters = named.parameters() | who.parameters
    if wanted.since is not None:
        parameters["since"] = wanted.since
        whose.append("last_at >= $since")
        inside.append("first_at >= $since")
    if wanted.until is not None:
        parameters["until"] = wanted.until
        whose.append("first_at < $until")
        inside.append("last_at < $until")
    sql = _BATCHES.format(whose=" AND ".join(whose), inside=" AND ".join(inside))
    shares = connection.execute(sql, parameters).fetchall()
    return Survey(wanted, who, [Share(*share) for share in shares])
