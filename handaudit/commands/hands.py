"""`handaudit hands`"""

import sys
from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING, Annotated, Any, Final

import typer

from handaudit import stats_options as options
from handaudit.common import DEFAULT_DB, DbOption, note
from handaudit.filter_flags import filtered
from handaudit.stats_options import Format
from handaudit.storage import database_at
from warehouse.filters import HANDS, Filters

if TYPE_CHECKING:
    from warehouse.database import Database

LISTED: Final = 50
_OF_HAND: Final = (
    "site", "hand_id", "started_at", "game", "stakes", "table_name", "currency", "players",
    "board", "pot", "verdict", "position", "moves",
)  # fmt: skip
_OF_SEAT: Final = ("player", "cards", "up_cards", "net")


def hands(
    wanted: Filters,
    db: DbOption = DEFAULT_DB,
    sort: Annotated[
        str,
        typer.Option(
            metavar="COLUMN",
            help="time, game, players, position, cards, line, board, pot, net or verdict;"
            " with - in front, the greatest first.",
            show_default="the last imported first",
        ),
    ] = "",
    limit: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="The most to list.", show_default="50 as text"),
    ] = None,
    output: options.FormatOption = Format.text,
) -> None:
    """List hands, with their count, net and win rate.

    Example: handaudit hands --player ana --position big_blind --flop check_call --sort net
    """
    from handaudit import review_text
    from warehouse.queries.scope import EVERYTHING
    from warehouse.queries.totals import totals

    with database_at(db) as database:
        limit = limit or (LISTED if output is Format.text else None)
        rows = islice(_rows(database, wanted, sort, limit), limit)
        if output is not Format.text:
            found = options.write_rows(rows, output)
        elif found := len(listed := list(rows)):
            with database.read() as connection:
                whole = totals(connection, EVERYTHING, wanted)
            sys.stdout.write(review_text.hands(listed, whole, wanted.timezone))
            if whole["hands"] > found:
                note(f"these are the first {found:,}; see --limit")
        if not found:
            options.explain_nothing(database, wanted)


def _rows(
    database: "Database", wanted: Filters, sort: str, limit: int | None
) -> Iterator[dict[str, Any]]:
    """No connection is held while the caller writes."""
    from warehouse.queries.hands import list_hands
    from warehouse.queries.paging import MAX_LIMIT
    from warehouse.queries.scope import EVERYTHING
    from warehouse.queries.sorting import Sorted

    paging = Sorted.read({"sort": sort, "limit": min(limit or MAX_LIMIT, MAX_LIMIT)})
    while True:
        with database.read() as connection:
            page = list_hands(connection, EVERYTHING, wanted, paging)
        for hand in page.model_dump(mode="json")["items"]:
            seat = hand["seat"] or dict.fromkeys(_OF_SEAT)
            yield {name: hand[name] for name in _OF_HAND} | {name: seat[name] for name in _OF_SEAT}
        if page.next is None:
            return
        paging = paging.model_copy(update={"cursor": page.next})


def register(app: typer.Typer) -> None:
    app.command()(filtered(HANDS, hands))
