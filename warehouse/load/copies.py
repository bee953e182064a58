"""Copies of one hand that were played alike, and yet cannot both be true.

A record's `play` leaves out names and hidden cards, which differ from seat to seat. But two copies
from one seat, or two of the house's own, must agree on those too, wherever both give them.
"""

from typing import Final

import polars as pl

from warehouse.database import Connection
from warehouse.frames import fetch
from warehouse.load.batch import IS_HAND
from warehouse.load.packing import short_hash

RECORD: Final = ("identity", "play")

_SEAT: Final = ("seat_index", "is_hero", "player", "cards")
_MAY_BE_GARBLED: Final = r"[^ -~]|\?"  # by saving it in another encoding


def with_own_play(
    connection: Connection,
    items: pl.DataFrame,
    seats: pl.DataFrame,
    known: pl.DataFrame,
    edition: int,
) -> pl.DataFrame:
    """Give each copy that contradicts the first a `play` of its own, so that it conflicts."""
    if known.is_empty() and items["identity"].n_unique() == items.height:
        return items
    seats = seats.select("item", pl.col("seat_index").cast(pl.Int32), *_SEAT[1:])
    hands = items.filter(IS_HAND).select("item", *RECORD)
    firsts = _seats_of_first_copies(connection, hands, seats, known, edition)
    contrary = seats.join(_contradicting(seats, firsts), on="item", how="semi")
    if contrary.is_empty():
        return items
    marks = {
        item: short_hash(repr(sorted(own.select(_SEAT).rows())))
        for (item,), own in contrary.group_by("item")
    }
    mark = pl.col("item").replace_strict(marks, default=0, return_dtype=pl.Int64)
    return items.with_columns(play=pl.col("play").xor(mark))


def _seats_of_first_copies(
    connection: Connection,
    hands: pl.DataFrame,
    seats: pl.DataFrame,
    known: pl.DataFrame,
    edition: int,
) -> pl.DataFrame:
    """Under the `item` of each later copy. The first is stored, or else is in this batch."""
    firsts = (
        hands.join(known, on=RECORD, how="anti")
        .select("item", first=pl.col("item").min().over(RECORD))
        .filter(pl.col("item") != pl.col("first"))
        .join(seats.rename({"item": "first"}), on="first")
        .select(seats.columns)
    )
    repeats = hands.join(known.drop_nulls(), on=RECORD).select("item", "first_key")
    if repeats.is_empty():
        return firsts
    stored = fetch(
        connection,
        f"""SELECT item, {", ".join(_SEAT)} FROM stored_seats JOIN repeats ON hand_key = first_key
        WHERE edition = ? AND hand_key BETWEEN ? AND ?""",
        [edition, repeats["first_key"].min(), repeats["first_key"].max()],
        repeats=repeats,
    )
    return pl.concat([firsts, stored.cast(firsts.schema)])


def _contradicting(seats: pl.DataFrame, firsts: pl.DataFrame) -> pl.DataFrame:
    same_view = (pl.col("is_hero") == pl.col("is_hero_first")).all().over("item")
    other_name = pl.col("player") != pl.col("player_first")
    renamed = (
        other_name
        & ~pl.col("is_hero")  # many exports call him Hero
        & ~(pl.col("player") + pl.col("player_first")).str.contains(_MAY_BE_GARBLED)
    )
    own, first = (pl.col(name).str.split(" ").list.sort() for name in ("cards", "cards_first"))
    redealt = _all_known("cards") & _all_known("cards_first") & (own != first)
    return (
        seats.join(firsts, on=("item", "seat_index"), suffix="_first")
        .filter(same_view)
        .filter(other_name | (pl.col("cards") != pl.col("cards_first")))  # cheap, and leaves few
        .filter(renamed | redealt)
        .select("item")
    )


def _all_known(cards: str) -> pl.Expr:
    return (pl.col(cards) != "") & ~pl.col(cards).str.contains("?", literal=True)
