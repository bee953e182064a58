"""Each player's statistics: for some players, a page at a time, or for everybody."""

from collections.abc import Iterator, Sequence

from warehouse.database import Connection, Database
from warehouse.filters import Filters
from warehouse.sql import Where
from warehouse.stats.counted import Name, among, between
from warehouse.stats.players import BATCH, batch_end, batches
from warehouse.stats.results import PlayerStats
from warehouse.stats.shape import shaped
from warehouse.stats.sums import key_of, sums


def player_stats(
    connection: Connection, wanted: Filters, names: Sequence[Name] | None = None
) -> list[PlayerStats]:
    """A row for each site, player, game and currency, in that order."""
    who = Where() if names is None else among(names)
    return [shaped(row) for row in sums(connection, wanted, who)]


def stats_page(
    connection: Connection, wanted: Filters, after: tuple[str, str, str, str] | None, limit: int
) -> list[PlayerStats]:
    """Up to `limit` rows that follow the one whose `key_of` is `after`."""
    page: list[PlayerStats] = []
    first, size = after[:2] if after and not wanted.person else None, limit
    while True:
        one = wanted.player or wanted.person
        end = None if one else batch_end(connection, wanted, first, size)
        rows = sums(connection, wanted, between(first, end))
        rows = [row for row in rows if after is None or key_of(row) > after]
        page += map(shaped, rows[: limit - len(page)])
        if end is None or len(page) == limit:
            return page
        first, size = end, min(size * 8, BATCH)  # the filter leaves out many, so look further


def all_stats(database: Database, wanted: Filters) -> Iterator[PlayerStats]:
    """Every row, in flat memory. No connection is held while the caller works."""
    for who in batches(database, wanted):
        with database.read() as connection:
            rows = sums(connection, wanted, who)
        yield from map(shaped, rows)
