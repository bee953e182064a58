"""PHH hands: a whole TOML document, or one table of a document that holds many."""

import re
from typing import Final

from ingest.framing.starts import line_start

_TABLE: Final = (
    r"[ \t]{0,40}\[(?!_)[ \t]?(?:[\w-]{1,200}|\"[^\"\n]{1,200}\"|'[^'\n]{1,200}')[ \t]?\]"
)
_TABLE_LINE: Final = re.compile(rf"\n{_TABLE}[ \t]*(?:#.*)?$", re.MULTILINE)
_ANY_TABLE: Final = re.compile(rf"^{_TABLE}", re.MULTILINE)
_TOML_LINE: Final = re.compile(r"^[ \t]{0,40}(?:#|[\w\"'-]{1,60}[ \t]{0,40}=)", re.MULTILINE)


def table_start(text: str, floor: int, variant: int) -> int:
    """Where the hand whose `variant` key is at that position begins; keys come in any order."""
    tables = [match.start() for match in _ANY_TABLE.finditer(text, floor, variant)]
    if tables:
        return tables[-1]
    first = _TOML_LINE.search(text, floor, variant)
    return max(line_start(text, variant), floor) if first is None else first.start()


def table_end(text: str, variant: int, limit: int) -> int:
    table = _TABLE_LINE.search(text, variant, limit)
    if table is not None:
        return table.start() + 1
    # Closing paragraphs with none of TOML's punctuation are a mail's footer.
    last = max([text.rfind(mark, variant, limit) for mark in "=]"])
    footer = text.find("\n\n", max(last, variant), limit)
    if footer >= 0 and text[footer:limit].lstrip()[:1].isalpha():
        return footer + 1
    return limit


def with_first_keys(text: str, floor: int, variant: int) -> int:
    """Move a start up to the top of its paragraph, if that holds only keys and comments."""
    start = max(line_start(text, variant), floor)
    top = max(text.rfind("\n\n", floor, start), floor - 2) + 2
    lines = text[top:start].splitlines()
    if top > floor and all(_TOML_LINE.match(line) or _ANY_TABLE.match(line) for line in lines):
        return min(top, start)
    return start
