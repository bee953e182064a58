"""Searching hands."""

from dataclasses import replace
from typing import Final

from warehouse.database import Connection, records
from warehouse.filters import (
    About,
    Filters,
)
from warehouse.queries.errors import Forbidden
from warehouse.queries.paging import (
    Ordered,
    Page,
    beyond,
    direction,
    page_of,
    place_in,
    windows,
)
from warehouse.queries.records import HandRow, HandSummary, Seat
from warehouse.queries.redaction import redact_row
from warehouse.queries.scope import Scope
from warehouse.sql import Where, bind

# The `hands` view, but with `unchecked` still packed: unpacking every row takes a minute.
PACKED_HANDS: Final = "standing_hands"


def list_hands(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Ordered,
    within: Where | None = None,
) -> Page[HandSummary]:
    """For a session, give its site, player, currency and start, and a second past its end."""
    kind = f"hands {paging.order}"
    after = place_in(paging.cursor, kind, int)
    seat = _seat_wanted(scope, wanted)
    play = wanted.where(About.PLAY) & (within or Where())
    keys = _keys(connection, scope, wanted, paging, play, seat, after[0] if after else None)
    if scope.restricted:
        seat = scope.own()
    shown = (
        Where()
        .among(keys)
        .add(
            "(hand_key, seat_index) IN (SELECT (hand_key, seat_index) FROM seat_facts WHERE ?)",
            (seat or Where().add("is_hero")).among(keys),
        )
    )
    seats = {one.hand_key: one for one in reversed(select_seats(connection, shown))}
    sql = f"SELECT {HandRow.columns()} FROM {scope.rows('hands')} WHERE ?"
    sql += f" ORDER BY hand_key {direction(paging.order)}"
    found = [
        redact_row(HandSummary(**row, seat=seats.get(row["hand_key"])), scope)
        for row in records(connection, *bind(sql, Where().among(keys)))
    ]
    return page_of(found, paging.limit, kind, lambda last: (last.hand_key,))


def select_seats(connection: Connection, where: Where) -> list[Seat]:
    """Not yet redacted."""
    sql = f"SELECT {Seat.columns()} FROM seats WHERE ? ORDER BY hand_key, seat_index"
    return [Seat(**row) for row in records(connection, *bind(sql, where))]


def _keys(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Ordered,
    play: Where,
    seat: Where,
    after: int | None,
) -> list[int]:
    """One more than a page, if there are as many."""
    hand = wanted.where(About.HAND)
    if after is not None:
        play.add(f"hand_key {beyond(paging.order)} ?", after)
    keys: list[int] = []
    for window in windows(connection, paging.order, after):
        where = scope.hands(window) & play
        # A seat repeats its hand's columns, so most searches need only one of the two tables.
        if seat and not hand:
            source, where = "seat_facts", where & seat
        else:
            source, where = scope.rows(PACKED_HANDS), where & hand
            if seat:
                where.seated(seat & window & play)
        sql = (
            f"SELECT DISTINCT hand_key FROM {source} WHERE ?"
            f" ORDER BY hand_key {direction(paging.order)} LIMIT {paging.limit + 1 - len(keys)}"
        )
        keys += [key for (key,) in connection.execute(*bind(sql, where)).fetchall()]
        if len(keys) > paging.limit:
            break
    return keys


def _seat_wanted(scope: Scope, wanted: Filters) -> Where:
    """The one seat that `player`, `cards`, `result` and their like all describe, if any do."""
    if not replace(wanted, whose=None).where(About.SEAT):
        return Where()
    player = wanted.player or scope.player
    if scope.restricted and wanted.cards and player != scope.player:
        raise Forbidden("A player's token searches only that player's own cards.")
    if wanted.did or wanted.could:
        scope.statistics(wanted)  # which refuses a player's token those of anybody else
    if player is not None or wanted.person is not None:
        return replace(wanted, player=player, whose=None).where(About.SEAT)
    seat = wanted.where(About.SEAT)
    return seat if wanted.cards or wanted.whose == "anyone" else seat.add("is_hero")
