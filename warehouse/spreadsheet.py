"""Other people's text in a CSV file, where a spreadsheet must not take it for a formula."""

import csv
import io
from collections.abc import Iterable
from typing import Final

MARK: Final = "\ufeff"  # begins a file, since Excel does not read UTF-8 without it
_FORMULA_MARKS: Final = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Not for numbers: -5 is one."""
    if cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_MARKS):
        return "'" + cell
    return cell


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    cells = ([as_text(one) if isinstance(one, str) else one for one in row] for row in rows)
    csv.writer(text).writerows(cells)
    return text.getvalue()
