from collections.abc import Iterator
from typing import Final

import numpy as np
import polars as pl

from audit.facts.record import BIG_BETS
from integrity import evidence
from integrity.check import LEAST_SHARED, PAIRS, POT_GAMES, Check, Clue, Sums, Tally
from integrity.choices import departures, rivals_at, turns
from integrity.hands import Hands
from integrity.shared import once

# The ways to hand over a pot.
_WAYS: Final = {
    "several": "lost a pot to {other} that bore two or more signs of a gift",
    "big": "lost a big pot to {other}",
    "huge": "lost a very big pot to {other}",
    "gave_up": "paid into a big pot and then folded to {other}",
    "backed_off": "raised and then folded to {other}",
    "weak": "kept paying {other} with a weak hand",
    "unlike": "paid {other} in a way that was far out of character",
    "thrown": "paid into a big pot and folded at the very end to {other}",
    "best": "folded a strong hand that was the best to {other}",
}
_SIGNS: Final = ("thrown", "backed_off", "weak", "unlike", "best")
_STYLES: Final = 1.5  # how many times oftener two honest players' styles may bring one of these
_PRIOR: Final = 10  # his rate is drawn toward the room's as if by so many such pots
_ONE_SIDED: Final = 6 / 7  # the most of their pots that an honest player loses to another
_BIG_BETS: Final = {"big": 2.5, "huge": 5.0}
_BLINDS_IN_A_BIG_BET: Final = 8  # for what counts as a big pot where bets have no limit
_OUT_OF_CHARACTER: Final = 2.0  # calls and raises in one hand that he would not usually make
_WEAK, _STRONG = 0.45, 0.65


def _conduct(hands: Hands) -> pl.DataFrame:
    """What each player did in each hand."""
    rows = turns(hands)
    hand, seat, stage = (rows[name].to_numpy() for name in ("hand", "seat", "stage"))
    power = hands.strengths[stage, hand]
    leads = power[np.arange(len(rows)), seat] > (power * rivals_at(hands, rows)).max(axis=1)
    paid, folds = pl.col("amount") > 0, ~pl.col("stays")
    raised = pl.col("raises")
    plays = np.zeros(len(rows))
    plays[hands.open[hand]] = departures(hands)["plays"]
    return (
        rows.with_columns(leads=leads & hands.open[hand], plays=plays)
        .group_by("hand", "seat")
        .agg(
            paid=paid.any(),
            folded=folds.any(),
            unlike=pl.col("plays").clip(lower_bound=0).sum() > _OUT_OF_CHARACTER,
            thrown=(folds & (pl.col("stage") == hands.stages - 1)).any(),
            backed_off=folds.any()
            & ((raised.sum() > 1) | (raised & (pl.col("stage") == pl.col("stage").max())).any()),
            weak=((paid.cast(pl.Int8) + raised) * (pl.col("power") < _WEAK)).sum() > 2,
            best=(folds & pl.col("leads") & pl.col("later") & (pl.col("power") > _STRONG)).any(),
        )
    )


@once
def _losses(hands: Hands) -> pl.DataFrame:
    """A row for each player and each opponent in a hand."""
    conduct = _conduct(hands)
    did = {}
    for name in conduct.columns[2:]:
        did[name] = np.zeros(hands.dealt.shape, bool)
        did[name][conduct["hand"], conduct["seat"]] = conduct[name].to_numpy()
    net = hands.by_seat(
        pl.when(pl.col("unit") > 0).then(pl.col("net") / pl.col("unit")).otherwise(0), 0.0
    )
    scale = hands.by_seat(pl.col("unit_kind") != BIG_BETS, False) * (_BLINDS_IN_A_BIG_BET - 1) + 1
    did |= {name: -net >= size * scale for name, size in _BIG_BETS.items()}
    did["gave_up"] = did["big"] & did["folded"]
    did["thrown"] &= did["big"]
    did["several"] = np.sum([did[way] for way in _SIGNS], axis=0) > 1
    won = hands.by_seat(pl.col("net").clip(lower_bound=0), 0.0)
    share = won / np.maximum(won.sum(axis=1, keepdims=True), 1)
    others = ~np.eye(hands.width, dtype=bool)
    hand, seat, rival = ((hands.who > 0)[..., None] & hands.dealt[:, None] & others).nonzero()
    lost = (share[hand, rival] > 0.5) & (share[hand, seat] == 0)
    # Neighbours and short tables meet in more pots, so the room's rate is taken seat by seat.
    position = hands.by_seat(pl.col("position"), 0)
    spot = (hands.dealt.sum(axis=1)[hand] * 8 + position[hand, seat]) * 8 + position[hand, rival]
    columns = {}
    for way in _WAYS:
        columns[way] = (did[way][hand, seat] & lost).astype(np.float32)
        rate = np.bincount(spot, columns[way]) + 20 * columns[way].sum() / max(len(hand), 1) + 1e-3
        columns[f"{way}_due"] = (rate / (np.bincount(spot) + 20))[spot].astype(np.float32)
    fought = did["paid"][hand, seat] & did["paid"][hand, rival]
    loss = np.maximum(-net, 0)
    flow = loss[hand, seat] * share[hand, rival] - loss[hand, rival] * share[hand, seat]
    return pl.DataFrame(
        {
            "hand": hand,
            "player": hands.who[hand, seat],
            "other": hands.who[hand, rival],
            "lost": 1.0 * (fought & lost),
            "won": 1.0 * (fought & (share[hand, seat] > 0.5) & (share[hand, rival] == 0)),
            "flow": flow,
            "flow_spread": flow * flow,
            **columns,
        }
    ).with_columns(hands=1.0)


def _pairs(hands: Hands) -> pl.DataFrame:
    shown = pl.col("flow") * (1 + pl.sum_horizontal(_SIGNS))
    return _losses(hands).filter(pl.col("other") > 0).with_columns(handed=shown)


def _players(hands: Hands) -> pl.DataFrame:
    return _losses(hands).drop("other", "lost", "won", "flow", "flow_spread")


def _oftener(pairs: pl.DataFrame, way: str) -> Clue:
    """He is compared with himself against others, and the winner with what others pay him."""
    count, due, usual = pl.col(way), pl.col(f"{way}_due"), pl.col("usual")
    elsewhere = (pl.col(f"{way}_all") - count).clip(lower_bound=0) + _PRIOR
    rest = (pl.col(f"{way}_due_all") - due).clip(lower_bound=0)
    rows = pairs.with_columns(elsewhere=elsewhere, usual=due * elsewhere / (rest + _PRIOR))
    drawn = (count.sum().over("other") - count + 3) / (usual.sum().over("other") - usual + 3)
    drawn = drawn.clip(lower_bound=1)  # the odder the winner, the more unevenly others meet him
    rows = rows.select(
        "player", "other", "hands", "elsewhere", "paying",
        count=count, usual=usual * drawn, styles=_STYLES * drawn**0.25,
    )  # fmt: skip
    counts, usuals, elsewheres = (rows[name].to_numpy() for name in ("count", "usual", "elsewhere"))
    weight = evidence.of_rate(counts, rows["styles"].to_numpy() * usuals, elsewheres)
    return Clue(
        way,
        rows.with_columns(
            value=(pl.col("count") - usual) / pl.col("hands"),
            error=(2 * _STYLES * usual + 2).sqrt() / pl.col("hands"),
            evidence=np.where(rows["paying"], weight, np.minimum(weight, 0)),
        ),
        f"In {{count:,.0f}} of {{hands:,.0f}} hands together {{player}} {_WAYS[way]}, where their"
        " play with others would give about {usual:,.0f}.",
        "Share of their hands lost in this way, beyond the usual",
        allowed=(_STYLES - 1) * usuals.sum() / max(rows["hands"].to_numpy().sum(), 1),
        shown_by="handed",
    )


def _weigh(sums: Sums) -> Iterator[Clue]:
    pairs = sums["losing"].join(sums["losing_to_all"], on="player", suffix="_all")
    # Two wild players lose big pots to each other, but the chips go both ways.
    pairs = pairs.with_columns(paying=pl.col("flow") > pl.col("flow_spread").sqrt())
    for way in _WAYS:
        yield _oftener(pairs, way)
    fought = pairs.select("player", "other", "lost", hands=pl.col("lost") + pl.col("won"))
    fought = fought.filter(pl.col("hands") > 0)
    yield Clue(
        "one-sided",
        fought.with_columns(
            value=pl.col("lost") / pl.col("hands"),
            error=0.5 / pl.col("hands").sqrt(),
            evidence=evidence.of_share(
                fought["lost"].to_numpy(), fought["hands"].to_numpy(), _ONE_SIDED
            ),
        ),
        "{player} lost {lost:,.0f} of the {hands:,.0f} pots that he fought with {other}.",
        "Share of their pots lost",
        honest=0.5,
        shown_by="handed",
    )


CHECK = Check(
    "chip-dumping",
    asks="Does he hand one player chips that his cards and habits do not explain?",
    needs="names that stand for people",
    honest="A loser loses to everybody in the same ways, and a winner wins from everybody.",
    families=POT_GAMES,
    tallies=(Tally("losing", _pairs, least=LEAST_SHARED), Tally("losing_to_all", _players)),
    weigh=_weigh,
    would_see="a pot handed over in {:.0%} of two players' hands",
    blatant=0.5,
    subjects=PAIRS,
)
