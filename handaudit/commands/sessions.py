"""`handaudit sessions`"""

import sys
from typing import Annotated

import typer

from handaudit import stats_options as options
from handaudit.common import DEFAULT_DB, DbOption, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import Format
from handaudit.storage import database_at
from warehouse.filters import STATS, Filters


def sessions(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    last: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many sessions text lists.")
    ] = 100,
    output: options.FormatOption = Format.text,
) -> None:
    """List sessions: a player's hands, across tables, until half an hour passes without one.

    Example: handaudit sessions --player ana --from 2026-01-01
    """
    from handaudit import stats_text
    from warehouse.stats import all_sessions, list_sessions

    with database_at(db) as database:
        if output is not Format.text:
            found = options.write_rows(all_sessions(database, wanted), output)
        else:
            with database.read() as connection:
                latest = list_sessions(connection, wanted, limit=last + 1, newest_first=True)
            found = len(latest)
            sys.stdout.write(stats_text.sessions(latest[:last][::-1], wanted.timezone))
            if found > last:
                note(f"these are the last {last:,} sessions; see --last")
        if not found:
            options.explain_nothing(database, wanted)


def register(app: typer.Typer) -> None:
    app.command()(filtered(STATS, sessions))
