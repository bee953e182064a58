"""`handaudit bundle`: the evidence for some hands, as one zip for someone outside."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from handaudit.common import DEFAULT_DB, DbOption, counted, fail, safe
from handaudit.filter_flags import filtered
from handaudit.storage import database_at
from warehouse.filters import BUNDLE, Filters


def bundle(
    wanted: Filters,
    out: Annotated[
        Path,
        typer.Option(
            metavar="FILE", readable=False, help="The zip to write; - is standard output."
        ),
    ],
    hand_ids: Annotated[
        list[str] | None, typer.Argument(metavar="[HAND_ID]...", help="The hands, by id.")
    ] = None,
    finding: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="This finding's hand; may be repeated.")
    ] = None,
    lead: Annotated[
        str | None, typer.Option(metavar="ID", help="This integrity lead, with its best hands.")
    ] = None,
    for_player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Make this player's copy, of only what he may see."),
    ] = None,
    limit: Annotated[
        int, typer.Option(metavar="N", min=1, max=1000, help="Refuse more hands than this.")
    ] = 100,
    db: DbOption = DEFAULT_DB,
) -> None:
    """Write the evidence for some hands as one zip, which opens in a browser with no server.

    Choose the hands by id, by finding, by lead or with the filters. Clean hands may be chosen too.

    Example: handaudit bundle 4411 4412 --site riverside --out complaint-17.zip
    """
    with database_at(db) as database:
        from dashboards.bundle.archive import zipped
        from dashboards.bundle.contents import gather, gather_lead
        from warehouse.queries.choosing import choose_hands, copy_for
        from warehouse.queries.errors import Forbidden, NotFound
        from warehouse.queries.scope import EVERYTHING
        from warehouse.report.destination import check_destination, write_whole

        piped = str(out) == "-"
        if not piped:
            check_destination(database, out)
        try:
            if lead:
                others = bool(hand_ids or finding or for_player)
                gathered = gather_lead(database, EVERYTHING, wanted, lead, others)
            else:
                with database.read() as connection:
                    scope = copy_for(connection, EVERYTHING, for_player, wanted.site)
                    hands = choose_hands(
                        connection, scope, wanted, hand_ids or (), finding or (), limit
                    )
                    gathered = gather(connection, scope, hands)
        except (NotFound, Forbidden) as error:
            fail(error)
        if piped:
            sys.stdout.buffer.write(zipped(gathered))
        else:
            write_whole(out, [zipped(gathered)])
            copy = f"{for_player}'s copy" if for_player else "the full copy, with every card"
            held = counted(len(gathered.entries), "hand")
            print(safe(f"Wrote {out}: {held}, {copy}."), file=sys.stderr)


def register(app: typer.Typer) -> None:
    app.command()(filtered(BUNDLE, bundle))
