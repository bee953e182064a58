"""A batch: the workers' columns as frames, on their way to one transaction."""

from dataclasses import dataclass
from itertools import accumulate, chain
from typing import Final

import numpy as np
import polars as pl

from audit.result import Finding
from ingest.hand_text import SUMMARY
from ingest.tournaments.result import Result
from warehouse.frames import text_column
from warehouse.load.audited import NULL, Audited, Piece
from warehouse.load.columns import IMPORTED

_NULLABLE: Final = ("started_at", "hand_number", "button", "expected_net", "stack")
# Seconds to the years 2 and 9998. A time outside them would break whoever reads it, in any zone.
_CALENDAR: Final = (-62_104_060_800, 253_339_228_800)
_FLAGS: Final = ("dealt_in", "is_hero", "is_person", "showed")

IS_HAND: Final = pl.col("verdict").is_in(IMPORTED)
IS_SUMMARY: Final = pl.col("verdict") == SUMMARY


@dataclass
class Batch:
    """`item` numbers the hand texts from 0, and ties the rest to them."""

    items: pl.DataFrame
    seats: pl.DataFrame
    actions: pl.DataFrame
    findings: list[tuple[int, Finding]]
    results: list[tuple[int, Result]]

    @staticmethod
    def of(audited: Audited) -> "Batch":
        """Empties the audited, so that the texts are not held twice."""
        words = _Words(audited.words)
        items = words.frame(audited.items, list(audited.items[0].numbers)).with_columns(
            item=pl.int_range(pl.len(), dtype=pl.Int64),
            started_at=as_time("started_at"),
        )
        owners = _owners(items["seat_count"])
        seats = words.frame(audited.seats, ["stack", "net"]).with_columns(
            pl.col(_FLAGS).cast(pl.Boolean),
            pl.col("inferred").replace("", None),
            *items.select("records", "carried_in")[owners],
            item=owners,
        )
        dealt = np.bincount(owners.to_numpy(), seats["dealt_in"].to_numpy(), items.height)
        items = items.with_columns(players=pl.Series(dealt).cast(pl.Int64))
        actions = words.frame(audited.actions, []).with_columns(item=_owners(items["action_count"]))
        return Batch(items, seats, actions, audited.findings, audited.results)


def as_time(seconds: str) -> pl.Expr:
    return (pl.col(seconds).clip(*_CALENDAR) * 1_000_000).cast(pl.Datetime("us"))


def _owners(counts: pl.Series) -> pl.Series:
    return pl.Series(np.repeat(np.arange(counts.len(), dtype=np.int64), counts.to_numpy()))


class _Words:
    """Those of every task, in one column."""

    def __init__(self, by_task: list[list[str]]) -> None:
        self._starts = [np.uint32(start) for start in accumulate(map(len, by_task), initial=0)]
        self._column = text_column("", list(chain(*by_task)))
        by_task.clear()

    def frame(self, pieces: list[Piece], wide: list[str]) -> pl.DataFrame:
        """Numbers stay as narrow as they came, unless they are to be reckoned with."""
        columns = [self._texts(name, pieces) for name in pieces[0].texts]
        for name in pieces[0].numbers:
            cells = [piece.numbers[name] for piece in pieces]
            kind = np.int64 if name in wide else None
            columns.append(pl.Series(name, np.concatenate(cells, dtype=kind)))
        pieces.clear()
        frame = pl.DataFrame(columns)
        return frame.with_columns(
            pl.when(pl.col(name) != NULL).then(name) for name in _NULLABLE if name in frame.columns
        )

    def _texts(self, name: str, pieces: list[Piece]) -> pl.Series:
        places = [
            piece.texts[name].astype(np.uint32) + start
            for piece, start in zip(pieces, self._starts, strict=False)
        ]
        return self._column.gather(np.concatenate(places)).alias(name)
