"""`handaudit report`: the audit report for a period, or its findings as a file."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any

import typer

from handaudit import reporting
from handaudit.common import DEFAULT_DB, DbOption, fail, safe
from handaudit.storage import database_at


class Format(StrEnum):
    HTML = "html"
    CSV = "csv"
    JSON = "json"
    PARQUET = "parquet"


def _period(flag: str, metavar: str | None, explained: str) -> Any:
    return typer.Option(flag, metavar=metavar, help=explained, rich_help_panel="Period")


def _only(metavar: str, explained: str) -> Any:
    return typer.Option(metavar=metavar, help=explained, rich_help_panel="Filters")


def report(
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
    site: Annotated[str | None, _only("NAME", "Hands at this site.")] = None,
    game: Annotated[str | None, _only("NAME", "Hands of this game, such as stud.")] = None,
    table: Annotated[str | None, _only("NAME", "Hands at this table.")] = None,
    stake: Annotated[str | None, _only("LABEL", "Hands at these stakes: 0.25/0.50.")] = None,
    currency: Annotated[str | None, _only("CODE", "Hands in this currency.")] = None,
    rule: Annotated[str | None, _only("ID", "Findings under this rule.")] = None,
    severity: Annotated[str | None, _only("LEVEL", "Findings: error or warning.")] = None,
    status: Annotated[str | None, _only("STATE", "Findings: open, confirmed or dismissed.")] = None,
    player: Annotated[str | None, _only("NAME", "Findings that name this player.")] = None,
    touching: Annotated[
        str | None, _only("NAME", "Findings that name, underpay or overpay this player.")
    ] = None,
) -> None:
    """Write the audit report for a period: a printable page, or findings as CSV, JSON or Parquet.

    Without --from and --to it covers all time.

    Example: handaudit report --from 2026-03-01 --to 2026-03-31 --day-ends 6 --out march.html
    """
    with database_at(db) as database:
        from dashboards.report.files import report_file
        from warehouse.queries.errors import BadFilter
        from warehouse.report.destination import check_destination, write_whole

        request = reporting.request_or_fail({
            "format": (form or _format_of(out)).value, "from": first, "to": last,
            "timezone": timezone, "day_ends": day_ends, "undated": undated, "since_run": since_run,
            "site": site, "game": game, "table": table, "stake": stake, "currency": currency,
            "rule": rule, "severity": severity, "status": status, "player": player,
            "touching": touching,
        })  # fmt: skip
        piped = str(out) == "-"
        if not piped:
            check_destination(database, out)
        try:
            parts = report_file(database, request)
        except BadFilter as error:
            fail(f"{reporting.flag(error.field)}: {error}")
        if piped:
            sys.stdout.buffer.writelines(parts)
        else:
            write_whole(out, parts)
            print(safe(f"Wrote {out}"), file=sys.stderr)


def _format_of(out: Path) -> Format:
    return Format.__members__.get(out.suffix[1:].upper(), Format.HTML)


def register(app: typer.Typer) -> None:
    app.command()(report)
