"""How far a player's choices follow cards that he cannot see.

A score is what he did beyond his habit, times what the hidden cards were beyond expectation. In
the first round the cards of those yet to act are interchangeable with cards from the stub, so its
mean is exactly 0. Later, bets give cards away. What they tell is taken out of both factors as far
as the room's play shows it, and the tests leave a leeway for the rest.
"""

from typing import Final, NamedTuple

import numpy as np
import polars as pl

from integrity import decoys, evidence
from integrity.check import Clue, rows_of
from integrity.choices import turns
from integrity.deals import fresh
from integrity.decoys import Scored, beats
from integrity.evidence import Floats, spread
from integrity.habits import Kind, bands, expected
from integrity.hands import Hands, Indexes
from integrity.shared import once
from integrity.strength import Masks

_UNSURE: Final = 0.1  # no chance is trusted so far that one choice could count for more than ten
_BETS: Final = np.array([0.07, 0.14, 0.22, 0.33, 0.5, 0.75, 1.1])  # on how closely he follows
_STRONG: Final = (0.6, 0.95)  # a hand counts as strong by degrees, between these


class Hidden(NamedTuple):
    """Something about hidden cards, from 0 to 1, at each of some turns."""

    turn: Indexes
    real: Floats
    chance: Floats
    variance: Floats | None = None  # where it is known exactly

    def reversed(self) -> "Hidden":
        return self._replace(real=1 - self.real, chance=1 - self.chance)


class Seen(NamedTuple):
    """What a cheat would see at some turns: is he ahead, and is the other hand strong?"""

    ahead: Hidden
    strong: Hidden
    rival: Indexes | None = None  # if the other hand is not just the best of the rest


def weight(done: Floats, habit: Floats, chance: Floats) -> Floats:
    """How much a choice says about something hidden that has this chance.

    It is scaled as in the likelihood ratio of one who follows it as closely as his habit allows.
    """
    scaled: Floats = (done - habit) / (
        np.maximum(habit * (1 - chance), chance * (1 - habit)) + _UNSURE
    )
    return scaled


def _strong(strength: Floats) -> Floats:
    return ((strength - _STRONG[0]) / (_STRONG[1] - _STRONG[0])).clip(0, 1)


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
        return Hidden(turn[rows], every[:, 0], *decoys.moments(every, usable[rows]))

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
    counted = (hands.open & fresh(hands))[t.hand]
    turn, rival = (t.rivals & ~t.waiting & counted[:, None]).nonzero()
    hand, stage, later, own = t.hand[turn], t.stage[turn], t.later[turn], t.strength[turn]
    theirs, guesses = (
        hands.strengths[stage, hand, rival],
        decoys.guessed(hands, 1, stage, hand, rival),
    )
    them, latest = hands.who[hand, rival] + 1, t.latest[turn, rival]
    did, now, pressure = (
        t.did[latest],
        t.stage[latest] == stage,
        t.pressure[turn, rival].clip(max=4),
    )
    drew = np.bitwise_count(hands.new[stage, hand, rival])
    told: list[Kind] = [
        (stage, did, now, pressure, drew),
        (later, did, t.facing[latest], t.price[latest], t.price[turn]),
        (them, later, did),
        (them, pressure),
    ]
    guess = bands(beats(own, guesses).mean(axis=0), 9)
    ahead = beats(own, theirs)
    ahead_chance = expected(
        ahead, [(stage, bands(own, 24), guess), (later, did, now, bands(own, 8)), *told]
    )
    strong, guess = _strong(theirs), bands(guesses.mean(axis=0), 16)
    strong_chance = expected(
        strong, [(stage, guess, bands(_strong(guesses).mean(axis=0), 8)), *told]
    )

    starts = np.diff(turn, prepend=-1).nonzero()[0]
    whole = ~t.waiting[turn[starts]].any(axis=1)

    def of_all(real: Floats, chance: Floats) -> Hidden:
        real, chance = (np.multiply.reduceat(one, starts)[whole] for one in (real, chance))
        return Hidden(turn[starts][whole], real, chance)

    return (
        Seen(Hidden(turn, ahead, ahead_chance), Hidden(turn, strong, strong_chance), rival),
        Seen(of_all(ahead, ahead_chance), of_all(1 - strong, 1 - strong_chance).reversed()),
    )


def scores(
    hands: Hands, hidden: Hidden, stays: bool = True, raises: bool = True
) -> tuple[Floats, Floats]:
    """Each turn's score and its variance, for staying in, for raising, or for both."""
    t, (turn, real, chance, variance) = turns(hands), hidden
    total, doubt = np.zeros((2, len(turn)), np.float32)
    for done, habit in [(t.stays, t.would_stay)] * stays + [(t.raises, t.would_raise)] * raises:
        usual = habit[turn]
        total += weight(done[turn], usual, chance)
        doubt += usual * (1 - usual) * weight(usual + 1, usual, chance) ** 2
    surprise = real - chance
    return total * surprise, doubt * surprise**2 if variance is None else total**2 * variance


def by_hand(hands: Hands, seen: Seen, named: dict[str, tuple[Floats, Floats]]) -> pl.DataFrame:
    """A tally's rows. A hand's turns hang together, so their scores count as one."""
    t, turn = turns(hands), seen.ahead.turn
    seats = [t.seat[turn]] if seen.rival is None else [t.seat[turn], seen.rival]
    shape = (len(hands.keys), *[hands.width] * len(seats))
    places, row = np.unique(
        np.ravel_multi_index((t.hand[turn], *seats), shape), return_inverse=True
    )
    hand, *seats = np.unravel_index(places, shape)
    columns: dict[str, Scored] = {}
    for name, parts in named.items():
        score, variance = (np.bincount(row, part).astype(np.float32) for part in parts)
        columns[name] = score, spread(score, variance)
    people = {
        name: hands.who[hand, seat] for name, seat in zip(("player", "other"), seats, strict=False)
    }
    return rows_of(hand=hand, **people, **columns).filter(pl.col("player") > 0)


def together(*parts: pl.DataFrame) -> pl.DataFrame:
    """One table of them all, in which each hand is counted once."""
    rows = pl.concat(parts, how="diagonal_relaxed").fill_null(0)
    key = pl.col("hand").cast(pl.Int64)
    for who in {"player", "other"}.intersection(rows.columns):
        key = key * (pl.col(who).max() + 2) + pl.col(who)
    return rows.with_columns(hands=key.is_first_distinct().cast(pl.Float32))


def clue(name: str, rows: pl.DataFrame, says: str, shown_by: str, leeway: float = 0) -> Clue:
    """`rows` have a `score` and its `spread`, and how much of the score is `explained`."""
    rows = rows.filter(pl.col("spread") > 0)
    score, spreads, explained = (rows[one].to_numpy() for one in ("score", "spread", "explained"))
    return Clue(
        name,
        rows.select(
            pl.selectors.string(),
            "hands",
            value=score / spreads,
            error=1 / np.sqrt(spreads),
            evidence=evidence.of_sum(score - explained, spreads, bets=_BETS),
        ),
        says + ", over {hands:,.0f} hands. That scores {value:.2f}, where chance gives 0 and"
        " playing by nothing else about 1.",
        "How closely choices follow hidden cards",
        allowed=leeway,
        shown_by=shown_by,
    )
