"""A batch: the workers' columns as frames, on their way to one transaction."""

from dataclasses import dataclass
from itertools import chain, groupby
from typing import Final, cast

import numpy as np
import polars as pl

from audit.result import Finding
from warehouse.frames import text_column
from warehouse.load.audited import APART, NULL, Audited, ColumnSet, Texts
from warehouse.load.columns import IMPORTED

_NULLABLE: Final = (
    "started_at",
    "hand_number",
    "button",
    "expected_net",
    "stack",
    "microseconds",
    "thought",
)
# Seconds to the years 2 and 9998. A time outside them would break whoever reads it, in any zone.
_CALENDAR: Final = (-62_104_060_800, 253_339_228_800)
_FLAGS: Final = ("dealt_in", "is_hero", "is_person", "showed")

IS_HAND: Final = pl.col("verdict").is_in(IMPORTED)


@dataclass
class Batch:
    """`item` numbers the hand texts from 0, and ties the rest to them."""

    items: pl.DataFrame
    seats: pl.DataFrame
    actions: pl.DataFrame
    findings: list[tuple[int, Finding]]

    @staticmethod
    def of(audited: Audited) -> "Batch":
        """Empties the audited as it goes, so that the texts are not held twice."""
        items = _frame(audited.items, list(audited.items.numbers)).with_columns(
            item=pl.int_range(pl.len(), dtype=pl.Int64),
            started_at=(pl.col("started_at").clip(*_CALENDAR) * 1_000_000).cast(pl.Datetime("us")),
        )
        owners = np.repeat(np.arange(items.height), items["seat_count"].to_numpy())
        seats = _frame(audited.seats, ["stack", "net"]).with_columns(
            pl.col(_FLAGS).cast(pl.Boolean),
            pl.col("inferred").replace("", None),
            *items.select("records", "carried_in")[owners],
            item=pl.Series(owners, dtype=pl.Int64),
        )
        dealt = np.bincount(owners, seats["dealt_in"].to_numpy(), items.height)
        items = items.with_columns(players=pl.Series(dealt).cast(pl.Int64))
        return Batch(items, seats, _actions(audited, items), audited.findings)


def _actions(audited: Audited, items: pl.DataFrame) -> pl.DataFrame:
    numbers = _frame(audited.actions, ["microseconds"])
    texts = _frame(audited.action_texts, []).select(pl.all().replace("", None))
    choices = _frame(audited.choices, ["thought"]).cast({"can_raise": pl.Boolean})
    owners = np.repeat(np.arange(items.height), items["action_count"].to_numpy())
    return numbers.drop("has_text", "is_choice").with_columns(
        pl.col("all_in").cast(pl.Boolean),
        *_spread(texts, numbers["has_text"] != 0),
        *_spread(choices, numbers["is_choice"] != 0),
        item=pl.Series(owners, dtype=pl.Int64),
    )


def _spread(rows: pl.DataFrame, where: pl.Series) -> list[pl.Series]:
    """The rows in turn at the places that are true, and nulls at the others."""
    places = pl.select(pl.when(where).then(where.cum_sum() - 1)).to_series()
    return [column.gather(places) for column in rows]


def _frame(given: ColumnSet, wide: list[str]) -> pl.DataFrame:
    """Numbers stay as narrow as they came, unless they are to be reckoned with."""
    columns = [_texts(name, given.texts.pop(name)) for name in list(given.texts)]
    columns += [
        pl.Series(name, np.concatenate(given.numbers.pop(name))) for name in list(given.numbers)
    ]
    frame = pl.DataFrame(columns).cast(dict.fromkeys(wide, pl.Int64))
    return frame.with_columns(
        pl.when(pl.col(name) != NULL).then(name) for name in _NULLABLE if name in frame.columns
    )


def _texts(name: str, pieces: list[Texts]) -> pl.Series:
    runs = []
    for joined, run in groupby(pieces, lambda piece: isinstance(piece, str)):
        if joined:
            cells = text_column(name, cast(list[str], list(run))).str.split(APART).explode()
        else:
            cells = text_column(name, list(chain(*run)))
        runs.append(cells)
    return pl.concat(runs, rechunk=True)
