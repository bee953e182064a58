"""KingsClub's boards and draws, either of which may be run twice."""

import re
from typing import Final

from ingest.cards import UNKNOWN, Cards
from ingest.events import DEAL, DISCARD
from ingest.model import RunHand
from ingest.readers.shared.builder import HandBuilder
from ingest.readers.shared.card_lists import bracketed, joined, known
from ingest.readers.shared.text_reader import Unsupported

_BOARD: Final = re.compile(r"(?:BOARD ([1-3]) - )?(FLOP|TURN|RIVER)")
_STREETS: Final = (("flop", 0, 3), ("turn", 3, 4), ("river", 4, 5))
_DRAWS: Final = re.compile(r"draws (\d\d?)")
_DISCARDS: Final = re.compile(r"discards (\[[^\[\]]{1,30}\]) draws((?: \[[^\[\]]{1,30}\]){1,3})")


def read_board(builder: HandBuilder, title: str, rest: str) -> bool:
    """An all-in's board comes on one line, and a later run has `-` for each card it shares."""
    match = _BOARD.fullmatch(title)
    if match is None:
        return False
    run = int(match[1] or "1") - 1
    cards = joined(bracketed(rest.replace("-", "X")))
    if len(cards) != ("FLOP", "TURN", "RIVER").index(match[2]) + 3:
        raise ValueError("the board has the wrong number of cards for its street")
    first = builder.boards[0]
    if 0 < run < len(builder.boards):
        raise Unsupported("a game with two boards is not audited")
    if run:
        shared = max(cards.count(UNKNOWN), _common_start(cards, first))
        builder.board(cards[shared:], first[:shared], run)
        return True
    if len(first) >= len(cards):
        raise ValueError("this street has already been dealt")
    for name, start, end in _STREETS:
        if len(first) < end <= len(cards):
            builder.street(name)
            dealt = len(builder.boards[0])
            builder.board(cards[max(start, dealt) : end], cards[:dealt])
    return True


def _common_start(cards: Cards, first: Cards) -> int:
    """A later run may spell out the flop, or the flop and turn, that it shares."""
    return next((count for count in (4, 3) if cards[:count] == first[:count]), 0)


def read_draw(builder: HandBuilder, player: int, phrase: str) -> bool:
    """`draws 2`, or the hero's `discards [..] draws [..]` with one list for each run."""
    hidden = _DRAWS.fullmatch(phrase)
    if hidden is not None:
        draw_unseen(builder, player, int(hidden[1]))
        return True
    match = _DISCARDS.fullmatch(phrase)
    if match is None:
        return False
    thrown, runs = joined(bracketed(match[1])), bracketed(match[2])
    builder.discard(player, len(thrown), thrown)
    if len(runs) > 1:
        for run, drawn in enumerate(runs):
            note_run(builder, player, run, builder.states[player].cards + drawn, False)
    builder.deal(player, runs[0] if len(runs) == 1 else (UNKNOWN,) * len(runs[0]))
    return True


def note_run(builder: HandBuilder, player: int, run: int, cards: Cards, shown: bool) -> None:
    builder.hand.run_hands += (RunHand(player, run, cards, shown, builder.line),)


def draw_unseen(builder: HandBuilder, player: int, count: int, listed: Cards = ()) -> None:
    """`listed` mixes discards with replacements; the discards are those that he already held."""
    thrown = tuple([card for card in known(builder.states[player].cards) if card in listed])
    builder.discard(player, count, thrown if len(thrown) == count else ())
    if count:
        builder.deal(player, (UNKNOWN,) * count)


def show_two_runs(builder: HandBuilder, player: int, one: Cards, other: Cards) -> None:
    """A player has one hand in the model, so only the cards common to both runs are shown."""
    kept = tuple([card for card in known(one) if card in other])
    drawn = len(one) - len(kept)
    draw = [e for e in builder.hand.events if e.player == player and e.kind in (DISCARD, DEAL)]
    for event in draw[-2:]:
        if event.cards == (UNKNOWN,) * (2 * drawn):  # `draws 2` counted one card for each run
            event.cards = event.cards[:drawn]
    builder.show(player, kept)
