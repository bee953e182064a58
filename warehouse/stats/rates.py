"""Each player's statistics: for some players, a page at a time, or for everybody."""

from collections.abc import Iterator, Sequence

from warehouse.database import Connection, Database
from warehouse.stats.filters import Name, StatsFilter
from warehouse.stats.players import BATCH, name_batches, names_after
from warehouse.stats.results import PlayerStats
from warehouse.stats.shape import shaped
from warehouse.stats.sums import key_of, sums


def player_stats(
    connection: Connection, wanted: StatsFilter, names: Sequence[Name] | None = None
) -> list[PlayerStats]:
    """A row for each site, player, game and currency, in that order."""
    return [shaped(row) for row in sums(connection, wanted, names)]


def stats_page(
    connection: Connection, wanted: StatsFilter, after: tuple[str, str, str, str] | None, limit: int
) -> list[PlayerStats]:
    """Up to `limit` rows that follow the one whose `key_of` is `after`."""
    if wanted.player is not None:
        rows = sums(connection, wanted, None)
        return [shaped(row) for row in rows if after is None or key_of(row) > after][:limit]
    page: list[PlayerStats] = []
    size = limit
    names = [after[:2]] if after else []
    names += names_after(connection, wanted, after[:2] if after else None, size)
    while names and len(page) < limit:
        rows = [r for r in sums(connection, wanted, names) if after is None or key_of(r) > after]
        page += map(shaped, rows[: limit - len(page)])
        if len(page) < limit:
            size = min(size * 8, BATCH)  # the filter leaves out many, so look further
            names = names_after(connection, wanted, names[-1], size)
    return page


def all_stats(database: Database, wanted: StatsFilter) -> Iterator[PlayerStats]:
    """Every row, in flat memory. No connection is held while the caller works."""
    for names in name_batches(database, wanted):
        with database.read() as connection:
            rows = sums(connection, wanted, names)
        yield from map(shaped, rows)
