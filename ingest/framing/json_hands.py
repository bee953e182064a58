"""Hands that are JSON objects: one a line, in an array, or spread over many lines."""

import re
from functools import cache
from typing import Final

from ingest.framing.starts import JSON_START, line_start
from ingest.limits import MAX_NESTING

_STRING: Final = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
_TOKEN: Final = re.compile(r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|[{}\[\]]')
_SIGNATURE: Final = re.compile(r'"(?:format"\s{0,20}:\s{0,20}"table-log|ohh"\s{0,20}:)')
_HAND_KEY: Final = re.compile(
    r'\{\s{0,200}"(format|ohh|site|table|hand_id|hand_number|started_at|game|rulebook|currency'
    r'|stakes|button|carried_in|records|seats|events)"\s{0,20}:'
)
_USUAL_LINE: Final = 30_000  # or many hands on one line would each search to its end
_NOT_MARKS: Final = bytes([code for code in range(256) if chr(code) not in '"{}[]\\'])


@cache
def _whole_object() -> re.Pattern[str]:
    """Brackets that balance within the nesting limit, matched in one pass with no going back."""
    plain = r'[^"{}\[\]]*'
    inside = rf"(?>{plain}(?:{_STRING}{plain})*)"
    for _ in range(MAX_NESTING - 1):
        inside = rf"(?>{plain}(?:(?:{_STRING}|[{{\[]{inside}[}}\]]){plain})*)"
    return re.compile(rf"\{{{inside}\}}")


def whole_end(text: str, start: int, limit: int) -> int:
    """Where the object at `start` closes, or -1 if it does not before another hand begins."""
    end = _closes_with_line(text, start, limit)
    if end < 0:
        match = _whole_object().match(text, start, limit)
        if match is None:
            return -1
        end = match.end()
    return -1 if _holds_another_hand(text, start, end) else end


def _closes_with_line(text: str, start: int, limit: int) -> int:
    """The usual case, judged by the brackets alone, which is much quicker. -1 if in doubt."""
    line_end = text.find("\n", start, min(limit, start + _USUAL_LINE))
    end = text.rfind("}", start, line_end) + 1 if line_end >= 0 else 0
    if not end:
        return -1
    marks = text[start:end].encode("ascii", "ignore").translate(None, _NOT_MARKS)
    # A quotation mark is left only where a text holds a bracket or a backslash, or is cut.
    brackets = marks.replace(b'""', b"").decode()
    return end if '"' not in brackets and _whole_object().fullmatch(brackets) else -1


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
