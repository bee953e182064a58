"""What follows `label :` on a Bovada line, taken apart."""

import re
from functools import lru_cache
from typing import Final

from ingest.events import (
    ANTE,
    AWARD,
    BET,
    BIG_BLIND,
    BRING_IN,
    CALL,
    CHECK,
    FOLD,
    POST,
    RAISE,
    RETURN,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.readers.shared.amounts import parse_amount

# Moves that are no single kind of event.
NOTICE: Final = -1
ALL_IN: Final = -2
ALL_IN_RAISE: Final = -3
DOUBLE_BET: Final = -4
BOTH_BLINDS: Final = -5

_VERBS: Final = {
    "folds": FOLD, "fold": FOLD, "checks": CHECK, "check": CHECK, "calls": CALL, "call": CALL,
    "bets": BET, "bet": BET, "double bets": DOUBLE_BET, "raises": RAISE, "raise": RAISE,
    "double raises": RAISE, "completes": RAISE, "all-in": ALL_IN, "ante chip": ANTE,
    "ante": ANTE, "antes": ANTE, "double bet": DOUBLE_BET, "double raise": RAISE,
    "complete": RAISE, "all in": ALL_IN, "post chip": POST, "post dead chip": BOTH_BLINDS,
    "small blind": SMALL_BLIND, "ante/small blind": SMALL_BLIND,
    "big blind": BIG_BLIND, "big blind/bring in": BIG_BLIND,
    "bring_in chip": BRING_IN, "bring in chip": BRING_IN, "bring in": BRING_IN,
    "posts chip": POST, "posts dead chip": BOTH_BLINDS, "straddle": STRADDLE,
    "return uncalled portion of bet": RETURN,
    "hand result": AWARD, "hand result-side pot": AWARD, "hand result-main pot": AWARD,
}  # fmt: skip
_FIGURE: Final = r"([$€£¥]?\d[\d.,]{0,20})"
# A time-out or disconnection is a suffix on the verb: `Folds (timeout)`, `All-in(raise-timeout)`.
_MOVE: Final = re.compile(
    rf"([a-z][a-z _/-]{{2,40}}?)(?: chip info)? ?(?:\(([a-z -]{{1,30}})\))?"
    rf"(?: {{1,2}}{_FIGURE}(?: to {_FIGURE})?)?"
)
# Chips that are bought or won here reach a stack only after the hand.
_NOTICE: Final = re.compile(
    r"(?:seat )?(?:sit ?out|sit down|stand|re-?join)\b|table (?:enter|leave|deposit)"
    r"|(?:enter|leave)\(|ranking|prize|bounty|draw for dealer|(?:double )?re-?buy|add-?on"
    r"|(?:player|seating) info|re-?ent(?:ry|er)"
)
_CACHE_SIZE: Final = 20_000
_LONGEST: Final = 100


class Move:
    def __init__(self, kind: int, amount: int, total: int) -> None:
        self.kind = kind
        self.amount = amount
        self.total = total  # of `X to Y`; otherwise 0


def move_of(phrase: str) -> Move | None:
    """None for a phrase that names cards, or is not understood."""
    return _read_move(phrase[:_LONGEST].lower())


@lru_cache(_CACHE_SIZE)
def _read_move(phrase: str) -> Move | None:
    if _NOTICE.match(phrase):
        return Move(NOTICE, 0, 0)
    match = _MOVE.fullmatch(phrase)
    kind = None if match is None else _VERBS.get(match[1].rstrip())
    if match is None or kind is None or (kind in (FOLD, CHECK)) != (match[3] is None):
        return None
    if kind == ALL_IN and (match[2] or "").startswith("raise"):
        kind = ALL_IN_RAISE
    if match[4] and kind not in (RAISE, ALL_IN_RAISE):
        return None
    return Move(kind, parse_amount(match[3] or "0"), parse_amount(match[4] or "0"))
