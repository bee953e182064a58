from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from integrity import decoys
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally, rows_of, weighed
from integrity.deals import fresh
from integrity.decoys import Scored
from integrity.hands import Hands, Indexes
from integrity.shared import once

PREMIUM: Final = 0.92

_COMPARED: Final = 5  # starts; the stub makes up the number at a short table
_FIELD: Final = 10  # players
_USUAL_DEVIATION: Final = 1.0  # half as much again as the median of a fair room's


@once
def starts_against_table(hands: Hands) -> tuple[Indexes, Indexes, Scored, Scored]:
    """Hand, seat, and scores for strength and for premium hands.

    The others' starts are the decoys, so a deck that is uneven for everybody favours nobody.
    """
    known = hands.known & hands.dealt & fresh(hands)[:, None]
    others, valid = decoys.starts(hands)
    valid = valid & (np.arange(valid.shape[1]) < _COMPARED - known.sum(axis=1, keepdims=True))
    hand, seat = known.nonzero()
    every = np.column_stack([hands.strengths[0], others])[hand]
    valid = np.column_stack([known, valid])[hand]
    own = hands.strengths[0, hand, seat]
    premium = decoys.scored(1.0 * (own > PREMIUM), 1.0 * (every > PREMIUM), valid)
    return hand, seat, decoys.scored(own, every, valid), premium


def _luck(hands: Hands) -> pl.DataFrame:
    hand, seat, start, premium = starts_against_table(hands)
    lead, gain = decoys.luck(hands)[..., hand, seat]
    net = hands.by_seat(pl.col("net"), 0.0)
    due = hands.by_seat(pl.col("all_in_net").cast(pl.Float64), np.nan)
    # No all-in can swing more than this, and a score of that range has a variance of at most 1/4.
    swing = np.fmax(np.abs(net), np.abs(due)).sum(axis=1, keepdims=True) + np.abs(net - due)
    all_in = ((net - due) / np.maximum(swing, 1))[hand, seat]
    was_all_in = 1.0 * ~np.isnan(all_in)
    rows = rows_of(
        hand=hand,
        player=hands.who[hand, seat],
        start=start,
        premium=premium,
        contested=1.0 * (gain[1].sum(axis=0) > 0),
        lead=tuple(lead.sum(axis=1)),
        last=tuple(lead[:, -1]),
        gain=tuple(gain.sum(axis=1)),
        cards=tuple(np.stack(start) + lead.sum(axis=1)),
        all_ins=was_all_in,
        all_in=(np.nan_to_num(all_in), was_all_in / 4),
    )
    return rows.filter(pl.col("player") >= 0)


# Score, count, measure and sentence.
_KINDS: Final = (
    ("start", "hands", "Strength of starting cards over the table's",
     "{player}'s starting cards were {size:.1%} {better} than a fair deal gives"),
    ("premium", "hands", "Share of premium starts over the table's",
     "{player}'s share of premium starts was {size:.1%} {better} than a fair deal gives"),
    ("lead", "contested", "Leads gained by the cards that came, for each hand",
     "Later cards left {player}'s chance to lead {size:.1%} {better} than a fair deal does"),
    ("last", "contested", "Leads gained by the last card, for each hand",
     "The last card left {player}'s chance to win {size:.1%} {better} than a fair deal does"),
    ("gain", "contested", "Strength gained over his opponents by the cards that came",
     "The cards that came for {player} were {size:.1%} {better} than a fair deal gives"),
    ("cards", "hands", "Luck of the starting cards and those that came",
     "{player}'s cards, from first to last, were {size:.1%} {better} than a fair deal gives"),
    ("all_in", "all_ins", "Share of all-in pots won beyond his equity",
     "{player}'s all-ins paid {size:.1%} of the pot {better} than his equity"),
)  # fmt: skip


def _weigh(sums: Sums) -> Iterator[Clue]:
    for score, count, measure, says in _KINDS:
        luck, spreads = sums["luck"], pl.col(f"{score}_spread")
        # Where the whole field scatters widely, the cause is not one player's.
        deviations = luck.filter(spreads > 1).select(pl.col(score).abs() / spreads.sqrt())
        if len(deviations) >= _FIELD:
            scatter = deviations.median().item() / _USUAL_DEVIATION
            luck = luck.with_columns(spreads * max(scatter, 1) ** 2)
        rows = weighed(luck, score, count, either_way=True)
        yield Clue(score, rows, says + ", over {hands:,.0f} hands.", measure, shown_by=score)


CHECK = Check(
    "favoured-player",
    asks="Are one player's starting cards, or the cards that come for him, too good or too bad?",
    needs="a player's own cards, and for those that come everybody's",
    honest="His starts are like the others', and the next card helps him as often as it should.",
    families=EVERY_GAME,
    tallies=(Tally("luck", _luck),),
    weigh=_weigh,
    would_see="starting cards {:.1%} better or worse than they should be",
    blatant=0.25,
    subjects=PLAYERS,
)
