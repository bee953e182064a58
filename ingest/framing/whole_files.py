"""Telling from its first lines a file that cannot be cut into hands as it streams by."""

import re
from typing import Final

_HEAD: Final = 4000
_CSV: Final = (
    r"(?im)^\W{0,9}(?:entry\W{1,4}at\b|(?:(?:entry|at|order)\W{1,4}){3})"
    r'|[,;\t]"?20\d\d-\d\d-\d\dT[\d:.]{12}Z"?[,;\t]"?\d{15}"?$'
)
_JSON: Final = r'"hands"\s*:\s*\['
_JSON_KEYS: Final = ('"handVersion"', '"generatedAt"', '"dealerSeat"')


def whole_file_form(text: str) -> str:
    """The format of a file that begins with this text; empty if it can be streamed."""
    head = text[:_HEAD]
    if any([key in head for key in _JSON_KEYS]) and re.search(_JSON, head):
        return "pokernow-json"
    return "pokernow-csv" if _may_be_log(head) and re.search(_CSV, head) else ""


def _may_be_log(head: str) -> bool:
    """Plain searches keep the pattern off most files."""
    return "entry" in head.lower() or " @ " in head
