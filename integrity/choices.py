"""Players' choices beside their cards, and what their habits would have led one to expect."""

from typing import Final

import numpy as np
import polars as pl

from ingest import events as ev
from integrity.decoys import beats
from integrity.evidence import Floats
from integrity.hands import NEVER, Hands
from integrity.shared import once
from poker.games import STUD

_TURNS: Final = (ev.FOLD, ev.CHECK, ev.CALL, ev.BET, ev.RAISE, ev.BRING_IN)
_SAMPLES: Final = 12
_DOUBT: Final = 2  # a habit is shrunk as if it had failed to show so many times


def surprise(rows: pl.DataFrame, value: pl.Expr, *kinds: list[str]) -> pl.Series:
    """What is left of a value after its mean in each kind of situation is taken out in turn.

    Only earlier rows count toward a mean, so what a row is compared with was fixed beforehand.
    """
    rows = rows.select(*{name for kind in kinds for name in kind}, left=value.cast(pl.Float64))
    left = pl.col("left")
    for kind in kinds:
        habit = (left.cum_sum() - left) / (left.cum_count() - 1 + _DOUBT)
        rows = rows.with_columns(left - habit.over(kind))
    return rows["left"]


@once
def chances(hands: Hands) -> Floats:
    """How likely he is to be ahead of another whose hidden cards might be any.

    The axes are two estimates from different halves of the stub, then stage, hand, his seat and
    the other's. One sorts his choices and the other judges them, so their errors are unrelated.
    """
    found = np.zeros((2, *hands.down.shape, hands.width), np.float32)
    for stage in range(hands.stages):
        rows = (hands.live[stage] & hands.known).any(axis=1).nonzero()[0]
        stub, left = hands.stub(hands.out[stage, rows], 20 + stage)
        size = sum(street.down for street in hands.game.streets[: stage + 1])
        half = np.maximum(left // 2, 1)[:, None]
        for part in range(2):
            places = [(np.arange(_SAMPLES) + card) % half + part * half for card in range(size)]
            hidden = np.bitwise_or.reduce([np.take_along_axis(stub, at, 1) for at in places])
            board = hands.board[stage, rows, None]
            if hands.game.family == STUD:
                row, seat = hands.live[stage, rows].nonzero()
                own = hidden[row] | hands.up[stage, rows[row], seat, None]
                theirs = np.zeros((len(rows), hands.width, _SAMPLES), np.float32)
                theirs[row, seat] = hands.strength_of(own, board[row], stage)
            else:
                theirs = hands.strength_of(hidden, board, stage)[:, None]
            row, seat = (hands.live[stage] & hands.known)[rows].nonzero()
            mine = hands.strengths[stage, rows[row], seat, None, None]
            found[part, stage, rows[row], seat] = beats(mine, theirs[row]).mean(axis=2)
    return found


@once
def turns(hands: Hands) -> pl.DataFrame:
    """Every choice in a betting round. `power` is null where his cards are not known."""
    rows = hands.events.filter(pl.col("choice").is_in(_TURNS), pl.col("seat") >= 0)
    hand, seat, stage = (rows[name].to_numpy() for name in ("hand", "seat", "stage"))
    rivals = rivals_at(hands, rows)
    ahead = (chances(hands)[0, stage, hand, seat] * rivals).sum(axis=1)
    power = np.where(
        stage > 0, ahead / np.maximum(rivals.sum(axis=1), 1), hands.strengths[0, hand, seat]
    )
    rows = rows.select(
        "hand", "seat", "stage", "ordinal", "choice", "can_raise", "amount",
        who=hands.who[hand, seat],
        rivals=rivals.sum(axis=1),
        power=pl.Series(np.where(hands.known[hand, seat], power, np.nan)).fill_nan(None),
        facing=pl.when(pl.col("to_call") > 0).then(pl.col("bets").clip(0, 3) + 1).otherwise(0),
        stays=pl.col("choice") != ev.FOLD,
        raises=pl.col("choice").is_in([ev.BET, ev.RAISE]),
    )  # fmt: skip
    return rows.with_columns(
        later=pl.col("stage") > 0,
        crowd=pl.col("rivals").clip(upper_bound=3),
        band=(pl.col("power") ** 2 * 7.99).cast(pl.Int8),
        fine=(pl.col("power") * 23.99).cast(pl.Int8),
    )


def rivals_at(hands: Hands, rows: pl.DataFrame) -> np.ndarray:
    """For each of these events, the other seats that had not folded."""
    hand, seat, ordinal = (rows[name].to_numpy() for name in ("hand", "seat", "ordinal"))
    rivals: np.ndarray = hands.dealt[hand] & (hands.folded_at[hand] > ordinal[:, None])
    rivals[np.arange(len(rows)), seat] = False
    return rivals


@once
def departures(hands: Hands) -> pl.DataFrame:
    """The turns where every card is known. `stays` and `raises` are what is beyond his habit."""
    rows = turns(hands)
    rows = rows.filter(hands.open[rows["hand"].to_numpy()])
    habits = (
        ["later", "facing", "fine"],
        ["stage", "facing", "rivals", "band"],
        ["who", "later", "facing", "band"],
    )
    stays = surprise(rows, pl.col("stays"), *habits) * (rows["facing"] > 0)
    raises = surprise(rows, pl.col("raises"), *habits) * rows["can_raise"]
    return rows.with_columns(
        pressed=pl.col("raises"),
        stays=stays,
        raises=raises,
        plays=stays + raises,
    )


@once
def first_turns(hands: Hands) -> np.ndarray:
    """By hand and seat, when he first chose anything, or NEVER."""
    found = np.minimum(hands.first(pl.col("choice").is_not_null()), hands.folded_at)
    return np.where(hands.holds, found, -NEVER)
