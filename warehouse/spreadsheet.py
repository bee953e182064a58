"""Other people's text in a CSV file, where a spreadsheet must not take it for a formula."""

from typing import Final

_FORMULA_MARKS: Final = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def as_text(cell: str) -> str:
    """Put an apostrophe before text that a spreadsheet would run. Not for numbers: -5 is one."""
    if cell.startswith(("\t", "\r", "\n")) or cell.lstrip().startswith(_FORMULA_MARKS):
        return "'" + cell
    return cell
