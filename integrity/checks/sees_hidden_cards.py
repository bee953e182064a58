from collections.abc import Iterator
from typing import Final

import polars as pl

from integrity import following
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums

_SKILL: Final = 0.2  # professionals reach about half of it


def _weigh(sums: Sums) -> Iterator[Clue]:
    _, with_partners = following.followers(sums)
    players = sums[following.BY_PLAYER.name].filter(~pl.col("player").is_in(with_partners))
    says = "{player}'s choices follow cards that he cannot see, WHEN"
    yield from following.clues(players, says, _SKILL, either_way=False)


CHECK = Check(
    "sees-hidden-cards",
    asks="Do a player's choices follow cards that he cannot see?",
    needs="everybody's cards, and names that stand for people",
    honest="His choices follow his own cards and the others' bets, and never what is face down.",
    families=EVERY_GAME,
    tallies=(following.BY_PLAYER, following.BY_PAIR),
    weigh=_weigh,
    would_see="a correlation of {:.2f} between a player's choices and hidden cards",
    blatant=0.6,
    subjects=PLAYERS,
)
