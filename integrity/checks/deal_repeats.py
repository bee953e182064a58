from collections.abc import Iterator

import polars as pl

from integrity import evidence
from integrity.check import EVERY_GAME, THE_DECK, Check, Clue, Sums, Tally
from integrity.deals import kept_runs, runs
from integrity.hands import Hands


def _compared(hands: Hands) -> pl.DataFrame:
    return (
        runs(hands)
        .group_by("length")
        .agg(
            pl.col("chance").sum(),
            kept=pl.col("kept").sum().cast(pl.Float64),
            hands=pl.col("hand").n_unique().cast(pl.Float64),
        )
    )


def _runs(hands: Hands) -> pl.DataFrame:
    kept = kept_runs(hands)
    key = hands.keys[kept["hand"].to_numpy()]
    return kept.select("length", "run", first_key=key, last_key=key, hands=pl.lit(1.0))


def _weigh(sums: Sums) -> Iterator[Clue]:
    """A hand repeats one of the runs kept with at most the chance of each times their number."""
    again = sums.get("runs")
    compared = sums["compared"].select("hands", "length", "chance", "kept")
    for hands, length, chance, kept in sorted(compared.rows(), reverse=True):
        repeats, keys = 0.0, []
        if again is not None:
            # Two hands that share one run are likely to share several.
            groups = again.filter(length=length).sort(
                "hands", "first_key", descending=[True, False]
            )
            groups = groups.unique("last_key", keep="first", maintain_order=True)
            repeats = groups.select((pl.col("hands") - 1).sum()).item()
            keys = [key for pair in groups.select("first_key", "last_key").rows() for key in pair]
        by_chance = chance * kept
        rows = pl.DataFrame({"keys": [keys]}, {"keys": pl.List(pl.Int64)}).with_columns(
            hands=hands,
            repeats=repeats,
            chance=by_chance,
            value=repeats / hands,
            error=(0.5 + by_chance**0.5) / hands,
            evidence=evidence.of_excess(repeats, by_chance),
        )
        yield Clue(
            f"runs of {length}",
            rows,
            f"{{repeats:,.0f}} of {{hands:,.0f}} deals repeat a run of {length} or more cards from"
            " an earlier one, where chance would give {chance:,.1f} at most.",
            "Share of deals that repeat an earlier one",
            allowed=by_chance / hands,
        )


CHECK = Check(
    "deal-repeats",
    asks="Does a deck, or a long run of one, come back more often than chance allows?",
    needs="five or more cards of a hand that are seen whatever the play",
    honest="Nine cards in the same order do not come twice in a lifetime of fair shuffles.",
    families=EVERY_GAME,
    tallies=(Tally("compared", _compared), Tally("runs", _runs, least=2)),
    weigh=_weigh,
    would_see="repeats in {:.2%} of deals",
    blatant=0.1,
    subjects=THE_DECK,
    pooled=False,
)
