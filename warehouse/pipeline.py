"""Importing hands: the entry points for the command line, uploads and watched folders.

The database is held only while a batch is committed, never while files are read or judged.
"""

from collections.abc import Callable, Generator, Iterable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from audit.rulebooks import Rulebooks, load_rulebooks
from ingest.sources import InMemory, Source
from warehouse import runs
from warehouse.database import Database
from warehouse.gate.suites import Suite
from warehouse.load.audited import Audited
from warehouse.load.loader import BATCH_HANDS, Loader
from warehouse.load.plan import Plan
from warehouse.load.store import Store
from warehouse.load.work import Task, audit_task, in_workers
from warehouse.room_rules.judge import after_import
from warehouse.room_rules.query import try_queries
from warehouse.runs import UPLOAD, Summary


class Progress(NamedTuple):
    hands_seen: int
    done: int  # bytes of input; in a reaudit, texts


@dataclass(frozen=True)
class Options:
    rulebooks: Rulebooks = field(default_factory=load_rulebooks)
    suites: Sequence[Suite] = ()
    jobs: int = 0  # every core; with an executor, how many tasks it can run at once
    executor: Executor | None = None
    batch_hands: int = BATCH_HANDS
    mapping: str = ""  # what made the sources from a card room's tables, for the run's record
    progress: Callable[[Progress], None] = lambda progress: None


def audit_bytes(
    database: Database, files: Sequence[tuple[str, bytes]], options: Options | None = None
) -> Summary:
    """Import named contents, as an upload."""
    sources = [InMemory(name, data) for name, data in files]
    return audit_sources(database, sources, [name for name, _ in files], options, UPLOAD)


def audit_sources(
    database: Database,
    sources: Iterable[Source],
    names: Sequence[str],
    options: Options | None = None,
    kind: str = UPLOAD,
    announce: Callable[[Summary], None] = lambda summary: None,
) -> Summary:
    """One run, which records `names` as what was asked for. Makes the database if need be.

    If `announce` fails, the next audit reports this run's results too.
    """
    options = options or Options()
    lists = try_queries(options.rulebooks)
    database.create()
    with runs.started(
        database, kind, names, options.rulebooks, options.suites, lists, options.mapping
    ) as run_id:
        store = Store(database, run_id, options.rulebooks, options.suites)
        with (
            closing(Plan(database, sources, options.jobs)) as plan,
            Loader(store, options.batch_hands) as loader,
            closing(audit_tasks(plan.tasks(), options)) as results,
        ):
            for audited in results:
                if plan.tasks_made > 1:
                    loader.warm_up()
                loader.add(audited, plan.completed())
                options.progress(Progress(loader.hands_seen, plan.bytes_done))
            loader.add(Audited(), plan.completed())
            loader.flush()
        with database.write() as connection:
            after_import(connection, run_id)
            summary = runs.finish_import(database, connection, run_id, kind)
        announce(summary)
    return summary


def audit_tasks(tasks: Iterable[Task], options: Options) -> Generator[Audited, None, None]:
    return in_workers(partial(audit_task, options.rulebooks), tasks, options.jobs, options.executor)
