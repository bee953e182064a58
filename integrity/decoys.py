"""Cards that might as well have come as those that did.

In a fair deal the real cards and their decoys are interchangeable. So the real score, less the
mean of them all, has a mean of exactly 0 and a known variance, whatever is scored.
"""

from typing import Final

import numpy as np

from integrity.evidence import Floats, spread
from integrity.hands import Flags, Hands, Indexes
from integrity.shared import once
from integrity.strength import Masks
from poker.games import DRAW, STUD, ULTIMATE

DECOYS: Final = 7

Scored = tuple[Floats, Floats]  # scores and their spreads

_BURNS: Final = 3
_GUESSES: Final = 8  # at a stud hand; twice as many where all the seats can share them


def moments(every: Floats, valid: Flags) -> tuple[Floats, Floats]:
    """The mean and variance along the last axis, which holds the real value and its decoys'."""
    weights = valid.astype(np.float32)
    count = np.maximum(np.einsum("...i->...", weights), 1)
    mean = np.einsum("...i,...i", every, weights) / count
    apart = every - mean[..., None]
    return mean, np.einsum("...i,...i,...i", apart, apart, weights) / count


def scored(real: Floats, every: Floats, valid: Flags) -> Scored:
    mean, variance = moments(every, valid)
    return real - mean, spread(real - mean, variance)


def holdings(stub: Masks, left: Indexes, size: int) -> tuple[Masks, Flags]:
    """Decoys with no card in common, and whether the stub has the cards for each."""
    count = min(DECOYS, stub.shape[1] // size)
    masks = stub[:, : count * size].reshape(len(stub), count, size).sum(axis=2)
    return masks, np.arange(1, count + 1) * size <= left[:, None]


def beats(one: Floats, other: Floats) -> Floats:
    share: Floats = (1 + np.sign(one - other)) / 2
    return share


def beaten(strengths: Floats, valid: Flags) -> Floats:
    """In each row, the share of the valid holdings that each one beats."""
    weights = (valid / np.maximum(valid.sum(axis=1, keepdims=True), 1)).astype(np.float32)
    shares: Floats = np.einsum(
        "hij,hj->hi", beats(strengths[..., None], strengths[:, None]), weights
    )
    return shares


@once
def _guesses(hands: Hands) -> Floats:
    """By half of the stub, guess, stage, hand and seat. Only in stud do the seats differ."""
    stud = hands.game.family == STUD
    count, seats = (_GUESSES, hands.width) if stud else (2 * _GUESSES, 1)
    found = np.zeros((2, count, hands.stages, len(hands.keys), seats), np.float32)
    for stage in range(hands.stages):
        rows = (hands.live[stage] & hands.known).any(axis=1).nonzero()[0]
        stub, left = hands.stub(hands.out[stage, rows], 20 + stage)
        size = sum(street.down for street in hands.game.streets[: stage + 1])
        half = np.maximum(left // 2, 1)
        places = np.arange(count + size)[:, None] % half + np.arange(2)[:, None, None] * half
        cards = stub[np.arange(len(rows)), places]
        hidden = np.bitwise_or.reduce([cards[:, at : at + count] for at in range(size)])
        row, seat = (hands.live[stage, rows] if stud else np.ones((len(rows), 1))).nonzero()
        own = hidden[..., row] | hands.up[stage, rows[row], seat]
        power = hands.strength_of(own, hands.board[stage, rows[row]], stage)
        found[:, :, stage, rows[row], seat] = power
    return found


def guessed(hands: Hands, half: int, stage: Indexes, hand: Indexes, seat: Indexes) -> Floats:
    """By guess, the strength that each of these seats would have with other hidden cards.

    The two halves of the stub give guesses whose errors are unrelated.
    """
    found: Floats = _guesses(hands)[half]
    places = np.ravel_multi_index((stage, hand, seat), found.shape[1:], mode="clip")
    return found.reshape(len(found), -1).take(places, axis=1)


@once
def starts(hands: Hands) -> tuple[Floats, Flags]:
    """The strengths of other starts from each hand's stub."""
    first = hands.game.streets[0]
    masks, valid = holdings(*hands.stub(hands.out[0], 1), first.down + first.up)
    return hands.strength_of(masks, hands.board[0][:, None], 0), valid


@once
def house_holdings(hands: Hands) -> tuple[Floats, Flags]:
    """By stage and hand, the strength of the house's cards and then of two that were not dealt."""
    masks, valid = holdings(*hands.stub(hands.out[-1], 2), 2)
    masks = np.column_stack([hands.down[0, :, -1], masks])
    stages = [hands.strength_of(masks, hands.board[s][:, None], s) for s in range(hands.stages)]
    return np.stack(stages), np.column_stack([hands.open, valid])


@once
def luck(hands: Hands) -> Floats:
    """What each stage's cards did for those still in: for his lead, for his strength over the
    others', and for his own hand.

    The axes are those three, then score and spread, then stage, hand and seat.
    """
    found = np.zeros((3, 2, *hands.down.shape), np.float32)
    for stage in range(1, hands.stages):
        rows = (hands.open & (hands.live[stage].sum(axis=1) > 1)).nonzero()[0]
        if len(rows):
            live = hands.live[stage, rows][..., None]
            power, valid = _redealt(hands, stage, rows)
            for kind, value in enumerate(_standing(hands, power, live)):
                score, spreads = scored(value[..., 0], value * live, valid[:, None] & live)
                found[kind, :, stage][:, rows] = np.stack([score, spreads]) * live[..., 0]
            row, seat = live[..., 0].nonzero()
            own = beaten(power[row, seat], valid[row])
            found[2, :, stage][:, rows[row], seat] = scored(own[:, 0], own, valid[row])
    return found


def _redealt(hands: Hands, stage: int, rows: Indexes) -> tuple[Floats, Flags]:
    """Strengths by hand, seat and deal. The first deal is the real one."""
    new = np.column_stack(
        [hands.new[stage, rows], hands.board[stage, rows] ^ hands.board[stage - 1, rows]]
    )
    sizes = np.bitwise_count(new).astype(np.int64)
    each = sizes.sum(axis=1)[:, None]
    stub, left = hands.stub(hands.out[stage, rows], 10 + stage)
    valid = np.arange(DECOYS + 1) * each <= left[:, None]
    if hands.game.family == DRAW:  # once the discards are shuffled back, the stub is not known
        used = np.bitwise_count(hands.new[: stage + 1, rows]).sum(axis=(0, 2))
        valid[used > stub.shape[1] - _BURNS, 1:] = False
    running = np.column_stack([np.zeros(len(rows), np.int64), stub.cumsum(axis=1)])
    ends = sizes.cumsum(axis=1)[..., None] + (np.arange(DECOYS) * each)[:, None]
    upto = [
        running[np.arange(len(rows))[:, None, None], np.minimum(at, stub.shape[1])]
        for at in (ends, ends - sizes[..., None])
    ]
    deals = np.concatenate([new[..., None], upto[0] - upto[1]], axis=2)
    row, seat = hands.live[stage, rows].nonzero()
    kept = (hands.down[stage] | hands.up[stage])[rows[row], seat] & ~new[row, seat]
    board = hands.board[stage - 1, rows[row], None] | deals[row, -1]
    power = np.zeros((len(rows), hands.width, DECOYS + 1), np.float32)
    power[row, seat] = hands.strength_of(kept[:, None] | deals[row, seat], board, stage)
    return power, valid


def _standing(hands: Hands, power: Floats, live: Flags) -> tuple[Floats, Floats]:
    """His share of the lead, and his strength over his opponents' mean."""
    if hands.game.family == ULTIMATE:
        rival = np.repeat(power[:, -1:], hands.width, axis=1)
        lead, players = beats(power, rival), live.sum(axis=1) - 1
        rival[:, -1] = power[:, :-1].sum(axis=1) / players
        lead[:, -1] = 1 - (lead * live)[:, :-1].sum(axis=1) / players
        return lead, power - rival
    best = (power == power.max(axis=1, keepdims=True)) & live
    rivals = (power.sum(axis=1, keepdims=True) - power) / (live.sum(axis=1, keepdims=True) - 1)
    return best / best.sum(axis=1, keepdims=True), power - rivals
