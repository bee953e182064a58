"""Decisions that plainly cost a player money. They are statistics, never findings."""

from typing import Final

from audit.ultimate.layout import (
    ANTE,
    FLOP,
    FULL_BOARD,
    HOLE_CARDS,
    NEVER,
    PREFLOP,
    RIVER,
    Box,
)
from audit.ultimate.replay import UltimateReplay
from audit.ultimate.river import gain_over_folding
from audit.ultimate.strategy import NO_BET, advice, pairs_board
from audit.ultimate_settings import UltimateSettings
from ingest.cards import RANKS, UNKNOWN

_NINE: Final = RANKS.index("9")
_CARDS_SEEN: Final = (0, 3, FULL_BOARD)
# A river choice is a mistake only if it costs more than one part in this many of an ante.
_TOLERANCE: Final = 10


def count_mistakes(replay: UltimateReplay, player: int) -> tuple[int, int]:
    """His mistakes, and the decisions that he made with his cards known."""
    box = replay.boxes[player]
    hole = box.player.down + box.player.up
    if len(hole) != HOLE_CARDS or box.player.cards_in_doubt or not box.placed(ANTE):
        return 0, 0
    mistakes = decisions = 0
    for stage in range(_last_decision(box) + 1):
        board = replay.table.board[: _CARDS_SEEN[stage]]
        seen = set(hole + board)
        if UNKNOWN in seen or len(seen) != HOLE_CARDS + _CARDS_SEEN[stage]:
            break
        decisions += 1
        if _is_mistake(replay.layout.terms, box, stage, hole, board):
            mistakes += 1
    return mistakes, decisions


def _last_decision(box: Box) -> int:
    """Checks need not be logged: he checked on every street before his bet or fold."""
    stage = box.folded_on if box.played_on == NEVER else box.played_on
    return stage if PREFLOP <= stage <= RIVER else FLOP


def _is_mistake(
    terms: UltimateSettings, box: Box, stage: int, hole: list[int], board: list[int]
) -> bool:
    played = box.played_on == stage
    if stage == RIVER:
        gain, per = gain_over_folding(terms, hole, board)
        return (-gain if played else gain) * _TOLERANCE > per
    if box.folded_on == stage and not played:
        return True  # a check was free
    if stage == PREFLOP:
        antes = advice(hole, board)
        if not played:
            return antes != NO_BET
        return box.play_bet != antes * (box.ante or box.placed(ANTE))
    return not played and _pairs_nine_or_higher(hole, board)


def _pairs_nine_or_higher(hole: list[int], flop: list[int]) -> bool:
    """On a flop that is not all one suit."""
    if len({card & 3 for card in flop}) == 1:
        return False
    return any([own >> 2 >= _NINE and pairs_board(own, flop) for own in hole])
