"""`handaudit stats`"""

import sys
from typing import Annotated

import typer

from handaudit import stats_options as options
from handaudit.common import DEFAULT_DB, DbOption, counted, note
from handaudit.stats_options import Format
from handaudit.storage import database_at


def stats(
    db: DbOption = DEFAULT_DB,
    player: options.PlayerOption = None,
    site: options.SiteOption = None,
    game: options.GameOption = None,
    stake: options.StakeOption = None,
    table: options.TableOption = None,
    currency: options.CurrencyOption = None,
    since: options.FromOption = None,
    until: options.ToOption = None,
    top: Annotated[
        int, typer.Option(metavar="N", min=1, max=10**6, help="How many players text lists.")
    ] = 100,
    output: options.FormatOption = Format.text,
) -> None:
    """Print player statistics; with --player, one player's whole profile.

    Example: handaudit stats --player ana --game stud --from 2026-01-01
    """
    from handaudit import stats_text
    from warehouse.stats import StatsFilter, all_stats, busiest, player_stats

    dates = options.moment("--from", since), options.moment("--to", until)
    wanted = StatsFilter(player, site, currency, game, stake, table, *dates)
    options.check_filter(wanted)
    with database_at(db) as database:
        if output is not Format.text:
            found = options.write_rows(all_stats(database, wanted), output)
        else:
            with database.read() as connection:
                names, found = busiest(connection, wanted, top)
                rows = player_stats(connection, wanted, names)
            sys.stdout.write(
                stats_text.tables(rows) if player is None else stats_text.profile(rows)
            )
            if found > top:
                note(f"these are the {top:,} busiest of {counted(found, 'player')}; see --top")
        if not found:
            options.explain_nothing(database, wanted)


def register(app: typer.Typer) -> None:
    app.command()(stats)
