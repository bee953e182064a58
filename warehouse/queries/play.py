"""Hands in bulk, as the frames that the integrity tests read."""

from typing import Final

import polars as pl

from audit.facts.record import ALL_IN
from ingest.events import BOARD, DEAL, DISCARD, FOLD
from warehouse.database import Connection, scalar
from warehouse.evidence.chain import LAST_REBUILD
from warehouse.frames import fetch
from warehouse.schema import derived
from warehouse.sql import Where, bind

_FEW: Final = 4000  # hands, which may lie far apart and are then worth naming
_DEALT_IN: Final = "played AND dealt_in"
_SEATS: Final = f"""
SELECT hand_key, site, game, table_name, started_at, seat_index, player, is_person,
    is_hero, position, unit, unit_kind, net, ante_staked, ante_net, blind_net, play_net,
    trips_staked, trips_net, trips_edge, if(taken & {ALL_IN} > 0, all_in_net, NULL) AS all_in_net
FROM seat_facts WHERE {_DEALT_IN} AND ?
"""
_EVENTS: Final = f"""
SELECT hand_key, ordinal, street, kind, actor, amount, cards, up_cards, choice, bets, to_call,
    can_raise, thought, inferred IS NOT NULL AS inferred
FROM derived_actions
WHERE ? AND run = 0 AND (choice IS NOT NULL OR kind IN ({DEAL}, {BOARD}, {DISCARD}, {FOLD}))
"""
# A batch that loses rows is sealed again, under the name TABLE@BATCH.
_SEALS: Final = f"""
SELECT coalesce(nullif(split_part(table_name, '@', 2), '')::INTEGER, batch_id),
    arg_max(digest, batch_id)
FROM chain_seals
WHERE split_part(table_name, '@', 1) = 'derived_seats' AND batch_id > ({LAST_REBUILD})
GROUP BY ALL ORDER BY ALL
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


def batch_seals(connection: Connection) -> dict[int, str]:
    """For each batch with seats, a text that changes whenever its hands do."""
    edition = scalar(connection, "FROM current_edition")
    rows = connection.execute(_SEALS).fetchall()
    return {batch: f"{derived.VERSION} {edition} {digest}" for batch, digest in rows}


def blocks_of(
    connection: Connection, batches: list[int], size: int, where: Where
) -> dict[int, list[int]]:
    """For each of these batches, the blocks of so many hand keys in which it has hands."""
    if not batches:
        return {}
    sql = f"""
        SELECT batch_id, list(DISTINCT hand_key // {size:d}) FROM derived_seats
        WHERE batch_id BETWEEN {min(batches):d} AND {max(batches):d} AND {_DEALT_IN} AND ?
        GROUP BY ALL
    """
    return dict(connection.execute(*bind(sql, where)).fetchall())


def seats_and_events(connection: Connection, where: Where) -> tuple[pl.DataFrame, pl.DataFrame]:
    """`where` keeps or drops whole hands."""
    seats = fetch(connection, *bind(_SEATS, where))
    keys = seats["hand_key"].unique()
    wanted = Where().add("hand_key BETWEEN ? AND ?", keys.min(), keys.max())
    if len(keys) < _FEW:
        wanted.among(keys.to_list())
    events = fetch(connection, *bind(_EVENTS, wanted))
    return seats.sort("hand_key", "seat_index"), events.sort("hand_key", "ordinal")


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
