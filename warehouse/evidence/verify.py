"""Recomputing every seal and the whole chain from what the database holds now."""

import time
from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Final

from warehouse.database import Connection, Database
from warehouse.errors import DamagedDatabase
from warehouse.evidence.chain import link_digest
from warehouse.evidence.differences import (
    ADDED,
    CHANGED,
    REMOVED,
    Problem,
    differences,
    stored_marks,
)
from warehouse.evidence.layout import Columns, check_layout
from warehouse.evidence.seal import Seal, in_order, seal
from warehouse.frames import fetch

_TURN: Final = 1.0  # seconds for which a connection is kept, so that an audit can get in between


@dataclass
class Verification:
    problems: list[Problem] = field(default_factory=list)
    batches: int = 0
    rows: int = 0
    digest: str = ""  # of the last batch, and so of everything
    expected_batch: int | None = None  # where in the chain the expected digest was found


def verify(database: Database, expect: str | None = None) -> Verification:
    """An earlier run's digest still verifies. It vouches for the database up to that run."""
    walk = _Walk(None if expect is None else expect.strip().lower())
    try:
        with database.read() as connection:
            walk.begin(connection)
        while walk.pending:
            with database.read() as connection:
                until = time.monotonic() + _TURN
                while walk.pending and time.monotonic() < until:
                    walk.step(connection)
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
    """Goes through the batches that there were when it began."""

    def __init__(self, expect: str | None) -> None:
        self.result = Verification()
        self.pending: deque[int] = deque()
        self._expect = expect
        self._tables: dict[str, Columns] = {}
        self._present: dict[int, set[str]] = defaultdict(set)  # the tables with rows in a batch
        self._last = 0

    def begin(self, connection: Connection) -> None:
        self._tables, self.result.problems = check_layout(connection)
        if not {"chain_batches", "chain_seals", "chain_marks"} <= self._tables.keys():
            return
        for table in self._tables:
            listed = connection.execute(f"SELECT DISTINCT batch_id FROM {table}").fetchall()
            for (batch_id,) in listed:
                if batch_id is None:
                    self.result.problems.append(Problem(ADDED, table, None, f"rows in {table}"))
                else:
                    self._present[batch_id].add(table)
        self.pending.extend(sorted(self._present))

    def step(self, connection: Connection) -> None:
        batch_id = self.pending.popleft()
        rows = connection.execute(
            f"SELECT {', '.join(Seal._fields)} FROM chain_seals WHERE batch_id = ?", [batch_id]
        ).fetchall()
        seals = [Seal(*row) for row in rows if None not in row]
        self.result.problems += self._check_link(connection, batch_id, seals)
        by_table = {one.table_name: one for one in seals}
        for table in sorted(by_table.keys() | self._present[batch_id]):
            if table.startswith("stored_") and table in self._tables:
                self.result.problems += self._check_rows(
                    connection, batch_id, table, by_table.get(table)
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

    def _check_rows(
        self, connection: Connection, batch_id: int, table: str, sealed: Seal | None
    ) -> Iterator[Problem]:
        known = [name for name in self._tables[table] if name != "batch_id"]
        names = sealed.column_names.split(",") if sealed else known
        if not set(names) <= set(known) or len(set(names)) < len(names):
            yield Problem(CHANGED, "chain_seals", batch_id, f"the seal on {table}")
            return
        columns = ", ".join(f'"{name}"' for name in names)
        rows = fetch(connection, f"SELECT {columns} FROM {table} WHERE batch_id = {batch_id}")
        found, marks = seal(table, in_order(rows))
        self.result.rows += found.row_count
        if found != sealed:
            yield from differences(connection, batch_id, sealed, found, marks)
        elif not marks.equals(stored_marks(connection, batch_id, table)):
            yield Problem(CHANGED, "chain_marks", batch_id, f"the checksums of {table}")
