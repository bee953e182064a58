"""Ways to deal the cards to come: a column for each run-out, and a row for each of its cards."""

from functools import lru_cache
from itertools import combinations, permutations
from math import comb, perm
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]

MOST_EXACT: Final = 2_000
_KEPT: Final = 64


def run_outs(deck: list[int], cards: int, ordered: bool, sample: int, seed: bytes) -> Numbers:
    """Every run-out if they are few, else a sample. Order counts if the cards go to players."""
    size = len(deck)
    if (perm(size, cards) if ordered else comb(size, cards)) <= MOST_EXACT:
        places = _every_run_out(size, cards, ordered)
    else:
        places = _sampled_run_outs(size, cards, sample)
        deck = deck.copy()
        Random(seed).shuffle(deck)  # so that two different all-ins share no sampling error
    return np.array(deck, np.int64).take(places)


@lru_cache(maxsize=_KEPT)
def _every_run_out(size: int, cards: int, ordered: bool) -> Numbers:
    ways = list(permutations(range(size), cards) if ordered else combinations(range(size), cards))
    return np.array(ways, np.int64).T.copy()


@lru_cache(maxsize=_KEPT)
def _sampled_run_outs(size: int, cards: int, count: int) -> Numbers:
    """Each shuffle is dealt to its end, so that every card comes about equally often.

    That removes the luck of single cards, which is much of a plain sample's error.
    """
    each = size // cards
    shuffles = -(-count // each)
    # RandomState, unlike the newer generators, promises the same numbers in every release.
    places = np.random.RandomState(size).random_sample((shuffles, size)).argsort(axis=1)
    return places[:, : each * cards].reshape(-1, cards).T.astype(np.int64, order="C")
