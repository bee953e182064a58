"""`handaudit report`: the audit report for a period, or its findings as a file."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from handaudit import reporting
from handaudit.common import DEFAULT_DB, DbOption, safe
from handaudit.filter_flags import filtered
from handaudit.storage import database_at
from warehouse.filters import REPORT, Filters


class Format(StrEnum):
    HTML = "html"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"


def _period(flag: str, metavar: str | None, explained: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=explained, rich_help_panel="Period")


def report(
    wanted: Filters,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", readable=False, help="The file to write; - is standard output."
        ),
    ],
    db: DbOption = DEFAULT_DB,
    form: Annotated[
        Format | None,
        typer.Option(
            "--format",
            show_default="by the name of --out, else html",
            help="The printable page, or the findings alone.",
        ),
    ] = None,
    first: Annotated[
        str | None, _period("--from", "DATE", "The first gaming day, or a time.")
    ] = None,
    last: Annotated[
        str | None, _period("--to", "DATE", "The last gaming day, or the time to stop before.")
    ] = None,
    timezone: reporting.TimezoneOption = "UTC",
    day_ends: reporting.DayEndsOption = "0",
    undated: Annotated[bool, _period("--undated", None, "Add the hands with no time.")] = False,
    since_run: Annotated[
        int | None, _period("--since-run", "N", "Instead of dates: all stored since run N began.")
    ] = None,
) -> None:
    """Write the audit report for a period: a printable page, or findings as CSV, JSON or Parquet.

    Without --from and --to it covers all time.

    Example: handaudit report --from 2026-03-01 --to 2026-03-31 --day-ends 6 --out march.html
    """
    with database_at(db) as database:
        from dashboards.report.files import report_file
        from warehouse.report.destination import check_destination, write_whole

        request = reporting.request_or_fail({
            "format": (form or _format_of(out)).value, "from": first, "to": last,
            "timezone": timezone, "day_ends": day_ends, "undated": undated, "since_run": since_run,
        })  # fmt: skip
        piped = str(out) == "-"
        if not piped:
            check_destination(database, out)
        parts = report_file(database, wanted, request)
        if piped:
            sys.stdout.buffer.writelines(parts)
        else:
            write_whole(out, parts)
            print(safe(f"Wrote {out}"), file=sys.stderr)


def _format_of(out: Path) -> Format:
    return Format.__members__.get(out.suffix[1:].upper(), Format.HTML)


def register(app: typer.Typer) -> None:
    app.command()(filtered(REPORT, report))
