"""What is worth drawing whether or not there is a lead: the deal, the returns and the flows."""

from math import sqrt
from typing import Final

import polars as pl

from ingest.cards import card_text
from integrity.evenness import FOLLOWING
from integrity.results import CardCount, Flow, Return
from warehouse.stats.shape import EXPECTED

_BAND: Final = 2.58  # standard deviations, which hold 99 days in 100
_FLOWS: Final = 50  # for each site


def card_counts(cards: pl.DataFrame) -> list[CardCount]:
    counts = cards.filter(pl.col("part") != FOLLOWING, pl.col("due") > 0)
    counts = counts.group_by("site", "game", "card").agg(pl.col("hands", "due").sum())
    return [
        CardCount(site=site, game=game, card=card_text(card), seen=seen, expected=round(due, 2))
        for site, game, card, seen, due in counts.sort("site", "game", "card").rows()
    ]


def returns(days: pl.DataFrame) -> list[Return]:
    """Ante, Blind and Play are expected to return what they do under good play."""
    running = days.sort("day").with_columns(pl.selectors.float().cum_sum().over("site", "bet"))
    found = []
    for day in running.sort("site", "bet", "day").rows(named=True):
        plays, bet = day["hands"], day["bet"]
        expected = day["trips_due"] / plays if bet == "trips" else float(EXPECTED[bet])
        band = _BAND * sqrt(day["variance"]) / plays
        figures = {"actual": day["net"] / plays, "expected": expected}
        figures |= {"low": expected - band, "high": expected + band}
        rounded = {name: round(value, 4) for name, value in figures.items()}
        found.append(Return(site=day["site"], bet=bet, day=day["day"], plays=plays, **rounded))
    return found


def largest_flows(pairs: pl.DataFrame) -> pl.DataFrame:
    losses = pairs.select(pl.selectors.string(), "hands", "flow").filter(pl.col("flow") > 0)
    return losses.filter(pl.col("flow").rank("min", descending=True).over("site") <= _FLOWS)


def flows(largest: pl.DataFrame) -> list[Flow]:
    rows = largest.sort("flow", "player", "other", descending=True)
    return [
        Flow(site=site, game=game, loser=loser, winner=winner, hands=hands, units=round(flow, 1))
        for site, game, loser, winner, hands, flow in rows.select(
            "site", "game", "player", "other", "hands", "flow"
        ).rows()
    ]
