"""The views as Parquet, partitioned by day."""

import shutil
from datetime import date
from pathlib import Path
from typing import Final

import duckdb

from warehouse.database import Connection, Database, first_line, literal, scalar
from warehouse.errors import WarehouseError
from warehouse.runs import current_edition

VIEWS: Final = ("hands", "seats", "actions", "findings", "set_aside")
MARKER: Final = "_handaudit_export"  # readers of Parquet folders pass over such names
_KEYS: Final = 250_000  # hands to a turn with the database, so that an audit can get in between


def export(
    database: Database, out: Path, first: date | None = None, last: date | None = None
) -> dict[str, int]:
    """Write a folder for each view, and give its row count. An earlier export there is replaced."""
    with database.read() as connection:
        edition = current_edition(connection)
        slices = _slices(connection, first, last)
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


def _slices(connection: Connection, first: date | None, last: date | None) -> list[str]:
    """A condition for each stretch of keys that has anything in these days."""
    days = f"started_at >= '{first}'" if first else "true"
    days += f" AND started_at::DATE <= '{last}'" if last else ""
    stretches = connection.execute(
        f"""SELECT min(hand_key), max(hand_key) FROM (
            SELECT hand_key, started_at FROM hands
            UNION ALL SELECT hand_key, started_at FROM set_aside
        ) WHERE {days} GROUP BY hand_key // {_KEYS} ORDER BY ALL"""
    ).fetchall()
    return [f"hand_key BETWEEN {low} AND {high} AND {days}" for low, high in stretches]


def _copy(connection: Connection, view: str, condition: str, folder: Path) -> int:
    target = literal(str(folder.absolute()))
    try:
        written = scalar(
            connection,
            f"""COPY (SELECT *, started_at::DATE AS day FROM {view} WHERE {condition})
            TO {target} (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (day), APPEND)""",
        )
    except duckdb.IOException as error:
        raise WarehouseError(f"cannot write the export: {first_line(error)}") from error
    return int(written)
