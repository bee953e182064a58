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

WHOLE: Final = 2 * 27_720  # two halves, each shared by up to twelve
_LOWEST_SHORT_DECK_CARD: Final = 16

Strengths = NDArray[Any]  # a row for each hand, and a column for each run-out


class Race:
    """Known hands, and the cards that are still to come."""

    def __init__(
        self, game: Game, hands: list[Cards], board: Cards, dead: Cards, trips_first: bool
    ) -> None:
        self.game, self.hands, self.board, self.trips_first = game, hands, board, trips_first
        seen = [card for cards in (*hands, board, dead) for card in cards]
        self.seed = bytes(seen)  # so that the same cards always give the same sample
        self.deck = sorted(set(deck_of(game)).difference(seen))
        self.sample = OMAHA_SAMPLE if game.ranking is OMAHA else SAMPLE
        self.to_come = game.cards - len(hands[0]) - len(board)  # for each hand
        own = self.to_come if game.family == STUD else 0
        # If a stud deck is short, the last cards are common.
        while own and own * len(hands) + self.to_come - own > len(self.deck):
            own -= 1
        self.packets = (self.to_come - own, *[own] * len(hands) * bool(own))

    def can_finish(self) -> bool:
        return self.to_come <= len(self.deck)

    def strengths(self, coming: Numbers) -> list[Strengths]:
        """For the high hand and, in a split game, for the low."""
        game, hands, board = self.game, self.hands, self.board
        sides = (False, True) if game.split else (False,)
        if not self.to_come:
            high = [[game.high([*hand], [*board], self.trips_first)] for hand in hands]
            low = [[game.low([*hand], [*board])] for hand in hands]
            return [np.array(low if side else high) for side in sides]
        if game.ranking is OMAHA:
            dealt = np.array(board, np.int64).reshape(-1, 1).repeat(coming.shape[1], axis=1)
            boards = OmahaBoards(np.concatenate([dealt, coming]))
            return [np.array([boards.strengths(hand, side) for hand in hands]) for side in sides]
        common, *own = self.packets
        packets = np.split(coming[common:], len(own)) if own else []
        rests = [SevenCards(game, np.concatenate([coming[:common], one]), False) for one in packets]
        rests = rests or [SevenCards(game, coming, self.trips_first)] * len(hands)
        return [
            np.array([rests[at].strengths(hand + board, side) for at, hand in enumerate(hands)])
            for side in sides
        ]


def deck_of(game: Game) -> range:
    return range(_LOWEST_SHORT_DECK_CARD if game.ranking is SHORT_DECK else 0, 52)


def equities(
    game: Game,
    hands: list[Cards],
    board: Cards,
    dead: Cards,
    pots: list[list[int]],
    trips_first: bool = False,
) -> list[list[int]] | None:
    """For each pot, a weight for each of its contenders, who are indexes into `hands`.

    None if the deck cannot finish the hand.
    """
    race = Race(game, hands, board, dead, trips_first)
    if not race.can_finish():
        return None
    sides = race.strengths(run_outs(race.deck, race.packets, race.sample, race.seed))
    return [_weights(sides, pot) for pot in pots]


def _weights(sides: list[Strengths], pot: list[int]) -> list[int]:
    if len(sides) == 1 and len(pot) == 2:  # as nearly all are, and they need only be counted
        one, other = sides[0][pot[0]], sides[0][pot[1]]
        lead = int(np.count_nonzero(one > other) - np.count_nonzero(one < other))
        return [(len(one) + lead) * WHOLE // 2, (len(one) - lead) * WHOLE // 2]
    weights: list[int] = shares([side.take(pot, axis=0) for side in sides]).sum(axis=0).tolist()
    return weights


def shares(sides: list[Strengths]) -> Numbers:
    """What each hand wins in all with each of its sides, where a run-out's pot is WHOLE."""
    if len(sides) == 1:
        return np.array([_divided(sides[0], WHOLE)])
    for_low = sides[1].any(axis=0) * (WHOLE // 2)
    return np.array([_divided(sides[0], WHOLE - for_low), _divided(sides[1], for_low)])


def _divided(strengths: Strengths, amounts: Any) -> Numbers:
    """What each hand gets in all, when each run-out's amount goes to its best hands."""
    best = strengths == strengths.max(axis=0)
    each = amounts / best.sum(axis=0, dtype=np.uint8)  # whole numbers, so exact in any order
    won: Numbers = np.einsum("ij,j->i", best, each).astype(np.int64)
    return won
