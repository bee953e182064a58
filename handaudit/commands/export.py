"""`handaudit export`: the views as Parquet."""

from pathlib import Path
from typing import Annotated

import typer

from handaudit.common import DEFAULT_DB, DbOption, counted, safe
from handaudit.filter_flags import filtered
from handaudit.storage import database_at
from warehouse.filters import EXPORT, Filters


def export(
    wanted: Filters,
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder to write into.")],
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write hands, seats, actions, findings and set-aside items as Parquet, partitioned by day.

    An earlier export in the same folder is replaced.

    Example: handaudit export --out lake/ --from 2026-03-01
    """
    with database_at(db) as database:
        from warehouse import export as parquet

        for view, rows in parquet.export(database, out, wanted).items():
            print(safe(f"{out / view}: {counted(rows, 'row')}"))


def register(app: typer.Typer) -> None:
    app.command()(filtered(EXPORT, export))
