"""`handaudit rebuild`: make the derived tables afresh from the evidence."""

import json
from dataclasses import asdict

import typer

from handaudit.common import DEFAULT_DB, DbOption, JobsOption, counted
from handaudit.importing import Format, FormatOption
from handaudit.storage import database_at


def rebuild(
    db: DbOption = DEFAULT_DB, jobs: JobsOption = 0, form: FormatOption = Format.TEXT
) -> None:
    """Make the statistics, actions and other derived tables afresh from the stored texts.

    No verdict, net, finding or decision changes, and earlier digests stay good.

    Example: handaudit rebuild --db audit.duckdb
    """
    with database_at(db) as database:
        result = database.rebuild(jobs)
        if form is Format.JSON:
            print(json.dumps(asdict(result)))
            return
        print(f"Rebuilt the derived tables for {counted(result.hands, 'hand')}.")
        if result.read_otherwise:
            print(
                f"This version reads {result.read_otherwise:,} of them otherwise than they were"
                " stored. Their stored results stand until you run `handaudit reaudit`."
            )
        print(f"Digest, to keep elsewhere: {result.digest}")


def register(app: typer.Typer) -> None:
    app.command()(rebuild)
