"""`handaudit leaks`"""

import json
import sys
from typing import Annotated, Literal

import typer

from handaudit.common import DEFAULT_DB, DbOption, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import explain_nothing
from handaudit.storage import database_at
from warehouse.filters import HANDS, Filters


def leaks(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many of each kind text lists.")
    ] = 10,
    output: Annotated[Literal["text", "json"], typer.Option("--format")] = "text",
) -> None:
    """Rank a player's spots, starting hands, flagged plays and opponents by what they cost.

    Example: handaudit leaks --player ana --from 2026-01-30
    """
    from handaudit import review_text
    from warehouse.queries.leaks import find_leaks
    from warehouse.queries.opponents import results_against
    from warehouse.queries.scope import EVERYTHING
    from warehouse.stats import hero

    with database_at(db) as database:
        with database.read() as connection:
            found = find_leaks(connection, EVERYTHING, wanted)
            opponents = results_against(connection, EVERYTHING, wanted, top)
            is_nobodys = not (wanted.player or wanted.person or hero(connection, wanted.site))
        if output == "json":
            print(json.dumps({**found, "opponents": opponents}))
        else:
            sys.stdout.write(review_text.leaks(found, opponents, top))
        if any(found.values()):
            return
        if is_nobodys:
            note("these are nobody's own histories, so name a player with --player")
        else:
            explain_nothing(database, wanted)


def register(app: typer.Typer) -> None:
    app.command()(filtered(HANDS, leaks))
