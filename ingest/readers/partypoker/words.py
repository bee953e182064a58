"""The words of the partypoker layout: games, amounts and what players do."""

import re
from functools import lru_cache
from typing import Final

from ingest.events import (
    ANTE,
    BET,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    DEAD_BLIND,
    FOLD,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.readers.shared.amounts import AMOUNT, parse_amount, parse_local_amount
from ingest.readers.shared.game_titles import game_within

# Moves that are no single kind of event.
ALL_IN: Final = -1
BOTH_BLINDS: Final = -2

# A verb is looked up without its final s, since some clients write `call` for `calls`.
_VERBS: Final = {
    "fold": FOLD, "check": CHECK, "call": CALL, "bet": BET, "double bet": BET,
    "raise": RAISE, "double raise": RAISE, "complete": RAISE,
    "bring-in": BRING_IN, "bring in": BRING_IN, "bring in for": BRING_IN,
    "is all-in": ALL_IN, "is all in": ALL_IN, "call all-in": ALL_IN,
    "post ante of": ANTE, "post ante": ANTE, "ante": ANTE,
    "post small blind": SMALL_BLIND, "post big blind": BIG_BLIND, "post button blind": BIG_BLIND,
    "post big blind + dead": BOTH_BLINDS, "post dead blind": DEAD_BLIND, "post dead": DEAD_BLIND,
    "post straddle": STRADDLE, "straddle": STRADDLE,
}  # fmt: skip
_NOT_LOOKED_UP: Final = re.compile(r"(?<=\w\w)s\b| the\b")
_MOVE: Final = re.compile(
    r"([A-Za-z][A-Za-z +-]{2,25}?) {0,3}"
    rf"(?:[\[(]([^\[\]()]{{1,60}})[\])]|(?<= )({AMOUNT}(?: [A-Z]{{3}})?))?"
    r"(?: to [\[(]?([^\[\]()]{1,30}?)[\])]?)?(?:,? and is all[ -][Ii]n)?\.?"
)
_POINT_GROUPS: Final = re.compile(r"\.\d{3}")
_CACHE_SIZE: Final = 20_000
_LONGEST: Final = 150


class Move:
    """`amount` is the chips added. `total` and `live` are 0 where the text has no such figure."""

    total: int = 0  # of `raises X to Y`
    live: int = 0  # of a dead blind written `[dead + live]`

    def __init__(self, kind: int, amount: int) -> None:
        self.kind = kind
        self.amount = amount


def move_of(phrase: str) -> Move | None:
    """The bet, post, check or fold that follows a player's name, if it is one."""
    return _read_move(phrase) if len(phrase) <= _LONGEST else None


@lru_cache(_CACHE_SIZE)
def _read_move(phrase: str) -> Move | None:
    match = _MOVE.fullmatch(phrase)
    kind = None if match is None else _VERBS.get(_NOT_LOOKED_UP.sub("", match[1].lower().rstrip()))
    if match is None or kind is None:
        return None
    figures = match[2] or match[3] or ""
    if kind in (FOLD, CHECK) or not figures:
        return Move(kind, 0) if kind in (FOLD, CHECK, ALL_IN) and not figures else None
    dead, plus, live = figures.partition("+")
    if (plus and kind != DEAD_BLIND) or (match[4] and kind != RAISE):
        return None
    move = Move(kind, amount_of(dead))
    if plus:
        move.live = amount_of(live)
    if match[4]:
        move.total = amount_of(match[4])
    return move


def amount_of(text: str) -> int:
    """Neither site has a chip finer than a cent, so `3.530` is thousands in some locale."""
    text = text.strip()
    if _POINT_GROUPS.search(text):
        return parse_local_amount(text, True)
    return parse_amount(text)


def game_in(terms: str) -> str:
    game = game_within(terms)
    if not game:
        raise ValueError("the header names no game")
    return game
