"""The seal on one table's rows in one batch.

The digest is a hash of values in a fixed order and encoding, so it depends on no library's version
and on no table's layout. The marks are small checksums, one a hand or other subject. They serve
only to say which rows broke a digest.
"""

import hashlib
import zlib
from collections.abc import Iterator
from itertools import chain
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
_SLICE: Final = 1 << 19  # bytes of text copied at a time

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
    by_row = np.zeros(rows.height, np.uint64)
    for column, weight in zip(rows, np.full(rows.width, _MIXER).cumprod(), strict=True):
        places, values, numbers = _feed(digest, column)
        own = numbers.astype(np.int64).view(np.uint64)
        # The long tables can be rebuilt, so their texts are marked by their lengths alone.
        if values.dtype == pl.String and not table_name.startswith("derived_"):
            own += _checksums(values)
        if own.any():
            own *= weight
            by_row[places] += own
    by_row ^= by_row >> np.uint64(32)
    marks = _by_subject(rows, by_row, 16)
    both = f"{_BLAKE3}{digest.hexdigest()}:{_hash(marks)}"
    return Seal(table_name, ",".join(rows.columns), rows.height, both), marks


def is_intact(sealed: Seal, rows: pl.DataFrame, marks: pl.DataFrame) -> bool:
    """Whether these are the rows and the marks that were sealed. It costs half of a new seal."""
    return (
        sealed.digest.startswith(_BLAKE3)
        and sealed.row_count == rows.height
        and sealed.digest == f"{_BLAKE3}{_hash(rows)}:{_hash(marks)}"
    )


def seal_again(
    table_name: str, rows: pl.DataFrame, sealed: Seal | None
) -> tuple[Seal, pl.DataFrame]:
    """In the way that these rows were sealed."""
    if sealed is None or sealed.digest.startswith(_BLAKE3):
        return seal(table_name, rows)
    return first_release_seal(table_name, rows)


def _hash(rows: pl.DataFrame) -> str:
    digest = blake3()
    for column in rows:
        _feed(digest, column)
    return digest.hexdigest()


def _feed(digest: blake3, column: pl.Series) -> tuple[Any, pl.Series, NDArray[Any]]:
    """Gives the places of the values that are not null, those values, and their numbers.

    A column that holds one value, as most do, is taken as that value alone.
    """
    places: Any = slice(None)
    if column.has_nulls():
        places = column.is_not_null().to_numpy()
        digest.update(b"n" + np.packbits(~places).tobytes())
        column = column.drop_nulls()
    else:
        digest.update(b"v")
    if column.is_empty():
        return places, column, np.zeros(0, np.int64)
    is_text = column.dtype == pl.String
    numbers = _as_numbers(column).to_numpy()
    low, high = int(numbers.min()), int(numbers.max())
    if low == high and not (is_text and high and (column != column.head(1)).any()):
        column, numbers = column.head(1), numbers[:1]
    width = next(size for size in (1, 2, 4, 8) if max(~low, high) < 1 << 8 * size - 1)
    digest.update(bytes([len(numbers) == 1, width]))
    digest.update(np.ascontiguousarray(numbers, f"<i{width}").view(np.uint8).data)
    if is_text:
        for texts in _slices(column):
            digest.update(texts.str.join().cast(pl.Binary).item())
    return places, column, numbers


def _slices(texts: pl.Series) -> Iterator[pl.Series]:
    step = texts.len() * _SLICE // (int(texts.str.len_bytes().sum()) + 1) + 1
    return (texts.slice(start, step) for start in range(0, texts.len(), step))


def _checksums(texts: pl.Series) -> Marks:
    cells = chain.from_iterable(some.cast(pl.Binary).to_list() for some in _slices(texts))
    return np.fromiter(map(zlib.crc32, cells), np.uint64, texts.len())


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
        for some in _slices(joined):
            digest.update(some.str.join().cast(pl.Binary).item())
        marks += _checksums(joined)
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
