"""Ways to deal the cards to come: a column for each run-out, and a row for each of its cards."""

from collections.abc import Iterator
from functools import lru_cache
from math import comb, prod
from random import Random
from typing import Final

import numpy as np
from numpy.typing import NDArray

Numbers = NDArray[np.int64]
Packets = tuple[int, ...]  # how many cards go to the board, or to each player; order is immaterial

MOST_EXACT: Final = 2_000
_KEPT: Final = 64
_LOT: Final = 8_192


def run_outs(deck: list[int], packets: Packets, sample: int, seed: bytes) -> Numbers:
    """Every run-out if they are few, else a sample."""
    if count_run_outs(len(deck), packets) > MOST_EXACT:
        return sampled_run_outs(deck, packets, sample, seed)
    return np.array(deck, np.int64).take(_few_places(len(deck), packets))


def count_run_outs(size: int, packets: Packets) -> int:
    return prod(comb(size - sum(packets[:at]), cards) for at, cards in enumerate(packets))


def every_run_out(deck: list[int], packets: Packets) -> Iterator[Numbers]:
    """In lots that fit the processor's cache."""
    places, cards = _every_place(len(deck), packets), np.array(deck, np.int64)
    for start in range(0, places.shape[1], _LOT):
        yield cards.take(places[:, start : start + _LOT])


def sampled_run_outs(deck: list[int], packets: Packets, sample: int, seed: bytes) -> Numbers:
    deck = deck.copy()
    Random(seed).shuffle(deck)  # so that two different samples share no error
    return np.array(deck, np.int64).take(_sampled_places(len(deck), sum(packets), sample))


@lru_cache(maxsize=_KEPT)
def _few_places(size: int, packets: Packets) -> Numbers:
    return _every_place(size, packets).astype(np.int64)


def _every_place(size: int, packets: Packets) -> NDArray[np.uint8]:
    """The places in the deck from which each run-out's cards come."""
    places = _combinations(size, packets[0])
    for cards in packets[1:]:
        more = _combinations(size, cards)
        earlier, later = (_masks(places).reshape(-1, 1) & _masks(more) == 0).nonzero()
        places = np.concatenate([places.take(earlier, axis=1), more.take(later, axis=1)])
    return places


def _combinations(size: int, cards: int) -> NDArray[np.uint8]:
    """In order of their last place, so that those below any place come first."""
    places = np.zeros((0, 1), np.uint8)
    for taken in range(cards):
        counts = [comb(last, taken) for last in range(size)]
        below = np.concatenate([places[:, :count] for count in counts], axis=1)
        places = np.vstack([below, np.arange(size, dtype=np.uint8).repeat(counts)])
    return places


def _masks(places: NDArray[np.uint8]) -> Numbers:
    masks: Numbers = (1 << places.astype(np.int64)).sum(axis=0)
    return masks


@lru_cache(maxsize=_KEPT)
def _sampled_places(size: int, cards: int, count: int) -> Numbers:
    """Each shuffle is dealt to its end, so that every card comes about equally often.

    That removes the luck of single cards, which is much of a plain sample's error.
    """
    each = size // cards
    shuffles = -(-count // each)
    # RandomState, unlike the newer generators, promises the same numbers in every release.
    places = np.random.RandomState(size).random_sample((shuffles, size)).argsort(axis=1)
    return places[:, : each * cards].reshape(-1, cards).T.astype(np.int64, order="C")
