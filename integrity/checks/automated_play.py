from collections.abc import Iterator
from math import log
from typing import Any, Final

import numpy as np
import polars as pl

from ingest import events as ev
from integrity import evidence
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally
from integrity.evidence import Floats
from integrity.hands import Hands, Indexes
from integrity.shared import once

_STEPS: Final = 8  # to each doubling of a time
_INSTANT: Final = 0.15  # seconds; a fold or check that was chosen beforehand
_BINS: Final = 12 * _STEPS
# A span of times in steps, the most of a person's that fall in it, and whether only bets count.
_STEADY: Final = ((_STEPS, 0.95, False), (10, 0.99, False), (2, 0.6, True))
_PROMPT: Final = 0.995  # the most of a person's times that stay out of his long tail
_TAIL: Final = 0.6  # it begins so far past his upper quartile, in spans between his quartiles
_TAILED: Final = 0.99  # if a quarter of the room has less of a tail, a lack of one says nothing
_CUT_OFF: Final = 0.998  # of the room's times. A time limit may have cut off any tail beyond them.
# The steps up to 0.3 and 0.6 seconds, and the most of a person's bets and calls that come in them.
_HASTY: Final = ((_STEPS, 0.6), (2 * _STEPS, 0.92))
_PEAK: Final = 3  # steps
_SMOOTH: Final = 0.65  # the most that they hold of a person's times in them and as many each side
_EDGE: Final = 0.01  # of his times. At either end, they may pile up on a limit of the software's.

_REST: Final = 4  # clock hours without a hand
_DAY: Final = 24
_KEEPS_ON: Final = 0.4  # the chance that someone who has played for a day plays another hour


@once
def _times(hands: Hands) -> pl.DataFrame | None:
    rows = hands.events.filter(
        pl.col("thought").is_not_null(), pl.col("kind") != ev.TIMEOUT, ~pl.col("inferred")
    )
    thought = rows["thought"].to_numpy()
    if not thought.any():
        return None
    # A clock that rounds makes anybody look steady, so each time is spread over its tick.
    table = hands.heads["table_name"].fill_null("").rank("dense").to_numpy()[rows["hand"]]
    is_fine = np.bincount(table, thought % ev.SECOND)[table] > 0
    tick = np.where(is_fine, min(np.gcd.reduce(thought), ev.SECOND), ev.SECOND)
    seconds = (thought + tick * (hands.dice(4).random(len(rows)) - 0.5)) / ev.SECOND
    step = np.log2(seconds.clip(min=_INSTANT / 2) / _INSTANT) * _STEPS
    return rows.select(
        "hand",
        player=hands.who[rows["hand"], rows["seat"]],
        step=np.floor(step).clip(-1, _BINS - 1).astype(np.int64),
        bets=(pl.col("amount") > 0).cast(pl.Float64),
        hands=pl.lit(1.0),
    ).filter(pl.col("player") > 0)


def _hours(hands: Hands) -> pl.DataFrame:
    seats = hands.seats.filter(pl.col("who") > 0, pl.col("started_at").is_not_null())
    hour = pl.col("started_at").dt.epoch("s") // 3600
    return seats.select("hand", player="who", hour=hour, hands=pl.lit(1.0))


def _seconds(steps: Floats) -> Floats:
    seconds: Floats = _INSTANT * 2 ** (steps / _STEPS)
    return seconds


def _most_within(hands: Hands, row: dict[str, Any]) -> pl.DataFrame | None:
    """The hands with most of his times in the span, and fewest outside it."""
    if (rows := _times(hands)) is None:
        return None
    rows = rows.filter(player=hands.names.index_of(row["player"]))
    seconds = _seconds(rows["step"].to_numpy() + 0.5)
    within = (row["low"] <= seconds) & (seconds <= row["high"])
    return rows.select("hand", score=np.where(within, 1, -3))


def _share(name: str, rows: pl.DataFrame, most: float, says: str, spans: int = 1) -> Iterator[Clue]:
    """Nobody stands out where half the room does the same: then it is the clock that is odd."""
    rows = rows.filter(pl.col("hands") > 0).with_columns(value=pl.col("hits") / pl.col("hands"))
    usual = float(np.quantile(rows["value"], 0.5, method="lower")) if len(rows) else 1.0
    if usual < most:
        most = max(most, (1 + usual) / 2)
        weight = evidence.of_share(rows["hits"].to_numpy(), rows["hands"].to_numpy(), most)
        error = (most * (1 - most) / 3 / pl.col("hands")).sqrt()
        rows = rows.with_columns(evidence=weight - log(spans), error=error)
        yield Clue(name, rows, says, "Share of his times", usual, most, shown_by=_most_within)


def _timing(times: pl.DataFrame) -> Iterator[Clue]:
    players = times["player"].unique().sort()
    counts = np.zeros((2, len(players), _BINS + 1), np.float32)
    place = times["player"].cast(pl.Enum(players)).to_physical(), times["step"].to_numpy() + 1
    counts[0][place], counts[1][place] = times["hands"], times["bets"]
    running = counts.cumsum(axis=2, dtype=float)  # each holds the times before that step
    each = np.arange(len(players))

    def between(first: Indexes | None, last: Indexes, only_bets: bool = False) -> pl.DataFrame:
        upto = running[int(only_bets)]
        return players.to_frame().with_columns(
            hits=upto[each, last] - (0 if first is None else upto[each, first]),
            hands=upto[:, -1],
            low=0.0 if first is None else _seconds(1.0 * first),
            high=_seconds(1.0 * last),
        )

    def quantile(share: float) -> Floats:
        wanted = share * running[0, :, -1]
        step = (running[0] < wanted[:, None]).sum(axis=1)
        steps: Floats = step - (running[0, each, step] - wanted) / counts[0, each, step]
        return steps

    for span, most, only_bets in _STEADY:
        upto = running[int(only_bets)]
        first = (upto[:, span:] - upto[:, :-span]).argmax(axis=1)
        yield from _share(
            f"steady {span}", between(first, first + span, only_bets), most,
            "{player} took between {low:.2f} and {high:.2f} seconds over {value:.1%} of"
            " {hands:,.0f} choices, which is steadier than a person.", _BINS,
        )  # fmt: skip
    low, middle, high = map(quantile, (0.25, 0.5, 0.75))
    room = running[0].sum(axis=0)
    for name, tail in (("prompt", middle + _STEPS), ("tailless", high + _TAIL * (high - low))):
        last = np.ceil(tail).astype(np.int64).clip(0, _BINS)
        rows = between(None, last).filter(room[last] <= _CUT_OFF * room[-1])
        if len(rows) and np.quantile(rows["hits"] / rows["hands"], 0.75) < _TAILED:
            yield from _share(
                name, rows, _PROMPT,
                "{player} made {value:.1%} of {hands:,.0f} choices within {high:.2f} seconds,"
                " where a person sometimes stops to think.",
            )  # fmt: skip
    for steps, most in _HASTY:
        yield from _share(
            f"hasty {steps}", between(None, np.full(len(each), steps), only_bets=True), most,
            "{player} made {value:.0%} of {hands:,.0f} bets and calls within {high:.1f} seconds,"
            " which is quicker than a person.",
        )  # fmt: skip
    first, around = _peak(running[1])
    yield from _share(
        "peak", between(first, first + _PEAK, only_bets=True).with_columns(hands=around), _SMOOTH,
        "{player} took between {low:.2f} and {high:.2f} seconds over {hits:,.0f} bets and calls,"
        " and seldom a little more or less, as if a program played some of the time.", _BINS,
    )  # fmt: skip


def _peak(running: Floats) -> tuple[Indexes, Floats]:
    """Where each player's times most stand above those beside them, and how many are about there.

    The quickest are passed over, since a choice that was ticked beforehand takes a fixed time.
    """
    first, places = 2 * _STEPS + _PEAK, 7 * _STEPS
    start, low, high, end = (running[:, first + _PEAK * at :][:, :places] for at in range(-1, 3))
    total = running[:, -1:]
    inside = (low > _EDGE * total) & (high < (1 - _EDGE) * total)
    best = np.where(inside, 3 * (high - low) - (end - start), -np.inf).argmax(axis=1)
    return first + best, ((end - start) * inside)[np.arange(len(best)), best]


def _across_the_stretch(hands: Hands, row: dict[str, Any]) -> pl.DataFrame:
    """His first hand in each of ten hours, from the start of the stretch to its end."""
    hours = np.linspace(row["first"], row["last"], 10).round().astype(np.int64)
    rows = _hours(hands).filter(player=hands.names.index_of(row["player"]))
    rows = rows.filter(pl.col("hour").is_between(row["first"], row["last"]))
    rows = rows.unique("hour", keep="first", maintain_order=True)
    return rows.select("hand", score=-np.abs(rows["hour"].to_numpy()[:, None] - hours).min(axis=1))


def _stamina(hours: pl.DataFrame) -> Clue:
    hour, player = pl.col("hour"), pl.col("player")
    rested = ((hour.diff() > _REST) | (player != player.shift())).fill_null(True)
    rows = (
        hours.sort(player.cast(pl.Categorical).to_physical(), hour)
        .group_by(stretch=rested.cum_sum())
        .agg(
            player.first(), pl.col("hands").sum(),
            value=pl.len().cast(pl.Float64), first=hour.min(), last=hour.max(),
        )
        .sort("value", "first")
        .unique("player", keep="last")
    )  # fmt: skip
    # Invented clocks and shared names keep everybody up for days, and some far longer by chance.
    usual, long = np.quantile(rows["value"], (0.5, 0.9), method="lower")
    beyond = pl.col("value") - max(_DAY, 1.5 * long)
    return Clue(
        "hours",
        rows.with_columns(
            evidence=beyond / max(-1 / log(_KEEPS_ON), (long - usual) / 2), error=float("inf")
        ),
        f"{{player}} played {{hands:,.0f}} hands in {{value:,.0f}} hours with no rest of {_REST}"
        " hours.",
        "Most hours played without a rest",
        honest=float(usual),
        shown_by=_across_the_stretch,
    )


def _weigh(sums: Sums) -> Iterator[Clue]:
    if "times" in sums:
        yield from _timing(sums["times"])
    yield _stamina(sums["hours"])


CHECK = Check(
    "automated-play",
    asks="Are a player's times to act, or his hours, beyond a person?",
    needs="times, and names that stand for people",
    honest="A person is quick over some choices and slow over others, and sleeps.",
    families=EVERY_GAME,
    tallies=(Tally("hours", _hours), Tally("times", _times)),
    weigh=_weigh,
    would_see="a player with {:.1%} of his times within a factor of two",
    blatant=1.0,
    subjects=PLAYERS,
    uninformed="the record has no times to act that tell players apart; nobody's hours stand out",
)
