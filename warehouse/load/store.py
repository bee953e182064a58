"""One batch, from columns to a committed transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import polars as pl

from audit.result import VOID
from audit.rulebooks import Rulebooks
from warehouse.database import Connection, Database, scalar
from warehouse.evidence import chain
from warehouse.frames import one_row
from warehouse.gate.gate import inspect
from warehouse.gate.suites import Suite
from warehouse.load import rollups, sift
from warehouse.load.batch import IS_HAND, Batch
from warehouse.load.parcel import Parcel
from warehouse.load.plan import File
from warehouse.load.results import result_tables
from warehouse.runs import current_edition

_SEAT_COPIES: Final = (
    "hand_key", "edition", "site", "hand_id", "game", "started_at", "table_name", "limit_type",
    "stakes", "currency",
)  # fmt: skip
_ASIDE_COLUMNS: Final = (
    "hand_key", "edition", "run_id", "identity", "play", "site", "hand_id", "game", "started_at",
    "table_name", "verdict", "reason", "file", "line",
)  # fmt: skip

Tables = dict[str, pl.DataFrame]


@dataclass(frozen=True)
class Store:
    """Commits one run's batches. A reaudit's texts are stored already, and it makes an edition."""

    database: Database
    run_id: int
    rulebooks: Rulebooks
    suites: Sequence[Suite]
    reaudit: bool = False
    # Files with hands that are set aside under another file's name, and so must be read to count.
    _unsettled: set[int] = field(default_factory=set)

    def commit(self, parcel: Parcel, files: Sequence[File] = ()) -> None:
        """`files` are those whose last hands are in this batch, or in one before."""
        seen = parcel.rows + sum(file.hands for file in files if file.unchanged)
        if not parcel.rows:
            with self.database.write() as connection:
                self._append(connection, {}, files, seen, 0, 0)
            return
        batch = Batch.of(parcel)
        # Most duplicates are dropped, and the gate is passed, before anyone is made to wait.
        with self.database.read() as connection:
            edition, (last_batch, _) = self._edition(connection), chain.head(connection)
            known = sift.known_records(connection, batch.items, edition)
            items = sift.without_duplicates(connection, batch.items, batch.seats, known, edition)
        inspection = inspect(items.filter(IS_HAND), batch.seats, self.suites)
        items = sift.with_blocked(items, inspection.blocked)
        with self.database.write() as connection:
            if self._edition(connection) != edition:
                edition, last_batch, known = self._edition(connection), 0, known.clear()
            if chain.head(connection)[0] != last_batch:
                meanwhile = sift.known_records(connection, items, edition, last_batch)
                known = pl.concat([known, meanwhile])
                items = sift.without_duplicates(connection, items, batch.seats, meanwhile, edition)
            items = self._with_keys(connection, items, edition)
            items = sift.with_conflicts(connection, items, known)
            tables = self._tables(connection, batch, items, edition)
            if inspection.results.height:
                tables["stored_gate_results"] = inspection.results.with_columns(run_id=self.run_id)
            aside = tables["stored_set_aside"].height
            again = [] if self.reaudit else sift.set_aside_again(batch.items, items, known)
            self._unsettled.update(again)
            self._append(connection, tables, files, seen, items.height - aside, aside + len(again))

    def _edition(self, connection: Connection) -> int:
        return self.run_id if self.reaudit else current_edition(connection)

    def _with_keys(self, connection: Connection, items: pl.DataFrame, edition: int) -> pl.DataFrame:
        key = pl.col("origin")
        if not self.reaudit:
            last = scalar(connection, "SELECT coalesce(max(hand_key), 0) FROM stored_texts")
            key = pl.int_range(pl.len(), dtype=pl.Int64) + last + 1
        return items.with_columns(hand_key=key, edition=edition, run_id=self.run_id)

    def _tables(
        self, connection: Connection, batch: Batch, items: pl.DataFrame, edition: int
    ) -> Tables:
        hands = items.filter(IS_HAND)
        keys = dict(hands.select("item", "hand_key").iter_rows()) if batch.findings else {}
        own = [(keys[item], finding) for item, finding in batch.findings if item in keys]
        conflicts = sift.conflict_findings(items, self.rulebooks)
        tables = result_tables(connection, hands, own, conflicts, edition, self.run_id)
        copies = hands.select("item", *_SEAT_COPIES, played=pl.col("verdict") != VOID)
        seats = batch.seats.join(copies, on="item", maintain_order="left").drop("item")
        tables["stored_seats"] = seats
        tables |= rollups.by_player(connection, seats, edition)
        findings = tables["stored_findings"]
        tables["stored_witnesses"] = rollups.witnesses(connection, findings, seats, edition)
        tables["stored_set_aside"] = items.filter(~IS_HAND).select(_ASIDE_COLUMNS)
        if not self.reaudit:
            tables["stored_texts"] = items.select(
                "hand_key", "run_id", "file", "form", "context", "text",
                file_number="origin", line="text_line",
            )  # fmt: skip
        return tables

    def _append(
        self,
        connection: Connection,
        tables: Tables,
        files: Sequence[File],
        seen: int,
        imported: int,
        set_aside: int,
    ) -> None:
        tables["stored_files"] = pl.DataFrame(
            [file.row(self.run_id, file.file_number in self._unsettled) for file in files]
        )
        set_aside += sum(file.set_aside for file in files)
        tables["stored_counts"] = one_row(
            run_id=self.run_id,
            imported=imported,
            duplicates=seen - imported - set_aside,
            set_aside=set_aside,
        )
        chain.append(connection, tables)
