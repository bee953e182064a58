"""How often each card came at each place in the deal, and how often it should have."""

from typing import Final

import numpy as np
import polars as pl

from ingest.events import BOARD, DISCARD
from integrity.evidence import Floats
from integrity.hands import Flags, Hands, Indexes
from integrity.strength import BITS, deck_of
from poker.games import DRAW, ULTIMATE

FOLLOWING: Final = "after the card before"  # a part whose `card` is the step from that one
CARD: Final = np.arange(52)
# For each card, the card that is each step away from it, in ranks and in suits.
STEPS: Final = ((CARD[:, None] >> 2) + (CARD >> 2)) % 13 * 4 + (CARD[:, None] + CARD) % 4

_FACES: Final = ("down", "up", "board")


def parts_of(hands: Hands) -> list[str]:
    return [f"{street} {face}" for street in hands.game.street_names for face in _FACES]


def fair_sample(hands: Hands, counted: Flags) -> pl.DataFrame:
    """The cards of these hands, each with its `place` and its index into `parts_of`.

    A later card counts only where every card out is known, since those decide if it is dealt.
    The house's cards have a test of their own. They come first and have no part.
    """
    hand, ordinal, stage, seat, kind, up, card = (
        hands.cards[name].to_numpy()
        for name in ("hand", "ordinal", "stage", "seat", "kind", "up", "card")
    )
    later = hands.open[hand] & (hands.game.family != DRAW)
    house = (seat == hands.width - 1) & (hands.game.family == ULTIMATE)
    part = np.where(house, -1, stage * len(_FACES) + np.where(kind == BOARD, 2, up))
    lot = hands.dice(0).random(len(card))  # a site may sort cards that it deals together
    turn = hand * 2.0**17 + ~house * (2.0 * ordinal + up + 1) + lot
    rows = (counted[hand] & (later | (stage == 0)) & (kind != DISCARD)).nonzero()[0]
    rows = rows[turn[rows].argsort(kind="stable")]
    place = np.arange(len(rows)) - hand[rows].searchsorted(hand[rows])
    return pl.DataFrame(dict(hand=hand[rows], place=place, part=part[rows], card=card[rows]))


def cells(hands: Hands, counted: Flags) -> pl.DataFrame | None:
    """By `part`, `place` and `card`: the `hands` in which it came, and how many were `due`."""
    sample = fair_sample(hands, counted)
    if sample.is_empty():
        return None
    hand, place, part, card = (column.to_numpy() for column in sample)
    names, deck = parts_of(hands), np.isin(BITS, deck_of(hands.game))
    # With the longest deals first, those that reach a place are the first so many.
    rank = (-np.bincount(hand)).argsort(kind="stable").argsort()
    cards, parts = np.full((2, place.max() + 1, len(rank)), -1)
    cards[place, rank[hand]], parts[place, rank[hand]] = card, part
    found, steps = [], np.zeros((2, 52, 52))
    for at, reached in enumerate(np.bincount(place)):
        dealt, within = cards[: at + 1, :reached], parts[at, :reached]
        seen, due = _seen_and_due(dealt, within + 1, len(names) + 1, deck)[:, 1:]
        found += [(names[one], at + 1, seen[one], due[one]) for one in seen.any(1).nonzero()[0]]
        if at:
            steps += _seen_and_due(dealt, np.where(within < 0, 52, dealt[-2]), 53, deck)[:, :52]
    by_step = steps[:, CARD[:, None], STEPS].sum(axis=1)
    named, places, seen, dues = zip(*found, (FOLLOWING, 0, *by_step), strict=True)
    return pl.DataFrame(
        {
            "part": np.repeat(named, 52),
            "place": np.repeat(places, 52),
            "card": np.tile(CARD, len(named)),
            "hands": np.concatenate(seen, dtype=float),
            "due": np.concatenate(dues, dtype=float),
        }
    )


def _seen_and_due(dealt: Indexes, group: Indexes, groups: int, deck: Flags) -> Floats:
    """By group of hands and card: how often it was the last one dealt, and should have been."""
    cell = dealt + group * 52
    seen, gone = (np.bincount(c.ravel(), minlength=groups * 52) for c in (cell[-1], cell[:-1]))
    seen, gone = seen.reshape(-1, 52), gone.reshape(-1, 52)
    left = seen.sum(axis=1, keepdims=True) * deck - gone
    return np.stack([seen, left / (deck.sum() - len(dealt) + 1)])
