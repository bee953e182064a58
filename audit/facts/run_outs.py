"""Ways to deal the cards to come, as places in the deck. Made once for each size of deck."""

from functools import lru_cache
from itertools import combinations, permutations
from math import comb, perm
from random import Random
from typing import Final

MOST_EXACT: Final = 2_000
_KEPT: Final = 64

RunOut = list[int]


def is_exact(deck: int, cards: int, ordered: bool) -> bool:
    """Whether there are few enough to try them all. Order counts if the cards go to players."""
    return (perm(deck, cards) if ordered else comb(deck, cards)) <= MOST_EXACT


@lru_cache(maxsize=_KEPT)
def every_run_out(deck: int, cards: int, ordered: bool) -> list[RunOut]:
    if ordered:
        return [list(places) for places in permutations(range(deck), cards)]
    return [list(places) for places in combinations(range(deck), cards)]


@lru_cache(maxsize=_KEPT)
def sampled_run_outs(deck: int, cards: int, count: int) -> list[RunOut]:
    """Each shuffle is dealt to its end, so that every card comes about equally often.

    That removes the luck of single cards, which is much of a plain sample's error.
    """
    random = Random(deck)
    places = list(range(deck))
    run_outs: list[RunOut] = []
    while len(run_outs) < count:
        random.shuffle(places)
        for start in range(0, deck - cards + 1, cards):
            run_outs.append(places[start : start + cards])
    return run_outs
