"""Hands that are JSON objects: one a line, in an array, or spread over many lines."""

import re
from typing import Final

from mypy_extensions import i64

from ingest.compiled import COMPILED
from ingest.framing.starts import JSON_START, line_start
from ingest.limits import MAX_NESTING

_TOKEN: Final = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}\[\]]')
_SIGNATURE: Final = re.compile(r'"(?:format"\s{0,20}:\s{0,20}"table-log|ohh"\s{0,20}:)')
_HAND_KEY: Final = re.compile(
    r'\{\s{0,200}"(format|ohh|site|table|hand_id|hand_number|started_at|game|rulebook|currency'
    r'|stakes|button|carried_in|records|seats|events)"\s{0,20}:'
)
_USUAL_LINE: Final = 30_000  # or many hands on one line would each search to its end
_NOT_MARKS: Final = bytes([code for code in range(256) if chr(code) not in '"{}[]\\'])
_NEWLINE: Final = 10
_QUOTE: Final = 34
_BACKSLASH: Final = 92
_OPEN_LIST: Final = 91
_CLOSE_LIST: Final = 93
_OPEN_OBJECT: Final = 123
_CLOSE_OBJECT: Final = 125
_F: Final = 102
_O: Final = 111
_SIGNING_KEYS: Final = (b"format", b"ohh")
_BROKEN: Final = -1
_STILL_OPEN: Final = -2
_FIRST_LOOK: Final = 4000  # characters


def whole_end(text: str, start: int, limit: int) -> int:
    """Where the object at `start` closes, or -1 if it does not before another hand begins."""
    stop = text.find("\n", start, min(limit, start + _USUAL_LINE))
    end = -1 if COMPILED or stop < 0 else _closes_with_line(text, start, stop)
    if end >= 0:
        return -1 if _holds_another_hand(text, start, end) else end
    size = _FIRST_LOOK if stop < 0 else stop - start
    while True:
        length, signs = _closing(_bytes(text, start, min(start + size, limit)))
        if length != _STILL_OPEN or start + size >= limit:
            break
        size = max(4 * size, _FIRST_LOOK)
    if length < 0 or (signs > 1 and _holds_another_hand(text, start, start + length)):
        return -1
    return start + length


def _bytes(text: str, start: int, end: int) -> bytes:
    """One for each character. A loop over bytes is several times quicker."""
    return text[start:end].encode("ascii", "replace")


def _closes_with_line(text: str, start: int, line_end: int) -> int:
    """Spares plain Python a loop over every character, in the usual case. -1 if in doubt."""
    end = text.rfind("}", start, line_end) + 1
    # A quotation mark is left only where a text holds a bracket or a backslash, or is cut.
    brackets = _bytes(text, start, end).translate(None, _NOT_MARKS).replace(b'""', b"")
    return end if b'"' not in brackets and _closing(brackets)[0] == len(brackets) else -1


def _closing(data: bytes) -> tuple[int, int]:
    """The length of the object that this begins with, and over 1 if it may hold another hand."""
    at: i64 = 0
    end: i64 = len(data)
    depth: i64 = 0
    signs: i64 = 0  # a hand has one key that says what it is, and has it at depth 1
    while 0 <= at < end:
        code: i64 = data[at]
        at += 1
        if code == _QUOTE:
            first = at
            while 0 <= at < end:
                code = data[at]
                at += 1
                if code > _BACKSLASH:
                    continue
                if code == _QUOTE:
                    break
                if code == _NEWLINE:
                    return _BROKEN, 0
                if code == _BACKSLASH and at < end and data[at] != _NEWLINE:
                    at += 1
            code = data[first] if first < end else 0
            if (code == _O or code == _F) and data[first : at - 1] in _SIGNING_KEYS:  # noqa: SIM109
                signs += depth
        elif code < _OPEN_LIST:
            continue
        elif code == _O:  # in no JSON word, so a cut has turned the quoting inside out
            signs += 2
        elif code == _OPEN_OBJECT or code == _OPEN_LIST:  # noqa: SIM109
            depth += 1
            if depth > MAX_NESTING:
                return _BROKEN, 0
        elif code == _CLOSE_OBJECT or code == _CLOSE_LIST:  # noqa: SIM109
            depth -= 1
            if not depth:
                return (at if code == _CLOSE_OBJECT else _BROKEN), signs
    return _STILL_OPEN, 0


def _holds_another_hand(text: str, start: int, end: int) -> bool:
    first = _SIGNATURE.search(text, start, end)
    if first is None:
        return False
    if text[start + 1 : first.start()].rstrip().endswith("{"):
        return True
    rest = text[first.end() : end]
    return ("table-log" in rest or '"ohh"' in rest) and _SIGNATURE.search(rest) is not None


def next_hand(text: str, start: int, limit: int, one_a_line: bool) -> int:
    """Where the first hand after a broken one begins, or `limit`."""
    for match in JSON_START.finditer(text, start, limit):
        at = match.start()
        lead = text[line_start(text, at) : at]
        key = _HAND_KEY.match(text, at)
        if key is not None and (key[1] in ("format", "ohh") or not lead.rstrip().endswith(":")):
            return at
        if not lead and one_a_line:
            return at
        if not lead.rstrip().endswith(":"):
            end = whole_end(text, at, limit)
            if end >= 0 and _SIGNATURE.search(text, at, end):
                return at
    return limit


def is_signed(text: str) -> bool:
    """Whether an object has the key that names a format, as no part of a hand does."""
    return _SIGNATURE.search(text) is not None


def form_of(text: str) -> str:
    """The format that an object claims to be, however damaged; empty for any other JSON."""
    if '"table-log' in text:
        return "table-log"
    if '"ohh"' in text or '"spec_version"' in text:
        return "ohh"
    if '"hand_id"' in text or ('"seats"' in text and '"events"' in text):
        return "table-log"
    return ""


def form_of_broken(text: str) -> str:
    """A table log may be cut before it has said what it is."""
    return form_of(text) or ("table-log" if _HAND_KEY.match(text) else "")


def nested_too_deep(text: str) -> bool:
    depth = 0
    for match in _TOKEN.finditer(text):
        token = match[0]
        if token in ("{", "["):
            depth += 1
            if depth > MAX_NESTING:
                return True
        elif token in ("}", "]"):
            depth -= 1
    return False
