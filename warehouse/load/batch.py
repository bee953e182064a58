"""A batch: the workers' columns as frames, on their way to one transaction."""

from dataclasses import dataclass
from itertools import chain, groupby
from typing import Final, cast

import numpy as np
import polars as pl

from audit.result import Finding
from warehouse.frames import text_column
from warehouse.load.columns import IMPORTED
from warehouse.load.parcel import APART, NULL, Parcel, Sheet, Texts

_NULLABLE: Final = ("started_at", "hand_number", "button", "expected_net", "stack")
# Seconds to the years 2 and 9998. A time outside them would break whoever reads it, in any zone.
_CALENDAR: Final = (-62_104_060_800, 253_339_228_800)
_FLAGS: Final = ("dealt_in", "is_hero", "showed")

IS_HAND: Final = pl.col("verdict").is_in(IMPORTED)


@dataclass
class Batch:
    """`item` numbers the hand texts from 0, and ties seats and findings to them."""

    items: pl.DataFrame
    seats: pl.DataFrame
    findings: list[tuple[int, Finding]]

    @staticmethod
    def of(parcel: Parcel) -> "Batch":
        """Empties the parcel as it goes, so that the texts are not held twice."""
        items = _frame(parcel.items, list(parcel.items.numbers)).with_columns(
            item=pl.int_range(pl.len(), dtype=pl.Int64),
            started_at=(pl.col("started_at").clip(*_CALENDAR) * 1_000_000).cast(pl.Datetime("us")),
        )
        owners = np.repeat(np.arange(items.height), items["seat_count"].to_numpy())
        seats = _frame(parcel.seats, ["stack", "net"]).with_columns(
            pl.col(_FLAGS).cast(pl.Boolean), item=pl.Series(owners, dtype=pl.Int64)
        )
        dealt = np.bincount(owners, seats["dealt_in"].to_numpy(), items.height)
        items = items.with_columns(players=pl.Series(dealt).cast(pl.Int64))
        return Batch(items, seats, parcel.findings)


def _frame(sheet: Sheet, wide: list[str]) -> pl.DataFrame:
    """Numbers stay as narrow as they came, unless they are to be reckoned with."""
    columns = [_texts(name, sheet.texts.pop(name)) for name in list(sheet.texts)]
    columns += [
        pl.Series(name, np.concatenate(sheet.numbers.pop(name))) for name in list(sheet.numbers)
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
