"""A player's winnings over time, and his biggest pots. Tournament chips are not winnings."""

from itertools import groupby
from operator import itemgetter
from typing import Any, Final

from audit.facts.record import DEALT_IN, SHOWDOWN
from ingest.money import UNIT, money_text
from warehouse.database import Connection, records
from warehouse.stats.filters import WINNINGS, StatsFilter
from warehouse.stats.results import BigPot, Point, Winnings, optional_moment
from warehouse.stats.summaries import SITTINGS
from warehouse.stats.survey import survey

POINTS: Final = 400
_DRAWN_SINGLY: Final = 20_000  # more hands than this are drawn a sitting at a time

_SINGLY: Final = f"""(
    SELECT site, player, currency, started_at AS ended_at, hand_key AS first_key,
        taken & {DEALT_IN} AS hands, net, all_in_net,
        if(taken & {SHOWDOWN} <> 0, net, 0) AS showdown
    FROM {{seats}}
)"""

_SERIES: Final = f"""
WITH running AS (
    SELECT site, player, currency, ended_at AS last, row_number() OVER so_far AS place,
        count(*) OVER (so_far ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING) AS places,
        sum(hands) OVER so_far AS hands, sum(net) OVER so_far AS net,
        sum(showdown) OVER so_far AS showdown, sum(all_in_net) OVER so_far AS all_in_net
    FROM {{steps}} WHERE {WINNINGS}
    WINDOW so_far AS (PARTITION BY site, player, currency ORDER BY ended_at NULLS FIRST, first_key)
)
SELECT * FROM running
WHERE place * $points // places > (place - 1) * $points // places
ORDER BY site, player, currency, place
"""

# His biggest hands can only be in the batches of his biggest sittings.
_BIGGEST_BATCHES: Final = f"""
SELECT batch_id FROM (
    SELECT currency, batch_id, max(swing) AS swing FROM {{sittings}} WHERE {WINNINGS} GROUP BY ALL
)
QUALIFY row_number() OVER (PARTITION BY currency ORDER BY swing DESC, batch_id) <= $limit
"""

_BIGGEST: Final = f"""
SELECT unnest(arg_max(hand_key, abs(net)::HUGEINT * 4294967296 - hand_key, $limit))
FROM {{seats}} WHERE {WINNINGS} AND net <> 0
GROUP BY currency
"""

_whose: Final = itemgetter("site", "player", "currency")


def winnings(connection: Connection, wanted: StatsFilter, points: int = POINTS) -> list[Winnings]:
    """A series for each site and currency, the longest first. The last point is the total."""
    found = survey(connection, wanted)

    def drawn(steps: str) -> list[Winnings]:
        parameters = found.parameters() | {"points": points}
        rows = records(connection, _SERIES.format(steps=steps), parameters)
        series = [
            Winnings(site=site, player=player, currency=currency, points=list(map(_point, some)))
            for (site, player, currency), some in groupby(rows, _whose)
        ]
        return sorted(series, key=lambda one: -one["points"][-1]["hands"])

    if sum(share.hands for share in found.shares) > _DRAWN_SINGLY:
        series = drawn(found.rows(SITTINGS))
        if not series or series[0]["points"][-1]["hands"] > _DRAWN_SINGLY:
            return series
    return drawn(_SINGLY.format(seats=found.seats()))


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
    found = survey(connection, wanted)
    parameters = found.parameters() | {"limit": limit}
    summed = found.within(share.batch_id for share in found.shares if share.summed)
    if len(summed.shares) > limit:
        sql = _BIGGEST_BATCHES.format(sittings=summed.rows(SITTINGS))
        likely = [batch_id for (batch_id,) in connection.execute(sql, parameters).fetchall()]
        found = found.within(likely + [one.batch_id for one in found.shares if not one.summed])
    biggest = connection.execute(_BIGGEST.format(seats=found.seats()), parameters).fetchall()
    keys = ", ".join(str(key) for (key,) in biggest)
    if not keys:
        return []
    sql = f"FROM {found.seats()} WHERE hand_key IN ({keys}) AND net <> 0"
    seats = records(connection, sql, found.parameters())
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
