"""The rows of `derived_results`: what each summary or tournament hand says of each player."""

from typing import Any

import polars as pl

from ingest.tournaments.result import Result
from warehouse.frames import text_column
from warehouse.load.batch import Batch, as_time
from warehouse.load.play_rows import LARGEST


def result_rows(batch: Batch, items: pl.DataFrame) -> pl.DataFrame:
    """`items` are those of the batch's that are wanted, with their keys."""
    keys = dict(items.select("item", "hand_key").iter_rows()) if batch.results else {}
    found = [(keys[item], result) for item, result in batch.results if item in keys]
    if not found:
        return pl.DataFrame()
    hand_keys, results = zip(*found, strict=True)
    columns = map(_column, Result._fields, zip(*results, strict=True))
    return pl.DataFrame([pl.Series("hand_key", hand_keys), *columns]).with_columns(
        as_time("started_at"), ordinal=pl.int_range(pl.len()).over("hand_key")
    )


def _column(name: str, cells: tuple[Any, ...]) -> pl.Series:
    if isinstance(cells[0], str):
        return text_column(name, cells)
    if isinstance(cells[0], bool):
        return pl.Series(name, cells, pl.Boolean)
    return pl.Series(name, [None if n is None or n > LARGEST else n for n in cells], pl.Int64)
