from collections.abc import Iterator
from dataclasses import replace
from typing import Final

import polars as pl

from integrity import following
from integrity.check import PAIRS, POT_GAMES, Check, Clue, Sums, both_ways

_SKILL: Final = 0.16


def _weigh(sums: Sums) -> Iterator[Clue]:
    """Partners may give way to the better hand or build a pot for it, so either sign counts."""
    pairs = sums[following.BY_PAIR.name]
    seeing_all, _ = following.followers(sums)
    pairs = pairs.filter(~pl.col("player").is_in(seeing_all))
    says = "{player}'s and {other}'s choices follow each other's hidden cards, WHEN"
    for clue in following.clues(both_ways(pairs), says, _SKILL, either_way=True):
        yield replace(clue, name=f"mutual {clue.name}")
    says = "{player}'s choices follow {other}'s hidden cards, WHEN"
    yield from following.clues(pairs, says, _SKILL, either_way=True)


CHECK = Check(
    "card-sharing",
    asks="Do a player's choices follow one particular player's hidden cards?",
    needs="everybody's cards, and names that stand for people",
    honest="Friends or not, neither plays differently for what the other holds face down.",
    families=POT_GAMES,
    tallies=(following.BY_PAIR, following.BY_PLAYER),
    weigh=_weigh,
    would_see="a correlation of {:.2f} between one player's choices and another's hidden cards",
    blatant=0.6,
    subjects=PAIRS,
)
