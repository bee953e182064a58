"""From the text of a summary to its results, through its site's reader."""

import re
from collections.abc import Callable
from typing import Final

from ingest.framing.leftovers import EXCERPT
from ingest.framing.other_formats import each_summary
from ingest.tournaments import fulltilt, ggpoker, pacific, pokerstars, winamax
from ingest.tournaments.result import Result
from ingest.tournaments.summary_text import find

_SPACING: Final = re.compile(r"(?:\x1b\[[\d;]*m|[\x00-\t\x0b- \xa0\u202f])+")
_READERS: Final[list[tuple[str, Callable[[str], list[Result]]]]] = [
    (pokerstars.TITLE, pokerstars.read),
    (fulltilt.TITLE, fulltilt.read),
    (winamax.TITLE, winamax.read),
    (pacific.TITLE, pacific.read),
    (ggpoker.TITLE, ggpoker.read),
]


def read_summaries(text: str) -> list[Result]:
    """Raises ValueError. The first release stored several as one text, and cut that short."""
    if len(text) == EXCERPT:
        text = text[: text.rfind("\n")]
    return [result for summary in each_summary(text) for result in _read(summary)]


def _read(summary: str) -> list[Result]:
    spaced = _SPACING.sub(" ", summary.removeprefix("ï»¿"))  # a byte-order mark, saved twice
    text = "\n".join([line.lstrip(" >").rstrip() for line in spaced.split("\n")])
    for title, read in _READERS:
        if find(title, text):
            return read(text)
    raise ValueError("its layout or language is not read")
