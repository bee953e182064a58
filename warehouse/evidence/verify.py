"""Recomputing every seal and the whole chain from what the database holds now."""

import time
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass, field
from typing import Final

import polars as pl

from warehouse.connections import ATTACHED
from warehouse.database import Connection, Database, scalar
from warehouse.errors import DamagedDatabase, WarehouseError
from warehouse.evidence.chain import LAST_REBUILD, link_digest, sealed_rows, seals_in_force
from warehouse.evidence.differences import (
    CHANGED,
    REMOVED,
    Problem,
    differences,
    stored_marks,
)
from warehouse.evidence.layout import Columns, check_layout
from warehouse.evidence.seal import Seal, is_intact, seal_again
from warehouse.schema import Step, derived
from workers.ordered import default_jobs

_TURN: Final = 1.0  # seconds for which a connection is kept, so that an audit can get in between
_THREADS: Final = 4  # each holds one table of a batch
_LARGEST: Final = ("derived_seats", "derived_packed_actions", "stored_texts", "stored_hands")
_CHAIN: Final = {"chain_batches", "chain_seals", "chain_marks"}

_Checked = tuple[Seal, pl.DataFrame]  # the seal and the marks of the rows that are there now


@dataclass
class Verification:
    problems: list[Problem] = field(default_factory=list)
    batches: int = 0
    rows: int = 0
    digest: str = ""  # of the last batch, and so of everything
    expected_batch: int | None = None  # where in the chain the expected digest was found


def verify(database: Database, expect: str | None = None) -> Verification:
    """An earlier run's digest still verifies. It vouches for the database up to that run.

    The file is only read: one from the first release is checked as it is, and not migrated.
    """
    walk = _Walk(None if expect is None else expect.strip().lower())
    try:
        while not walk.done:
            with database.attached() as (connection, version):
                walk.take_turn(connection, tuple(database.steps[:version]))
    except DamagedDatabase as error:
        walk.result.problems.append(Problem(CHANGED, "", None, str(error)))
    if expect is not None and walk.result.expected_batch is None:
        missing = (
            f"the chain, which does not hold the digest {expect}: its end was cut off, or it was"
            " rebuilt, or the digest is another database's"
        )
        walk.result.problems.append(Problem(CHANGED, "chain_batches", None, missing))
    return walk.result


class _Walk:
    """Goes through the batches in order, and on through any that are stored meanwhile."""

    def __init__(self, expect: str | None) -> None:
        self.result = Verification()
        self.done = False
        self._expect = expect
        self._steps: tuple[Step, ...] = ()
        self._tables: dict[str, Columns] = {}
        self._pending: deque[tuple[int, set[str]]] = deque()  # each with the tables it has rows in
        self._listed = -(2**63)
        self._last = 0

    def take_turn(self, connection: Connection, steps: tuple[Step, ...]) -> None:
        if steps != self._steps:
            self._check_layout(connection, steps)
        if not self._tables.keys() >= _CHAIN:
            self.done = True
            return
        for table in self._tables:
            connection.execute(f"CREATE TEMP VIEW {table} AS FROM {ATTACHED}.main.{table}")
        rebuilt = scalar(connection, LAST_REBUILD) if "stored_rebuilds" in self._tables else 0
        until = time.monotonic() + _TURN
        while self._pending or self._list_batches(connection):
            self._check_batch(connection, *self._pending.popleft(), rebuilt)
            if time.monotonic() > until:
                return
        self.done = True

    def _check_layout(self, connection: Connection, steps: tuple[Step, ...]) -> None:
        self._steps = steps
        self._tables, problems = check_layout(connection, steps)
        self.result.problems += problems
        versioned = "handaudit_derived" in self._tables
        if versioned and not derived.is_current(connection, f"{ATTACHED}.main."):
            raise WarehouseError(
                "its derived tables are another version's, so this handaudit cannot vouch for"
                " them; run `handaudit rebuild`, and verify again"
            )

    def _list_batches(self, connection: Connection) -> bool:
        present: dict[int, set[str]] = defaultdict(set)
        for table, columns in self._tables.items():
            if "batch_id" in columns:
                sql = f"SELECT DISTINCT batch_id FROM {table} WHERE batch_id > {self._listed}"
                for (batch_id,) in connection.execute(sql).fetchall():
                    present[batch_id].add(table)
        self._pending.extend(sorted(present.items()))
        self._listed = max(present, default=self._listed)
        return bool(present)

    def _check_batch(
        self, connection: Connection, batch_id: int, present: set[str], rebuilt: int
    ) -> None:
        rows = connection.execute(
            f"SELECT {', '.join(Seal._fields)} FROM chain_seals WHERE batch_id = ?", [batch_id]
        ).fetchall()
        self.result.problems += self._check_link(connection, batch_id, [*map(Seal._make, rows)])
        seals = seals_in_force(connection, batch_id, rebuilt)
        tables = sorted((seals.keys() | present) & self._tables.keys() - _CHAIN)
        marks = stored_marks(connection, batch_id)

        def check(table: str) -> _Checked | None:
            return self._check_rows(connection, batch_id, table, seals.get(table), marks[table])

        with ThreadPoolExecutor(min(default_jobs(), _THREADS)) as threads:
            slow_first = sorted(tables, key=lambda table: table not in _LARGEST)
            checked = {table: threads.submit(check, table) for table in slow_first}
        for table in tables:
            if (found := checked[table].result()) is None:
                problem = Problem(CHANGED, "chain_seals", batch_id, f"the seal on {table}")
                self.result.problems.append(problem)
            else:
                self.result.problems += self._compare(
                    connection, batch_id, seals.get(table), marks[table], *found
                )

    def _check_link(
        self, connection: Connection, batch_id: int, seals: list[Seal]
    ) -> Iterator[Problem]:
        digests = connection.execute(
            "SELECT digest FROM chain_batches WHERE batch_id = ?", [batch_id]
        ).fetchall()
        if not digests:
            if seals:
                yield Problem(REMOVED, "chain_batches", batch_id, f"batch {batch_id}'s digest")
            return
        computed = link_digest(self.result.digest, batch_id, seals)
        if batch_id != self._last + 1:
            gone = f"the chain's links between batch {self._last} and batch {batch_id}"
            yield Problem(REMOVED, "chain_batches", batch_id, gone)
        elif digests != [(computed,)]:
            yield Problem(
                CHANGED, "chain_batches", batch_id, f"the seals or digest of batch {batch_id}"
            )
        elif computed == self._expect:
            self.result.expected_batch = batch_id
        # Going on from the stored digest keeps one broken link from being blamed on all the rest.
        self._last, self.result.digest = batch_id, str(digests[0][0])
        self.result.batches += 1

    def _columns(self, table: str) -> Columns:
        return {name: one for name, one in self._tables[table].items() if name != "batch_id"}

    def _check_rows(
        self,
        connection: Connection,
        batch_id: int,
        table: str,
        sealed: Seal | None,
        marks: pl.DataFrame,
    ) -> _Checked | None:
        """None if its seal lists columns that it cannot have."""
        known = self._columns(table)
        names = sealed.column_names.split(",") if sealed else list(known)
        if not set(names) <= set(known) or len(set(names)) < len(names):
            return None
        with closing(connection.cursor()) as own:
            rows = sealed_rows(own, f"{ATTACHED}.main.{table}", batch_id, ",".join(names))
        if sealed and is_intact(sealed, rows, marks):
            return sealed, marks
        return seal_again(table, rows, sealed)

    def _compare(
        self,
        connection: Connection,
        batch_id: int,
        sealed: Seal | None,
        stored: pl.DataFrame,
        found: Seal,
        marks: pl.DataFrame,
    ) -> Iterator[Problem]:
        table, known = found.table_name, self._columns(found.table_name)
        self.result.rows += found.row_count
        if found != sealed:
            if sealed or found.row_count:  # with neither, a rebuild has come in between
                yield from differences(connection, batch_id, sealed, stored, found, marks)
        elif not marks.equals(stored):
            yield Problem(CHANGED, "chain_marks", batch_id, f"the checksums of {table}")
        # A column that a migration added after the seal must hold what the migration put there.
        for name in sorted(known.keys() - set(found.column_names.split(","))):
            edited = f'batch_id = {batch_id} AND "{name}" IS DISTINCT FROM {known[name]}'
            if scalar(connection, f"SELECT count(*) FROM {table} WHERE {edited}"):
                yield Problem(CHANGED, table, batch_id, f"the column {table}.{name}")
