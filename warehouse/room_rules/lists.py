"""A room's lists: reading them as spreadsheets save them, and keeping what each run read."""

import csv
import hashlib
import io
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, Final, NamedTuple

import polars as pl

from audit.rulebooks import Rulebooks
from ingest.decoding import text_blocks
from ingest.documents import Document
from ingest.limits import Refused
from warehouse.database import Connection
from warehouse.errors import RoomRuleError

# These are text in the views, so they are text in a list even where they look like numbers.
_TEXT_COLUMNS: Final = ("site", "hand_id", "player", "table_name", "stakes", "tournament")
_CLOCKS: Final = ("", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p")


class RoomList(NamedTuple):
    file: str
    sha256: str  # of the file's bytes
    text: str


Lists = Mapping[str, RoomList]  # by file


def read_lists(rulebooks: Rulebooks) -> Lists:
    return {
        file: _read(file) for book in rulebooks.given for file in book.get("lists", {}).values()
    }


def _read(file: str) -> RoomList:
    try:
        data = Path(file).read_bytes()
        text = "".join(text_blocks(Document(file, io.BytesIO(data), None)))
    except OSError as error:
        raise RoomRuleError(f"the list {file} cannot be read: {error.strerror}") from None
    except Refused:
        raise RoomRuleError(f"the list {file} is not text; save it as CSV") from None
    return RoomList(file, hashlib.sha256(data).hexdigest(), text)


def list_rows(connection: Connection, run_id: int, lists: Lists) -> pl.DataFrame:
    """For `stored_lists`, which holds each text once."""
    held = connection.execute("SELECT DISTINCT sha256 FROM stored_lists").fetchall()
    rows = [one._replace(text="") if (one.sha256,) in held else one for one in lists.values()]
    frame = pl.DataFrame(rows, RoomList._fields, orient="row")
    return frame.with_columns(ordinal=pl.int_range(pl.len()), run_id=run_id) if rows else frame


def lists_of(connection: Connection, run_id: int) -> Lists:
    rows = connection.execute("SELECT file, sha256, text FROM lists WHERE run_id = ?", [run_id])
    return {row[0]: RoomList(*row) for row in rows.fetchall()}


@lru_cache(maxsize=8)
def table_of(one: RoomList) -> pl.DataFrame:
    try:
        names, rows = _cells(one.text)
        return pl.DataFrame(
            [_column(name, [row[at] for row in rows]) for at, name in enumerate(names) if name]
        )
    except (ValueError, csv.Error) as error:
        raise RoomRuleError(f"the list {one.file} cannot be used: {error}") from None


def _cells(text: str) -> tuple[list[str], list[list[str]]]:
    """The columns' names, and each row that is not blank, at their width."""
    separator = max(",;\t|", key=text.lstrip().partition("\n")[0].count)
    text = re.sub(r"\Asep=.\n", "\n", text)  # Excel's own note of the separator
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    rows = (cells for row in reader if any(cells := [cell.strip() for cell in row]))
    names = next(rows, [])
    named = [name.lower() for name in names if name]
    if not named or len(set(named)) < len(named):
        raise ValueError("its first line must give each column a name of its own")
    whole = []
    for cells in rows:
        if any(cells[len(names) :]):
            raise ValueError(
                f"line {reader.line_num} has more cells than the first;"
                f" put quotes around any that holds a {separator!r}"
            )
        whole.append(cells + [""] * (len(names) - len(cells)))
    return names, whole


def _column(name: str, cells: list[str]) -> pl.Series:
    """Numbers or times, if every cell can be read so. Otherwise it is text."""
    written = list(dict.fromkeys(filter(None, cells)))
    readings: list[Sequence[Any]] = []
    for read in () if name.lower() in _TEXT_COLUMNS else _READERS:
        with suppress(ValueError):
            readings.append([read(cell) for cell in written])
    for cell, *meanings in zip(written, *readings, strict=True):
        if len(set(meanings)) > 1:
            raise ValueError(
                f'"{cell}" in the column {name} could be {" or ".join(map(str, meanings[:2]))};'
                " write days as 2026-01-31, and amounts with no mark between thousands"
            )
    values = dict(zip(written, _narrowed(readings[0]) if readings else written, strict=True))
    return pl.Series(name, [values.get(cell) for cell in cells])


def _narrowed(values: Sequence[Any]) -> Sequence[Any]:
    """Days with no time of day are dates, and amounts with no fraction are integers."""
    if all(isinstance(one, Decimal) and one == int(one) for one in values):
        return [int(one) for one in values]
    if all(isinstance(one, datetime) and one.time() == datetime.min.time() for one in values):
        return [date(one.year, one.month, one.day) for one in values]
    return values


def _amount(point: str, thousands: str, cell: str) -> Decimal:
    """A number with a zero in front is some kind of name."""
    whole = rf"0|[1-9]\d{{0,17}}|[1-9]\d{{0,2}}([{thousands}]\d{{3}}){{1,5}}"
    if not re.fullmatch(rf"-?({whole})([{point}]\d{{1,9}})?", cell, re.ASCII):
        raise ValueError(cell)
    return Decimal(re.sub(f"[{thousands}]", "", cell).replace(point, "."))


def _iso_time(cell: str) -> datetime:
    if cell[4:5] != "-":
        raise ValueError(cell)
    moment = datetime.fromisoformat(cell)
    return moment.astimezone(UTC).replace(tzinfo=None) if moment.tzinfo else moment


def _time(day: str, cell: str) -> datetime:
    for clock in _CLOCKS:
        with suppress(ValueError):
            return datetime.strptime(cell, day + clock)
    raise ValueError(cell)


_READERS: Final[tuple[Callable[[str], Any], ...]] = (
    partial(_amount, ".", ","),
    partial(_amount, ",", ". \u00a0\u202f"),
    _iso_time,
    *(partial(_time, day) for day in ("%d/%m/%Y", "%m/%d/%Y", "%d.%m.%Y", "%d-%m-%Y", "%Y/%m/%d")),
)
