"""PokerNow's files, which are read whole: a hand leans on rows that may lie far from it."""

import json
import re
from collections.abc import Iterator
from typing import Final

from ingest.framing.leftovers import EXCERPT, HEADLESS, NO_HANDS
from ingest.framing.splitter import Piece
from ingest.limits import HAND_TOO_LONG, MAX_HAND
from ingest.readers.pokernow.inherited import LogSoFar
from ingest.readers.pokernow.rows import START, Row, in_order, is_oldest_first, logs_in

_HANDS: Final = re.compile(r'"hands"\s*:\s*\[')
_BETWEEN: Final = re.compile(r"[\s,]*")
_NEXT_HAND: Final = re.compile(r'\{\s*"id"\s*:\s*"\w{1,40}"\s*,\s*"handVersion"')
_SESSION: Final = re.compile(r'"(gameId|playerId)"\s*:\s*"([\w-]{1,60})"')
_PLAY: Final = re.compile(r'Player stacks: |".{1,200}" (?:folds|checks|calls|collected)\b')
_MOVED_COLUMNS: Final = re.compile(r"(?im)^\W{0,9}(?!entry\W+at)(?:(?:entry|at|order)\b\W{0,4}){3}")
_COLUMNS: Final = "this PokerNow log's columns have been moved; save them as entry, at, order"


def pieces_of(text: str, form: str) -> list[Piece]:
    found = _json_hands(text) if form == "pokernow-json" else _csv_hands(text)
    pieces = [
        piece if len(piece[1]) <= MAX_HAND else (piece[0], piece[1][:EXCERPT], "", HAND_TOO_LONG)
        for piece in found
    ]
    return pieces or [(1, text[:EXCERPT], "", NO_HANDS)]


def _csv_hands(text: str) -> Iterator[Piece]:
    """Oldest first. A hand runs up to the start of the next, since it is paid after its end."""
    lines = text.split("\n")
    if _MOVED_COLUMNS.search(text, 0, EXCERPT):
        yield 1, text[:EXCERPT], "", _COLUMNS
        return
    for log in logs_in(text, 1):
        oldest_first = is_oldest_first(log)
        rows = in_order(log, oldest_first)
        starts = [at for at, row in enumerate(rows) if START.match(row.entry)]
        hands = [rows[a:b] for a, b in zip(starts, [*starts[1:], len(rows)], strict=False)]
        before = rows[: starts[0]] if starts else rows
        if any([_PLAY.match(row.entry) for row in before]):
            yield _piece(lines, before, "", HEADLESS)
        so_far = LogSoFar(before, hands, oldest_first)
        for hand in hands:
            yield _piece(lines, hand, "pokernow-csv", so_far.context_of(hand))


def _piece(lines: list[str], rows: list[Row], form: str, context: str) -> Piece:
    first, last = min([row.line for row in rows]), max([row.last_line for row in rows])
    return first, "\n".join(lines[first - 1 : last]) + "\n", form, context


def _json_hands(text: str) -> Iterator[Piece]:
    openings = list(_HANDS.finditer(text))
    line, counted, end = 1, 0, 0
    for opening in openings:
        after, spans = end, list(_objects(text, opening.end()))
        end = spans[-1][1] if spans else opening.end()
        keys = _SESSION.findall(text, after, opening.start()) or _SESSION.findall(text, end)
        context = json.dumps(dict(keys), sort_keys=True)
        for start, stop in spans:
            line, counted = line + text.count("\n", counted, start), start
            yield line, text[start:stop], "pokernow-json", context


def _objects(text: str, position: int) -> Iterator[tuple[int, int]]:
    """The items of the list of hands. A broken one reaches to where the next begins."""
    decoder = json.JSONDecoder()
    while True:
        gap = _BETWEEN.match(text, position)
        assert gap is not None
        start = gap.end()
        if text[start : start + 1] in ("", "]"):
            return
        following = _NEXT_HAND.search(text, start + 1, start + MAX_HAND)
        limit = following.start() if following else min(len(text), start + MAX_HAND + 1)
        try:
            position = start + decoder.raw_decode(text[start:limit])[1]
        except (ValueError, RecursionError):
            position = limit
        yield start, position
