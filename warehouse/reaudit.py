"""Judging every stored text again, as a new edition that takes effect all at once.

The texts are imported into a draft, which is an empty database like any other. Then whatever the
draft has otherwise is stored, in one transaction.
"""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from typing import Any, Final

from warehouse import names, notes, runs, tokens
from warehouse.database import Connection, Database, scalar
from warehouse.load.changes import DRAFT, store_changes
from warehouse.load.loader import Loader
from warehouse.load.plan import in_tasks
from warehouse.load.store import Store
from warehouse.load.texts import in_pages, last_key
from warehouse.load.work import FromStore
from warehouse.pipeline import Options, Progress, audit_tasks
from warehouse.room_rules.judge import in_draft
from warehouse.room_rules.query import try_queries
from warehouse.runs import REAUDIT, Summary
from warehouse.schema import standing
from warehouse.sql import literal

LISTED: Final = 1000
_TEXTS: Final = """SELECT hand_key, file, line, text, form, context FROM stored_texts
    WHERE hand_key BETWEEN $1 AND $2 AND hand_key {among} (
        SELECT hand_key FROM standing_hands WHERE hand_key BETWEEN $1 AND $2
    ) AND run_id NOT IN (SELECT run_id FROM stored_withdrawn_runs)"""


@dataclass(frozen=True)
class Change:
    count: int
    rules: list[dict[str, Any]]
    findings: list[dict[str, Any]]  # the first LISTED


@dataclass(frozen=True)
class Reaudit:
    summary: Summary  # its errors and warnings are those that appeared
    appeared: Change
    went: Change
    recovered: int  # texts that were set aside, and are hands now


def count_texts(database: Database) -> int:
    with database.read() as connection:
        return last_key(connection)


def reaudit(
    database: Database,
    options: Options | None = None,
    announce: Callable[[Reaudit], None] = lambda result: None,
) -> Reaudit:
    """If `announce` fails, the next reaudit reports these changes too."""
    options = options or Options()
    lists = try_queries(options.rulebooks)
    with runs.started(database, REAUDIT, [], options.rulebooks, options.suites, lists) as run_id:
        with _draft(database) as draft:
            store = Store(draft, run_id, options.rulebooks, options.suites, reaudit=True)
            done, result = 0, None
            while result is None:  # again, for whatever an audit has stored in the meantime
                last = count_texts(database)
                _replay(_texts(database, done, last), store, options, done)
                done = last
                with draft.write() as connection:
                    in_draft(connection, run_id, options.rulebooks, lists)
                with database.write(bulk=True) as connection:
                    if last_key(connection) == done:
                        path = literal(str(draft.path))
                        connection.execute(f"ATTACH {path} AS {DRAFT} (TYPE duckdb, READ_ONLY)")
                        store_changes(connection, run_id)
                        tokens.follow_site_names(connection)
                        notes.follow_site_names(connection)
                        names.follow_site_names(connection)
                        result = _finish(database, connection, run_id)
        announce(result)
    return result


@contextmanager
def _draft(database: Database) -> Iterator[Database]:
    folder = database.locks.folder / "reaudit"
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    try:
        draft = Database(folder / "draft.duckdb", database.steps)
        draft.create()
        yield draft
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def _texts(database: Database, after: int, last: int) -> Iterator[FromStore]:
    """Hands go first, so that each keeps its key even if an earlier text of it is now readable."""
    for among in ("IN", "NOT IN"):
        for row in in_pages(database.read, _TEXTS.format(among=among), after, last):
            yield FromStore(*row)


def _replay(texts: Iterator[FromStore], store: Store, options: Options, done: int) -> None:
    with (
        Loader(store, options.batch_hands) as loader,
        closing(audit_tasks(in_tasks(texts), options)) as results,
    ):
        for audited in results:
            loader.warm_up()
            loader.add(audited)
            options.progress(Progress(done + loader.hands_seen, done + loader.hands_seen))
        loader.flush()


def _finish(database: Database, connection: Connection, run_id: int) -> Reaudit:
    """Compare with how things stood before the first reaudit whose changes nobody has seen."""
    editions = [run_id, *runs.unannounced_reaudits(database, connection)]
    sql = "SELECT min(batch_id) - 1 FROM stored_counts WHERE run_id = ?"
    before = scalar(connection, sql, [editions[-1]])
    findings, aside = standing("stored_findings", before), standing("stored_set_aside", before)
    same, theirs = "USING (finding_id, severity)", f"WHERE list_contains({editions}, run_id)"
    appeared = f"FROM (FROM standing_findings {theirs}) ANTI JOIN {findings} {same}"
    went = f"FROM {findings} ANTI JOIN standing_findings {same}"
    newly_aside = f"FROM (FROM standing_set_aside {theirs}) ANTI JOIN {aside} USING (hand_key)"
    summary = runs.finish(connection, run_id, appeared, newly_aside, edition=run_id)
    sql = f"SELECT count(*) FROM standing_hands SEMI JOIN {aside} USING (hand_key)"
    recovered = scalar(connection, sql)
    return Reaudit(summary, change_of(connection, appeared), change_of(connection, went), recovered)


def change_of(connection: Connection, findings: str) -> Change:
    rules = runs.by_rule(connection, findings)
    total = sum(rule["findings"] for rule in rules)
    return Change(total, rules, runs.listed(connection, findings, LISTED))
