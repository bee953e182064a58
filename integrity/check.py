"""What a test declares: the sums that it keeps, and the clues that it reads in them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

import numpy as np
import polars as pl

from integrity import evidence
from integrity.hands import Hands
from poker.games import DRAW, FLOP, STUD, ULTIMATE

POT_GAMES: Final = (STUD, DRAW, FLOP)
EVERY_GAME: Final = (*POT_GAMES, ULTIMATE)


class Subjects(NamedTuple):
    noun: str
    usual: int  # about how many a small room has
    alarms: float  # the share of a site's false alarms that all tests of them divide


# Pairs are many and have few hands each, so they get the most.
THE_DECK: Final = Subjects("", 1, 0.1)
PLAYERS: Final = Subjects("players", 30, 0.3)
PAIRS: Final = Subjects("pairs", 400, 0.6)

LEAST_SHARED: Final = 20  # hands, before two players count as a pair
MUTUAL: Final = "mutual "  # begins the name of a clue that takes two players' choices together


@dataclass(frozen=True)
class Tally:
    """Sums kept for each block of hands.

    `observe` gives rows whose float columns are added up, and among them `hands`. The other columns
    say what for: `player` and `other` are indexes into `Hands.names`, and `hand` is dropped.
    """

    name: str
    observe: Callable[[Hands], pl.DataFrame | None]
    least: int = 0  # a sum over fewer hands is kept, but not yet read


Sums = Mapping[str, pl.DataFrame]  # by tally, for one game or for all of a site's together

# From some hands and a clue's row, rows of `hand` and `score`. The best hands' add up to most.
Scoring = Callable[[Hands, dict[str, Any]], pl.DataFrame | None]


@dataclass(frozen=True)
class Clue:
    """One way in which a cheat would show, weighed for every player or pair.

    `rows` has `hands`, `evidence`, the measured `value` and its standard `error`, and as they apply
    `player`, `other` and whatever else `says` names.
    """

    name: str
    rows: pl.DataFrame
    says: str
    measure: str
    honest: float = 0.0  # the value to expect
    allowed: float = 0.0  # how far from it honest play may stray, besides chance
    shown_by: str | Scoring = ""  # or the column of the test's first tally that is the score
    field: pl.DataFrame | None = None  # `label`, `value` and `hands`, if the rows are not the field


@dataclass(frozen=True)
class Check:
    id: str
    asks: str
    needs: str
    honest: str
    families: tuple[str, ...]
    tallies: tuple[Tally, ...]  # without rows in the first, the test is not possible
    weigh: Callable[[Sums], Iterable[Clue]]  # the likeliest first; it tells what could be seen
    would_see: str  # words for an effect of size `{}`
    blatant: float  # if even an effect of this size might be missed, there is too little data
    subjects: Subjects
    pooled: bool = True  # whether a site's games are also weighed together
    uninformed: str = ""  # why the test is not possible when no clue has a finite error


def rows_of(**columns: Any) -> pl.DataFrame:
    """Rows for a tally. A pair of arrays is a score and its spread, and a hand counts once."""
    flat = {}
    for name, value in columns.items():
        if isinstance(value, tuple):
            flat[name], flat[f"{name}_spread"] = value
        else:
            flat[name] = value
    return pl.DataFrame(flat).with_columns(hands=pl.lit(1.0))


def weighed(
    sums: pl.DataFrame, score: str, count: str = "hands", either_way: bool = False
) -> pl.DataFrame:
    """A clue's rows, from the sums of a score whose mean should be 0. The value is its mean."""
    sums = sums.filter(pl.col(f"{score}_spread") > 0, pl.col(count) > 0)
    total, spreads, hands = (sums[name].to_numpy() for name in (score, f"{score}_spread", count))
    return sums.select(
        pl.selectors.string(),
        hands=hands,
        value=total / hands,
        error=np.sqrt(spreads) / hands,
        evidence=evidence.of_sum(total, spreads, either_way),
    )


def both_ways(pairs: pl.DataFrame) -> pl.DataFrame:
    """Each pair's sums for one player and for the other, added up."""
    names = pl.col("player", "other")
    return (
        pairs.with_columns(player=pl.min_horizontal(names), other=pl.max_horizontal(names))
        .group_by("player", "other")
        .sum()
    )
