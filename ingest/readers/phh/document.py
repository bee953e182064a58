"""A hand's TOML as fields, and the lines that they stand on."""

import re
from decimal import Decimal
from typing import Final

import tomli

from ingest.letters import begins
from ingest.money import UNIT, simple_money
from ingest.readers.shared.document_reader import Fields
from ingest.readers.shared.text_reader import Truncated

_STRING_OR_COMMENT: Final = re.compile(r"""#[^\n]*|"(?:[^"\\\n]|\\.)*+"?|'[^'\n]*+'?""")
_PLACE: Final = re.compile(r" \(at line (\d+), column \d+\)")


class BadToml(ValueError):
    def __init__(self, reason: str, offset: int) -> None:
        super().__init__(f"the TOML is not valid ({reason})")
        self.offset = offset  # lines below the hand's first


def load_fields(text: str) -> Fields:
    fields = plain_fields(text)
    if fields is not None:
        return fields
    try:
        fields = tomli.loads(text, parse_float=Decimal)
    except RecursionError:
        raise BadToml("it is nested too deeply", 0) from None
    except ArithmeticError:
        raise BadToml("a number is out of range", 0) from None
    except tomli.TOMLDecodeError as error:
        place = _PLACE.search(str(error))
        if place is None:
            raise Truncated("the hand is cut off in the middle of a value") from None
        raise BadToml(str(error)[: place.start()][:100], int(place[1]) - 1) from None
    if "variant" not in fields:
        for table in fields.values():
            if isinstance(table, dict) and "variant" in table:
                return table
    return fields


def plain_fields(text: str) -> Fields | None:
    """The fields of a hand written one plain `key = value` a line, as programs do; else None.

    A TOML parser would take longer over such a hand than all the rest of its audit.
    """
    fields: Fields = {}
    for line in text.split("\n"):
        gap = line.find(" = ")
        if gap < 0:
            if not line or (not fields and line[0] == "[" and line[-1] == "]"):
                continue
            return None
        key, value = line[:gap], _plain_value(line[gap + 3 :])
        if value is None or key in fields or not (key.isascii() and key.isidentifier()):
            return None
        fields[key] = value
    return fields


def _plain_value(text: str) -> object:
    if begins(text, "['"):
        words = text[2:-2].split("', '")
        return words if text.endswith("']") and text.count("'") == 2 * len(words) else None
    if begins(text, "'"):
        return text[1:-1] if text.find("'", 1) == len(text) - 1 else None
    if begins(text, "["):
        return _plain_numbers(text[1:-1]) if text.endswith("]") else None
    if text in ("true", "false"):
        return text == "true"
    return _plain_number(text)


def _plain_numbers(text: str) -> list[object] | None:
    numbers: list[object] = []
    for word in text.split(", "):
        number = _plain_number(word)
        if number is None:
            return None
        numbers.append(number)
    return numbers


def _plain_number(text: str) -> object:
    if not 0 < len(text) < 19 or not text.isascii():
        return None
    if text.isdigit():
        if begins(text, "0") and len(text) > 1:
            return None
        simple = simple_money(text, 0, len(text))
        return simple // UNIT if simple >= 0 else int(text)
    whole, _, fraction = text.partition(".")
    return Decimal(text) if fraction.isdigit() and _plain_number(whole) is not None else None


def key_position(text: str, key: str) -> int:
    """Where the line that sets a key has it; 0 if it is spelt in some other way."""
    at = text.find(key)
    while at > 0:
        lead = text[max(at - 50, 0) : at].rstrip(" \t\"'")
        if (not lead or lead[-1] == "\n") and text[at + len(key) : at + len(key) + 1] in " \t\"'=":
            return at
        at = text.find(key, at + 1)
    return 0


def key_offset(text: str, key: str) -> int:
    return text.count("\n", 0, key_position(text, key))


def action_offsets(text: str, count: int) -> list[int]:
    """How many lines below the hand's first each of its actions stands."""
    at = key_position(text, "actions")
    offset = text.count("\n", 0, at)
    end = text.find("\n", at)
    if end < 0 or (text[end - 1] == "]" and text.find("#", at, end) < 0):
        return [offset] * count
    offsets: list[int] = []
    for token in _STRING_OR_COMMENT.finditer(text, text.find("=", at) + 1):
        if len(offsets) == count:
            break
        if not token[0].startswith("#"):
            offset += text.count("\n", at, token.start())
            at = token.start()
            offsets.append(offset)
    return offsets + [offset] * (count - len(offsets))
