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
from ingest.readers.shared.amounts import label_and_figure, parse_amount

# Phrases that are not one event; numbered clear of the event kinds.
BOTH_BLINDS: Final = 100
RAISE_TO: Final = 101
NO_SHOW: Final = 102
SITS_OUT: Final = 103
NOTICE: Final = 104

_FILLER: Final = frozenset(
    ["a", "an", "the", "of", "for", "it", "low", "his", "her", "their", "hand", "cards", "and", "&"]
)


def _gist(words: str) -> str:
    """What is left of a wording without its capitals, small words and the verb's last s."""
    kept = words.lower().replace("-", " ").replace("’", "'").rstrip(".").split()
    return " ".join([word.removesuffix("s") for word in kept if word not in _FILLER])


def _by_gist(wordings: dict[str, int]) -> dict[str, int]:
    return {_gist(words): kind for words, kind in wordings.items()}


_PLAIN: Final = _by_gist({
    "folds": FOLD, "checks": CHECK, "mucks": MUCK, "mucked": MUCK,
    "doesn't show": NO_SHOW, "does not show": NO_SHOW, "didn't show": NO_SHOW,
    "did not show": NO_SHOW,
    "sits out": SITS_OUT, "is sitting out": SITS_OUT,
    "has timed out": NOTICE, "has returned": NOTICE, "is disconnected": NOTICE,
    "is connected": NOTICE, "leaves the table": NOTICE,
})  # fmt: skip
_PAYMENTS: Final = _by_gist({
    "calls": CALL, "bets": BET, "raises to": RAISE_TO, "completes to": RAISE_TO,
    "brings in": BRING_IN, "posts bring-in": BRING_IN, "posts ante": ANTE, "antes": ANTE,
    "posts small blind": SMALL_BLIND, "posts big blind": BIG_BLIND,
    "posts button blind": BIG_BLIND, "posts small & big blinds": BOTH_BLINDS,
    "posts straddle": STRADDLE, "straddles": STRADDLE, "posts": POST,
    "posts missed big blind": POST, "posts dead blind": DEAD_BLIND,
    "posts missed blind": DEAD_BLIND, "posts dead small blind": DEAD_BLIND,
    "posts dead big blind": DEAD_BLIND, "posts missed small blind": DEAD_BLIND,
    "posts missing small blind": DEAD_BLIND,
})  # fmt: skip
_ALL_IN: Final = re.compile(
    r",? (?:and (?:(?:is|go|goes) all[- ]?in|is capped|has reached the (?:.{1,20} )?cap)"
    r"|\(?all[- ]?in\)?)$",
    re.IGNORECASE,
)
_CAUSE: Final = re.compile(r" \((?:disconnect|disconnected|time ?out|timed out)\)$")
_CACHE_SIZE: Final = 50_000
_LONGEST: Final = 100


class Move:
    def __init__(self, kind: int, amount: int = 0, all_in: bool = False, total: int = 0) -> None:
        self.kind = kind
        self.amount = amount  # the first number, as printed
        self.all_in = all_in
        self.total = total  # the Y of `raises X to Y`


_FOLDS: Final = Move(FOLD)
_CHECKS: Final = Move(CHECK)
_moves: Final[dict[str, Move]] = {}


def move_of(phrase: str) -> Move | None:
    """None for a phrase with cards in it, or one that is not PokerStars'."""
    if phrase == "folds":
        return _FOLDS
    if phrase == "checks":
        return _CHECKS
    move = _moves.get(phrase)
    if move is None and len(phrase) <= _LONGEST:
        move = _work_out(phrase)
        if move is not None:
            if len(_moves) >= _CACHE_SIZE:
                _moves.clear()
            _moves[phrase] = move
    return move


def _work_out(phrase: str) -> Move | None:
    if "[" in phrase:
        return None
    all_in = False
    if phrase.endswith(")"):
        phrase = _CAUSE.sub("", phrase)
    if not phrase[-1:].isdigit():
        plain = _PLAIN.get(_gist(phrase))
        if plain is not None:
            return Move(plain)
        phrase, found = _ALL_IN.subn("", phrase)
        all_in = found > 0
    words, figure = label_and_figure(phrase.replace(" & ", " "))
    gist = _gist(words)
    if gist == "raise":
        rise, to, total = figure.partition(" to ")
        return Move(RAISE, parse_amount(rise), all_in, parse_amount(total)) if to else None
    kind = _PAYMENTS.get(gist)
    return None if kind is None else Move(kind, parse_amount(figure), all_in)
