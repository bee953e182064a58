"""Who is in the database, and what there is to filter his hands by."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, Final

from warehouse.database import Connection, Database, records
from warehouse.stats.filters import COUNTED, Name, Parameters, StatsFilter, Who, between, storable
from warehouse.stats.results import Player, optional_moment
from warehouse.stats.summaries import SITTINGS
from warehouse.stats.survey import survey

BATCH: Final = 5_000  # players whose statistics are held in memory at once

CHOICES: Final = {
    "site": "site",
    "currency": "currency",
    "game": "game",
    "stake": "stakes",
    "table": "table_name",
}


def list_players(
    connection: Connection,
    *,
    search: str | None = None,
    site: str | None = None,
    player: str | None = None,
    after: Name | None = None,
    limit: int = 100,
    busiest_first: bool = False,
) -> list[Player]:
    """A page of players, by site and name. `after` is the last one of the page before.

    `search` is any part of a name, in any case; `player` is a whole name. Pages by name stay
    true while hands arrive, but pages that put the busiest first can shift.
    """
    tests = {
        "search": "contains(lower(player), lower($search))",
        "site": "site = $site",
        "player": "player = $player",
    }
    given = {"search": search, "site": site, "player": player}
    parameters: Parameters = {k: storable(text) for k, text in given.items() if text is not None}
    conditions = [tests[name] for name in parameters]
    if after is not None:
        parameters |= {"last_site": storable(after[0]), "last_player": storable(after[1])}
        conditions.append(
            "(-hands, site, player) > (SELECT (-hands, site, player) FROM players"
            " WHERE site = $last_site AND player = $last_player)"
            if busiest_first
            else "(site, player) > ($last_site, $last_player)"
        )
    order = "hands DESC, site, player" if busiest_first else "site, player"
    return _players(connection, " AND ".join(conditions) or "true", order, limit, parameters)


def hero(connection: Connection) -> Player | None:
    """The player whose own histories most of the hands came from; None if no file names one."""
    found = _players(connection, "hero_hands > 0", "hero_hands DESC, site, player", 1, {})
    return found[0] if found else None


def _players(
    connection: Connection, where: str, order: str, limit: int, parameters: Parameters
) -> list[Player]:
    sql = f"SELECT * FROM players WHERE {where} ORDER BY {order} LIMIT $limit"
    return [
        Player(
            site=row["site"],
            player=row["player"],
            hands=row["hands"],
            hero_hands=row["hero_hands"],
            first_at=optional_moment(row["first_at"]),
            last_at=optional_moment(row["last_at"]),
        )
        for row in records(connection, sql, parameters | {"limit": limit})
    ]


def batch_end(
    connection: Connection, wanted: StatsFilter, first: Name | None, size: int
) -> Name | None:
    """The name that lies about `size` players on from `first`; None if there are not so many."""
    found = list_players(
        connection, site=wanted.site, player=wanted.player, after=first, limit=size + 1
    )
    return (found[-1]["site"], found[-1]["player"]) if len(found) > size else None


def batches(database: Database, wanted: StatsFilter) -> Iterator[Who]:
    """Everybody, a range of names at a time, with no connection held in between."""
    first = None
    while True:
        with database.read() as connection:
            end = batch_end(connection, wanted, first, BATCH)
        yield between(first, end)
        if end is None:
            return
        first = end


def busiest(connection: Connection, wanted: StatsFilter, limit: int) -> tuple[list[Name], int]:
    """Those with the most hands that pass the filter, and how many players have any."""
    rows = connection.execute(
        f"SELECT site, player, count(*) OVER () FROM seat_facts"
        f" WHERE {COUNTED} AND {wanted.tests()}"
        " GROUP BY site, player ORDER BY count(*) DESC, site, player LIMIT $limit",
        wanted.parameters() | {"limit": limit},
    ).fetchall()
    return [(site, player) for site, player, _ in rows], rows[0][2] if rows else 0


def choices(connection: Connection, wanted: StatsFilter, limit: int = 200) -> dict[str, list[str]]:
    """For site, currency, game, stake and table, the values that occur, commonest first."""
    found = survey(connection, wanted)
    sql = f"SELECT {', '.join(CHOICES.values())}, sum(hands) AS hands FROM {found.rows(SITTINGS)}"
    places = records(connection, f"{sql} GROUP BY ALL", found.parameters())
    return {name: _commonest(places, column)[:limit] for name, column in CHOICES.items()}


def _commonest(places: list[dict[str, Any]], column: str) -> list[str]:
    hands: Counter[str] = Counter()
    for place in places:
        hands[place[column]] += place["hands"]
    return sorted(filter(None, hands), key=lambda value: (-hands[value], value))
