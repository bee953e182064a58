"""The seal on one table's rows in one batch.

The digest is SHA-256 over values in a fixed order and encoding, so it depends on no library's
version and on no table's layout. The marks are small checksums, one a hand or other subject. They
prove nothing, and serve only to say which rows broke a digest.
"""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Final, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

# Rows are sealed in the order of whichever of these the table has. The first is the subject.
_ORDER: Final = ("hand_key", "seat_index", "ordinal", "file_number", "finding_id")
_NULL: Final = -(2**63)
_MIXER: Final = np.uint64(0x9E3779B97F4A7C15)
_SLICE: Final = 8192  # rows of text copied at a time

Marks = NDArray[np.uint64]


class Seal(NamedTuple):
    table_name: str
    column_names: str
    row_count: int
    digest: str


def subject_column(columns: list[str]) -> str | None:
    return next((name for name in _ORDER[:-1] if name in columns), None)


def in_order(rows: pl.DataFrame) -> pl.DataFrame:
    order = [name for name in _ORDER if name in rows.columns]
    if not order or rows.select(pl.arg_sort_by(order)).to_series().is_sorted():
        return rows  # as they nearly always are, and sorting would copy them
    return rows.sort(order)


def seal(table_name: str, rows: pl.DataFrame) -> tuple[Seal, pl.DataFrame]:
    """The seal and the marks of rows that are `in_order`."""
    digest = hashlib.sha256()
    marks = np.zeros(rows.height, np.uint64)
    encode = _by_column if table_name.startswith("derived_") else _by_row
    for piece in encode(rows, marks):
        digest.update(piece)
    sealed = Seal(table_name, ",".join(rows.columns), rows.height, digest.hexdigest())
    return sealed, _by_subject(rows, marks * _MIXER)


def _by_row(rows: pl.DataFrame, marks: Marks) -> Iterator[bytes | memoryview]:
    """Each column's numbers, or its texts' lengths, and then each row's texts. Fills `marks`."""
    for column in rows:
        numbers = np.ascontiguousarray(_as_numbers(column).to_numpy(), "<i8")
        yield numbers.data
        marks += numbers.view(np.uint64)
        marks *= _MIXER
    texts = [pl.col(name) for name, kind in rows.schema.items() if kind == pl.String]
    for start in range(0, rows.height if texts else 0, _SLICE):
        joined = pl.concat_str(texts, ignore_nulls=True).cast(pl.Binary)
        cells = rows.slice(start, _SLICE).select(joined).to_series()
        filled = (cells.bin.size() > 0).arg_true()
        lines = cells.gather(filled).to_list()
        yield b"".join(lines)
        marks[filled.to_numpy() + start] += np.fromiter(map(zlib.crc32, lines), np.uint64)


def _by_column(rows: pl.DataFrame, marks: Marks) -> Iterator[bytes | memoryview]:
    """A third of the work, for the long tables: numbers are narrow, and texts leave no mark."""
    for column in rows:
        yield b"n" if column.has_nulls() else b"v"
        if column.has_nulls():
            yield np.packbits(column.is_null().to_numpy()).data
        present = column.drop_nulls()
        numbers = _as_numbers(present).to_numpy()
        low, high = (int(numbers.min()), int(numbers.max())) if numbers.size else (0, 0)
        width = next(size for size in (1, 2, 4, 8) if max(~low, high) < 1 << 8 * size - 1)
        yield bytes([width])
        yield np.ascontiguousarray(numbers, f"<i{width}").data
        if column.dtype == pl.String:
            yield present.str.join().cast(pl.Binary).item()
        if low or high:
            places = column.is_not_null().to_numpy() if column.has_nulls() else slice(None)
            marks[places] += numbers.astype(np.int64).view(np.uint64)
        marks *= _MIXER


def _as_numbers(column: pl.Series) -> pl.Series:
    if column.dtype == pl.String:
        column = column.str.len_bytes()
    elif column.dtype == pl.Datetime:
        column = column.dt.epoch("us")
    elif column.dtype == pl.Float64:
        return pl.Series(column.to_numpy().view(np.int64))  # its bits, so that nothing is rounded
    return column.cast(pl.Int64).fill_null(_NULL) if column.has_nulls() else column


def _by_subject(rows: pl.DataFrame, marks: Marks) -> pl.DataFrame:
    name = subject_column(rows.columns)
    subjects = _as_numbers(rows[name]).to_numpy() if name else np.zeros(rows.height, np.int64)
    distinct, starts = np.unique(subjects, return_index=True)
    sums = np.add.reduceat(marks, starts) >> np.uint64(32)
    return pl.DataFrame({"subject": distinct.astype(np.int64), "mark": sums.astype(np.uint32)})
