"""`handaudit reaudit`: judge the stored texts again."""

import json
import sys
from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from typing import TYPE_CHECKING

import typer

from handaudit import importing
from handaudit.alerts.watching import Watcher, watched
from handaudit.common import DEFAULT_DB, DbOption, JobsOption, RulebookOption, counted, exit_status
from handaudit.importing import Format
from handaudit.storage import database_at

if TYPE_CHECKING:
    from warehouse.reaudit import Reaudit
    from warehouse.runs import Summary


def reaudit(
    watcher: Watcher,
    db: DbOption = DEFAULT_DB,
    rulebook: RulebookOption = None,
    jobs: JobsOption = 0,
    form: importing.FormatOption = Format.TEXT,
    warn_suite: importing.WarnSuiteOption = None,
    block_suite: importing.BlockSuiteOption = None,
    scheduler: importing.SchedulerOption = None,
    batch_size: importing.BatchOption = None,
) -> None:
    """Replay every stored text under a new rulebook or version, and say what changed.

    Earlier results and triage stay on record. Exit status: 0 no new errors; 1 errors appeared;
    2 could not run; 3 a hand can no longer be audited, or there were none.

    Example: handaudit reaudit --rulebook our-house.toml
    """
    with database_at(db) as database:
        from warehouse import reaudit as work

        options = importing.options_from(rulebook, warn_suite, block_suite, jobs, batch_size)
        total = work.count_texts(database)
        with importing.running(options, scheduler, lambda: total) as (options, stop_bar):
            announce = partial(_announce, stop_bar, form, partial(watcher.tell, database))
            summary = work.reaudit(database, options, announce).summary
    seen = summary.hands_seen + summary.summaries
    raise typer.Exit(exit_status(summary.errors, summary.unreported_lost, seen))


def _announce(
    stop_bar: Callable[[], None], form: Format, tell: Callable[["Summary"], None], result: "Reaudit"
) -> None:
    stop_bar()
    if form is Format.JSON:
        document = asdict(result)
        print(json.dumps({**document.pop("summary"), **document}))
    else:
        _print_result(result)
    sys.stdout.flush()
    tell(result.summary)


def _print_result(result: "Reaudit") -> None:
    from warehouse.runs import EXAMPLES

    summary = result.summary
    changes = {"Appeared": result.appeared, "Went": result.went}
    for title, change in changes.items():
        if change.count:
            print(f"{title}:")
            importing.print_findings(change.findings[:EXAMPLES], change.count, "")
    importing.print_shortfalls(summary)
    print(
        f"Run {summary.run_id}: {counted(summary.hands_seen, 'stored text')} replayed:"
        f" {counted(summary.imported, 'hand')} ({result.recovered:,} set aside before),"
        f" {counted(summary.duplicates, 'duplicate')}, {summary.set_aside:,} set aside."
    )
    for title, change in changes.items():
        print(f"{counted(change.count, 'finding')} {title.lower()}.")
        importing.print_rules(change.rules)
    print(f"Digest, to keep elsewhere: {summary.digest}")


def register(app: typer.Typer) -> None:
    app.command()(watched(reaudit))
