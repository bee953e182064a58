"""A player's winnings over time, and his biggest pots. Tournament chips are not winnings."""

from itertools import groupby
from operator import itemgetter
from typing import Any, Final

from audit.facts.record import DEALT_IN
from ingest.money import UNIT, money_text
from warehouse.counts import SHOWED_DOWN
from warehouse.database import Connection
from warehouse.filters import Filters
from warehouse.remembered import remembered
from warehouse.sql import Sql, Where, bind
from warehouse.stats.counted import WINNINGS
from warehouse.stats.results import BigPot, Point, Winnings, optional_moment
from warehouse.stats.summaries import SITTINGS, added
from warehouse.stats.survey import Survey, survey

POINTS: Final = 400
_DRAWN_SINGLY: Final = 20_000  # more hands than this are drawn from sittings
_LINES: Final = ("hands", "net", "showdown", "all_in_net")

_SINGLY: Final = f"""(
    SELECT site, player, currency, started_at AS ended_at, hand_key AS first_key,
        taken & {DEALT_IN} AS hands, net, all_in_net,
        if({SHOWED_DOWN}, net, 0) AS showdown
    FROM ?
)"""

_DAILY: Final = f"""(
    SELECT site, player, currency, max(ended_at) AS ended_at, min(first_key) AS first_key,
        {added(_LINES)}
    FROM ?
    GROUP BY site, player, currency, ended_at::DATE, if(ended_at IS NULL, first_key, 0)
)"""

_SERIES: Final = f"""
WITH placed AS (
    SELECT site, player, currency, ended_at, hands, net, showdown, all_in_net,
        (row_number() OVER in_turn - 1) * ? // count(*) OVER in_turn AS point
    FROM ? WHERE {WINNINGS} OR ?
    WINDOW in_turn AS (PARTITION BY site, player, currency ORDER BY ended_at NULLS FIRST, first_key
        ROWS BETWEEN UNBOUNDED PRECEDING AND UNBOUNDED FOLLOWING)
), points AS (
    SELECT site, player, currency, point, max(ended_at) AS last, {added(_LINES)}
    FROM placed GROUP BY ALL
)
SELECT site, player, currency, last,
    {added(_LINES)} OVER (PARTITION BY site, player, currency ORDER BY point)
FROM points ORDER BY site, player, currency, point
"""

# His biggest hands can only be in his biggest sittings. Of equals the earliest counts.
_BIGGEST_SITTINGS: Final = f"""
SELECT batch_id, min(first_key), max(last_key) FROM (
    SELECT batch_id, first_key, last_key FROM ? WHERE {WINNINGS}
    QUALIFY rank() OVER (PARTITION BY currency ORDER BY swing DESC, batch_id) <= ?
)
GROUP BY batch_id
"""

# Texts are slow to read, so they are fetched afterwards, for the few seats that are shown.
_BIGGEST: Final = f"""
SELECT unnest(arg_max(
    struct_pack(hand_key, seat_index), abs(net)::HUGEINT * 4294967296 - hand_key, ?
), recursive := true)
FROM ? WHERE {WINNINGS} AND net <> 0
GROUP BY currency
"""
_SHOWN: Final = """
SELECT hand_key, seat_index, site, hand_id, game, started_at, table_name, stakes, currency, cards,
    up_cards, net
FROM ? WHERE ?
"""

_whose: Final = itemgetter("site", "player", "currency")


def winnings(connection: Connection, wanted: Filters, points: int = POINTS) -> list[Winnings]:
    """A series for each site and currency, the longest first. The last point is the total.

    Tournament chips have one only if they are the currency asked for.
    """
    found = survey(connection, wanted)

    def drawn(steps: Sql) -> list[Winnings]:
        rows = remembered(connection, *bind(_SERIES, points, steps, wanted.currency is not None))
        series = [
            Winnings(site=site, player=player, currency=currency, points=list(map(_point, some)))
            for (site, player, currency), some in groupby(rows, _whose)
        ]
        return sorted(series, key=lambda one: -one["points"][-1]["hands"])

    def is_long(series: list[Winnings]) -> bool:
        return bool(series) and series[0]["points"][-1]["hands"] > _DRAWN_SINGLY

    # The coarsest steps that leave the graph its detail: days, sittings or single hands.
    if sum(share.hands for share in found.shares) > _DRAWN_SINGLY:
        sittings = found.rows(SITTINGS)
        daily = drawn(bind(_DAILY, sittings))
        if is_long(daily):
            return daily if len(daily[0]["points"]) == points else drawn(sittings)
        if not daily:
            return []
    return drawn(bind(_SINGLY, found.as_one(found.figures())))


def _point(row: dict[str, Any]) -> Point:
    return Point(
        hands=row["hands"],
        at=optional_moment(row["last"]),
        net=money_text(row["net"]),
        showdown=money_text(row["showdown"]),
        non_showdown=money_text(row["net"] - row["showdown"]),
        all_in_net=money_text(row["all_in_net"]),
    )


def biggest_pots(connection: Connection, wanted: Filters, limit: int = 10) -> list[BigPot]:
    """In each currency, the `limit` hands in which he won or lost the most."""
    found = survey(connection, wanted)
    likely = _likely_seats(connection, found, limit)
    biggest = [(*row.values(),) for row in remembered(connection, *bind(_BIGGEST, limit, likely))]
    if not biggest:
        return []
    theirs = Where().among([hand_key for hand_key, _ in biggest])
    seats = remembered(connection, *bind(_SHOWN, found.seats(), theirs))
    seats = [seat for seat in seats if (seat["hand_key"], seat["seat_index"]) in biggest]
    sql = bind("SELECT hand_key, board, pot FROM hands WHERE ?", theirs)
    hands = {hand["hand_key"]: hand for hand in remembered(connection, *sql)}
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


def _likely_seats(connection: Connection, found: Survey, limit: int) -> Sql:
    """Every seat but those that the stored sittings rule out."""
    summed = found.within(share.batch_id for share in found.shares if share.summed)
    others = found.within(share.batch_id for share in found.shares if not share.summed)
    if not summed.shares:
        return others.figures()
    rows = remembered(connection, *bind(_BIGGEST_SITTINGS, summed.rows(SITTINGS), limit))
    spans = [row.values() for row in rows]
    near = " OR ".join(f"hand_key BETWEEN {first} AND {last}" for _, first, last in spans)
    summed = summed.within(batch_id for batch_id, _, _ in spans)
    likely = bind(f"(FROM ? WHERE {near or 'false'})", summed.figures())
    return bind("(? UNION ALL ?)", likely, others.figures()) if others.shares else likely
