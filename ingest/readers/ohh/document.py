"""A hand's JSON as objects that know their lines."""

import json
import re
from decimal import Decimal
from typing import Final

from ingest.cards import UNKNOWN, Cards
from ingest.framing.json_hands import nested_too_deep
from ingest.limits import NESTED_TOO_DEEP
from ingest.readers.shared.card_lists import card_list
from ingest.readers.shared.document_reader import Fields, list_of, money_of
from ingest.readers.shared.text_reader import Truncated

_STRING_OR_BRACE: Final = re.compile(r'"(?:[^"\\]|\\.)*+"?|[{}]')


class Document:
    def __init__(self, text: str, line: int) -> None:
        self._text = text
        self._first_line = line
        self._closed: list[Fields] = []  # every object, in the order that the parser ends them
        self._lines: dict[int, int] = {}

    def load(self) -> Fields:
        """The hand's own object. Bad JSON is a JSONDecodeError, unless it merely stops short."""
        text = self._text
        try:
            whole = json.loads(text, parse_float=Decimal, object_pairs_hook=self._close)
        except RecursionError:
            raise ValueError(NESTED_TOO_DEEP) from None
        except ArithmeticError:
            raise ValueError("a number is out of range") from None
        except json.JSONDecodeError as error:
            if nested_too_deep(text):
                raise ValueError(NESTED_TOO_DEEP) from None
            rest = text[error.pos :].strip()
            if error.msg.startswith("Unterminated") or not any(mark in rest for mark in "\n}]"):
                raise Truncated("the hand's JSON is cut off") from None
            raise
        if "\n" in text.strip():
            self._find_lines()
        fields = object_of(whole, "the hand")
        return object_of(fields.get("ohh", fields), "ohh")

    def line_of(self, fields: Fields) -> int:
        return self._lines.get(id(fields), self._first_line)

    def _close(self, pairs: list[tuple[str, object]]) -> Fields:
        fields = dict(pairs)
        if len(fields) != len(pairs):
            raise ValueError("an object has the same key twice")
        self._closed.append(fields)
        return fields

    def _find_lines(self) -> None:
        text, line = self._text, self._first_line
        opened: list[int] = []
        at = closed = 0
        for token in _STRING_OR_BRACE.finditer(text):
            if token[0] == "{":
                line += text.count("\n", at, token.start())
                at = token.start()
                opened.append(line)
            elif token[0] == "}":
                self._lines[id(self._closed[closed])] = opened.pop()
                closed += 1


def object_of(value: object, key: str) -> Fields:
    if not isinstance(value, dict):
        raise ValueError(f"{key} is missing" if value is None else f"{key} must be an object")
    return value


def objects_in(fields: Fields, key: str) -> list[Fields]:
    """An absent or null list is an empty one."""
    return [object_of(item, f"each of {key}") for item in list_of(fields.get(key) or [], key)]


def amount_in(fields: Fields, key: str) -> int:
    """An absent or null amount is nothing. Some writers put amounts in quotes."""
    value = fields.get(key)
    if isinstance(value, str) and value.isascii() and value.replace(".", "", 1).isdigit():
        value = Decimal(value)
    return 0 if value is None or value == "" else money_of(value, key)


def cards_in(fields: Fields) -> Cards:
    value = fields.get("cards") or []
    if isinstance(value, str):
        return card_list(value)
    cards: list[int] = []
    for card in list_of(value, "cards"):
        if isinstance(card, str) and card:
            cards.extend(card_list(card))
        elif card:
            raise ValueError("every card must be a string")
        else:
            cards.append(UNKNOWN)
    return tuple(cards)
