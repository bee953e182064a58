"""What follows `name: ` on a line. The same few phrases recur, so each is worked out once."""

import re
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
    MUCK,
    POST,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
)
from ingest.readers.shared.amounts import parse_amount

# Phrases that are not one event; numbered clear of the event kinds.
BOTH_BLINDS: Final = 100
RAISE_TO: Final = 101
NO_SHOW: Final = 102
SITS_OUT: Final = 103
NOTICE: Final = 104

_PLAIN: Final = {
    "folds": FOLD, "checks": CHECK, "mucks hand": MUCK, "mucks": MUCK,
    "doesn't show hand": NO_SHOW, "doesn’t show hand": NO_SHOW, "does not show hand": NO_SHOW,
    "sits out": SITS_OUT, "is sitting out": SITS_OUT,
    "has timed out": NOTICE, "has returned": NOTICE, "is disconnected": NOTICE,
    "is connected": NOTICE, "leaves the table": NOTICE,
}  # fmt: skip
_PAYMENTS: Final = (
    ("calls ", CALL), ("bets ", BET), ("posts small blind ", SMALL_BLIND),
    ("posts big blind ", BIG_BLIND), ("posts the ante ", ANTE), ("posts ante ", ANTE),
    ("posts button blind ", BIG_BLIND), ("posts small & big blinds ", BOTH_BLINDS),
    ("posts straddle ", STRADDLE), ("straddles ", STRADDLE), ("straddle ", STRADDLE),
    ("posts dead blind ", DEAD_BLIND), ("posts missed blind ", DEAD_BLIND),
    ("brings in for ", BRING_IN), ("brings-in ", BRING_IN),
    ("brings in ", BRING_IN), ("raises to ", RAISE_TO), ("completes it to ", RAISE_TO),
    ("completes to ", RAISE_TO), ("posts ", POST),
)  # fmt: skip
_ALL_IN: Final = re.compile(r",? and (?:is all[- ]in|is capped|has reached the \S{1,20} cap)")
_CACHE_SIZE: Final = 50_000
_LONGEST: Final = 100


class Move:
    def __init__(self, kind: int, amount: int = 0, all_in: bool = False, total: int = 0) -> None:
        self.kind = kind
        self.amount = amount  # the first number, as printed
        self.all_in = all_in
        self.total = total  # the Y of `raises X to Y`


_moves: Final[dict[str, Move]] = {}


def move_of(phrase: str) -> Move | None:
    """None for a phrase with cards in it, or one that is not PokerStars'."""
    move = _moves.get(phrase)
    if move is None and len(phrase) <= _LONGEST:
        move = _work_out(phrase)
        if move is not None:
            if len(_moves) >= _CACHE_SIZE:
                _moves.clear()
            _moves[phrase] = move
    return move


def _work_out(phrase: str) -> Move | None:
    phrase = phrase.removesuffix(" (disconnect)")
    if phrase in _PLAIN:
        return Move(_PLAIN[phrase])
    if phrase.endswith(("]", ")")):
        return None
    all_in = False
    if " and " in phrase:
        phrase, found = _ALL_IN.subn("", phrase)
        all_in = found > 0
    if phrase.startswith("raises "):
        rise, to, total = phrase[7:].partition(" to ")
        if to:
            return Move(RAISE, parse_amount(rise), all_in, parse_amount(total))
    for words, kind in _PAYMENTS:
        if phrase.startswith(words):
            return Move(kind, parse_amount(phrase[len(words) :].removeprefix("low ")), all_in)
    return None
