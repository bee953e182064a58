"""The seal on one table's rows in one batch.

The digest is SHA-256 over values in a fixed order and encoding, so it depends on no library's
version and on no table's layout. The marks are small checksums, one a hand or other subject. They
prove nothing, and serve only to say which rows broke a digest.
"""

import hashlib
import zlib
from typing import Final, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray

# Rows are sealed in the order of whichever of these the table has. The first is the subject.
_ORDER: Final = ("hand_key", "seat_index", "ordinal", "file_number", "finding_id")
_NULL: Final = -(2**63)
_MIXER: Final = np.uint64(0x9E3779B97F4A7C15)
_SLICE: Final = 8192  # rows of text copied at a time


class Seal(NamedTuple):
    table_name: str
    column_names: str
    row_count: int
    digest: str
    marks: bytes


def subject_column(columns: list[str]) -> str | None:
    return next((name for name in _ORDER[:-1] if name in columns), None)


def in_order(rows: pl.DataFrame) -> pl.DataFrame:
    order = [name for name in _ORDER if name in rows.columns]
    return rows.sort(order) if order else rows


def seal(table_name: str, rows: pl.DataFrame) -> Seal:
    """`rows` must be `in_order`. First each column's numbers, or lengths; then each row's texts."""
    digest = hashlib.sha256()
    marks = np.zeros(rows.height, np.uint64)
    for column in rows.select(_as_number(*field) for field in rows.schema.items()):
        numbers = np.ascontiguousarray(column.to_numpy(), "<i8")
        digest.update(numbers.data)
        marks += numbers.view(np.uint64)
        marks *= _MIXER
    texts = [pl.col(name) for name, kind in rows.schema.items() if kind == pl.String]
    for start in range(0, rows.height if texts else 0, _SLICE):
        joined = pl.concat_str(texts, ignore_nulls=True).cast(pl.Binary)
        lines = rows.slice(start, _SLICE).select(joined).to_series().to_list()
        digest.update(b"".join(lines))
        marks[start : start + _SLICE] += np.fromiter(map(zlib.crc32, lines), np.uint64, len(lines))
    packed = _pack_marks(rows, marks * _MIXER)
    return Seal(table_name, ",".join(rows.columns), rows.height, digest.hexdigest(), packed)


def _as_number(name: str, kind: pl.DataType) -> pl.Expr:
    column = pl.col(name)
    if kind == pl.String:
        column = column.str.len_bytes()
    elif kind == pl.Datetime:
        column = column.dt.epoch("us")
    return column.cast(pl.Int64).fill_null(_NULL)


def _pack_marks(rows: pl.DataFrame, marks: NDArray[np.uint64]) -> bytes:
    if rows.is_empty():
        return b""
    name = subject_column(rows.columns)
    subjects = rows[name].fill_null(-1).to_numpy() if name else np.zeros(rows.height, np.int64)
    starts = np.flatnonzero(np.diff(subjects, prepend=subjects[0] - 1))
    steps = np.diff(subjects[starts], prepend=0).astype("<i8")
    sums = (np.add.reduceat(marks, starts) >> np.uint64(32)).astype("<u4")
    return zlib.compress(steps.tobytes(), 1) + sums.tobytes()


def marks_of(sealed: Seal) -> dict[int, int]:
    """Each subject's mark. Raises ValueError or zlib.error if they have been garbled."""
    if not sealed.marks:
        return {}
    stream = zlib.decompressobj()
    subjects = np.frombuffer(stream.decompress(sealed.marks), "<i8").cumsum()
    sums = np.frombuffer(stream.unused_data, "<u4")
    return dict(zip(subjects.tolist(), sums.tolist(), strict=True))
