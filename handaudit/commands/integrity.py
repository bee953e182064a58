"""`handaudit integrity`"""

import sys

import typer

from handaudit.common import DEFAULT_DB, EXIT_ERRORS, EXIT_OK, DbOption
from handaudit.filter_flags import filtered
from handaudit.importing import Format, FormatOption
from handaudit.storage import database_at
from warehouse.filters import STATS, Filters


def integrity(wanted: Filters, db: DbOption = DEFAULT_DB, form: FormatOption = Format.TEXT) -> None:
    """Look across hands for rigged deals, collusion, chip dumping and bots.

    Exit status: 0 no open lead; 1 open leads; 2 could not run.

    Example: handaudit integrity --site riverside --format json
    """
    from handaudit.integrity_text import examination_text
    from integrity.review import review
    from warehouse.queries.scope import EVERYTHING

    with database_at(db) as database:
        found = review(database, EVERYTHING, wanted)
        if form is Format.JSON:
            print(found.model_dump_json(ensure_ascii=True))
        else:
            sys.stdout.write(examination_text(found))
    raise typer.Exit(EXIT_ERRORS if found.open_leads() else EXIT_OK)


def register(app: typer.Typer) -> None:
    app.command()(filtered(STATS, integrity))
