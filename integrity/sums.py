"""The tests' sums, a block of hands at a time, and the files that save working them out again.

A block's folder is named after its hands and the code that summed them. So a reaudit, a withdrawn
run or a new version leaves it unused, and it is then removed.
"""

import hashlib
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Final

import duckdb
import polars as pl
import polars.selectors as cs
from filelock import FileLock
from polars.testing import assert_frame_equal

from integrity.catalogue import CHECKS, TALLIES
from integrity.hands import BLOCK, Hands, by_site_and_game
from warehouse.database import CONFIG, Database
from warehouse.evidence.differences import CHANGED, Problem
from warehouse.filters import About, Filters
from warehouse.frames import fetch
from warehouse.queries import play
from warehouse.sql import Sql, Where, bind, literal

DEALT: Final = "dealt"  # the sums' own tally, of the hands of each site and game

Tables = dict[str, pl.DataFrame]  # by tally, with `site` and `game` among the columns

_ENDS: Final = {"first_key": "min", "last_key": "max"}  # kept in place of a sum
_FLOATS: Final = ("FLOAT", "DOUBLE")
_MEMORY: Final = "400MB"
_AT_ONCE: Final = 2  # blocks, each of which takes some 400 MB


def observed(hands: Hands, name: str) -> pl.DataFrame | None:
    rows = TALLIES[name].observe(hands)
    return None if rows is None or rows.is_empty() else rows


def summed(seats: pl.DataFrame, events: pl.DataFrame) -> Tables:
    parts = defaultdict(list)
    for site, hands in by_site_and_game(seats, events):
        where = {"site": pl.lit(site), "game": pl.lit(hands.game.name)}
        parts[DEALT].append(pl.DataFrame({"hands": [float(len(hands.keys))]}).with_columns(**where))
        checks = [check for check in CHECKS.values() if hands.game.family in check.families]
        for name in {tally.name for check in checks for tally in check.tallies}:
            if (rows := observed(hands, name)) is not None:
                rows = added(rows.drop("hand", strict=False)).with_columns(**where)
                names = (hands.names.gather(rows[who]).alias(who) for who in _people(rows))
                parts[name].append(rows.with_columns(names))
    return {name: pl.concat(rows, how="diagonal_relaxed") for name, rows in parts.items()}


def added(rows: pl.DataFrame) -> pl.DataFrame:
    ends = [getattr(pl.col(end), how)() for end, how in _ENDS.items() if end in rows.columns]
    keys = rows.select(~cs.float() - cs.by_name(*_ENDS, require_all=False)).columns
    sums = cs.float().cast(pl.Float64).sum()
    return rows.group_by(keys).agg(sums, *ends) if keys else rows.select(sums)


def _people(rows: pl.DataFrame) -> list[str]:
    return [who for who in ("player", "other") if who in rows.columns]


class Totals:
    """The blocks' sums, added up as they are asked for."""

    def __init__(self, connection: duckdb.DuckDBPyConnection, blocks: list[Path], where: Where):
        self._connection = connection
        self._blocks = blocks
        self._where = where

    def of(self, name: str) -> pl.DataFrame | None:
        paths = [path for block in self._blocks if (path := block / f"{name}.parquet").exists()]
        if not paths:
            return None
        files = f"read_parquet([{', '.join(literal(str(p)) for p in paths)}], union_by_name = true)"
        columns = [
            f'{_ENDS.get(column, "sum")}("{column}") AS "{column}"'
            if kind in _FLOATS or column in _ENDS
            else f'"{column}"'
            for column, kind, *_ in self._connection.execute(f"DESCRIBE FROM {files}").fetchall()
        ]
        least = TALLIES[name].least if name in TALLIES else 0
        sql = bind(
            f"SELECT {', '.join(columns)} FROM ? WHERE ? GROUP BY ALL HAVING sum(hands) >= ?",
            Sql(files, []), self._where, least,
        )  # fmt: skip
        rows = fetch(self._connection, *sql)
        if "other" in rows.columns:  # there may be a million pairs
            rows = rows.cast({pl.Float64: pl.Float32})
        return None if rows.is_empty() else rows


@contextmanager
def totals(database: Database, wanted: Filters) -> Iterator[Totals]:
    """Only whole sites and games are kept. Any narrower question is worked out from its hands."""
    narrowed = replace(wanted, site=None, game=None).where(About.PLAY)
    where = wanted.where(About.PLAY) if narrowed else Where()
    with ExitStack() as stack:
        with database.read() as connection:
            marks = play.block_marks(connection, BLOCK, where)
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        folder = scratch if narrowed else _locked(database, stack) or scratch
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            blocks = list(pool.map(partial(_kept, database, folder, where), marks, marks.values()))
        for stale in set(folder.glob("*/")).difference(blocks):
            shutil.rmtree(stale)
        config = {**CONFIG, "memory_limit": _MEMORY, "temp_directory": str(scratch / "spill")}
        connection = stack.enter_context(closing(duckdb.connect(config=config)))
        yield Totals(connection, blocks, Where().equal(site=wanted.site, game=wanted.game))


def altered_sums(database: Database) -> list[Problem]:
    """The blocks in use whose sums are not what their hands give."""
    if not any(_folder(database).glob("*/")):
        return []
    with ExitStack() as stack:
        _locked(database, stack)
        with database.read() as connection:
            marks = play.block_marks(connection, BLOCK, Where())
        found = []
        for block, mark in marks.items():
            path = _folder(database) / _name(block, mark)
            if path.exists():
                now, tables = _sum_block(database, block, Where())
                if now == mark and not _holds(path, tables):
                    what = f"the integrity sums in {path}; delete it, and they are made anew"
                    found.append(Problem(CHANGED, "", None, what))
        return found


def _holds(path: Path, tables: Tables) -> bool:
    try:
        for name, rows in tables.items():
            keys = rows.select(~cs.float()).columns
            kept = pl.read_parquet(path / f"{name}.parquet").select(rows.columns)
            assert_frame_equal(kept.sort(keys), rows.sort(keys), rel_tol=1e-4, abs_tol=1e-4)
    except (AssertionError, OSError, pl.exceptions.PolarsError):
        return False
    return {file.stem for file in path.iterdir()} == set(tables)


def _folder(database: Database) -> Path:
    return database.locks.folder / "integrity"


def _locked(database: Database, stack: ExitStack) -> Path | None:
    """None where nothing can be written, as evidence may well be kept."""
    try:
        _folder(database).mkdir(parents=True, exist_ok=True)
        stack.enter_context(FileLock(_folder(database) / "lock"))
    except OSError:
        return None
    return _folder(database)


@cache
def _version() -> bytes:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return b"".join(hashlib.sha256(path.read_bytes()).digest() for path in sources)


def _name(block: int, mark: str | None) -> str:
    return f"{block}-{hashlib.sha256(_version() + str(mark).encode()).hexdigest()[:16]}"


def _sum_block(database: Database, block: int, where: Where) -> tuple[str | None, Tables]:
    """With the mark of the hands as they were read, since an audit may have come in between."""
    where = Where().add("hand_key BETWEEN ? AND ?", block * BLOCK, (block + 1) * BLOCK - 1) & where
    with database.read() as connection:
        mark = play.block_marks(connection, BLOCK, where).get(block)
        frames = play.seats_and_events(connection, where) if mark else None
    return mark, summed(*frames) if frames else {}


def _kept(database: Database, folder: Path, where: Where, block: int, mark: str) -> Path:
    path = folder / _name(block, mark)
    if not path.exists():
        now, tables = _sum_block(database, block, where)
        draft = Path(tempfile.mkdtemp(dir=folder))
        for name, rows in tables.items():
            rows.write_parquet(draft / f"{name}.parquet")
        path = folder / _name(block, now)
        shutil.rmtree(path, ignore_errors=True)
        draft.chmod(folder.stat().st_mode)
        draft.rename(path)
    return path
