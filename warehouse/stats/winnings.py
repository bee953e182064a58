"""A player's winnings over time, and his biggest pots. Tournament chips are not winnings."""

from itertools import groupby
from operator import itemgetter
from typing import Any, Final

from audit.facts.record import SHOWDOWN
from ingest.money import UNIT, money_text
from warehouse.database import Connection, records
from warehouse.stats.filters import HANDS, WINNINGS, StatsFilter
from warehouse.stats.results import BigPot, Point, Winnings, optional_moment

POINTS: Final = 400
_SORTED_SINGLY: Final = 20_000  # more hands than this are added up in lumps before the sort
_LUMPS: Final = 5_000

_EXTENT: Final = """
SELECT site, player, currency, count(*) AS hands, max(hand_key) - min(hand_key) AS keys,
    coalesce(epoch(max(started_at)) - epoch(min(started_at)), 0) AS seconds
FROM seat_facts WHERE {where}
GROUP BY ALL ORDER BY hands DESC, site, player, currency
"""

_SERIES: Final = f"""
WITH lumps AS (
    SELECT site, player, currency, floor(epoch(started_at) / $seconds) AS tick,
        hand_key // $keys AS block, max(started_at) AS last, {HANDS} AS hands,
        sum(net) AS net, sum(if(taken & {SHOWDOWN} <> 0, net, 0)) AS showdown,
        sum(all_in_net) AS all_in_net
    FROM seat_facts WHERE {{where}}
    GROUP BY ALL
), running AS (
    SELECT site, player, currency, last, row_number() OVER so_far AS place,
        count(*) OVER (PARTITION BY site, player, currency) AS places,
        sum(hands) OVER so_far AS hands, sum(net) OVER so_far AS net,
        sum(showdown) OVER so_far AS showdown, sum(all_in_net) OVER so_far AS all_in_net
    FROM lumps
    WINDOW so_far AS (PARTITION BY site, player, currency ORDER BY tick NULLS FIRST, block)
)
SELECT * FROM running
WHERE place * $points // places > (place - 1) * $points // places
ORDER BY site, player, currency, place
"""

_BIGGEST: Final = """
SELECT unnest(arg_max(hand_key, abs(net)::HUGEINT * 4294967296 - hand_key, $limit))
FROM seat_facts WHERE {where}
GROUP BY currency
"""

_whose: Final = itemgetter("site", "player", "currency")


def winnings(connection: Connection, wanted: StatsFilter, points: int = POINTS) -> list[Winnings]:
    """A series for each site and currency, the longest first. The last point is the total."""
    where, parameters = f"{wanted.sql()} AND {WINNINGS}", wanted.parameters()
    extents = records(connection, _EXTENT.format(where=where), parameters)
    if not extents:
        return []
    grain = {"seconds": 1, "keys": 1}
    if extents[0]["hands"] > _SORTED_SINGLY:
        grain = {name: int(extents[0][name]) // _LUMPS + 1 for name in grain}
    rows = records(connection, _SERIES.format(where=where), parameters | grain | {"points": points})
    series = {whose: [_point(row) for row in some] for whose, some in groupby(rows, _whose)}
    return [
        Winnings(site=site, player=player, currency=currency, points=series[site, player, currency])
        for site, player, currency in map(_whose, extents)
    ]


def _point(row: dict[str, Any]) -> Point:
    return Point(
        hands=row["hands"],
        at=optional_moment(row["last"]),
        net=money_text(row["net"]),
        showdown=money_text(row["showdown"]),
        non_showdown=money_text(row["net"] - row["showdown"]),
        all_in_net=money_text(row["all_in_net"]),
    )


def biggest_pots(connection: Connection, wanted: StatsFilter, limit: int = 10) -> list[BigPot]:
    """In each currency, the `limit` hands in which he won or lost the most."""
    where, parameters = f"{wanted.sql()} AND {WINNINGS} AND net <> 0", wanted.parameters()
    found = connection.execute(_BIGGEST.format(where=where), parameters | {"limit": limit})
    keys = ", ".join(str(key) for (key,) in found.fetchall())
    if not keys:
        return []
    sql = f"SELECT * FROM seat_facts WHERE hand_key IN ({keys}) AND {where}"
    seats = records(connection, sql, parameters)
    sql = f"SELECT hand_key, board, pot FROM hands WHERE hand_key IN ({keys})"
    hands = {hand["hand_key"]: hand for hand in records(connection, sql)}
    seats.sort(key=lambda seat: (seat["currency"], -abs(seat["net"]), seat["hand_key"]))
    return [
        BigPot(
            site=seat["site"],
            hand_id=seat["hand_id"],
            game=seat["game"],
            started_at=optional_moment(seat["started_at"]),
            table=seat["table_name"],
            stakes=seat["stakes"],
            currency=seat["currency"],
            cards=seat["cards"],
            up_cards=seat["up_cards"],
            board=hands[seat["hand_key"]]["board"],
            pot=money_text(int(hands[seat["hand_key"]]["pot"] * UNIT)),
            net=money_text(seat["net"]),
        )
        for seat in seats
    ]
