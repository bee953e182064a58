"""`handaudit players`"""

import json
import sys
from typing import Annotated, Literal

import typer

from handaudit.common import DEFAULT_DB, DbOption, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import explain_nothing
from handaudit.storage import database_at
from warehouse.filters import PLAYERS, Filters


def players(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    top: Annotated[int, typer.Option(metavar="N", min=1, max=1000, help="How many to list.")] = 50,
    output: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """List the busiest players, with their style and your result against each.

    Example: handaudit players --site pokerstars --search ana
    """
    from handaudit import review_text
    from warehouse.queries.opponents import list_opponents
    from warehouse.queries.paging import Paging
    from warehouse.queries.scope import EVERYTHING

    with database_at(db) as database:
        with database.read() as connection:
            page = list_opponents(connection, EVERYTHING, wanted, Paging(limit=top))
        if output == "json":
            print(json.dumps(page.items))
        elif page.items:
            sys.stdout.write(review_text.players(page.items))
        if page.next:
            note(f"these are the {top:,} busiest; see --top")
        if not page.items:
            explain_nothing(database, wanted)


def register(app: typer.Typer) -> None:
    app.command()(filtered(PLAYERS, players))
