"""Hands in bulk, as the frames that the integrity tests read."""

from typing import Final

import polars as pl

from audit.facts.record import ALL_IN
from ingest.events import BOARD, DEAL, DISCARD, FOLD
from warehouse.database import Connection, scalar
from warehouse.frames import fetch
from warehouse.schema import derived
from warehouse.sql import Where, bind

_DEALT_IN: Final = "played AND dealt_in"
_SEATS: Final = f"""
SELECT hand_key, hand_id, site, game, table_name, started_at, seat_index, player, is_person,
    is_hero, position, unit, unit_kind, net, ante_staked, ante_net, blind_net, play_net,
    trips_staked, trips_net, trips_edge, if(taken & {ALL_IN} > 0, all_in_net, NULL) AS all_in_net
FROM seat_facts WHERE {_DEALT_IN} AND ? ORDER BY hand_key, seat_index
"""
_EVENTS: Final = f"""
SELECT hand_key, ordinal, street, kind, actor, amount, cards, up_cards, choice, bets, to_call,
    can_raise, thought, inferred IS NOT NULL AS inferred
FROM derived_actions
WHERE ? AND run = 0 AND (choice IS NOT NULL OR kind IN ({DEAL}, {BOARD}, {DISCARD}, {FOLD}))
ORDER BY hand_key, ordinal
"""
# Each loser's loss is shared among the winners in proportion to what they won.
_LOST_TO: Final = f"""
SELECT currency, round(sum(lost))::BIGINT FROM (
    SELECT currency, (
        sum(greatest(-net, 0)) FILTER (player = ?) * sum(greatest(net, 0)) FILTER (player = ?)
        - sum(greatest(-net, 0)) FILTER (player = ?) * sum(greatest(net, 0)) FILTER (player = ?)
    ) / nullif(sum(greatest(net, 0)), 0) AS lost
    FROM seat_facts WHERE {_DEALT_IN} AND ? GROUP BY hand_key, currency
) WHERE lost IS NOT NULL GROUP BY ALL ORDER BY ALL
"""


def block_marks(connection: Connection, size: int, where: Where) -> dict[int, str]:
    """For each block of so many hand keys, a text that changes whenever its hands do."""
    edition = scalar(connection, "FROM current_edition")
    sql = f"""
        SELECT hand_key // {size:d},
            sum(hash(hand_key, seat_index, site, hand_id, player, net, cards))
        FROM seat_facts WHERE {_DEALT_IN} AND ? GROUP BY ALL ORDER BY ALL
    """
    rows = connection.execute(*bind(sql, where)).fetchall()
    return {block: f"{derived.VERSION} {edition} {mark}" for block, mark in rows}


def seats_and_events(connection: Connection, where: Where) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`where` keeps or drops whole hands, and must keep some."""
    seats = fetch(connection, *bind(_SEATS, where))
    keys = seats["hand_key"]
    wanted = Where().add("hand_key BETWEEN ? AND ?", keys.min(), keys.max())
    wanted.add("hand_key IN (FROM wanted)")
    return seats, fetch(connection, *bind(_EVENTS, wanted), wanted=keys.unique().to_frame())


def shared_hands(players: list[str], where: Where) -> Where:
    """The hands among these in which all of the players were dealt in."""
    shared = Where() & where
    for player in players:
        shared.seated(Where().add(_DEALT_IN).equal(player=player) & where)
    return shared


def latest_keys(connection: Connection, where: Where, most: int) -> list[int]:
    sql = (
        f"SELECT DISTINCT hand_key FROM seat_facts WHERE {_DEALT_IN} AND ? ORDER BY 1 DESC LIMIT ?"
    )
    return [key for (key,) in connection.execute(*bind(sql, where, most)).fetchall()]


def hand_ids(connection: Connection, keys: list[int]) -> list[str]:
    sql = "SELECT DISTINCT hand_key, hand_id FROM seat_facts WHERE ?"
    ids = dict(connection.execute(*bind(sql, Where().among(keys))).fetchall())
    return [ids[key] for key in keys if key in ids]


def net_of(connection: Connection, seats: Where) -> list[tuple[str, int]]:
    """By currency."""
    sql = "SELECT currency, sum(net) FROM seat_facts WHERE played AND ? GROUP BY ALL ORDER BY ALL"
    return connection.execute(*bind(sql, seats)).fetchall()


def lost_to(connection: Connection, loser: str, winner: str, hands: Where) -> list[tuple[str, int]]:
    """By currency, less what went the other way."""
    return connection.execute(*bind(_LOST_TO, loser, winner, winner, loser, hands)).fetchall()
