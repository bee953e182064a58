"""What `audit` and `reaudit` share: their options, the progress bar and the summary."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handaudit.common import counted, rulebooks_or_fail, safe

if TYPE_CHECKING:
    from warehouse.pipeline import Options, Progress
    from warehouse.runs import Summary


class Format(StrEnum):
    TEXT = "text"
    JSON = "json"


FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
WarnSuiteOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--warn-suite",
        metavar="FILE",
        readable=False,
        help="A Great Expectations suite (JSON) whose failures are recorded; may be repeated.",
    ),
]
BlockSuiteOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--block-suite",
        metavar="FILE",
        readable=False,
        help="Likewise, but hands that fail it are set aside.",
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Send the work to this Dask cluster."),
]
BatchOption = Annotated[
    int | None,
    typer.Option(
        "--batch-size",
        metavar="HANDS",
        min=1,
        show_default="40,000",
        help="Commit after about this many hands.",
    ),
]


def options_from(
    rulebooks: list[str] | None,
    warn_suites: list[Path] | None,
    block_suites: list[Path] | None,
    jobs: int,
    batch_size: int | None,
) -> "Options":
    from warehouse.gate.suites import read_suite
    from warehouse.pipeline import Options

    suites = [read_suite(path, True) for path in block_suites or ()]
    suites += [read_suite(path, False) for path in warn_suites or ()]
    options = Options(rulebooks_or_fail(rulebooks), suites, jobs)
    return replace(options, batch_hands=batch_size or options.batch_hands)


@contextmanager
def running(
    options: "Options", scheduler: str | None, total: Callable[[], int]
) -> Iterator[tuple["Options", Callable[[], None]]]:
    """Add the cluster, if one was asked for, and a progress bar, if there is a terminal.

    With the options comes a way to take the bar down before anything is printed.
    """
    with ExitStack() as stack, ExitStack() as bar:
        if scheduler:
            from warehouse.cluster import cluster

            executor, capacity = stack.enter_context(cluster(scheduler))
            options = replace(options, executor=executor, jobs=options.jobs or capacity)
        if sys.stderr.isatty():
            options = replace(options, progress=bar.enter_context(_bar(total())))
        yield options, bar.close


@contextmanager
def _bar(total: int) -> Iterator[Callable[["Progress"], None]]:
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.SpinnerColumn(),
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        console=Console(stderr=True),
        transient=True,
        refresh_per_second=4,
    ) as bar:
        task = bar.add_task("Reading", total=total or None)
        yield lambda now: bar.update(
            task, completed=now.done, description=counted(now.hands_seen, "hand")
        )


def print_findings(findings: list[dict[str, Any]], total: int, hint: str) -> None:
    for one in findings:
        print(
            safe(f"{one['file']}:{one['line']}: {one['severity']}[{one['rule']}] {one['message']}")
        )
    if total > len(findings):
        print(f"... and {total - len(findings):,} more{hint}")
    if findings:
        print()


def print_rules(rules: list[dict[str, Any]]) -> None:
    for rule in rules:
        print(f"  {rule['findings']:>7,}  {safe(rule['rule'])} ({rule['severity']})")


def print_shortfalls(summary: "Summary") -> None:
    """What was set aside, and what the gate objected to."""
    for item in summary.first_set_aside:
        print(
            safe(f"{item['file']}:{item['line']}: set aside, {item['verdict']}: {item['reason']}")
        )
    more = summary.unreported_set_aside - len(summary.first_set_aside)
    if more:
        print(f"... and {more:,} more; see the `set_aside` view or the run's page")
    for failure in summary.failed_expectations:
        effect = f"{failure['blocked']:,} blocked" if failure["blocking"] else "a warning"
        print(
            safe(
                f"quality gate, {failure['suite']} suite: {counted(failure['failed'], 'row')}"
                f' failed "{failure["description"]}" ({effect})'
            )
        )
    if summary.first_set_aside or summary.failed_expectations:
        print()
