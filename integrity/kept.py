"""The files beside a database that save summing its hands again.

Each block of hands has a folder of sums, and one more folder holds the total of the older blocks.
A folder is named after its hands and the code that summed them. So a reaudit, a withdrawn run or a
new version leaves it unused, and it is then removed.
"""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from typing import Final

from filelock import FileLock

from integrity.hands import BLOCK
from integrity.sums import summed
from integrity.totals import Totals
from warehouse.database import Connection, Database
from warehouse.queries import play
from warehouse.report.destination import write_whole
from warehouse.sql import Where

REACH: Final = "reach.json"  # by the seal of a batch, the blocks that it has hands in

_AT_ONCE: Final = 2  # blocks
_IN_A_TOTAL: Final = 8  # the total takes in so many blocks at a time


def folder_of(database: Database) -> Path:
    return database.locks.folder / "integrity"


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as folder:
        yield Path(folder)


@contextmanager
def locked(database: Database) -> Iterator[Path]:
    """The database's folder, or a passing one where nothing can be written beside evidence."""
    with ExitStack() as stack:
        folder = folder_of(database)
        try:
            folder.mkdir(parents=True, exist_ok=True)
            stack.enter_context(FileLock(folder / "lock"))
        except OSError:
            folder = stack.enter_context(scratch())
        yield folder


def name_of(*marks: str) -> str:
    return hashlib.sha256(_version() + json.dumps(marks).encode()).hexdigest()[:16]


class Blocks:
    """The sums of the hands that pass a condition, in a folder that has no others."""

    def __init__(self, database: Database, folder: Path, where: Where) -> None:
        self._database = database
        self._folder = folder
        self._where = where
        try:
            self._reach: dict[str, list[int]] = json.loads((folder / REACH).read_bytes())
        except (OSError, ValueError):
            self._reach = {}

    def up_to_date(self) -> list[Path]:
        """Sum what has changed. Gives the folders that add up to all the hands."""
        with self._database.read() as connection:
            paths = self._paths(connection)
        write_whole(self._folder / REACH, [json.dumps(self._reach).encode()])
        missing = [block for block, path in paths.items() if not path.exists()]
        with ThreadPoolExecutor(_AT_ONCE) as pool:
            # A few at a time, so that a process that is told to end does not first sum them all.
            for start in range(0, len(missing), 2 * _AT_ONCE):
                some = missing[start : start + 2 * _AT_ONCE]
                paths.update(zip(some, pool.map(self._sum, some), strict=True))
        blocks = list(paths.values())
        parts = self._with_total(blocks)
        for stale in set(self._folder.glob("*/")).difference(blocks, parts):
            shutil.rmtree(stale)
        return parts

    def _paths(self, connection: Connection) -> dict[int, Path]:
        """Only a batch that has not been seen before is read."""
        seals = play.batch_seals(connection)
        new = [batch for batch, seal in seals.items() if seal not in self._reach]
        found = play.blocks_of(connection, new, BLOCK, self._where)
        self._reach = {s: self._reach.get(s, found.get(batch, [])) for batch, s in seals.items()}
        marks: dict[int, list[str]] = {}
        for seal, blocks in self._reach.items():
            for block in blocks:
                marks.setdefault(block, []).append(seal)
        return {one: self._folder / f"{one}-{name_of(*marks[one])}" for one in sorted(marks)}

    def _sum(self, block: int) -> Path:
        """It is named after the hands as they were read, since an audit may have come between."""
        keys = Where().add("hand_key BETWEEN ? AND ?", block * BLOCK, (block + 1) * BLOCK - 1)
        with self._database.read() as connection:
            path = self._paths(connection).get(block, self._folder / f"{block}-empty")
            frames = play.seats_and_events(connection, keys & self._where)
        with self._drafted(path) as draft:
            for name, rows in summed(*frames).items():
                rows.write_parquet(draft / f"{name}.parquet", compression="lz4", statistics=False)
        return path

    def _with_total(self, blocks: list[Path]) -> list[Path]:
        """The last block may yet grow, so it is never in the total."""

        def parts(older: int) -> list[Path]:
            name = name_of(*(block.name for block in blocks[:older]))
            return [self._folder / f"total-{name}"] * (older > 0) + blocks[older:]

        sizes = range(0, len(blocks), _IN_A_TOTAL)
        if len(sizes) < 2:
            return blocks
        total, *later = parts(sizes[-1])
        if not total.exists():
            earlier = next(parts(size) for size in reversed(sizes) if parts(size)[0].exists())
            with self._drafted(total) as draft, Totals(earlier[: -len(later)]) as sums:
                sums.write(draft)
        return [total, *later]

    @contextmanager
    def _drafted(self, path: Path) -> Iterator[Path]:
        draft = Path(tempfile.mkdtemp(dir=self._folder))
        yield draft
        shutil.rmtree(path, ignore_errors=True)
        draft.chmod(self._folder.stat().st_mode)
        draft.rename(path)


@cache
def _version() -> bytes:
    sources = sorted(Path(__file__).parent.rglob("*.py"))
    return b"".join(hashlib.sha256(path.read_bytes()).digest() for path in sources)
