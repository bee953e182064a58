"""`handaudit withdraw`: take back an import."""

import json
from dataclasses import asdict
from datetime import datetime
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit import importing
from handaudit.common import DEFAULT_DB, DbOption, counted, safe
from handaudit.importing import Format
from handaudit.storage import database_at, login

if TYPE_CHECKING:
    from warehouse.withdraw import Withdrawal


def withdraw(
    run: Annotated[int, typer.Argument(metavar="RUN", help="The number that the import printed.")],
    reason: Annotated[str, typer.Option(metavar="TEXT", help="Why. It is kept on record.")],
    db: DbOption = DEFAULT_DB,
    who: Annotated[
        str | None, typer.Option(metavar="NAME", show_default="your login", help="Who withdrew it.")
    ] = None,
    form: importing.FormatOption = Format.TEXT,
) -> None:
    """Take back an import, so that the results are as if it had never been. Nothing is deleted.

    Example: handaudit withdraw 12 --reason "raises were exported as totals"
    """
    with database_at(db) as database:
        from warehouse import withdraw as work

        result = work.withdraw(database, run, reason, login() if who is None else who)
        if form is Format.JSON:
            print(json.dumps(asdict(result), default=datetime.isoformat))
        else:
            _print_result(result)


def _print_result(result: "Withdrawal") -> None:
    from warehouse.runs import EXAMPLES

    if result.appeared.count:
        print("Appeared:")
        importing.print_findings(result.appeared.findings[:EXAMPLES], result.appeared.count, "")
    print(
        f"Run {result.run_id} is withdrawn: {counted(result.hands, 'hand')} and"
        f" {counted(result.set_aside, 'set-aside item')} went."
    )
    if result.restored:
        print(f"Other runs' records of {counted(result.restored, 'hand')} took their place.")
    for title, change in (("went", result.went), ("appeared", result.appeared)):
        print(f"{counted(change.count, 'finding')} {title}.")
        importing.print_rules(change.rules)
    if result.reopened:
        print(f"{counted(result.reopened, 'decision')} will not carry over to corrected data.")
    if result.send_again:
        print("Later runs passed over hands in these files as stored already. Send them again:")
    for one in result.send_again[:EXAMPLES]:
        same = "; the same file as this run read" * one["same_file"]
        print(safe(f"  {one['file']} (run {one['run_id']}{same})"))
    if more := result.send_again[EXAMPLES:]:
        print(f"  ... and {len(more):,} more; see the `files_to_resend` view or the run's page")
    print("Its own files will be imported if they are sent again, so correct or remove bad ones.")
    print(f"Digest, to keep elsewhere: {result.digest}")


def register(app: typer.Typer) -> None:
    app.command()(withdraw)
