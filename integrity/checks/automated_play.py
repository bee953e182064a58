from collections.abc import Iterator
from math import log
from typing import Final

import numpy as np
import polars as pl

from ingest import events as ev
from integrity import evidence
from integrity.check import EVERY_GAME, PLAYERS, Check, Clue, Sums, Tally
from integrity.hands import Hands

_STEPS: Final = 8  # to each doubling of a time
_INSTANT: Final = 0.15  # seconds; a fold or check that was chosen beforehand
_BINS: Final = 12 * _STEPS
_REFLEX: Final = _STEPS  # the bins up to 0.3 seconds
# A span of times in steps, the most of a person's that fall in it, and whether only bets count.
_STEADY: Final = ((_STEPS, 0.95, False), (2, 0.6, True))
_PROMPT: Final = 0.993  # the most of a person's times that stay under about twice his median
_HASTY: Final = 0.6  # the most of a person's bets and calls that come within a reflex

_REST: Final = 4  # clock hours without a hand
_DAY: Final = 24
_KEEPS_ON: Final = 0.4  # the chance that someone who has played for a day plays another hour


def _times(hands: Hands) -> pl.DataFrame | None:
    rows = hands.events.filter(
        pl.col("thought").is_not_null(), pl.col("kind") != ev.TIMEOUT, ~pl.col("inferred")
    )
    thought = rows["thought"].to_numpy()
    if not thought.any():
        return None
    # A clock that rounds makes anybody look steady, so each time is spread over its tick.
    tick = min(np.gcd.reduce(thought), ev.SECOND)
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


def _share(name: str, players: pl.Series, hits: np.ndarray, tries: np.ndarray, most: float,
           spans: int, says: str, **more: np.ndarray) -> Iterator[Clue]:  # fmt: skip
    """Nobody stands out where half the room does the same: then it is the clock that is odd."""
    rows = pl.DataFrame({"player": players, "hits": hits, "hands": tries, **more})
    rows = rows.filter(tries > 0).with_columns(value=pl.col("hits") / pl.col("hands"))
    usual = float(np.quantile(rows["value"], 0.5, method="lower")) if len(rows) else 1.0
    if usual < most:
        most = max(most, (1 + usual) / 2)
        weight = evidence.of_share(rows["hits"].to_numpy(), rows["hands"].to_numpy(), most)
        error = (most * (1 - most) / 3 / pl.col("hands")).sqrt()
        rows = rows.with_columns(evidence=weight - log(spans), error=error)
        yield Clue(name, rows, says, "Share of his times", usual, most, shown_by="hands")


def _timing(times: pl.DataFrame) -> Iterator[Clue]:
    players = times["player"].unique().sort()
    counts = np.zeros((2, len(players), _BINS + 1))
    place = players.search_sorted(times["player"]).to_numpy(), times["step"].to_numpy() + 1
    counts[0][place], counts[1][place] = times["hands"], times["bets"]
    for span, most, only_bets in _STEADY:
        running = counts[int(only_bets)].cumsum(axis=1)
        within = running[:, span:] - running[:, :-span]
        start = _INSTANT * 2 ** (within.argmax(axis=1) / _STEPS)
        yield from _share(
            f"steady {span}", players, within.max(axis=1), running[:, -1], most, _BINS,
            "{player} took between {low:.2f} and {high:.2f} seconds over {value:.1%} of"
            " {hands:,.0f} choices, which is steadier than a person.",
            low=start, high=start * 2 ** (span / _STEPS),
        )  # fmt: skip
    running = counts[0].cumsum(axis=1)
    slow = ((running < running[:, -1:] / 2).sum(axis=1) + _STEPS - 1).clip(max=_BINS)
    yield from _share(
        "prompt", players, running[np.arange(len(slow)), slow], running[:, -1], _PROMPT, _BINS,
        "{player} made {value:.1%} of {hands:,.0f} choices within {high:.2f} seconds, where a"
        " person sometimes stops to think.",
        high=_INSTANT * 2 ** (slow / _STEPS),
    )  # fmt: skip
    yield from _share(
        "hasty", players, counts[1][:, : _REFLEX + 1].sum(axis=1), counts[1].sum(axis=1), _HASTY, 1,
        "{player} made {value:.0%} of {hands:,.0f} bets and calls within 0.3 seconds, which is"
        " quicker than a person.",
    )  # fmt: skip


def _stamina(hours: pl.DataFrame) -> Clue:
    rested = (pl.col("hour").diff().fill_null(0) > _REST).cum_sum().over("player")
    rows = (
        hours.sort("player", "hour")
        .group_by("player", rested.alias("stretch"))
        .agg(value=pl.len().cast(pl.Float64), hands=pl.col("hands").sum())
        .group_by("player")
        .agg(pl.col("value").max(), pl.col("hands").sum())
    )
    # Invented or shared clocks keep everybody up for days.
    usual = float(np.quantile(rows["value"], 0.9, method="lower"))
    beyond = pl.col("value") - max(_DAY, 1.5 * usual)
    return Clue(
        "hours",
        rows.with_columns(evidence=beyond * -log(_KEEPS_ON), error=float("inf")),
        f"{{player}} played for {{value:,.0f}} hours with no rest of {_REST} hours.",
        "Most hours played without a rest",
        honest=usual,
        shown_by="hands",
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
