"""Each contender's share of a pot, over the cards still to come."""

from typing import Any, Final

import numpy as np
from numpy.typing import NDArray

from audit.facts.run_outs import Numbers, run_outs
from audit.facts.strengths import OmahaBoards, SevenCards
from ingest.cards import Cards
from poker.games import STUD, Game
from poker.ranking.kinds import OMAHA, SHORT_DECK

SAMPLE: Final = 4_000
OMAHA_SAMPLE: Final = 2_500  # a board costs more, and equities lie closer together

_WHOLE: Final = 2 * 27_720  # two halves, each shared by up to twelve
_BOARD: Final = 5
_LOWEST_SHORT_DECK_CARD: Final = 16

Strengths = NDArray[Any]  # a row for each hand, and a column for each run-out


def equities(
    game: Game,
    hands: list[Cards],
    board: Cards,
    dead: Cards,
    pots: list[list[int]],
    trips_first: bool = False,
) -> list[list[int]] | None:
    """For each pot, a weight for each of its contenders, who are indexes into `hands`.

    The sample is seeded by the cards, so the same cards always give the same weights.
    None if the deck cannot finish the hand.
    """
    seen = [card for cards in (*hands, board, dead) for card in cards]
    lowest = _LOWEST_SHORT_DECK_CARD if game.ranking is SHORT_DECK else 0
    deck = [card for card in range(lowest, 52) if card not in seen]
    each = game.cards - len(hands[0])
    if len(deck) < (each if game.family == STUD else _BOARD - len(board)):
        return None
    seed = bytes(seen)
    sides = (False, True) if game.split else (False,)
    scores: list[Strengths]
    if game.family == STUD:
        coming = [SevenCards(game, cards, False) for cards in _stud_cards(hands, each, deck, seed)]
        scores = [
            np.array([coming[at].strengths(hand, low) for at, hand in enumerate(hands)])
            for low in sides
        ]
    elif game.ranking is OMAHA:
        rest = run_outs(deck, _BOARD - len(board), False, OMAHA_SAMPLE, seed)
        dealt = np.array(board, np.int64).reshape(-1, 1).repeat(rest.shape[1], axis=1)
        boards = OmahaBoards(np.concatenate([dealt, rest]))
        scores = [np.array([boards.strengths(hand, low) for hand in hands]) for low in sides]
    else:
        rest = run_outs(deck, _BOARD - len(board), False, SAMPLE, seed)
        common = SevenCards(game, rest, trips_first)
        scores = [np.array([common.strengths(hand + board, False) for hand in hands])]
    return [_shares([side.take(pot, axis=0) for side in scores]) for pot in pots]


def _stud_cards(hands: list[Cards], each: int, deck: list[int], seed: bytes) -> list[Numbers]:
    """The cards to come for each hand. If the deck is short, the last of them is common."""
    common = 0
    while each * len(hands) + common > len(deck):
        each, common = each - 1, common + 1
    cards = run_outs(deck, each * len(hands) + common, True, SAMPLE, seed)
    return [
        np.concatenate([cards[:common], cards[common + at * each :][:each]])
        for at in range(len(hands))
    ]


def _shares(sides: list[Strengths]) -> list[int]:
    """From the contenders' high strengths and, in a split game, their low ones."""
    highs = sides[0]
    if len(sides) == 1:
        shares: list[int] = _divided(highs, _WHOLE).tolist()
    else:
        for_low = sides[1].any(axis=0) * (_WHOLE // 2)
        shares = (_divided(highs, _WHOLE - for_low) + _divided(sides[1], for_low)).tolist()
    return shares


def _divided(strengths: Strengths, amounts: Any) -> Numbers:
    """What each hand gets in all, when each run-out's amount goes to its best hands."""
    best = strengths == strengths.max(axis=0)
    each = amounts / best.sum(axis=0, dtype=np.uint8)  # whole numbers, so exact in any order
    won: Numbers = np.einsum("ij,j->i", best, each).astype(np.int64)
    return won
