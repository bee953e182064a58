"""The views as Parquet, partitioned by day."""

import shutil
from pathlib import Path
from typing import Final

import duckdb

from warehouse.database import Connection, Database, scalar
from warehouse.errors import WarehouseError, first_line
from warehouse.filters import About, Filters
from warehouse.runs import current_edition
from warehouse.sql import Sql, Where, bind, literal

VIEWS: Final = ("hands", "seats", "actions", "findings", "set_aside")
MARKER: Final = "_handaudit_export"  # readers of Parquet folders pass over such names
_KEYS: Final = 250_000  # hands to a turn with the database, so that an audit can get in between


def export(database: Database, out: Path, wanted: Filters) -> dict[str, int]:
    """Write a folder for each view, and give its row count. An earlier export there is replaced."""
    with database.read() as connection:
        edition = current_edition(connection)
        slices = _slices(connection, wanted.where(About.PLAY))
    _claim(out)
    draft = out / "_draft"
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    counts = dict.fromkeys(VIEWS, 0)
    try:
        for condition in slices:
            with database.read() as connection:
                if current_edition(connection) != edition:
                    raise WarehouseError("a reaudit finished during the export; export again")
                for view in VIEWS:
                    counts[view] += _copy(connection, view, condition, draft / view)
        for view in VIEWS:
            (draft / view).mkdir(exist_ok=True)
            shutil.rmtree(out / view, ignore_errors=True)
            (draft / view).rename(out / view)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    return counts


def _claim(out: Path) -> None:
    """Never delete a folder that someone else made."""
    if not (out / MARKER).exists():
        for name in (*VIEWS, "_draft"):
            if (out / name).exists():
                raise WarehouseError(
                    f"{out / name} is not from an earlier export; name another folder with --out"
                )
    out.mkdir(parents=True, exist_ok=True)
    (out / MARKER).write_text("`handaudit export` replaces the views' folders beside this file.\n")


def _slices(connection: Connection, period: Where) -> list[Sql]:
    """A condition for each stretch of keys that has anything in this period."""
    sql = f"""SELECT min(hand_key), max(hand_key) FROM (
        SELECT hand_key, started_at FROM hands UNION ALL SELECT hand_key, started_at FROM set_aside
    ) WHERE ? GROUP BY hand_key // {_KEYS} ORDER BY ALL"""
    stretches = connection.execute(*bind(sql, period)).fetchall()
    return [bind("hand_key BETWEEN ? AND ? AND ?", low, high, period) for low, high in stretches]


def _copy(connection: Connection, view: str, condition: Sql, folder: Path) -> int:
    sql = f"""COPY (SELECT *, started_at::DATE AS day FROM {view} WHERE ?)
        TO ? (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (day), APPEND)"""
    target = Sql(literal(str(folder.absolute())), [])
    try:
        return int(scalar(connection, *bind(sql, condition, target)))
    except duckdb.IOException as error:
        raise WarehouseError(f"cannot write the export: {first_line(error)}") from error
