"""`handaudit show`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from handaudit.common import RulebookOption, fail, guarded_output, rulebooks_or_fail
from handaudit.mapped import MappingOption, input_of

if TYPE_CHECKING:
    from audit.lookup import Found


def show(
    path: Annotated[
        str,
        typer.Argument(
            metavar="PATH", help="A file, folder, archive or -. With --db, the hand's site."
        ),
    ],
    hand_id: Annotated[
        str | None, typer.Argument(metavar="[HAND_ID]", help="By default, the first hand.")
    ] = None,
    line: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Choose the hand that has this line.")
    ] = None,
    rulebook: RulebookOption = None,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Show a stored hand, as it was judged.")
    ] = None,
    mapping: MappingOption = None,
    timezone: Annotated[
        str, typer.Option(metavar="ZONE", envvar="HANDAUDIT_TIMEZONE", help="Such as Europe/Paris.")
    ] = "UTC",
) -> None:
    """Print one hand street by street, with its findings in place.

    Example: handaudit show histories/monday.txt 2071

    Example: handaudit show --db handaudit.duckdb pokerstars 2071
    """
    from handaudit.show_text import show_text
    from handaudit.styles import wants_colour
    from warehouse.days import parse_zone

    try:
        zone = parse_zone(timezone)
    except ValueError as error:
        fail(f"--timezone: {error}")
    with guarded_output():
        if db is None:
            found = _from_files(path, hand_id, line, rulebook, mapping)
        elif hand_id is None or line or rulebook or mapping:
            fail("a stored hand takes a site and an id, and no more: show --db FILE SITE HAND_ID")
        else:
            from handaudit.stored_hand import stored_hand

            found = stored_hand(db, path, hand_id)
        sys.stdout.write(show_text(*found, colour=wants_colour(), zone=zone))


def _from_files(
    path: str,
    hand_id: str | None,
    line: int | None,
    rulebook: list[str] | None,
    mapping: str | None,
) -> "Found":
    from audit.lookup import find_hand
    from ingest.read import hand_texts_in
    from ingest.sources import printable

    rulebooks = rulebooks_or_fail(rulebook)
    with input_of([path], mapping) as given:
        found = find_hand(hand_texts_in(given.paths), rulebooks, hand_id, line)
    if found is None:
        which = (f" {hand_id}" if hand_id else "") + (f" at line {line}" if line else "")
        fail(
            f"{printable(path)} has no hand{which};"
            " `handaudit check --format jsonl` lists its hands"
        )
    return found


def register(app: typer.Typer) -> None:
    app.command()(show)
