"""A hand's rows as one line of table log."""

from operator import itemgetter
from typing import Any, Final

import msgspec

from ingest.limits import MAX_EVENTS, TOO_MANY_EVENTS
from ingest.model import FIXED_LIMIT, SPREAD_LIMIT
from ingest.readers.table_log import schema, totals, vocabulary
from mappings import cells
from mappings.columns import EVENT_KEYS, Column, Layout
from mappings.mapping import Mapping
from mappings.tables import Row
from poker.games import GAMES

Fields = dict[str, Any]

_MAX_REMEMBERED: Final = 20_000
_STAKES: Final = schema.Stakes.__struct_fields__
# Rooms often count these to the first street, which the log begins only after them.
_BEFORE_THE_DEAL: Final = frozenset(
    ["buy_in", "ante", "small_blind", "big_blind", "straddle", "dead_blind", "stake"]
)
# No rule looks at the order among these, so they may share a sequence.
_AT_ONCE: Final = frozenset(["buy_in", "ante", "return", "rake", "fee", "award", "settle"])


class _Cells:
    """One column. Its amounts, cards, names and codes repeat, so each is read only once."""

    def __init__(self, column: Column) -> None:
        self.place = column.place
        self.key = column.key
        self._read = column.read
        self._known: dict[object, object] = {}

    def value(self, cell: object) -> object:
        """None for empty text, which is how a CSV file or a careless column says NULL."""
        try:
            value = self._known.get(cell)
        except TypeError:  # a list of cards
            return self._read(cell)
        if value is None:
            value = self._read(cell)
            if len(self._known) >= _MAX_REMEMBERED:
                self._known.clear()
            self._known[cell] = value
        return None if value == "" else value


class RowReader:
    """A query's rows, in the table log's keys and values."""

    def __init__(self, layout: Layout) -> None:
        self._columns = [_Cells(column) for column in layout.columns]

    def fields(self, row: Row) -> Fields:
        return _fields(self._columns, row, {})


def _fields(columns: list[_Cells], row: Row, fields: Fields) -> Fields:
    for column in columns:
        cell = row[column.place]
        if cell is not None:
            value = column.value(cell)
            if value is not None:
                fields[column.key] = value
    return fields


class Restater:
    def __init__(self, mapping: Mapping, events: Layout) -> None:
        self._mapping = mapping
        self._sequence = events.places["sequence"]
        self._row_id = events.places.get("row_id", -1)
        columns = {column.key: _Cells(column) for column in events.columns}
        self._type = columns["type"]
        self._street = columns.get("street")
        columns.pop("row_id", None)  # it never repeats
        # One column often serves several keys, so each type takes only those that it has.
        self._columns_of: dict[object, list[_Cells]] = {
            word: [column for key, column in columns.items() if key in keys]
            for word, keys in EVENT_KEYS.items()
        }
        self._all_columns = list(columns.values())

    def line(
        self, hand_id: str, hands: list[Fields], seats: list[Fields], rows: list[Row]
    ) -> bytes:
        """Rows that make no one hand are kept too, under the reason why it is unreadable."""
        log: Fields = {"format": vocabulary.FORMAT, "site": self._mapping.site, "hand_id": hand_id}
        if hands:
            log.update(hands[0])
            stakes = {key: log.pop(key) for key in _STAKES if key in log}
            log["stakes"] = _with_limit(stakes, log.get("game", ""))
        log["records"] = self._mapping.records
        log["seats"] = sorted(seats, key=_seat_place)
        muddle = self._sort(rows)
        events = log["events"] = self._events(rows, log.get("game", ""))
        if self._mapping.amounts != totals.MOVED:
            totals.rewrite_amounts(events, self._mapping.amounts, totals.MOVED)
        if reason := self._mismatch(hand_id, hands, seats, rows) or muddle:
            log["unreadable"] = reason
        return msgspec.json.encode(log)

    def _mismatch(
        self, hand_id: str, hands: list[Fields], seats: list[Fields], rows: list[Row]
    ) -> str:
        if not hand_id or not hands:
            found = [f"{len(hands)} of hands"] if hands else []
            if seats:
                found.append(f"{len(seats)} of seats, from seat {seats[0].get('seat')}")
            if rows:
                found.append(f"{len(rows)} of events, from {self._name(rows[0])}")
            why = f"the hands query has no hand {hand_id}" if hand_id else "their hand_id is NULL"
            return f"rows belong to no hand ({'; '.join(found)}): {why}"
        if len(hands) > 1:
            return f"the hands query has {len(hands)} rows for this hand, and must have one"
        if not seats or not rows:
            return f"the {'events' if seats else 'seats'} query has no rows for this hand"
        if len({(seat.get("seat"), seat.get("player")) for seat in seats}) < len(seats):
            return "the seats query has the same row twice for this hand"
        return TOO_MANY_EVENTS if len(rows) > MAX_EVENTS else ""

    def _sort(self, rows: list[Row]) -> str:
        """Put the rows in order. Returns why their order is in doubt, if it is."""
        at = self._sequence
        sequences = {row[at] for row in rows}
        if len(sequences) == len(rows) and set(map(type, sequences)) == {int}:
            rows.sort(key=itemgetter(at))
            return ""
        places = {sequence: cells.place(sequence) for sequence in sequences}
        in_doubt = len(set(places.values())) < len(rows) or None in places or "" in places
        if in_doubt:
            rows.sort(key=repr)  # so that the text does not depend on the order of arrival
        rows.sort(key=lambda row: places[row[at]])
        return self._doubt(rows) if in_doubt else ""

    def _doubt(self, rows: list[Row]) -> str:
        at = self._sequence
        for n, row in enumerate(rows):
            if not cells.text(row[at]):
                return f"{self._name(row)} of the events query has no sequence"
            tied = n > 0 and cells.place(row[at]) == cells.place(rows[n - 1][at])
            if tied and not self._at_once(rows[n - 1], row):
                names = f"{self._name(rows[n - 1])} and {self._name(row)}"
                which = names if self._row_id >= 0 else "two rows"
                return (
                    f"{which} of the events query both have sequence {cells.text(row[at])};"
                    " it must count through the whole hand, and no row may come twice"
                )
        return ""

    def _at_once(self, one: Row, other: Row) -> bool:
        kinds = {self._type.value(row[self._type.place]) for row in (one, other)}
        return one != other and kinds <= _AT_ONCE

    def _name(self, row: Row) -> str:
        if self._row_id >= 0 and row[self._row_id] is not None:
            return f"row {cells.text(row[self._row_id])}"
        return f"sequence {cells.text(row[self._sequence]) or 'NULL'}"

    def _events(self, rows: list[Row], game: str) -> list[Fields]:
        events: list[Fields] = []
        streets, current = self._street, None
        for row in rows:
            kind = self._type.value(row[self._type.place])
            event = _fields(self._columns_of.get(kind, self._all_columns), row, {"type": kind})
            row_id = row[self._row_id] if self._row_id >= 0 else None
            if row_id is None:
                event["sequence"] = _label(row[self._sequence])
            else:
                event["row_id"] = _label(row_id)
            if kind == "discard":
                event.setdefault("cards", [])
            street = None if streets is None else streets.value(row[streets.place])
            if kind == "street":
                current = street or event.get("name")
                event["name"] = _street_name(event.get("name", street), game)
            elif street and street != current and (current or kind not in _BEFORE_THE_DEAL):
                current = street
                events.append(_street_event(_street_name(street, game), event))
            events.append(event)
        return events


def _label(cell: object) -> object:
    return cell if type(cell) is int or type(cell) is str else cells.text(cell)


def _street_event(name: object, first: Fields) -> Fields:
    """It cites the first row of its street. When it began is not known."""
    source = "row_id" if "row_id" in first else "sequence"
    return {"type": "street", "name": name, source: first[source]}


def _street_name(street: object, game: str) -> object:
    """A number counts the game's streets from 1."""
    if isinstance(street, str) and street.isdecimal() and game in GAMES:
        names = GAMES[game].street_names
        if 1 <= int(street) <= len(names):
            return names[int(street) - 1]
    return street


def _with_limit(stakes: Fields, game: str) -> Fields:
    """Blind draw has only one limit, and fixed bets or a range of them each belong to only one."""
    if "limit" in stakes or game not in GAMES or game == vocabulary.ULTIMATE:
        return stakes
    if GAMES[game].blind_round:
        return {"limit": SPREAD_LIMIT} | stakes
    if stakes.get("small_bet", "0") != "0":
        return {"limit": FIXED_LIMIT} | stakes
    return {"limit": SPREAD_LIMIT} | stakes if stakes.get("max_bet", "0") != "0" else stakes


def _seat_place(seat: Fields) -> tuple[int, str]:
    number = seat.get("seat")
    return (number if isinstance(number, int) else 0, seat.get("player", ""))
