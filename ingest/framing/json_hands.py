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
_SIGNING_KEYS: Final = ('"format"', '"ohh"')


def whole_end(text: str, start: int, limit: int) -> int:
    """Where the object at `start` closes, or -1 if it does not before another hand begins."""
    end = -1 if COMPILED else _closes_with_line(text, start, limit)
    if end < 0:
        return _closing(text, start, limit)
    return -1 if _holds_another_hand(text, start, end) else end


def _closes_with_line(text: str, start: int, limit: int) -> int:
    """Spares plain Python a loop over every character, in the usual case. -1 if in doubt."""
    line_end = text.find("\n", start, min(limit, start + _USUAL_LINE))
    end = text.rfind("}", start, line_end) + 1 if line_end >= 0 else 0
    marks = text[start:end].encode("ascii", "ignore").translate(None, _NOT_MARKS)
    # A quotation mark is left only where a text holds a bracket or a backslash, or is cut.
    brackets = marks.replace(b'""', b"").decode()
    whole = '"' not in brackets and _closing(brackets, 0, len(brackets)) == len(brackets)
    return end if whole else -1


def _closing(text: str, start: int, limit: int) -> int:
    at: i64 = start
    end: i64 = limit
    depth: i64 = 0
    signs: i64 = 0  # a hand has one key that says what it is, and has it at depth 1
    while at < end:
        code: i64 = ord(text[at])
        at += 1
        if code == _QUOTE:
            first = at
            at = _string_end(text, at, end)
            if at >= end:
                break
            code = ord(text[first])
            if (code == _F or code == _O) and text[first - 1 : at] in _SIGNING_KEYS:  # noqa: SIM109
                signs += depth
        elif code < _OPEN_LIST:
            continue
        elif code == _O:  # in no JSON word, so a cut has turned the quoting inside out
            signs += 2
        elif code == _OPEN_OBJECT or code == _OPEN_LIST:  # noqa: SIM109
            depth += 1
            if depth > MAX_NESTING:
                break
        elif code == _CLOSE_OBJECT or code == _CLOSE_LIST:  # noqa: SIM109
            depth -= 1
            if not depth:
                holds_another = signs > 1 and _holds_another_hand(text, start, at)
                return -1 if holds_another or code == _CLOSE_LIST else at
    return -1


def _string_end(text: str, at: i64, end: i64) -> i64:
    """Just past the quotation mark that closes a string; `end` or more if its line has none."""
    while at < end:
        code: i64 = ord(text[at])
        at += 1
        if code > _BACKSLASH:
            continue
        if code == _QUOTE:
            return at
        if code == _NEWLINE:
            break
        if code == _BACKSLASH and at < end and ord(text[at]) != _NEWLINE:
            at += 1
    return end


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
