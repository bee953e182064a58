"""Colour and columns for plain text. Rich is too slow to import for a command that ends at once."""

import os
import sys
from collections.abc import Sequence
from typing import Final

BOLD: Final = "1"
DIM: Final = "2"
COLOURS: Final = {"error": "1;31", "warning": "1;33"}
NOT_AUDITED: Final = "1;35"


def wants_colour() -> bool:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return sys.stdout is not None and sys.stdout.isatty() and not plain


def paint(text: str, style: str, colour: bool) -> str:
    return f"\x1b[{style}m{text}\x1b[0m" if colour else text


def columns(rows: Sequence[Sequence[str]], right: Sequence[int] = ()) -> list[str]:
    """Indented lines with the cells aligned; those at the indexes in `right` to the right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "".join(
            "  " + (cell.rjust(width) if index in right else cell.ljust(width))
            for index, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    ]
