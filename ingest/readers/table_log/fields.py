"""The types of the table log's values: how each is read, and how it is published."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from ingest.model import FULL_KILL
from ingest.money import MAX_DIGITS, PLACES
from ingest.readers.table_log import values, vocabulary


class Field(type):
    """A type that msgspec leaves to `values.read`, which gives back a plain int or str."""

    __instancecheck__ = object.__instancecheck__

    def __init__(cls, *definition: Any, read: Callable[[object], object], **published: Any) -> None:
        cls.read = read
        cls.published = {"type": "string"} | published
        cls.known: dict[object, object] = {}

    def __new__(cls, name: str, bases: tuple[type, ...], body: dict[str, Any], **_: Any) -> "Field":
        return super().__new__(cls, name, bases, body)


def _decimal(sign: str) -> dict[str, Any]:
    digits = rf"(?=\.?[0-9])0*[0-9]{{0,{MAX_DIGITS}}}(\.[0-9]{{0,{PLACES}}}0*)?"
    return {"type": ["string", "number"], "pattern": f"^{sign}?{digits}$"}


def _words(words: Iterable[str]) -> dict[str, Any]:
    return {"read": partial(values.word_of, tuple(words)), "enum": list(words)}


def _format_of(value: object) -> str:
    if value != vocabulary.FORMAT:
        raise ValueError(f'{values.quoted(value)} is not "{vocabulary.FORMAT}"')
    return vocabulary.FORMAT


def _kill_of(value: object) -> str:
    if isinstance(value, bool):
        return FULL_KILL if value else ""
    return values.word_of(vocabulary.KILLS, value)


# fmt: off
class Text(str, metaclass=Field, read=values.text_of): ...
class Name(str, metaclass=Field, read=values.name_of, minLength=1): ...
class Label(str, metaclass=Field, read=values.label_of,
            type=["string", "integer"], minLength=1): ...
class Currency(str, metaclass=Field, read=values.currency_of, pattern="^[A-Za-z]{3}$"): ...
class Moment(int, metaclass=Field, read=values.moment_of, format="date-time"): ...
class Money(int, metaclass=Field, read=values.money_of, minimum=0, **_decimal(r"\+")): ...
class Chip(int, metaclass=Field, read=values.chip_of, exclusiveMinimum=0, **_decimal(r"\+")): ...
class SignedMoney(int, metaclass=Field, read=values.signed_money_of, **_decimal("[+-]")): ...
class Card(int, metaclass=Field, read=values.card_of,
           pattern=r"^(([2-9TJQKAtjqka]|10)[cdhsCDHS]|\?\?)$"): ...
class Seconds(int, metaclass=Field, read=values.microseconds_of,
              type=["string", "number"], pattern=r"^[0-9]*\.?[0-9]*$", minimum=0): ...
class HandNumber(int, metaclass=Field, read=values.hand_number_of, type=["integer", "string"],
                 pattern=r"^[0-9]+(\.0*)?$", minimum=0, maximum=vocabulary.MAX_HAND_NUMBER): ...
class Format(str, metaclass=Field, read=_format_of, const=vocabulary.FORMAT): ...
class Game(str, metaclass=Field, **_words(vocabulary.STREETS)): ...
class Rulebook(str, metaclass=Field, **_words(vocabulary.RULEBOOKS)): ...
class Limit(str, metaclass=Field, **_words(vocabulary.LIMITS)): ...
class Spot(str, metaclass=Field, **_words(vocabulary.SPOTS)): ...
class Promise(str, metaclass=Field, **_words(vocabulary.PROMISES)): ...
class TimeoutResult(str, metaclass=Field, **_words(vocabulary.TIMEOUT_RESULTS)): ...
class PaidTo(str, metaclass=Field, **_words(vocabulary.PAID_TO)): ...
class Kill(str, metaclass=Field, read=_kill_of,
           type=["string", "boolean"], enum=[*vocabulary.KILLS, True, False]): ...
# fmt: on
