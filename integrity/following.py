"""How far a player's choices follow cards that he cannot see.

A score is what he did beyond his habit, times what the hidden cards were beyond expectation. Its
mean is 0 if either is judged rightly. Where the second is not exact, the tests leave a leeway.
"""

from typing import Final, NamedTuple

import numpy as np
import polars as pl

from integrity import evidence
from integrity.check import Clue
from integrity.choices import turns
from integrity.decoys import Scored
from integrity.evidence import Floats, spread
from integrity.hands import Flags, Hands
from integrity.hidden import Hidden, Seen

_UNSURE: Final = 0.1  # no chance is trusted so far that one choice could count for more than ten
_BETS: Final = np.array([0.07, 0.15, 0.27, 0.45, 0.7, 1.0, 1.4])  # on how closely he follows


class Score(NamedTuple):
    """By turn."""

    score: Floats
    variance: Floats

    def where(self, counted: Flags) -> "Score":
        return Score(self.score * counted, self.variance * counted)


class Scores(NamedTuple):
    stays: Score
    raises: Score
    both: Score


def weight(done: Floats, habit: Floats, chance: Floats) -> Floats:
    """How much a choice says about something hidden that has this chance."""
    return (done - habit) * _scale(habit, chance)


def _scale(habit: Floats, chance: Floats) -> Floats:
    """Between the best scales for one who seldom follows it and for one who always does."""
    seldom, always = habit * (1 - habit), np.maximum(habit, chance) - habit * chance
    scale: Floats = 2 / (seldom + always + 2 * _UNSURE)
    return scale


def scores(hands: Hands, hidden: Hidden) -> Scores:
    t, (turn, surprise, chance, variance) = turns(hands), hidden
    parts = []
    for done, habits in ((t.stays, t.would_stay), (t.raises, t.would_raise)):
        habit = habits[turn]
        scale = _scale(habit, chance)
        parts.append(((done[turn] - habit) * scale, habit * (1 - habit) * scale * scale))
    parts.append((parts[0][0] + parts[1][0], parts[0][1] + parts[1][1]))
    return Scores(*(
        Score(said * surprise, doubt * surprise**2 if variance is None else said**2 * variance)
        for said, doubt in parts
    ))  # fmt: skip


def by_hand(hands: Hands, seen: Seen, named: dict[str, Score]) -> dict[str, Scored]:
    """By hand, seat and perhaps rival. A hand's turns hang together, so they count as one."""
    t, turn = turns(hands), seen.ahead.turn
    place, shape = t.hand[turn] * hands.width + t.seat[turn], hands.dealt.shape
    if seen.rival is not None:
        place, shape = place * hands.width + seen.rival, (*shape, hands.width)
    found = {}
    for name, parts in named.items():
        score, variance = np.zeros((2, *shape), np.float32)
        for total, part in zip((score, variance), parts, strict=True):
            np.add.at(total.ravel(), place, part.astype(np.float32, copy=False))
        found[name] = score, spread(score, variance)
    return found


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
        f"Over {{hands:,.0f}} hands, {says}.",
        "How closely choices follow hidden cards (1 is about always)",
        allowed=leeway,
        shown_by=shown_by,
    )
