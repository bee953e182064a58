"""Judging every stored text again, as a new edition that takes effect all at once."""

from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any, Final

from warehouse import runs
from warehouse.database import Connection, Database, scalar
from warehouse.load.loader import Loader
from warehouse.load.plan import TASK_SIZE
from warehouse.load.store import Store
from warehouse.load.work import FromStore
from warehouse.pipeline import Options, Progress, audited
from warehouse.runs import REAUDIT, STANDING_FINDINGS, Summary
from workers.ordered import batched

LISTED: Final = 1000
_PAGE_TEXT: Final = 16 << 20  # characters fetched for each connection taken
_PAGE_ROWS: Final = 20_000
_LAST_KEY: Final = "SELECT coalesce(max(hand_key), 0) FROM stored_texts"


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
        return int(scalar(connection, _LAST_KEY))


def reaudit(
    database: Database,
    options: Options | None = None,
    announce: Callable[[Reaudit], None] = lambda result: None,
) -> Reaudit:
    """If `announce` fails, the next reaudit reports these changes too."""
    options = options or Options()
    with runs.started(database, REAUDIT, [], options.rulebooks, options.suites) as run_id:
        store = Store(database, run_id, options.rulebooks, options.suites, reaudit=True)
        done = 0
        while True:  # again, for whatever an audit has stored in the meantime
            last = count_texts(database)
            _replay(store, options, done, last)
            done = last
            with database.write() as connection:
                if scalar(connection, _LAST_KEY) == done:
                    before = runs.reported_edition(database, connection)
                    result = _finish(connection, run_id, before)
                    break
        announce(result)
    return result


def _replay(store: Store, options: Options, after: int, last: int) -> None:
    texts = _texts(store.database, after, last)
    tasks = batched(texts, lambda one: len(one.text) + len(one.context) + 100, TASK_SIZE)
    with Loader(store, options.batch_hands) as loader, closing(audited(tasks, options)) as parcels:
        for parcel in parcels:
            loader.warm_up()
            loader.add(parcel)
            options.progress(Progress(after + loader.hands_seen, after + loader.hands_seen))
        loader.flush()


def _texts(database: Database, after: int, last: int) -> Iterator[FromStore]:
    while after < last:
        until = min(after + _PAGE_ROWS, last)
        page: list[FromStore] = []
        with database.read() as connection:
            connection.execute(
                "SELECT hand_key, file, line, text, form, context FROM stored_texts"
                " WHERE hand_key > ? AND hand_key <= ? ORDER BY hand_key",
                [after, until],
            )
            size = 0
            while size < _PAGE_TEXT and (rows := connection.fetchmany(100)):
                page += map(FromStore._make, rows)
                size += sum(len(row[3]) for row in rows)
        after = page[-1].hand_key if size >= _PAGE_TEXT else until
        yield from page


def _finish(connection: Connection, run_id: int, before: int) -> Reaudit:
    same_finding = "finding_id, severity"
    appeared = _only_in(STANDING_FINDINGS, same_finding, run_id, before)
    went = _only_in(STANDING_FINDINGS, same_finding, before, run_id)
    recovered = scalar(
        connection,
        "SELECT count(DISTINCT hand_key) FROM stored_hands WHERE edition = ?"
        " AND hand_key IN (SELECT hand_key FROM stored_set_aside WHERE edition = ?)",
        [run_id, before],
    )
    newly_aside = _only_in("stored_set_aside", "hand_key", run_id, before)
    summary = runs.finish(connection, run_id, appeared, newly_aside, edition=run_id)
    return Reaudit(summary, _change(connection, appeared), _change(connection, went), recovered)


def _only_in(rows: str, key: str, edition: int, other: int) -> str:
    return (
        f"SELECT * FROM (FROM {rows} WHERE edition = {edition})"
        f" ANTI JOIN (FROM {rows} WHERE edition = {other}) USING ({key})"
    )


def _change(connection: Connection, findings: str) -> Change:
    rules = runs.by_rule(connection, findings)
    total = sum(rule["findings"] for rule in rules)
    return Change(total, rules, runs.listed(connection, findings, LISTED))
