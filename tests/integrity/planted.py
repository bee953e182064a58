"""Cheats of play written into the frames of real hold'em hands. The others play as they did."""

import polars as pl

from ingest.cards import parse_cards
from ingest.events import BET, CALL, CHECK, DEAL, FOLD, RAISE
from tests.integrity.rooms import merit


def _with_names(seats, events):
    names = seats.select("hand_key", "player", actor=pl.col("seat_index").cast(pl.Int8))
    return events.join(names, on=["hand_key", "actor"], how="left", maintain_order="left")


def _still_in(name):
    his = pl.col("player") == name
    return his.any().over("hand_key") & (
        (his & (pl.col("kind") == FOLD)).cum_sum().over("hand_key") == 0
    )


def worse_start_folds(seats, events, pair):
    rows = _with_names(seats, events)
    start = (
        pl.when(kind=DEAL)
        .then("cards")
        .map_elements(lambda cards: merit(list(parse_cards(cards))), pl.Float64)
    )
    rows = rows.with_columns(start=start)
    for one, other in (pair, pair[::-1]):
        his, partners = (
            pl.col("start").filter(player=name).max().over("hand_key") for name in (one, other)
        )
        turn = (pl.col("player") == one) & pl.col("choice").is_not_null()
        yields = (turn & (pl.col("to_call") > 0) & _still_in(other) & (his < partners)).fill_null(
            False
        )
        rows = rows.with_columns(yields=yields).with_columns(
            pl.when("yields").then(new).otherwise(name).cast(events.schema[name]).alias(name)
            for name, new in (("kind", FOLD), ("choice", FOLD), ("amount", 0))
        )
        rows = rows.filter(
            ~(turn & (pl.col("yields").cum_sum().over("hand_key") > pl.col("yields")))
        )
    return rows.select(events.columns)


def never_bet_at_each_other(seats, events, pair):
    spares = (
        pl.col("player").is_in(pair)
        & _still_in(pair[0])
        & _still_in(pair[1])
        & pl.col("choice").is_in([BET, RAISE])
    )
    meekly = pl.when(pl.col("to_call") > 0).then(CALL).otherwise(CHECK)
    return _with_names(seats, events).select(
        pl.exclude("player", "kind", "choice"),
        *(
            pl.when(spares).then(meekly).otherwise(name).cast(events.schema[name]).alias(name)
            for name in ("kind", "choice")
        ),
    )
