"""`handaudit export`: the views as Parquet."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

import typer

from handaudit.common import DEFAULT_DB, DbOption, counted, fail, safe
from handaudit.storage import database_at


def _day(flag: str, which: str) -> Any:
    return typer.Option(flag, formats=["%Y-%m-%d"], metavar="DATE", help=f"The {which} day, UTC.")


def export(
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    db: DbOption = DEFAULT_DB,
    first: Annotated[datetime | None, _day("--from", "first")] = None,
    last: Annotated[datetime | None, _day("--to", "last")] = None,
) -> None:
    """Write hands, seats, actions, findings and set-aside items as Parquet, partitioned by day.

    An earlier export in the same folder is replaced.

    Example: handaudit export --out lake/ --from 2026-03-01
    """
    if first and last and first > last:
        fail("--from is after --to")
    with database_at(db) as database:
        from warehouse import export as parquet

        days = first.date() if first else None, last.date() if last else None
        for view, rows in parquet.export(database, out, *days).items():
            print(safe(f"{out / view}: {counted(rows, 'row')}"))


def register(app: typer.Typer) -> None:
    app.command()(export)
