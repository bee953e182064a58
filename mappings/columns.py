"""The columns that each query may have. They follow from the table log's description."""

from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import partial
from typing import Any, Final, NamedTuple, get_args, get_origin, get_type_hints
from zoneinfo import ZoneInfo

from ingest.readers.table_log import fields, schema, vocabulary
from mappings import cells
from mappings.mapping import Mapping, MappingError

Reader = Callable[[object], object]

REQUIRED: Final = {
    "hands": ("hand_id", "table_name", "started_at", "game"),
    "seats": ("hand_id", "seat", "player", "stack"),
    "events": ("hand_id", "sequence", "type"),
}
STREETS: Final = tuple(dict.fromkeys(sum(vocabulary.STREETS.values(), ())))
EVENT_KEYS: Final = {word: frozenset(one.__struct_fields__) for word, one in schema.EVENTS.items()}

_RENAMED: Final = {"table": "table_name", "limit": "limit_type"}  # these two are SQL's own words
_NOT_COLUMNS: Final = (
    "format", "site", "stakes", "records", "seats", "events", "unreadable", "handaudit",
)  # fmt: skip
_WORDS: Final = {"type": tuple(schema.EVENTS), "street": STREETS, "name": STREETS}


def _types(*structs: type) -> dict[str, Any]:
    """Each key's type. One that may be None is given without that."""
    hints = {key: hint for one in structs for key, hint in get_type_hints(one).items()}
    return {
        key: get_args(hint)[0] if type(None) in get_args(hint) else hint
        for key, hint in hints.items()
        if key not in _NOT_COLUMNS
    }


KEYS: Final = {
    "hands": _types(schema.TableLogHand, schema.Stakes),
    "seats": _types(schema.Seat),
    "events": {"type": str, "street": str} | _types(*schema.EVENTS.values()),
}


class Column(NamedTuple):
    place: int  # in a row
    key: str
    read: Reader


class Layout(NamedTuple):
    """Where a query's rows hold each thing."""

    places: dict[str, int]  # by the column's name in lower case
    columns: list[Column]
    notes: list[str]


def column_name(key: str) -> str:
    return _RENAMED.get(key, key)


def words_of(key: str, kind: object) -> Sequence[str]:
    """The words that this key allows, if it takes only certain ones."""
    allowed = getattr(kind, "published", {}).get("enum", ())
    return _WORDS.get(key) or [word for word in allowed if isinstance(word, str)]


def spellings_of(key: str, kind: object) -> dict[str, object]:
    """Those words by their spelling, with true and false where they may stand for a word."""
    flags = cells.FLAGS if "boolean" in getattr(kind, "published", {}).get("type", ()) else {}
    return {**{cells.spelling(word): word for word in words_of(key, kind)}, **flags}


def layout_of(mapping: Mapping, query: str, names: Sequence[str]) -> Layout:
    places = {name.lower(): place for place, name in enumerate(names)}
    if missing := [name for name in REQUIRED[query] if name not in places]:
        raise MappingError(
            f"the {query} query has no column {' or '.join(missing)}; name one with"
            f" AS {missing[0]}. Its columns are {', '.join(names)}"
        )
    known = {column_name(key): key for key in KEYS[query]}
    columns = [
        Column(places[name], key, _reader(mapping, key, KEYS[query][key]))
        for name, key in known.items()
        if name in places
    ]
    unused = [name for name in places if name not in known and name not in REQUIRED[query]]
    notes = [
        f"the {query} query's column {name} is not used; did you mean {near}?"
        for name in unused
        for near in get_close_matches(name, known.keys() - places.keys(), n=1, cutoff=0.75)
    ]
    return Layout(places, columns, notes)


def _reader(mapping: Mapping, key: str, kind: Any) -> Reader:
    if words := spellings_of(key, kind):
        return partial(cells.word, words)
    if kind in (fields.Money, fields.SignedMoney, fields.Chip):
        return partial(cells.money, mapping.money_unit)
    if kind is fields.Moment:
        return partial(cells.moment, ZoneInfo(mapping.timezone))
    readers: dict[object, Reader] = {
        int: cells.whole,
        fields.HandNumber: cells.whole,
        bool: cells.flag,
        fields.Seconds: cells.seconds,
        tuple: cells.cards,
    }
    return readers.get(get_origin(kind) or kind, cells.text)
