"""A list of hands: a page of it, and the hands on either side of one."""

from typing import Any, NamedTuple

from audit.facts.record import POSITIONS
from warehouse.database import Connection, records
from warehouse.filters import About, Filters
from warehouse.moves import line_of
from warehouse.queries.paging import Ordered, Page, page_of, place_in, windows
from warehouse.queries.records import HandRow, HandSummary, Seat
from warehouse.queries.redaction import redact_row
from warehouse.queries.scope import Scope
from warehouse.queries.search import PACKED_HANDS, Search
from warehouse.queries.sorting import COLUMNS, Sorted
from warehouse.sql import Sql, Where, bind

Place = tuple[Any, ...]  # in a list: the sorted column's value, if there is one, and the hand's key


class Beside(NamedTuple):
    site: str
    hand_id: str


class _Listing:
    """A search in one order."""

    def __init__(self, connection: Connection, search: Search, paging: Ordered) -> None:
        sort = paging.sort if isinstance(paging, Sorted) else None
        self.connection = connection
        self.search = search
        self.kind = f"hands {sort or paging.order}"
        self.column = COLUMNS[sort.lstrip("-")] if sort else None
        self.falling = sort.startswith("-") if sort else paging.order == "newest"
        self.types = (self.column.kind, int) if self.column else (int,)
        self.place = f"{self.column.sql}, hand_key" if self.column else "hand_key"

    def after(self, start: Place | None, limit: int, backward: bool = False) -> list[Place]:
        falling = self.falling != backward
        beyond = Where()
        if start is not None:
            marks = ", ".join("?" * len(start))
            beyond.add(f"({self.place}) {'<' if falling else '>'} ({marks})", *start)
        stretches = [Where()]
        if self.column is None:  # in the order of import, a page seldom needs every hand read
            order = "newest" if falling else "oldest"
            stretches = list(windows(self.connection, order, start[0] if start else None))
        sql = f"SELECT {self.place} FROM ? WHERE ? ORDER BY ALL {'DESC' if falling else 'ASC'}"
        places: list[Place] = []
        for near in stretches:
            query = bind(f"{sql} LIMIT {limit - len(places):d}", self._rows(near), beyond)
            places += self.connection.execute(*query).fetchall()
            if len(places) == limit:
                break
        return places

    def place_of(self, hand_key: int) -> Place | None:
        """Even if it has left the list, as when its tag was taken off."""
        if self.column is None:
            return (hand_key,)
        this = Where().among([hand_key])
        source = self.search.scope.rows(PACKED_HANDS)
        if self.column.about is About.SEAT:
            source, this = "seat_facts", this & self.search.seat
        sql = bind(f"SELECT {self.place} FROM {source} WHERE ? LIMIT 1", this)
        return next(iter(self.connection.execute(*sql).fetchall()), None)

    def _rows(self, near: Where) -> Sql:
        """A seat repeats its hand's columns, so most searches need only one of the two tables."""
        about = self.column.about if self.column else About.PLAY
        by_seat = about is About.SEAT or (about is About.PLAY and self.search.asks_for_seat)
        return self.search.seats(near) if by_seat else self.search.hands(near)


def list_hands(
    connection: Connection,
    scope: Scope,
    wanted: Filters,
    paging: Ordered,
    within: Where | None = None,
) -> Page[HandSummary]:
    """For a session, give its site, player, currency and start, and a second past its end."""
    search = Search(scope, wanted, within)
    listing = _Listing(connection, search, paging)
    start = place_in(paging.cursor, listing.kind, *listing.types)
    places = {place[-1]: place for place in listing.after(start, paging.limit + 1)}
    listed = Where().among(list(places))
    seats = _shown_seats(connection, search, listed)
    sql = bind(f"SELECT {HandRow.columns()} FROM {scope.rows('hands')} WHERE ?", listed)
    rows = {row["hand_key"]: row for row in records(connection, *sql)}
    found = [redact_row(HandSummary(**rows[key], **seats.get(key, {})), scope) for key in places]
    return page_of(found, paging.limit, listing.kind, lambda last: places[last.hand_key])


def neighbours(
    connection: Connection, scope: Scope, wanted: Filters, paging: Ordered, hand_key: int
) -> tuple[Beside | None, Beside | None]:
    """The hands before and after this one in a list."""
    listing = _Listing(connection, Search(scope, wanted), paging)
    place = listing.place_of(hand_key)

    def beside(backward: bool) -> Beside | None:
        keys = [found[-1] for found in listing.after(place, 1, backward)] if place else []
        sql = bind(f"SELECT site, hand_id FROM {PACKED_HANDS} WHERE ?", Where().among(keys))
        return next(map(Beside._make, connection.execute(*sql).fetchall()), None)

    return beside(True), beside(False)


def select_seats(connection: Connection, where: Where) -> list[Seat]:
    """Not yet redacted."""
    sql = f"SELECT {Seat.columns()} FROM seats WHERE ? ORDER BY hand_key, seat_index"
    return [Seat(**row) for row in records(connection, *bind(sql, where))]


def _shown_seats(connection: Connection, search: Search, listed: Where) -> dict[int, Any]:
    """By hand, what a HandSummary says of its seat."""
    sql = f"""SELECT s.game, position, moves, {Seat.columns("hand_key", "seat_index")},
            hand_key, seat_index
        FROM (SELECT hand_key, seat_index, position, moves FROM seat_facts WHERE ?)
        JOIN (FROM seats WHERE ?) s USING (hand_key, seat_index) ORDER BY seat_index DESC"""
    return {
        row["hand_key"]: {
            "seat": Seat(**row),
            "position": POSITIONS[row["position"]],
            "moves": line_of(row["game"], row["moves"]),
        }
        for row in records(connection, *bind(sql, listed & search.seat, listed))
    }
