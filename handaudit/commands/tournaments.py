"""`handaudit tournaments`"""

import sys
from typing import Annotated, Final

import typer

from handaudit import stats_options as options
from handaudit.common import DEFAULT_DB, DbOption, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import Format
from handaudit.storage import database_at
from warehouse.filters import TOURNAMENTS, Filters

KEYS: Final = ("site", "tournament", "player", "currency", "cost", "place", "prize")


def tournaments(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    last: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many tournaments text lists.")
    ] = 100,
    output: Annotated[
        Format, typer.Option("--format", help="json and csv hold every tournament.")
    ] = Format.text,
    details: Annotated[
        bool, typer.Option("--details", help="In json and csv, add rebuys, bounties and profit.")
    ] = False,
) -> None:
    """List what each tournament cost and paid, from its summary and its hands.

    With no --player, these are the results of whoever saved the histories.

    Example: handaudit tournaments --from 2026-01-01 --format json
    """
    from handaudit import tournaments_text
    from warehouse.queries.scope import EVERYTHING
    from warehouse.tournaments import Tournament, list_tournaments, totals

    with database_at(db) as database, database.read() as connection:
        found = list_tournaments(connection, EVERYTHING, wanted).items
        sums = totals(connection, EVERYTHING, wanted) if output is Format.text else []
    if output is not Format.text:
        keys = list(Tournament.model_fields) if details else KEYS
        rows = (one.model_dump(include=set(keys)) for one in reversed(found))
        options.write_rows(rows, output, keys)
    elif found:
        sys.stdout.write(tournaments_text.listing(found[:last][::-1], sums, wanted.timezone))
        if len(found) > last:
            note(f"these are the last {last:,}, and the totals are of all; see --last")
    if not found:
        note("no tournaments match" if wanted.in_use() else "no tournament has been imported yet")


def register(app: typer.Typer) -> None:
    app.command()(filtered(TOURNAMENTS, tournaments))
