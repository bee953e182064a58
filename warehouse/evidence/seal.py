"""The seal on one table's rows in one batch.

The digest is a hash of values in a fixed order and encoding, so it depends on no library's version
and on no table's layout. The marks are small checksums, one a hand or other subject. They prove
nothing, and serve only to say which rows broke a digest.
"""

import hashlib
import zlib
from collections.abc import Callable, Iterator
from typing import Any, Final, NamedTuple

import numpy as np
import polars as pl
from blake3 import blake3
from numpy.typing import NDArray

# Rows are sealed in the order of whichever of these the table has. The first is the subject.
_ORDER: Final = ("hand_key", "seat_index", "ordinal", "file_number", "finding_id")
_BLAKE3: Final = "blake3:"
_NULL: Final = -(2**63)
_MIXER: Final = np.uint64(0x9E3779B97F4A7C15)
_SLICE: Final = 2048  # rows of text copied at a time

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
    rising = pl.lit(True)
    for name in reversed(order):
        key, before = pl.col(name), pl.col(name).shift()
        rising = (key > before) | ((key == before) & rising)
    if not order or rows.select(rising.slice(1).fill_null(False).all()).item():
        return rows  # as they nearly always are, and sorting would copy them
    return rows.sort(order)


def seal(table_name: str, rows: pl.DataFrame) -> tuple[Seal, pl.DataFrame]:
    """The seal and the marks of rows that are `in_order`."""
    digest = blake3()
    marks = np.zeros(rows.height, np.uint64)
    weights = np.full(rows.width, _MIXER).cumprod()
    for column, weight in zip(rows, weights, strict=True):
        # The long tables can be rebuilt, so their texts are marked by their lengths alone.
        _add_column(digest.update, column, marks, weight, not table_name.startswith("derived_"))
    marks ^= marks >> np.uint64(32)
    sealed = Seal(table_name, ",".join(rows.columns), rows.height, _BLAKE3 + digest.hexdigest())
    return sealed, _by_subject(rows, marks, 16)


def seal_again(
    table_name: str, rows: pl.DataFrame, sealed: Seal | None
) -> tuple[Seal, pl.DataFrame]:
    """In the way that these rows were sealed."""
    if sealed is None or sealed.digest.startswith(_BLAKE3):
        return seal(table_name, rows)
    return first_release_seal(table_name, rows)


def _add_column(
    feed: Callable[[Any], object], column: pl.Series, marks: Marks, weight: np.uint64, crc: bool
) -> None:
    """A column that holds one value, as most do, costs no more than that value."""
    places: Any = slice(None)
    if column.has_nulls():
        places = column.is_not_null().to_numpy()
        feed(b"n" + np.packbits(~places).tobytes())
        column = column.drop_nulls()
    else:
        feed(b"v")
    if column.is_empty():
        return
    if column.dtype != pl.String:
        column = _as_numbers(column)
    if column[0] == column[-1] and (column == column.head(1)).all():
        column = column.head(1)
    numbers = _as_numbers(column).to_numpy()
    reach = max(~int(numbers.min()), int(numbers.max()))
    width = next(size for size in (1, 2, 4, 8) if reach < 1 << 8 * size - 1)
    feed(bytes([len(numbers) == 1, width]))
    feed(np.ascontiguousarray(numbers, f"<i{width}").view(np.uint8).data)
    own = numbers.astype(np.int64).view(np.uint64)
    if column.dtype == pl.String and crc:
        own += np.fromiter(_fed_checksums(feed, column), np.uint64, len(own))
    elif column.dtype == pl.String:
        feed(column.str.join().cast(pl.Binary).item())
    if own.any():
        own *= weight
        marks[places] += own


def _fed_checksums(feed: Callable[[Any], object], texts: pl.Series) -> Iterator[int]:
    for start in range(0, texts.len(), _SLICE):
        cells = texts.slice(start, _SLICE).cast(pl.Binary).to_list()
        feed(b"".join(cells))
        yield from map(zlib.crc32, cells)


def first_release_seal(table_name: str, rows: pl.DataFrame) -> tuple[Seal, pl.DataFrame]:
    """SHA-256 of each column's numbers, or its texts' lengths, and then of each row's texts."""
    digest = hashlib.sha256()
    marks = np.zeros(rows.height, np.uint64)
    for column in rows:
        numbers = _as_numbers(column).cast(pl.Int64).fill_null(_NULL).to_numpy()
        digest.update(np.ascontiguousarray(numbers, "<i8").data)
        marks += numbers.view(np.uint64)
        marks *= _MIXER
    texts = [pl.col(name) for name, kind in rows.schema.items() if kind == pl.String]
    if texts:
        joined = rows.select(pl.concat_str(texts, ignore_nulls=True)).to_series()
        marks += np.fromiter(_fed_checksums(digest.update, joined), np.uint64, rows.height)
    sealed = Seal(table_name, ",".join(rows.columns), rows.height, digest.hexdigest())
    return sealed, _by_subject(rows, marks, 32)


def _as_numbers(column: pl.Series) -> pl.Series:
    if column.dtype == pl.String:
        return column.str.len_bytes()
    if column.dtype == pl.Datetime:
        return column.dt.epoch("us")
    if column.dtype == pl.Float64:
        return pl.Series(column.to_numpy().view(np.int64))  # its bits, so that nothing is rounded
    return column


def _by_subject(rows: pl.DataFrame, marks: Marks, bits: int) -> pl.DataFrame:
    name = subject_column(rows.columns)
    column = rows[name] if name else pl.zeros(rows.height, pl.Int64, eager=True)
    subjects = column.cast(pl.Int64).fill_null(_NULL).to_numpy()
    starts = np.flatnonzero(np.diff(subjects, prepend=subjects[:1] - 1))
    sums = np.add.reduceat(marks * _MIXER, starts) >> np.uint64(64 - bits)
    return pl.DataFrame({"subject": subjects[starts], "mark": sums.astype(np.uint32)})
