"""Who is in the database, and what there is to filter his hands by."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from warehouse.counts import COUNTED
from warehouse.database import Connection, Database
from warehouse.filters import FILTERS, About, Filters
from warehouse.remembered import remembered
from warehouse.sql import Where, bind
from warehouse.stats.counted import Name, between
from warehouse.stats.results import Player, optional_moment
from warehouse.stats.summaries import PARTS_OF_SITTINGS
from warehouse.stats.survey import survey

BATCH: Final = 5_000  # players whose statistics are held in memory at once

CHOICES: Final = {one.name: one.column for one in FILTERS.values() if one.column}


def list_players(
    connection: Connection,
    wanted: Filters,
    *,
    after: Name | None = None,
    limit: int = 100,
    busiest_first: bool = False,
) -> list[Player]:
    """A page of players, by site and name. `after` is the last one of the page before.

    Pages by name stay true while hands arrive, but pages that put the busiest first can shift.
    """
    where = wanted.where(About.PLAYER)
    if after is not None:
        where.add(
            "(-hands, site, player) >"
            " (SELECT (-hands, site, player) FROM players WHERE site = ? AND player = ?)"
            if busiest_first
            else "(site, player) > (?, ?)",
            *after,
        )
    order = "hands DESC, site, player" if busiest_first else "site, player"
    return _players(connection, where, order, limit)


def hero(connection: Connection, site: str | None = None) -> Player | None:
    """The player whose own histories most of the hands came from; None if no file names one."""
    where = Where().equal(site=site).add("hero_hands > 0")
    found = _players(connection, where, "hero_hands DESC, site, player", 1)
    return found[0] if found else None


def _players(connection: Connection, where: Where, order: str, limit: int) -> list[Player]:
    sql = bind(f"SELECT * FROM players WHERE ? ORDER BY {order} LIMIT ?", where, limit)
    return [
        Player(
            site=row["site"],
            player=row["player"],
            hands=row["hands"],
            hero_hands=row["hero_hands"],
            first_at=optional_moment(row["first_at"]),
            last_at=optional_moment(row["last_at"]),
            is_person=row["is_person"],
        )
        for row in remembered(connection, *sql)
    ]


def batch_end(
    connection: Connection, wanted: Filters, first: Name | None, size: int
) -> Name | None:
    """The name that lies about `size` players on from `first`; None if there are not so many."""
    found = list_players(connection, wanted, after=first, limit=size + 1)
    return (found[-1]["site"], found[-1]["player"]) if len(found) > size else None


def batches(database: Database, wanted: Filters) -> Iterator[Where]:
    """Everybody, a range of names at a time, with no connection held in between."""
    first = None
    while True:
        with database.read() as connection:
            end = batch_end(connection, wanted, first, BATCH)
        yield between(first, end)
        if end is None:
            return
        first = end


def busiest(connection: Connection, wanted: Filters, limit: int) -> tuple[list[Name], int]:
    """Those with the most hands that pass the filter, and how many players have any."""
    sql = f"""SELECT site, player, count(*) OVER () FROM seat_facts WHERE {COUNTED} AND ?
        GROUP BY site, player ORDER BY count(*) DESC, site, player LIMIT ?"""
    rows = connection.execute(*bind(sql, wanted.where(About.PLAY | About.SUMS), limit)).fetchall()
    return [(site, player) for site, player, _ in rows], rows[0][2] if rows else 0


def choices(connection: Connection, wanted: Filters, limit: int = 200) -> dict[str, list[str]]:
    """For site, currency, game, stake and table, the values that occur, commonest first."""
    sql = f"SELECT {', '.join(CHOICES.values())}, sum(hands) AS hands FROM ? GROUP BY ALL"
    places = remembered(connection, *bind(sql, survey(connection, wanted).rows(PARTS_OF_SITTINGS)))
    return {name: _commonest(places, column)[:limit] for name, column in CHOICES.items()}


def _commonest(places: list[dict[str, Any]], column: str) -> list[str]:
    hands: Counter[str] = Counter()
    for place in places:
        hands[place[column]] += place["hands"]
    return sorted(filter(None, hands), key=lambda value: (-hands[value], value))
