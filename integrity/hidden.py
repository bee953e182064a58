"""What a cheat would see at each turn, beyond what an honest player could expect.

In the first round the cards of those yet to act are interchangeable with cards from the stub, so
the expectation is exact. Later, bets give cards away, and what they tell is learnt from the room.
"""

from typing import Final, NamedTuple

import numpy as np

from integrity import decoys
from integrity.choices import turns
from integrity.deals import fresh
from integrity.decoys import beats
from integrity.evidence import Floats
from integrity.habits import Kind, average, bands, expected
from integrity.hands import Hands, Indexes
from integrity.shared import once
from integrity.strength import Masks

_STRONG: Final = (0.5, 0.95)  # a hand counts as strong by degrees, between these
_SPELL: Final = 50  # hands
_BOTH: Final = 0.65  # so that two surprises together vary about as much as one


class Hidden(NamedTuple):
    """Something about hidden cards, from 0 to 1, at each of some turns."""

    turn: Indexes
    surprise: Floats  # what it was, less what was to be expected
    chance: Floats
    variance: Floats | None = None  # where it is known exactly

    def reversed(self) -> "Hidden":
        return self._replace(surprise=-self.surprise, chance=1 - self.chance)


class Seen(NamedTuple):
    """Is he ahead, and is the other hand strong?"""

    ahead: Hidden
    strong: Hidden
    rival: Indexes | None = None  # if the other hand is not just the best of the rest

    def favourable(self) -> Hidden:
        """Both together: that he is ahead, and that the other hand is weak."""
        surprise = _BOTH * (self.ahead.surprise - self.strong.surprise)
        return Hidden(self.ahead.turn, surprise, (self.ahead.chance + 1 - self.strong.chance) / 2)


def _strong(strength: Floats) -> Floats:
    return ((strength - _STRONG[0]) / (_STRONG[1] - _STRONG[0])).clip(0, 1)


def _spells(hands: Hands) -> Indexes:
    """By hand and seat, a number for each run of so many of one player's hands."""
    order = hands.who.argsort(axis=None, kind="stable")
    who = hands.who.take(order)
    played = np.arange(len(who)) - np.searchsorted(who, who)
    spells = np.empty_like(order)
    spells[order] = (played % _SPELL == 0).cumsum()
    return spells.reshape(hands.who.shape)


@once
def before_they_act(hands: Hands) -> tuple[Seen, Seen]:
    """At each player's first turn: of each opponent who has yet to act, and of them all."""
    t = turns(hands)
    first = (t.latest[np.arange(len(t.hand)), t.seat] < 0) & ~t.later & t.waiting.any(axis=1)
    turn = (first & (hands.open & fresh(hands))[t.hand]).nonzero()[0]
    hand, waiting = t.hand[turn], t.waiting[turn]
    spare, valid = decoys.holdings(*hands.stub(hands.out[0], 3), hands.game.streets[0].down)
    hidden: Masks = np.column_stack([hands.down[0], spare])
    shown: Masks = hands.up[0] if hands.game.streets[0].up else hands.up[0, :, :1]
    power = hands.strength_of(shown[..., None] | hidden[:, None], hands.board[0][:, None, None], 0)
    # Each holding of the pool goes to each waiting seat in turn, starting with its real one.
    pool = np.column_stack([waiting, valid[hand]])
    size, members = pool.sum(axis=1), (~pool).argsort(axis=1, kind="stable")
    at, rival = waiting.nonzero()
    shifts = np.arange(pool.shape[1])
    places = (waiting.cumsum(axis=1)[at, rival, None] - 1 + shifts) % size[at, None]
    theirs = power[hand[at, None], rival[:, None] % shown.shape[1], members[at[:, None], places]]
    usable, own = shifts < size[:, None], t.strength[turn, None]

    def exactly(rows: Indexes, every: Floats) -> Hidden:
        chance, variance = decoys.moments(every, usable[rows])
        return Hidden(turn[rows], every[:, 0] - chance, chance, variance)

    each = np.arange(len(turn))
    best = np.maximum.reduceat(theirs, np.searchsorted(at, each))
    acted = (hands.strengths[0, hand] * (t.rivals[turn] & ~waiting)).max(axis=1, keepdims=True)
    return (
        Seen(exactly(at, beats(own[at], theirs)), exactly(at, _strong(theirs)), rival),
        Seen(exactly(each, beats(own, np.maximum(best, acted))), exactly(each, _strong(best))),
    )


@once
def after_they_act(hands: Hands) -> tuple[Seen, Seen]:
    """Of each opponent who has acted, and of them all once they all have."""
    t = turns(hands)
    counted = (hands.open & fresh(hands))[t.hand] & (t.may_raise | (t.facing > 0))
    turn, rival = (t.rivals & ~t.waiting & counted[:, None]).nonzero()
    hand, stage, later, own = t.hand[turn], t.stage[turn], t.later[turn], t.strength[turn]
    theirs = hands.strengths[stage, hand, rival]
    them, latest = hands.who[hand, rival] + 1, t.latest[turn, rival]
    did, now = t.did[latest], t.stage[latest] == stage
    pressure = t.pressure[turn, rival].clip(max=4)
    drew = np.bitwise_count(hands.new[stage, hand, rival])
    told: list[Kind] = [
        (stage, did, now, pressure, drew),
        (later, did, t.facing[latest], t.price[latest], t.price[turn]),
        (them, later, did),
        (them, pressure),
        (_spells(hands)[hand, rival], pressure > 0),  # he may be on tilt
    ]
    starts = np.diff(turn, prepend=-1).nonzero()[0]
    whole = ~t.waiting[turn[starts]].any(axis=1)

    def learnt(real: Floats, shown: list[Kind], guess: Floats) -> tuple[Hidden, Hidden]:
        """That it is so of each opponent, and of them all."""
        chance = expected(real, [*shown, *told])
        # A player reads the open cards better than a few guesses do. A second lot of guesses is
        # right on average about what the first missed, so that is no surprise either.
        due = chance + guess - average(guess, shown[0])
        every = [np.multiply.reduceat(one, starts)[whole] for one in (real, due, chance)]
        of_all = Hidden(turn[starts][whole], every[0] - every[1], every[2])
        return Hidden(turn, real - due, chance), of_all

    first, second = (decoys.guessed(hands, half, stage, hand, rival) for half in (0, 1))
    ahead = learnt(
        beats(own, theirs),
        [
            (stage, bands(own, 24), bands(beats(own, first).mean(axis=0), 9)),
            (later, did, now, bands(own, 8)),
        ],
        beats(own, second).mean(axis=0),
    )
    weak = learnt(
        1 - _strong(theirs),
        [(stage, bands(first.mean(axis=0), 16), bands(_strong(first).mean(axis=0), 8))],
        1 - _strong(second).mean(axis=0),
    )
    return Seen(ahead[0], weak[0].reversed(), rival), Seen(ahead[1], weak[1].reversed())
