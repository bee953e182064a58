"""One batch, from columns to a committed transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Final

import polars as pl

from audit.result import Finding
from audit.rulebooks import Rulebooks
from warehouse.database import Connection, Database
from warehouse.evidence import chain
from warehouse.evidence.chain import Tables
from warehouse.frames import one_row
from warehouse.gate.gate import inspect
from warehouse.gate.suites import Suite
from warehouse.load import copies, derive, duplicates, repeats
from warehouse.load.audited import Audited
from warehouse.load.batch import IS_HAND, IS_SUMMARY, Batch
from warehouse.load.plan import File
from warehouse.load.results import result_tables
from warehouse.load.texts import last_key, rulebooks_of
from warehouse.load.tournament_results import result_rows
from warehouse.runs import current_edition

_BULK_HANDS: Final = 1_000
_ASIDE_COLUMNS: Final = (
    "hand_key", "edition", "run_id", "identity", "play", "site", "hand_id", "game", "started_at",
    "table_name", "verdict", "reason", "file", "line",
)  # fmt: skip


@dataclass
class _Counts:
    imported: int = 0
    set_aside: int = 0
    summaries: int = 0  # of tournaments, which are no hands


@dataclass
class _Draft:
    """What a batch would add to the database as it stood at `head`."""

    head: tuple[int, str]
    items: pl.DataFrame  # those that repeat nothing
    tables: Tables
    later_records: pl.DataFrame
    counts: _Counts


@dataclass(frozen=True)
class Store:
    """Commits one run's batches. A reaudit's go to its draft, and their texts have keys already."""

    database: Database
    run_id: int
    rulebooks: Rulebooks
    suites: Sequence[Suite]
    reaudit: bool = False
    # Files with hands that are set aside under another file's name, and so must be read to count.
    _unsettled: set[int] = field(default_factory=set)

    def commit(self, audited: Audited, files: Sequence[File] = ()) -> None:
        """`files` are those whose last hands are in this batch, or in one before."""
        if not audited.rows:
            with self.database.write() as connection:
                chain.append(connection, self._tally(files, 0, _Counts()))
            return
        batch = Batch.of(audited)
        # The rows are made, inspected and sealed before any reader is made to wait. They are made
        # again only if the gate blocks a hand, or somebody else has written in the meantime.
        with self.database.read() as connection:
            draft = self._draft(connection, batch, batch.items)
        inspection = inspect(draft.items.filter(IS_HAND), batch.seats, self.suites)
        ready = [] if inspection.blocked else chain.sealed(draft.tables)
        with self.database.write(bulk=draft.items.height >= _BULK_HANDS) as connection:
            if inspection.blocked or chain.head(connection) != draft.head:
                items = duplicates.with_verdict(
                    draft.items, "item", duplicates.BLOCKED, inspection.blocked
                )
                draft = self._draft(connection, batch, items)
                ready = chain.sealed(draft.tables)
            tables: Tables = {}
            if draft.later_records.height:
                chain.append(connection, {}, ready)
                tables = self._later_records(connection, draft.later_records, draft.counts)
                ready = []
            if inspection.results.height:
                tables["stored_gate_results"] = inspection.results.with_columns(run_id=self.run_id)
            tables |= self._tally(files, audited.rows, draft.counts)
            chain.append(connection, tables, ready)

    def admit_again(self, connection: Connection, audited: Audited) -> None:
        """Give results to stored texts that have none, and that have passed the gate before."""
        batch = Batch.of(audited)
        draft, stored = (
            self._draft(connection, batch, batch.items),
            {"stored_texts": pl.DataFrame()},
        )
        chain.append(connection, draft.tables | stored)
        if (records := draft.later_records).height:
            chain.append(connection, self._later_records(connection, records, _Counts()) | stored)

    def _draft(self, connection: Connection, batch: Batch, items: pl.DataFrame) -> _Draft:
        known, counts = duplicates.known_records(connection, batch.items), _Counts()
        self._count_again(duplicates.set_aside_again(batch.items, known), counts)
        items = duplicates.without_repeats(items, known)
        keyed, later = self._with_keys(connection, items), duplicates.is_later_record(known)
        tables = self._firsts(connection, batch, keyed.filter(~later), counts)
        if not self.reaudit:
            tables["stored_repeats"] = repeats.noted(connection, batch.items, known, self.run_id)
        return _Draft(chain.head(connection), items, tables, keyed.filter(later), counts)

    def _with_keys(self, connection: Connection, items: pl.DataFrame) -> pl.DataFrame:
        key = pl.int_range(pl.len(), dtype=pl.Int64) + last_key(connection) + 1
        return items.with_columns(
            hand_key=pl.col("origin") if self.reaudit else key,
            edition=current_edition(connection),
            run_id=self.run_id,
            text_keys=pl.lit(""),
        )

    def _firsts(
        self, connection: Connection, batch: Batch, items: pl.DataFrame, counts: _Counts
    ) -> Tables:
        """New hands, and what is set aside."""
        hands = items.filter(IS_HAND)
        counts.imported += hands.height
        tables = self._hands(connection, batch, hands, []) | _texts(items, IS_HAND, counts)
        return tables | {derive.RESULTS: result_rows(batch, items.filter(IS_HAND | IS_SUMMARY))}

    def _later_records(
        self, connection: Connection, items: pl.DataFrame, counts: _Counts
    ) -> Tables:
        """They meet their hands as stored, so the result does not depend on where batches end."""
        found = copies.sort_out(
            connection,
            items,
            self.rulebooks,
            lambda run: self.rulebooks if run == self.run_id else rulebooks_of(connection, run),
        )
        self._count_again(found.conflicting_again, counts)
        items = items.filter(pl.col("hand_key").is_in([*found.copies, *found.conflicting]))
        items = duplicates.with_verdict(items, "hand_key", copies.CONFLICTING, found.conflicting)
        batch = Batch.of(found.merged.audited())
        more = pl.DataFrame(found.merged_rows, {"run_id": pl.Int64, "text_keys": pl.String})
        hands = batch.items.hstack(more).with_columns(
            hand_key="origin", edition=current_edition(connection)
        )
        remade = (derive.SEATS, derive.ACTIONS, derive.LINKS, derive.RESULTS)
        derive.remove(connection, dict.fromkeys(remade, hands["hand_key"]))
        tables = self._hands(connection, batch, hands, found.findings)
        tables[derive.RESULTS] = result_rows(batch, hands)
        return tables | _texts(items, pl.lit(False), counts)

    def _hands(
        self,
        connection: Connection,
        batch: Batch,
        hands: pl.DataFrame,
        conflicts: list[tuple[int, str, Finding]],
    ) -> Tables:
        keys = dict(hands.select("item", "hand_key").iter_rows()) if batch.findings else {}
        own = [(keys[item], finding) for item, finding in batch.findings if item in keys]
        tables = derive.by_hand(batch, hands)
        seats = tables[derive.SEATS]
        tables |= result_tables(connection, hands, seats, own, conflicts, self.run_id)
        return tables | derive.by_player(connection, seats, tables["stored_findings"])

    def _count_again(self, origins: list[int], counts: _Counts) -> None:
        """A repeat of something that was set aside counts as set aside."""
        if not self.reaudit:
            self._unsettled.update(origins)
            counts.set_aside += len(origins)

    def _tally(self, files: Sequence[File], read: int, counts: _Counts) -> Tables:
        seen = read + sum(file.hands for file in files if file.unchanged)
        counts.set_aside += sum(file.set_aside for file in files)
        rows = [file.row(self.run_id, file.file_number in self._unsettled) for file in files]
        counted = {"imported": counts.imported, "set_aside": counts.set_aside}
        passed = seen - sum(counted.values()) - counts.summaries
        return {
            "stored_files": pl.DataFrame(rows),
            "stored_counts": one_row(run_id=self.run_id, duplicates=passed, **counted),
        }


def _texts(items: pl.DataFrame, is_hand: pl.Expr, counts: _Counts) -> Tables:
    aside = items.filter(~IS_HAND).select(_ASIDE_COLUMNS)
    summaries = aside.filter(IS_SUMMARY).height
    counts.summaries += summaries
    counts.set_aside += aside.height - summaries
    return {
        "stored_texts": items.select(
            "hand_key", "run_id", "file", "form", "context", "text",
            file_number="origin", line="text_line",
        ),
        "stored_set_aside": aside,
        derive.RECORDS: items.select(
            "hand_key", "identity", "play", is_hand=is_hand, is_aside=~IS_HAND
        ),
    }  # fmt: skip
