"""`handaudit audit`: import hands into the database, and judge them."""

import json
import os
import sys
from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handaudit import importing, reporting
from handaudit.alerts.watching import Watcher, watched
from handaudit.common import (
    DEFAULT_DB,
    DbOption,
    JobsOption,
    PathsArgument,
    RulebookOption,
    counted,
    exit_status,
    safe,
)
from handaudit.importing import Format
from handaudit.mapped import Input, MappingOption, input_of
from handaudit.storage import database_at

if TYPE_CHECKING:
    from warehouse.database import Database
    from warehouse.report.folder import ReportFolder
    from warehouse.runs import Summary


def audit(
    watcher: Watcher,
    paths: PathsArgument,
    db: DbOption = DEFAULT_DB,
    rulebook: RulebookOption = None,
    jobs: JobsOption = 0,
    form: importing.FormatOption = Format.TEXT,
    warn_suite: importing.WarnSuiteOption = None,
    block_suite: importing.BlockSuiteOption = None,
    scheduler: importing.SchedulerOption = None,
    batch_size: importing.BatchOption = None,
    report: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            readable=False,
            help="Write a report here, of all that is new since its last.",
        ),
    ] = None,
    timezone: reporting.TimezoneOption = "UTC",
    day_ends: reporting.DayEndsOption = "0",
    mapping: MappingOption = None,
    refetch: Annotated[
        bool, typer.Option("--refetch", help="With a mapping, read the stored hands again too.")
    ] = False,
) -> None:
    """Audit hands and store them with their findings. What is stored already is left out.

    Exit status: 0 all read and no errors; 1 errors found; 2 could not run; 3 something could not
    be audited, or there were no hands. It covers only what no earlier run has reported.

    Example: handaudit audit /srv/drop --db audit.duckdb --rulebook house
    """
    with database_at(db) as database, ExitStack() as stack:
        from ingest.sources import printable, walk
        from warehouse.pipeline import audit_sources
        from warehouse.runs import AUDIT

        options = importing.options_from(rulebook, warn_suite, block_suite, jobs, batch_size)
        given = stack.enter_context(input_of(paths, mapping, None if refetch else database))
        options, sources = replace(options, mapping=given.mapping), walk(given.paths)
        if own := watcher.own_files():
            sources = (source for source in sources if source.real_path() not in own)
        nightly = reporting.nightly(database, report, timezone, day_ends) if report else None
        if nightly:
            sources = (source for source in sources if not nightly.owns(source.path))
        names = list(map(printable, paths))
        with importing.running(options, scheduler, lambda: _size_of(given)) as (options, stop_bar):

            def announce(summary: "Summary") -> None:
                tested = bool(nightly or watcher.alerting)
                _announce(stop_bar, form, nightly, tested, database, given, summary)
                known = summary.duplicates + given.left_out()
                watcher.tell(database, replace(summary, duplicates=known))

            summary = audit_sources(database, sources, names, options, AUDIT, announce)
    seen = summary.hands_seen + summary.summaries + given.left_out()
    raise typer.Exit(exit_status(summary.errors, summary.unreported_lost, seen))


def _announce(
    stop_bar: Callable[[], None],
    form: Format,
    nightly: "ReportFolder | None",
    tested: bool,
    database: "Database",
    given: Input,
    summary: "Summary",
) -> None:
    from handaudit.check_text import cause_text, reason_text
    from warehouse.load.causes import cause_in_run, reason_in_run

    stop_bar()
    cause, leading = cause_in_run(database, summary), reason_in_run(database, summary)
    more = {
        "likely_cause": cause or None,
        "leading_reason": leading._asdict() if leading else None,
        "already_stored": given.left_out(),
    }
    written = {"report": str(nightly.page_for(summary.run_id))} if nightly else {}
    leads = None
    try:
        leads = _open_leads(database) if tested else None
    finally:  # whatever befalls the tests, the night's digest gets out
        if form is Format.JSON:
            print(json.dumps(asdict(summary) | more | {"leads": leads} | written))
        else:
            print(cause_text(cause), reason_text(*leading) if leading else "", sep="", end="")
            _print_summary(summary, given.left_out(), leads)
        sys.stdout.flush()
    if nightly:  # after the summary, so that a full disk cannot cost the night's digest
        from dashboards.report.files import write_nightly

        write_nightly(nightly, summary.run_id)
        if form is Format.TEXT:
            print(safe(f"Report: {written['report']}"), flush=True)


def _open_leads(database: "Database") -> list[dict[str, Any]]:
    from integrity.review import review
    from warehouse.filters import Filters
    from warehouse.queries.scope import EVERYTHING

    leads = review(database, EVERYTHING, Filters()).open_leads()
    return [one.model_dump(include={"id", "test", "site", "players", "message"}) for one in leads]


def _size_of(given: Input) -> int:
    from ingest.sources import walk

    total = 0
    for source in walk(given.paths):
        with suppress(OSError):
            total += os.path.getsize(source.path)
    return total


def _print_summary(summary: "Summary", left_out: int, leads: list[dict[str, Any]] | None) -> None:
    found = summary.errors + summary.warnings
    importing.print_findings(summary.first_findings, found, "; `handaudit triage` lists them all")
    importing.print_shortfalls(summary)
    unchanged = f" ({summary.unchanged_files:,} unchanged)" if summary.unchanged_files else ""
    again = f" ({summary.set_aside_again:,} as before)" if summary.set_aside_again else ""
    print(
        f"Run {summary.run_id}: {counted(summary.hands_seen, 'hand')} in"
        f" {counted(summary.files, 'file')}{unchanged}: {summary.imported:,} imported,"
        f" {counted(summary.duplicates, 'duplicate')}, {summary.set_aside:,} set aside{again}."
    )
    if summary.summaries:
        print(f"Tournament summaries read: {summary.summaries:,}; see `handaudit tournaments`.")
    if left_out:
        print(f"Left out, as stored already: {counted(left_out, 'hand')}.")
    if hands := summary.hands_with_lines_passed_over:
        print(
            f"Lines that are not understood were passed over in {counted(hands, 'hand')};"
            " see `passed_over` in the `hands` view."
        )
    included = "".join(f", with interrupted run {run_id}'s" for run_id in summary.reported_for)
    print(
        f"New findings{included}: {counted(summary.errors, 'error')},"
        f" {counted(summary.warnings, 'warning')}."
    )
    importing.print_rules(summary.rules)
    if leads is not None:
        print(f"Integrity tests, over all stored hands: {counted(len(leads), 'open lead')}.")
        for lead in leads:
            print(safe(f"  {lead['id']}  lead[{lead['test']}]  {lead['message']}"))
    print(f"Digest, to keep elsewhere: {summary.digest}")


def register(app: typer.Typer) -> None:
    app.command()(watched(audit))
