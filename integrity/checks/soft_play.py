from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from integrity import evidence
from integrity.check import LEAST_SHARED, PAIRS, POT_GAMES, Check, Clue, Sums, Tally, both_ways
from integrity.choices import first_turns, rivals_at, turns
from integrity.hands import Flags, Hands
from integrity.shared import once

# An honest player may adjust to an opponent, down to this share of his usual bets.
_ONE_WAY: Final = 0.55
_MUTUAL: Final = 0.7
_GOOD: Final = 0.5
_PLACE: Final = ("seat", "ordinal", "bettor")
_SPOTS: Final = {
    "alone": "when the two were alone in a pot",
    "direct": "when alone in a pot or facing the other's bet",
    "late": "after the first round with both in the pot",
    "in": "with both in the pot",
}


def _entered(hands: Hands, rows: pl.DataFrame) -> Flags:
    """For each turn, the opponents who have chosen to be in the pot, or the only one left."""
    rivals = rivals_at(hands, rows)
    acted = first_turns(hands)[rows["hand"].to_numpy()] < rows["ordinal"].to_numpy()[:, None]
    entered: Flags = rivals & (acted | (rivals.sum(axis=1, keepdims=True) == 1))
    return entered


@once
def _chances_to_bet(hands: Hands) -> pl.DataFrame:
    """His turns with a good hand, and how often the room bets in such a spot."""
    bettor = pl.when("raises").then("seat").shift().forward_fill().over("hand", "stage")
    rows = turns(hands).with_columns(bettor=bettor)
    rows = rows.filter("can_raise", pl.col("power") >= _GOOD, pl.col("who") > 0)
    bet = pl.col("raises").cast(pl.Float64)
    due = bet.mean().over("stage", "facing", "crowd", "band")
    contested = pl.lit(pl.Series(_entered(hands, rows).sum(axis=1) > 0))
    spots = {"alone": pl.col("rivals") == 1, "late": pl.col("later"), "in": contested}
    spots["direct"] = spots["alone"] | pl.col("bettor").is_not_null()
    return rows.select(
        "hand", "seat", "ordinal", "bettor", player="who",
        **{spot: bet * is_so for spot, is_so in spots.items()},
        **{f"{spot}_due": due * is_so for spot, is_so in spots.items()},
    ).filter(contested)  # fmt: skip


def _players(hands: Hands) -> pl.DataFrame:
    return _chances_to_bet(hands).drop(_PLACE).with_columns(hands=1.0)


def _pairs(hands: Hands) -> pl.DataFrame:
    rows = _chances_to_bet(hands)
    hand = rows["hand"].to_numpy()
    turn, rival = _entered(hands, rows).nonzero()
    pairs: pl.DataFrame = rows[turn].with_columns(other=hands.who[hand[turn], rival])
    at_him = (pl.col("bettor") == pl.Series(rival)).fill_null(True)
    spared = pl.col("in_due") + pl.col("alone_due") - pl.col("in") - pl.col("alone")
    pairs = pairs.with_columns(pl.col("direct", "direct_due") * at_him, hands=1.0, spared=spared)
    return pairs.drop(_PLACE).filter(pl.col("other") > 0)


def _against_the_rest(pairs: pl.DataFrame, players: pl.DataFrame, spot: str) -> pl.DataFrame:
    """The bets that he made, and those that he would have made against anyone else."""
    made, due, usual = pl.col(spot), pl.col(f"{spot}_due"), pl.col("usual")
    rows = pairs.join(players, on="player", suffix="_all").with_columns(
        elsewhere=(pl.col(f"{spot}_all") - made).clip(lower_bound=0)
    )
    rows = rows.with_columns(
        usual=due * pl.col("elsewhere") / (pl.col(f"{spot}_due_all") - due + 1)
    )
    # If everybody is wary of this opponent, so may he be.
    wary = (made.sum().over("other") - made + 5) / (usual.sum().over("other") - usual + 5)
    usual *= wary.clip(upper_bound=1)
    return rows.select("player", "other", "hands", "elsewhere", made=made, usual=usual)


def _clue(name: str, rows: pl.DataFrame, least: float, says: str) -> Clue:
    rows = rows.filter(pl.col("usual") > 0)
    made, usual, elsewhere = (rows[column].to_numpy() for column in ("made", "usual", "elsewhere"))
    return Clue(
        name,
        rows.with_columns(
            value=made / usual,
            error=np.sqrt(least / 2 / usual),
            evidence=evidence.of_rate(made, least * usual, elsewhere, fewer=True),
        ),
        says + ", where hands as good brought about {usual:,.0f} against anyone else.",
        "Bets with good hands, over those made against others",
        honest=1.0,
        allowed=1 - least,
        shown_by="spared",
    )


def _weigh(sums: Sums) -> Iterator[Clue]:
    spots = {spot: _against_the_rest(sums["sparing"], sums["betting"], spot) for spot in _SPOTS}
    for spot, when in _SPOTS.items():
        says = f"{{player}} and {{other}} bet or raised {{made:,.0f}} times {when}"
        yield _clue(f"mutual {spot}", both_ways(spots[spot]), _MUTUAL, says)
    for spot, when in _SPOTS.items():
        says = f"{{player}} bet or raised at {{other}} {{made:,.0f}} times {when}"
        yield _clue(spot, spots[spot], _ONE_WAY, says)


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
