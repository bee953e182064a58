"""Which batches hold the hands asked about, and where stored summaries can stand in for seats."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from typing import Final, NamedTuple

from audit.facts.record import UNSEEN
from warehouse.counts import COUNTED
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.remembered import remembered
from warehouse.sql import Sql, Where, bind, joined
from warehouse.stats.summaries import Summary

LATEST: Final = 100_000  # hands, for a page that has no sums and must read each

_BATCHES: Final = """
SELECT batch_id, min(first_at) AS first_at, max(last_at) AS last_at, sum(hands) AS hands,
    count(*) AS players, bool_and(summed AND ?) AS summed
FROM derived_players WHERE ?
GROUP BY batch_id ORDER BY batch_id
"""
_UNSEEN: Final = f"chances & {UNSEEN} <> 0"
_AS_SEEN: Final = f"SELECT * REPLACE (if({_UNSEEN}, net, all_in_net) AS all_in_net)"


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
    wanted: Filters
    who: Where
    shares: list[Share]

    def within(self, batch_ids: Iterable[int]) -> "Survey":
        kept = set(batch_ids)
        return replace(self, shares=[share for share in self.shares if share.batch_id in kept])

    def start_of_latest(self) -> datetime | None:
        """From when the batches hold LATEST hands; None unless all hold twice as many."""
        dated = [(s.last_at, s.first_at, s.hands) for s in self.shares if s.first_at and s.last_at]
        if sum(hands for _, _, hands in dated) <= 2 * LATEST:
            return None
        dated.sort(reverse=True)
        so_far = accumulate(hands for _, _, hands in dated)
        return next(s[1] for s, hands in zip(dated, so_far, strict=True) if hands >= LATEST)

    def seats(self) -> Sql:
        """The seats that pass the filter, to select from."""
        columns = _AS_SEEN if self.wanted.as_seen else ""
        sql = f"({columns} FROM derived_seats WHERE {COUNTED} AND ?)"
        return bind(sql, self._where(self.shares))

    def rows(self, summary: Summary) -> Sql:
        """Those seats summed up, to select from. Stored rows are used wherever they will do."""
        usable = summary.has_tables or self.wanted.table is None
        stored = [share for share in self.shares if usable and share.summed]
        others = [share for share in self.shares if not (usable and share.summed)]
        parts = []
        if stored:
            parts.append(bind(f"(FROM {summary.table} WHERE ?)", self._where(stored)))
        if others or not stored:
            parts.append(bind(f"({summary.of('?')})", replace(self, shares=others).seats()))
        return self.as_one(bind("(?)", joined(" UNION ALL BY NAME ", parts)))

    def as_one(self, rows: Sql) -> Sql:
        """With a joined player's own name in place of each of his names, and no site."""
        if self.wanted.person is None:
            return rows
        sql = "(SELECT * REPLACE (? AS site, ? AS player) FROM ?)"
        return bind(sql, self.wanted.site or "", self.wanted.person, rows)

    def _where(self, shares: list[Share]) -> Where:
        ids = [share.batch_id for share in shares] or [0]
        gaps = sorted(set(range(ids[0], ids[-1])).difference(ids))
        where = self.wanted.where(About.PLAY | About.SUMS) & self.who
        where.add(f"batch_id BETWEEN {ids[0]} AND {ids[-1]}")
        if gaps:  # a long list is slow to parse and to test, but lets DuckDB skip what it omits
            few = len(gaps) < len(ids) // 4
            where.add(f"batch_id NOT IN {tuple(gaps)}" if few else f"batch_id IN {tuple(ids)}")
        return where


def survey(connection: Connection, wanted: Filters, who: Where | None = None) -> Survey:
    """`who` is a further condition on `site` and `player`."""
    who = who or Where()
    whose, inside = wanted.where(About.PLAYER) & who, Where()
    if wanted.since is not None:
        whose.add("last_at >= ?", wanted.since)
        inside.add("first_at >= ?", wanted.since)
    if wanted.until is not None:
        whose.add("first_at < ?", wanted.until)
        inside.add("last_at < ?", wanted.until)
    shares = remembered(connection, *bind(_BATCHES, inside, whose))
    found = Survey(wanted, who, [Share(**share) for share in shares])
    if not wanted.as_seen:
        return found
    sql = bind(f"SELECT DISTINCT batch_id FROM ? WHERE {_UNSEEN}", found.seats())
    unseen = {batch_id for (batch_id,) in connection.execute(*sql).fetchall()}
    return replace(  # the summaries of those batches hold what he may not see
        found,
        shares=[s._replace(summed=False) if s.batch_id in unseen else s for s in found.shares],
    )
