"""Where in a pretty-printed hand each value is. The text is known to be valid JSON."""

import re
from collections.abc import Sequence
from typing import Final

from ingest.readers.table_log.values import DECODER

_BETWEEN_VALUES: Final = re.compile(r"[\s,:]*")


def seat_and_event_lines(text: str, first_line: int) -> tuple[list[int], list[int]]:
    keys = _members(text, _next_value(text, 0))
    return (
        _lines(text, _elements(text, keys["seats"]), first_line),
        _lines(text, _elements(text, keys["events"]), first_line),
    )


def line_of(text: str, path: Sequence[str | int], first_line: int) -> int:
    """The line of the value at `path`, or of the nearest thing round it if it is missing."""
    offset = _next_value(text, 0)
    for step in path:
        if isinstance(step, str):
            inner = _members(text, offset).get(step)
            if inner is None:
                break
            offset = inner
        else:
            offset = _elements(text, offset)[step]
    return first_line + text.count("\n", 0, offset)


def _lines(text: str, offsets: list[int], line: int) -> list[int]:
    lines = []
    counted = 0
    for offset in offsets:
        line += text.count("\n", counted, offset)
        counted = offset
        lines.append(line)
    return lines


def _members(text: str, start: int) -> dict[str, int]:
    if text[start] != "{":
        return {}
    offsets = _inside(text, start)
    return {
        DECODER.raw_decode(text, offsets[index])[0]: offsets[index + 1]
        for index in range(0, len(offsets), 2)
    }


def _elements(text: str, start: int) -> list[int]:
    return _inside(text, start) if text[start] == "[" else []


def _inside(text: str, start: int) -> list[int]:
    """Where each key and value begins, in the object or list that opens at `start`."""
    offsets = []
    offset = _next_value(text, start + 1)
    while text[offset] not in "]}":
        offsets.append(offset)
        offset = _next_value(text, DECODER.raw_decode(text, offset)[1])
    return offsets


def _next_value(text: str, offset: int) -> int:
    gap = _BETWEEN_VALUES.match(text, offset)
    return offset if gap is None else gap.end()
