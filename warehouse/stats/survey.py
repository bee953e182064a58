"""Which batches hold the hands asked about, and where stored summaries can stand in for seats."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import accumulate
from typing import Final, NamedTuple
from weakref import WeakKeyDictionary

from audit.facts.record import PACKED, UNSEEN
from warehouse.counts import COUNTED, MONEY
from warehouse.database import Connection
from warehouse.filters import About, Filters
from warehouse.remembered import remembered
from warehouse.sql import Sql, Where, bind, joined
from warehouse.stats.summaries import PART, PLACE, Summary

LATEST: Final = 100_000  # hands, for a page that has no sums and must read each

_BATCHES: Final = """
SELECT batch_id, min(first_at) AS first_at, max(last_at) AS last_at, sum(hands) AS hands,
    count(*) AS players, bool_and(summed AND ?) AS summed
FROM derived_players WHERE ?
GROUP BY batch_id ORDER BY batch_id
"""
_UNSEEN: Final = f"chances & {UNSEEN} <> 0"
_AS_SEEN: Final = f"SELECT * REPLACE (if({_UNSEEN}, net, all_in_net) AS all_in_net)"
_KEYS: Final = ("batch_id", "hand_key", "seat_index", "played", "started_at", "unit")
_FIGURES: Final = ", ".join(dict.fromkeys((*_KEYS, *PART, *PLACE, *PACKED, *MONEY)))

_gathered: Final = WeakKeyDictionary[Connection, dict[Filters, frozenset[int]]]()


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
    gathered: frozenset[int] = frozenset()  # batches whose seats `gather` has copied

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
        return self._seats("derived_seats", self.shares)

    def figures(self) -> Sql:
        """The same, with only the columns that sums need, so that a copy can supply them."""
        copied = [share for share in self.shares if share.batch_id in self.gathered]
        others = [share for share in self.shares if share.batch_id not in self.gathered]
        parts = [self._seats("gathered_seats", copied)] if copied else []
        if others or not copied:
            parts.append(bind(f"(SELECT {_FIGURES} FROM ?)", self._seats("derived_seats", others)))
        return bind("(?)", joined(" UNION ALL ", parts))

    def rows(self, summary: Summary) -> Sql:
        """Those seats summed up, to select from. Stored rows are used wherever they will do."""
        usable = summary.has_tables or self.wanted.table is None
        stored = [share for share in self.shares if usable and share.summed]
        others = [share for share in self.shares if not (usable and share.summed)]
        parts = []
        if stored:
            parts.append(bind(f"(FROM {summary.table} WHERE ?)", self._where(stored)))
        if others or not stored:
            parts.append(bind(f"({summary.of('?')})", replace(self, shares=others).figures()))
        return self.as_one(bind("(?)", joined(" UNION ALL BY NAME ", parts)))

    def as_one(self, rows: Sql) -> Sql:
        """With a joined player's own name in place of each of his names, and no site."""
        if self.wanted.person is None:
            return rows
        sql = "(SELECT * REPLACE (? AS site, ? AS player) FROM ?)"
        return bind(sql, self.wanted.site or "", self.wanted.person, rows)

    def _seats(self, table: str, shares: list[Share]) -> Sql:
        columns = _AS_SEEN if self.wanted.as_seen else ""
        return bind(f"({columns} FROM {table} WHERE {COUNTED} AND ?)", self._where(shares))

    def _where(self, shares: list[Share]) -> Where:
        ids = [share.batch_id for share in shares] or [0]
        gaps = sorted(set(range(ids[0], ids[-1])).difference(ids))
        where = self.wanted.where(About.PLAY | About.SUMS) & self.who
        where.add(f"batch_id BETWEEN {ids[0]} AND {ids[-1]}")
        if gaps:  # a long list is slow to parse and to test, but lets DuckDB skip what it omits
            few = len(gaps) < len(ids) // 4
            where.add(f"batch_id NOT IN {tuple(gaps)}" if few else f"batch_id IN {tuple(ids)}")
        return where


def gather(connection: Connection, wanted: Filters) -> None:
    """Copy a player's seats that have no summaries, for later queries on this reading connection.

    They lie thinly over many batches, where finding them costs far more than adding them up.
    """
    found = survey(connection, _whose(wanted))
    if batch_ids := frozenset(share.batch_id for share in found.shares if not share.summed):
        sql = f"CREATE OR REPLACE TEMP TABLE gathered_seats AS SELECT {_FIGURES} FROM ?"
        connection.execute(*bind(sql, found.within(batch_ids).seats()))
        _gathered[connection] = {found.wanted: batch_ids}


def _whose(wanted: Filters) -> Filters:
    return Filters(site=wanted.site, player=wanted.player, person=wanted.person)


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
    gathered = _gathered.get(connection, {}).get(_whose(wanted), frozenset())
    found = Survey(wanted, who, [Share(**share) for share in shares], gathered)
    if not wanted.as_seen:
        return found
    sql = bind(f"SELECT DISTINCT batch_id FROM ? WHERE {_UNSEEN}", found.figures())
    unseen = {batch_id for (batch_id,) in connection.execute(*sql).fetchall()}
    return replace(  # the summaries of those batches hold what he may not see
        found,
        shares=[s._replace(summed=False) if s.batch_id in unseen else s for s in found.shares],
    )
