"""`handaudit triage`: list findings, and confirm or dismiss them or integrity leads."""

import json
from collections.abc import Iterable
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import TYPE_CHECKING, Annotated, Any

import typer

from handaudit.common import DEFAULT_DB, DbOption, counted, fail, safe
from handaudit.filter_flags import filtered
from handaudit.importing import Format, FormatOption
from handaudit.storage import database_at, login
from ingest.money import UNIT, money_text
from warehouse.filters import FINDINGS, STATS, Filters

if TYPE_CHECKING:
    from warehouse.database import Database


class Status(StrEnum):
    OPEN = "open"
    CONFIRMED = "confirmed"
    DISMISSED = "dismissed"


def triage(
    wanted: Filters,
    ids: Annotated[
        list[str] | None, typer.Argument(metavar="[ID]...", help="Findings or leads, by id.")
    ] = None,
    db: DbOption = DEFAULT_DB,
    decision: Annotated[
        Status | None, typer.Option("--set", help="Give these findings this status.")
    ] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="Why; goes with --set.")] = "",
    who: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="your login", help="Who decided.")
    ] = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """List the findings with their status; with ids, show their history or --set their status.

    Example: handaudit triage 3f9c0a1b2c3d4e5f --set dismissed --note "floor ruling 17"
    """
    if decision and not ids:
        fail("--set needs the id of a finding; `handaudit triage` lists them")
    if (note or who) and not decision:
        fail("--note and --who go with --set open, confirmed or dismissed")
    with database_at(db) as database:
        from warehouse import triage as decisions

        if not ids:
            rows = decisions.queue(database, wanted)
            (_print_json if form is Format.JSON else _print_queue)(rows)
            return
        leads = _leads_among(database, wanted, ids)
        if decision:
            who = login() if who is None else who
            decisions.decide(database, ids, decision.value, note, who, leads=leads)
        histories = {one: decisions.history(database, one, leads) for one in ids}
        if form is Format.JSON:
            _print_json({"finding_id": one, "history": past} for one, past in histories.items())
        else:
            _print_histories(histories)


def _leads_among(database: "Database", wanted: Filters, ids: list[str]) -> dict[str, float]:
    """A lead is looked for under the filters that showed it. A finding needs none."""
    from warehouse.frames import storable
    from warehouse.triage import not_findings

    with database.read() as connection:
        others = not_findings(connection, list(map(storable, ids)))
    if any(not others or one not in STATS.values() for one, _ in wanted.in_use()):
        fail("--status and the other filters narrow the list; to change a status, use --set")
    if not others:
        return {}
    from integrity.review import evidence_now, review
    from warehouse.queries.scope import EVERYTHING

    return evidence_now(database, review(database, EVERYTHING, wanted).leads)


def _print_queue(rows: Iterable[dict[str, Any]]) -> None:
    count = 0
    for row in rows:
        count += 1
        print(f"{row['finding_id']}  {row['status']:<9}  {row['severity']}[{row['rule']}]", end="")
        print(safe(f"  {row['file']}:{row['line']}  {row['message']}"))
    print(f"{counted(count, 'finding')}.")


def _print_histories(histories: dict[str, list[dict[str, Any]]]) -> None:
    for finding_id, past in histories.items():
        print(f"{finding_id} is {past[-1]['status'] if past else 'open'}")
        for step in past:
            line = f"  {_plain(step['decided_at'])}  {step['status']:<9}  {step['who']}"
            print(safe(f"{line}: {step['note']}" if step["note"] else line))


def _print_json(rows: Iterable[dict[str, Any]]) -> None:
    before = "["
    for row in rows:
        print(before + json.dumps(row, default=_plain), end="")
        before = ",\n"
    print("[]" if before == "[" else "]")


def _plain(value: datetime | Decimal) -> str:
    if isinstance(value, Decimal):
        return money_text(int(value * UNIT))
    return f"{value:%Y-%m-%dT%H:%M:%SZ}"


def register(app: typer.Typer) -> None:
    app.command()(filtered(FINDINGS, triage))
