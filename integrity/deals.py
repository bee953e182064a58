"""Deals that come back, found by runs of cards in the order dealt."""

from math import factorial, perm
from typing import Final

import numpy as np
import polars as pl

from ingest.cards import ACE
from ingest.events import DISCARD
from integrity.hands import NEVER, Flags, Hands
from integrity.shared import once
from integrity.strength import deck_of

RUN: Final = 9
_SHORTEST: Final = 5


@once
def runs(hands: Hands) -> pl.DataFrame:
    """Each hand's first cards, and each run of nine from an ace or a king, as one number.

    Starting at certain cards finds a deck that was cut, and keeps only a few runs from each hand.
    `chance` bounds the chance that a given run of that `length` is among the hand's.
    """
    cards = hands.cards.filter(pl.col("kind") != DISCARD)
    starts = cards.filter(stage=0)
    hand, seat = starts["hand"].to_numpy(), starts["seat"].to_numpy()
    # A log gives each player's cards together, though they went round one at a time. In that
    # order, the top of a deck is the same at a table of any size.
    place = np.arange(len(hand))
    first = np.maximum.accumulate(place * (np.diff(hand * NEVER + seat, prepend=-2) != 0))
    went_round = starts[(hand * NEVER + place - first).argsort(kind="stable")]
    tops = _runs(hands, went_round).unique("hand", keep="first", maintain_order=True)
    return pl.concat([_runs(hands, cards), tops])


def _runs(hands: Hands, cards: pl.DataFrame) -> pl.DataFrame:
    hand, card = cards["hand"].to_numpy(), cards["card"].to_numpy()
    count = np.bincount(hand, minlength=len(hands.keys))
    place = np.arange(len(hand)) - (count.cumsum() - count)[hand]
    at_start = np.bincount(hand, cards["stage"].to_numpy() == 0, len(count)).astype(np.int64)
    length = np.where(place == 0, at_start.clip(_SHORTEST, RUN)[hand], RUN)
    fits = place + length <= count[hand]
    padded = np.append(card, np.zeros(RUN, np.int64))
    run = sum(padded[at : at + len(card)] * 52**at * (at < length) for at in range(RUN))
    # A site may sort the cards that it deals together, which leaves fewer runs to tell apart.
    together = cards["together"].to_numpy().clip(max=RUN)
    shares = np.log([factorial(size) for size in range(RUN + 1)])[together] / together
    orders = np.exp(np.bincount(hand, shares, len(count))).clip(max=factorial(RUN))
    possible = np.array([perm(len(deck_of(hands.game)), size) for size in range(RUN + 1)], float)
    rows = pl.DataFrame(
        {"hand": hand, "length": length, "run": run, "chance": orders[hand] / possible[length]}
    )
    return rows.with_columns(kept=(place == 0) | (card >> 2 >= ACE - 1)).filter(fits)


@once
def kept_runs(hands: Hands) -> pl.DataFrame:
    kept = runs(hands).filter("kept").select("hand", "length", "run")
    return kept.unique().sort("hand")


@once
def fresh(hands: Hands) -> Flags:
    """The hands that repeat no earlier one. A deal that came back would count twice in any test."""
    kept = kept_runs(hands)
    again = kept.filter(~pl.struct("length", "run").is_first_distinct())
    flags = np.ones(len(hands.keys), bool)
    flags[again["hand"].to_numpy()] = False
    return flags
