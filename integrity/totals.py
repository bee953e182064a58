"""Adding up folders of sums, in bounded memory."""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Final, Self

import duckdb
import polars as pl

from integrity.catalogue import TALLIES
from integrity.sums import ENDS
from warehouse.connections import CONFIG
from warehouse.frames import fetch
from warehouse.sql import Sql, Where, bind, literal

_SETTINGS: Final[dict[str, Any]] = {
    "memory_limit": "300MB",
    "threads": 2,
    "preserve_insertion_order": False,
}
_FLOATS: Final = ("FLOAT", "DOUBLE")


class Totals:
    def __init__(self, folders: list[Path]) -> None:
        self._folders = folders

    def __enter__(self) -> Self:
        self._spill = TemporaryDirectory()
        self._connection = duckdb.connect(
            config={**CONFIG, **_SETTINGS, "temp_directory": self._spill.name}
        )
        return self

    def __exit__(self, *_: object) -> None:
        self._connection.close()
        self._spill.cleanup()

    def of(self, name: str, where: Where) -> pl.DataFrame | None:
        """One tally's sums, where they are over enough hands."""
        if (sums := self._added(name)) is None:
            return None
        least = TALLIES[name].least if name in TALLIES else 0
        rows = fetch(self._connection, *bind("FROM (?) WHERE ? AND hands >= ?", sums, where, least))
        return None if rows.is_empty() else rows

    def write(self, folder: Path) -> None:
        for name in {path.stem for one in self._folders for path in one.iterdir()}:
            target = literal(str(folder / f"{name}.parquet"))
            if sums := self._added(name):
                self._connection.execute(f"COPY ({sums.text}) TO {target} (COMPRESSION lz4)")

    def _added(self, name: str) -> Sql | None:
        paths = [path for one in self._folders if (path := one / f"{name}.parquet").exists()]
        if not paths:
            return None
        files = f"read_parquet([{', '.join(literal(str(p)) for p in paths)}], union_by_name = true)"
        kinds = dict(
            row[:2] for row in self._connection.execute(f"DESCRIBE FROM {files}").fetchall()
        )
        size = "FLOAT" if "other" in kinds else "DOUBLE"  # there may be a million pairs
        columns = [
            f'{ENDS[column]}("{column}") AS "{column}"' if column in ENDS
            else f'sum("{column}")::{size} AS "{column}"' if kind in _FLOATS
            else f'"{column}"'
            for column, kind in kinds.items()
        ]  # fmt: skip
        return Sql(f"SELECT {', '.join(columns)} FROM {files} GROUP BY ALL", [])
