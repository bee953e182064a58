"""`handaudit verify`: check that nothing stored has been altered."""

import json
from typing import TYPE_CHECKING, Annotated, Final

import typer

from handaudit.common import DEFAULT_DB, EXIT_ERRORS, EXIT_OK, DbOption, counted, safe
from handaudit.importing import Format, FormatOption
from handaudit.storage import database_at

if TYPE_CHECKING:
    from warehouse.evidence.verify import Verification

SHOWN: Final = 200


def verify(
    db: DbOption = DEFAULT_DB,
    expect: Annotated[
        str | None,
        typer.Option(metavar="DIGEST", help="A digest that a run printed, and you kept elsewhere."),
    ] = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """Recompute the evidence chain, and name whatever was changed, added or removed.

    Exit status: 0 intact; 1 altered; 2 could not run.

    Example: handaudit verify --db audit.duckdb --expect "$(cat last-night.digest)"
    """
    with database_at(db) as database:
        from integrity.recheck import altered_sums
        from warehouse.evidence import verify as evidence

        result = evidence.verify(database, expect)
        if not result.problems:
            result.problems += altered_sums(database)
        if form is Format.JSON:
            problems = [problem._asdict() for problem in result.problems]
            print(json.dumps({"intact": not problems, **vars(result), "problems": problems}))
        elif result.problems:
            _print_problems(result)
        else:
            _print_intact(result)
    raise typer.Exit(EXIT_ERRORS if result.problems else EXIT_OK)


def _print_problems(result: "Verification") -> None:
    for problem in result.problems[:SHOWN]:
        where = f" ({problem.table}, batch {problem.batch_id})" if problem.batch_id else ""
        print(safe(f"{problem.change}: {problem.message}{where}"))
    if len(result.problems) > SHOWN:
        print(f"... and {len(result.problems) - SHOWN:,} more; --format json lists them all")
    print(f"ALTERED: {counted(len(result.problems), 'difference')} from what was stored.")


def _print_intact(result: "Verification") -> None:
    print(f"Intact: {counted(result.rows, 'row')} under {counted(result.batches, 'link')}.")
    print(f"Digest: {result.digest or 'none yet'}")
    if result.expected_batch is None:
        print("Whoever can edit the file can rebuild its chain; --expect DIGEST rules that out.")
    elif result.expected_batch == result.batches:
        print("That is the digest you expected.")
    else:
        later = counted(result.batches - result.expected_batch, "link")
        print(f"The digest you expected is in the chain. It does not vouch for the last {later}.")


def register(app: typer.Typer) -> None:
    app.command()(verify)
