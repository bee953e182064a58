from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from integrity import evidence
from integrity.check import (
    LEAST_SHARED,
    MUTUAL,
    PAIRS,
    POT_GAMES,
    Check,
    Clue,
    Sums,
    Tally,
    both_ways,
    rows_of,
)
from integrity.choices import turns
from integrity.hands import Flags, Hands, Indexes

# An honest player may adjust to an opponent, down to this share of his usual readiness to bet.
_ONE_WAY: Final = 0.55
_BOTH_WAYS: Final = 0.7
_LIKELY: Final = 0.05  # a less likely one is not missed
_SPOTS: Final = {
    "alone": "when the two were alone in a pot",
    "direct": "when alone in a pot or facing the other's bet",
    "in": "with both in the pot",
    "late": "after the first round with both in the pot",
}


def _chances_to_bet(hands: Hands, turn: Indexes, direct: Flags) -> pl.DataFrame:
    """The bets that he made at these turns, and those that were due, in each kind of spot."""
    t = turns(hands)
    bet, due, alone = t.raises[turn], t.would_raise[turn], t.crowd[turn] == 1
    spots = {"alone": alone, "direct": alone | direct, "in": True, "late": t.later[turn]}
    columns = {
        f"{spot}_{name}": (value * is_so).astype(np.float32)
        for name, value in (("made", bet), ("wait", evidence.wait(bet, due)), ("due", due))
        for spot, is_so in spots.items()
    }
    return rows_of(hand=t.hand[turn], player=t.who[turn], **columns)


def _opponents(hands: Hands) -> Flags:
    """For each turn at which he might well have bet, those whom he would have bet at."""
    t = turns(hands)
    chances = t.may_raise & t.known & (t.who > 0) & (t.would_raise > _LIKELY)
    entered: Flags = t.rivals & (~t.waiting | (t.crowd == 1)[:, None]) & chances[:, None]
    return entered


def _pairs(hands: Hands) -> pl.DataFrame:
    t, (turn, rival) = turns(hands), _opponents(hands).nonzero()
    spared = pl.col("in_due") + pl.col("alone_due") - pl.col("in_made") - pl.col("alone_made")
    rows = _chances_to_bet(hands, turn, t.bettor[turn] == rival)
    rows = rows.with_columns(other=hands.who[t.hand[turn], rival], spared=spared)
    return rows.filter(pl.col("other") > 0)


def _players(hands: Hands) -> pl.DataFrame:
    turn = np.flatnonzero(_opponents(hands).any(axis=1))
    return _chances_to_bet(hands, turn, turns(hands).bettor[turn] >= 0).drop("^.*_due$")


def _against_the_rest(pairs: pl.DataFrame, spot: str) -> pl.DataFrame:
    """The bets that he made, and those that he would have made against anyone else."""
    made, wait = pl.col(f"{spot}_made"), pl.col(f"{spot}_wait")
    elsewhere = (pl.col(f"{spot}_made_all") - made).clip(lower_bound=0)
    rest = (pl.col(f"{spot}_wait_all") - wait).clip(lower_bound=0) + 1
    # If there is one at whom he bets far more, a maniac perhaps, he does not spare all the others.
    made_most, wait_most = (one.get((made - wait).arg_max()).over("player") for one in (made, wait))
    without = (elsewhere - made_most).clip(lower_bound=1) / (rest - wait_most).clip(lower_bound=1)
    readiness = pl.min_horizontal(elsewhere / rest, without)
    rows = pairs.with_columns(elsewhere=elsewhere, ready=readiness, waited=wait * readiness)
    # If everybody is wary of this opponent, so may he be.
    waited = pl.col("waited")
    wary = (made.sum().over("other") - made + 5) / (waited.sum().over("other") - waited + 5)
    wary = wary.clip(upper_bound=1)
    usual = pl.col(f"{spot}_due") * pl.col("ready").clip(upper_bound=1) * wary
    return rows.select(
        "player", "other", "hands", "elsewhere", made=made, waited=waited * wary, usual=usual
    )


def _clue(name: str, rows: pl.DataFrame, least: float, says: str) -> Clue:
    rows = rows.filter(pl.col("usual") > 0)
    made, waited, usual, elsewhere = (
        rows[column].to_numpy() for column in ("made", "waited", "usual", "elsewhere")
    )
    weight = evidence.of_rate(made, least * waited, elsewhere, fewer=True)
    if "bold" in rows.columns:
        weight = np.where(rows["bold"] > 0, np.minimum(weight, 0), weight)
    return Clue(
        name,
        rows.with_columns(value=made / usual, error=np.sqrt(least / 2 / usual), evidence=weight),
        says + ", where hands as good brought about {usual:,.0f} against anyone else.",
        "Bets made, over those that hands as good bring against others",
        honest=1.0,
        allowed=1 - least,
        shown_by="spared",
    )


def _weigh(sums: Sums) -> Iterator[Clue]:
    pairs = sums["sparing"].join(sums["betting"], on="player", suffix="_all")
    spots = {spot: _against_the_rest(pairs, spot) for spot in _SPOTS}
    # It is not mutual if one of them bets as ever, as does a dumper whose partner only calls.
    bold = pl.col("made") > _BOTH_WAYS * pl.col("waited") + 1
    for spot, when in _SPOTS.items():
        says = f"{{player}} and {{other}} bet or raised {{made:,.0f}} times {when}"
        yield _clue(MUTUAL + spot, both_ways(spots[spot].with_columns(bold=bold)), _BOTH_WAYS, says)
    # Others raise a maniac with less. One who does not adjust so is not sparing him.
    bets, chances = pl.col("in_made"), pl.col("hands")
    boldness = (bets / chances / (bets.sum() / chances.sum())).clip(lower_bound=1)
    wild = sums["betting"].select(other="player", wild=boldness)
    for spot, when in _SPOTS.items():
        says = f"{{player}} bet or raised at {{other}} {{made:,.0f}} times {when}"
        rows = spots[spot].join(wild, on="other", how="left")
        rows = rows.with_columns(pl.col("waited") / pl.col("wild").fill_null(1))
        yield _clue(spot, rows, _ONE_WAY, says)


CHECK = Check(
    "soft-play",
    asks="Does he spare one player the bets that he makes against the rest, with hands as strong?",
    needs="his cards, and names that stand for people",
    honest="He bets a good hand about as often against one opponent as against another.",
    families=POT_GAMES,
    tallies=(Tally("sparing", _pairs, least=LEAST_SHARED // 2), Tally("betting", _players)),
    weigh=_weigh,
    would_see="two players who spare each other {:.0%} of their bets",
    blatant=1.0,
    subjects=PAIRS,
)
