"""Searching hands."""

from collections import Counter
from typing import Final

from warehouse.database import Connection, records
from warehouse.queries.errors import Forbidden
from warehouse.queries.filters import HandSearch
from warehouse.queries.paging import Page, beyond, direction, page_of, place_in, windows
from warehouse.queries.records import HandRow, HandSummary, Seat
from warehouse.queries.redaction import redact_row
from warehouse.queries.scope import Scope, Where

# The `hands` view, but with `unchecked` still packed: unpacking every row takes a minute.
PACKED_HANDS: Final = """(
    SELECT h.* FROM stored_hands h
    ANTI JOIN stored_withdrawals w ON w.hand_key = h.hand_key AND w.from_batch = h.batch_id
    WHERE h.edition = (SELECT edition FROM current_edition)
)"""


def list_hands(connection: Connection, scope: Scope, search: HandSearch) -> Page[HandSummary]:
    """For a session, give its site, player, currency and start, and a second past its end."""
    kind = f"hands {search.order}"
    after = place_in(search.cursor, kind, int)
    seat = _seat_wanted(scope, search)
    keys = _keys(connection, scope, search, seat, after[0] if after else None)
    if scope.restricted:
        seat = scope.own()
    shown = (seat or Where().add("is_hero")).among(keys)
    seats = {one.hand_key: one for one in reversed(select_seats(connection, shown))}
    sql = (
        f"SELECT {HandRow.columns()} FROM hands WHERE {Where().among(keys)}"
        f" ORDER BY hand_key {direction(search.order)}"
    )
    found = [
        redact_row(HandSummary(**row, seat=seats.get(row["hand_key"])), scope)
        for row in records(connection, sql)
    ]
    return page_of(found, search.limit, kind, lambda last: (last.hand_key,))


def select_seats(connection: Connection, where: Where) -> list[Seat]:
    """Not yet redacted."""
    sql = f"SELECT {Seat.columns()} FROM seats WHERE {where} ORDER BY hand_key, seat_index"
    return [Seat(**row) for row in records(connection, sql, where.values)]


def _keys(
    connection: Connection, scope: Scope, search: HandSearch, seat: Where | None, after: int | None
) -> list[int]:
    """One more than a page, if there are as many."""
    wanted = search.play().equal(hand_id=search.hand_id)
    if after is not None:
        wanted.add(f"hand_key {beyond(search.order)} ?", after)
    result = _result(search)
    keys: list[int] = []
    for window in windows(connection, search.order, after):
        where = scope.hands(window) & wanted
        # A seat repeats its hand's columns, so most searches need only one of the two tables.
        if seat and not result.conditions:
            source, where = "seat_facts", where & seat
        else:
            source, where = PACKED_HANDS, where & result
            if seat:
                where.seated(seat & window & wanted)
        sql = (
            f"SELECT DISTINCT hand_key FROM {source} WHERE {where}"
            f" ORDER BY hand_key {direction(search.order)} LIMIT {search.limit + 1 - len(keys)}"
        )
        keys += [key for (key,) in connection.execute(sql, where.values).fetchall()]
        if len(keys) > search.limit:
            break
    return keys


def _result(search: HandSearch) -> Where:
    where = Where().equal(verdict=search.verdict)
    if search.unchecked == "any":
        where.add("unchecked <> ''")
    elif search.unchecked:
        where.add("contains(chr(10) || unchecked, ?)", f"\n{search.unchecked}\t")
    return where


def _seat_wanted(scope: Scope, search: HandSearch) -> Where | None:
    """The one seat that `player`, `cards` and `result` all describe."""
    player = search.player
    if player is None and not (search.cards or search.result):
        return None
    if scope.restricted:
        player = scope.player if player is None else player
        if search.cards and player != scope.player:
            raise Forbidden("A player's token searches only that player's own cards.")
    seat = Where().equal(player=player)
    if search.result:
        seat.add("net > 0" if search.result == "won" else "net < 0")
    if search.cards:
        _holding(seat, search.cards.split())
    elif player is None:
        seat.add("is_hero")
    return seat


def _holding(seat: Where, cards: list[str]) -> None:
    for card in cards:
        seat.add("(contains(cards, ?) OR contains(up_cards, ?))", card, card)
    for rank, count in Counter(card[0] for card in cards).items():
        if count > 1:
            held = "(CASE WHEN up_cards = '' THEN cards ELSE cards || up_cards END)"
            seat.add(f"{held} LIKE ?", f"%{rank}" * count + "%")
