"""`handaudit stats`"""

import sys
from typing import Annotated

import typer

from handaudit import stats_options as options
from handaudit.common import DEFAULT_DB, DbOption, counted, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import Format
from handaudit.storage import database_at
from warehouse.filters import STATS, Filters


def stats(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many players text lists.")
    ] = 100,
    output: options.FormatOption = Format.text,
) -> None:
    """Print player statistics; with --player, one player's whole profile.

    Example: handaudit stats --player ana --game stud --from 2026-01-01
    """
    from handaudit import stats_text
    from warehouse.stats import all_stats, busiest, player_stats

    with database_at(db) as database:
        if output is not Format.text:
            found = options.write_rows(all_stats(database, wanted), output)
        else:
            with database.read() as connection:
                names, found = busiest(connection, wanted, top)
                rows = player_stats(connection, wanted, names)
            one = wanted.player or wanted.person
            sys.stdout.write(stats_text.profile(rows) if one else stats_text.tables(rows))
            if found > top:
                note(f"these are the {top:,} busiest of {counted(found, 'player')}; see --top")
        if not found:
            options.explain_nothing(database, wanted)


def register(app: typer.Typer) -> None:
    app.command()(filtered(STATS, stats))
