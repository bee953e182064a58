"""Equity as the replayer gives it: by every run-out where that is quick, else by a large sample."""

from collections.abc import Iterable, Sequence
from math import sqrt
from typing import Final, NamedTuple

import numpy as np

from audit.facts.equity import WHOLE, Race, Strengths, shares
from audit.facts.run_outs import Numbers, count_run_outs, every_run_out, sampled_run_outs
from poker.ranking.kinds import DEUCE_TO_SEVEN

MOST_EXACT: Final = 2_000_000  # which is enough for any board
SAMPLE: Final = 100_000
_SLOWER: Final = 20  # in 2-7 razz, where no table scores the run-outs that hold a flush
_Z_95: Final = 1.96


class Chance(NamedTuple):
    """Fractions of a pot that a hand wins on average, and how often it wins it all."""

    high: float  # with the whole pot when there is no low, or in a game that has none
    low: float
    scoop: float

    @property
    def equity(self) -> float:
        return self.high + self.low


class Counted(NamedTuple):
    pots: list[list[Chance]]  # for each pot, each of its contenders'
    run_outs: int
    margin: float  # 0 if they are all the run-outs; else no figure is further out, 19 times in 20


def count(race: Race, pots: Sequence[Sequence[int]]) -> Counted:
    """A pot is its contenders, as indexes into the race's hands."""
    effort = _SLOWER if race.game.ranking is DEUCE_TO_SEVEN else 1
    exact = count_run_outs(len(race.deck), race.packets) <= MOST_EXACT // effort
    lots = every_run_out(race.deck, race.packets) if exact else _sample(race, SAMPLE // effort)
    sums, run_outs = [np.zeros((3, len(pot)), np.int64) for pot in pots], 0
    for lot in lots:
        sides = race.strengths(lot)
        run_outs += lot.shape[1]
        for pot, total in zip(pots, sums, strict=True):
            contending = [side.take(pot, axis=0) for side in sides]
            total[: len(sides)] += shares(contending)
            total[-1] += WHOLE * _scoops(contending)
    found = [[Chance(*one) for one in (total.T / (WHOLE * run_outs)).tolist()] for total in sums]
    return Counted(found, run_outs, 0.0 if exact else _Z_95 * 0.5 / sqrt(run_outs))


def _sample(race: Race, size: int) -> Iterable[Numbers]:
    for lot in range(-(-size // race.sample)):
        yield sampled_run_outs(race.deck, race.packets, race.sample, race.seed + bytes([lot]))


def _scoops(sides: list[Strengths]) -> Numbers:
    alone = _alone_best(sides[0])
    for lows in sides[1:]:
        alone &= _alone_best(lows) | ~lows.any(axis=0)
    scoops: Numbers = np.count_nonzero(alone, axis=1)
    return scoops


def _alone_best(strengths: Strengths) -> Strengths:
    best: Strengths = strengths == strengths.max(axis=0)
    best &= best.sum(axis=0, dtype=np.uint8) == 1
    return best
