"""The events of a pot game, when they are written in the usual way, straight from their bytes.

Events are nine tenths of a log, and decoding each into the schema's classes costs more than
replaying it. A hand with anything else in its events is read, or refused, by the schema alone.
"""

from typing import Final

import msgspec
from mypy_extensions import i64

from ingest.cards import Cards, spelt
from ingest.events import DEAL, NOBODY, Event
from ingest.money import PLACES
from ingest.readers.table_log import schema, vocabulary
from ingest.readers.table_log.scan import (
    CLOSE_LIST,
    CLOSE_OBJECT,
    COLON,
    COMMA,
    OPEN_LIST,
    OPEN_OBJECT,
    QUOTE,
    Scanner,
    Unusual,
    word_for,
)

_EVENTS: Final = b'"events"'
_decode_text: Final = msgspec.json.Decoder(str).decode

_TYPE: Final[i64] = word_for("type")
_PLAYER: Final[i64] = word_for("player")
_AMOUNT: Final[i64] = word_for("amount")
_AT: Final[i64] = word_for("at")
_DOWN: Final[i64] = word_for("down")
_UP: Final[i64] = word_for("up")
_CARDS: Final[i64] = word_for("cards")
_NAME: Final[i64] = word_for("name")
_RESULT: Final[i64] = word_for("result")
_ROW_ID: Final[i64] = word_for("row_id")
_KEYS: Final = {word_for(key) for shape in schema.SHAPES for key in shape.__struct_fields__}
_STREETS: Final = {word_for(name): name for names in vocabulary.STREETS.values() for name in names}
_RESULTS: Final = {word_for(result): result for result in vocabulary.TIMEOUT_RESULTS}

# The keys that an event has, as bits. Any event may also have a time and a row.
_HAS_PLAYER: Final = 1
_HAS_AMOUNT: Final = 2
_HAS_DOWN: Final = 4
_HAS_UP: Final = 8
_HAS_CARDS: Final = 16
_HAS_NAME: Final = 32
_HAS_RESULT: Final = 64
_USUAL_KEYS: Final[dict[type[schema.Event], list[int]]] = {
    schema.PlayerAction: [_HAS_PLAYER],
    schema.PlayerChips: [_HAS_PLAYER | _HAS_AMOUNT],
    schema.Payment: [_HAS_PLAYER | _HAS_AMOUNT],
    schema.PotChips: [_HAS_AMOUNT],
    schema.Street: [_HAS_NAME],
    schema.Burn: [_HAS_CARDS, 0],
    schema.Deal: [_HAS_PLAYER | faces for faces in (_HAS_DOWN, _HAS_UP, _HAS_DOWN | _HAS_UP)],
    schema.Show: [_HAS_PLAYER | _HAS_CARDS],
    schema.Board: [_HAS_CARDS],
    schema.Timeout: [_HAS_PLAYER | _HAS_RESULT],
    schema.Discard: [_HAS_PLAYER | _HAS_CARDS],
    schema.Muck: [_HAS_PLAYER, _HAS_PLAYER | _HAS_CARDS],
}


class _Type:
    def __init__(self, name: str, key_sets: list[int]) -> None:
        self.word: i64 = word_for(name)
        self.kind = vocabulary.POT_KINDS[name]
        self.key_sets = key_sets

    def fits(self, keys: int) -> bool:
        for key_set in self.key_sets:  # noqa: SIM110 (`in` is slow here)
            if keys == key_set:
                return True
        return False


# Deals and turns come first, being most of the events.
_TYPES: Final = sorted(
    [
        _Type(name, keys)
        for shape, keys in _USUAL_KEYS.items()
        for name in schema.SHAPES[shape].split()
    ],
    key=lambda type_: -1 if type_.kind == DEAL else type_.kind,
)


def _type_of(word: i64) -> _Type:
    for type_ in _TYPES:
        if type_.word == word:
            return type_
    raise Unusual


class UsualEvents:
    """Raises ValueError or IndexError for any others."""

    def __init__(self, data: bytes, line: int) -> None:
        self.events: list[Event] = []  # each `player` is a place in `names`, and not yet a seat
        self._line = line
        self._spellings: list[bytes] = []
        self._scanner: Final = Scanner(data, data.index(_EVENTS) + len(_EVENTS))
        scanner = self._scanner
        scanner.expect(COLON)
        scanner.expect(OPEN_LIST)
        start = scanner.at
        self.events.append(self._event())
        while scanner.take(COMMA):
            self.events.append(self._event())
        after = data[scanner.at :]
        if scanner.peek() != CLOSE_LIST or _EVENTS in after:
            raise Unusual
        self.rest = data[:start] + after  # the hand with an empty list of events
        self.names: list[str] = [_decode_text(spelling) for spelling in self._spellings]

    def _event(self) -> Event:
        scanner = self._scanner
        event = Event(0, NOBODY, 0, self._line)
        type_: _Type | None = None
        keys = 0
        scanner.expect(OPEN_OBJECT)
        while True:
            key = scanner.word()
            scanner.expect(COLON)
            if key == _TYPE and type_ is None:
                type_ = _type_of(scanner.word())
            else:
                keys |= self._value(key, event)
            if not scanner.take(COMMA):
                break
        scanner.expect(CLOSE_OBJECT)
        if type_ is None or not type_.fits(keys):
            raise Unusual
        event.kind = type_.kind
        return event

    def _value(self, key: i64, event: Event) -> int:
        """Returns the key's bit."""
        scanner = self._scanner
        if key == _AT:
            event.at = (scanner.decimal(7, True) + 5) // 10  # to the nearest microsecond
            return 0
        if key == _PLAYER:
            event.player = scanner.one_of(self._spellings)
            return _HAS_PLAYER
        if key == _AMOUNT:
            event.amount = scanner.decimal(PLACES, False)
            return _HAS_AMOUNT
        if key == _UP:
            event.up = self._cards()
            return _HAS_UP
        if key == _DOWN or key == _CARDS:  # noqa: SIM109
            event.cards = self._cards()
            return _HAS_DOWN if key == _DOWN else _HAS_CARDS
        if key == _NAME or key == _RESULT:  # noqa: SIM109
            event.name = (_STREETS if key == _NAME else _RESULTS).get(scanner.word(), "")
            if not event.name:
                raise Unusual
            return _HAS_NAME if key == _NAME else _HAS_RESULT
        label = self._label()
        if key == _ROW_ID:
            event.row_id = label
        elif key in _KEYS or key == _TYPE:
            raise Unusual
        return 0

    def _label(self) -> str:
        """Text or a whole number: a row's id, or the value of a key of the room's own."""
        scanner = self._scanner
        if scanner.peek() == QUOTE:
            return _decode_text(scanner.string())
        return str(scanner.decimal(0, False))

    def _cards(self) -> Cards:
        scanner = self._scanner
        scanner.expect(OPEN_LIST)
        if scanner.take(CLOSE_LIST):
            return ()
        cards = self._card()
        while scanner.take(COMMA):
            if len(cards) > 52:
                raise Unusual
            cards += self._card()
        scanner.expect(CLOSE_LIST)
        return cards

    def _card(self) -> Cards:
        scanner = self._scanner
        data, at = scanner.data, scanner.at
        card = spelt(data[at + 1], data[at + 2])
        if not card or data[at] != QUOTE or data[at + 3] != QUOTE:
            raise Unusual
        scanner.at = at + 4
        return card
