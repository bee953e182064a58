"""Telling from its first lines a file that cannot be cut into hands as it streams by."""

import re
from collections.abc import Iterator
from typing import Final

from ingest.limits import LOG_TOO_LONG, MAX_LOG, Refused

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


class Lookahead:
    """Blocks of text whose first is known. A refusal is raised where it would have been."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = blocks
        self._refusal: Refused | None = None
        self.first = ""
        try:
            self.first = next(blocks, "")
        except Refused as refusal:
            self._refusal = refusal

    def all(self) -> Iterator[str]:
        if self._refusal is not None:
            raise self._refusal
        yield self.first
        yield from self._blocks

    def whole(self) -> tuple[str, str]:
        """The text, and why it stops early if it does."""
        parts: list[str] = []
        size = 0
        try:
            for block in self.all():
                parts.append(block)
                size += len(block)
                if size > MAX_LOG:
                    raise Refused(LOG_TOO_LONG)
        except Refused as refusal:
            return "".join(parts), str(refusal)
        return "".join(parts), ""
